"""Imports point one way, and only the two interfaces talk to the terminal."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import guesswho

PACKAGE = Path(guesswho.__file__).parent
GROUND = {"errors", "files", "information", "rules", "stored", "text", "drawing"}
DIRECTLY_BELOW = {
    "tables": GROUND,
    "board": {"tables"},
    "language": {"board"},
    "cards": {"language"},
    "solver": {"language"},
    "api": {"teach"},
    "game": {"solver"},
    "teach": {"game", "learn"},
    "learn": {"tables"},
    "textbook": GROUND,
    "web": {"teach", "cards"},
    "tui": {"web"},
    "cli": {"tui", "learn", "api", "__init__"},
    "__init__": {"api"},
    "__main__": {"cli"},
}
INTERFACES = {"cli", "tui"}


def below(layer):
    direct = DIRECTLY_BELOW.get(layer, set())
    return direct.union(*map(below, direct))


def layer_of(path):
    return path.relative_to(PACKAGE).parts[0].removesuffix(".py")


def nodes_of(layer):
    for path in PACKAGE.rglob("*.py"):
        if layer_of(path) == layer:
            yield from ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def imports_of(layer):
    for node in nodes_of(layer):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "a relative import would hide from this test"
            yield node.module.split(".")


LAYERS = sorted(set(map(layer_of, PACKAGE.rglob("*.py"))))


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_from_below(layer):
    used = {[*name, "__init__"][1] for name in imports_of(layer) if name[0] == "guesswho"}
    assert used <= {layer} | below(layer) | GROUND


@pytest.mark.parametrize("layer", [layer for layer in LAYERS if layer not in INTERFACES])
def test_only_the_interfaces_use_the_terminal(layer):
    assert not {name[0] for name in imports_of(layer)} & {"rich", "click", "textual"}
    names = {
        node.id if isinstance(node, ast.Name) else node.attr
        for node in nodes_of(layer)
        if isinstance(node, ast.Name | ast.Attribute)
    }
    assert not names & {"print", "stdout", "stderr"}


@pytest.mark.parametrize("flags", [[], ["--json"], ["--strategy", "optimal"]])
def test_suggest_loads_nothing_heavy(flags):
    command = [sys.executable, "-X", "importtime", "-m", "guesswho", "suggest", *flags]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "guesswho.solver.greedy" in loaded
    assert not loaded & {"textual", "numpy", "rich", "aiohttp", "segno"}


def import_graph():
    """Map each module to those that it imports, counting imports inside functions too."""
    paths = {
        ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
            ".__init__"
        ): path
        for path in PACKAGE.rglob("*.py")
    }
    graph = {module: set() for module in paths}
    for module, path in paths.items():
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module in paths:
                submodules = (f"{node.module}.{alias.name}" for alias in node.names)
                graph[module] |= {each if each in paths else node.module for each in submodules}
    return graph


def test_there_are_no_import_cycles():
    graph = import_graph()
    assert "guesswho.solver.greedy" in graph["guesswho.solver.belief"]
    assert set(TopologicalSorter(graph).static_order()) == set(graph)  # A cycle raises here.
