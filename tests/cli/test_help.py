"""What `--help` shows, and what a shell is offered when Tab is pressed."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

import guesswho.cli.commands
from guesswho.cli import main
from guesswho.cli.help import SUMMARIES, SectionedCommand

# The tests have no terminal, so these commands stop once they have checked their arguments.
NEED_A_TERMINAL = {"play", "host", "assist", "edit", "course"}


def command_named(name):
    return main.get_command(click.Context(main), name)


def completions(line):
    words = f"guesswho {line}"
    env = {
        "_GUESSWHO_COMPLETE": "bash_complete",
        "COMP_WORDS": words,
        "COMP_CWORD": str(words.count(" ")),
    }
    return CliRunner().invoke(main, env=env).stdout.split()


def test_every_command_is_listed_with_its_whole_summary(run):
    modules = Path(guesswho.cli.commands.__file__).parent.glob("[a-z]*.py")
    listed = dict(re.findall(r"^  (\w+)  +(.+)", run("--help").stdout, re.MULTILINE))
    assert listed == {path.stem: command_named(path.stem).help.split("\n")[0] for path in modules}


def test_listing_the_commands_imports_none_of_them():
    program = (
        "import sys; from guesswho.cli import main; main(['--help'], standalone_mode=False); "
        "main.shell_complete(main.make_context('guesswho', []), ''); print(*sys.modules)"
    )
    root = Path(__file__).parents[2]
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=root, text=True)
    assert "guesswho.cli.help" in printed
    assert not re.search(r"guesswho\.(cli\.commands|solver)|numpy|textual", printed)


@pytest.mark.parametrize("name", SUMMARIES)
def test_every_option_is_described_and_names_its_value(name):
    command = command_named(name)
    assert isinstance(command, SectionedCommand)
    for option in command.params:
        if isinstance(option, click.Option):
            assert re.fullmatch(r"[A-Z].+\.( +\[default: .+\])?", option.help)
            assert option.is_flag or option.metavar or isinstance(option.type, click.Choice)


@pytest.mark.parametrize(("name", "own"), [("board", "--save"), ("learn", "--max-depth")])
def test_the_options_for_reading_a_file_come_last(run, name, own):
    before, after = run(name, "--help").stdout.split("Options for reading the file:")
    assert (f"  {own} " in before, f"  {own} " in after) == (True, False)
    assert ("--encoding" in before, "--encoding" in after) == (False, True)


@pytest.mark.parametrize("name", [n for n in SUMMARIES if "Examples:" in command_named(n).help])
def test_the_examples_work_in_an_empty_folder(run, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"^    guesswho ([^>\n]+)", run(name, "--help").stdout, re.MULTILINE)
    assert examples
    for example in examples:
        result = run(*shlex.split(example))
        lacks_terminal = name in NEED_A_TERMINAL and "needs a terminal" in result.stderr
        assert result.exit_code == (1 if lacks_terminal else 0), result.stderr


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("ex", ["plain,explain", "plain,exploit"]),
        ("--v", ["plain,--version"]),
        ("suggest --enc", ["plain,--encoding"]),
        ("play --rules c", ["plain,casual"]),
        ("match easy hard --board b", ["file,b"]),
    ],
)
def test_a_shell_is_offered_completions(line, offered):
    assert completions(line) == offered


@pytest.mark.parametrize("start", ["match", "exploit", "play --opponent"])
def test_completing_does_not_run_a_bots_file(tmp_path, monkeypatch, start):
    monkeypatch.chdir(tmp_path)
    Path("bot.py").write_text("open('ran', 'w').close()")
    assert completions(f"{start} bot.py --ru") == ["plain,--rules"]
    assert not Path("ran").exists()
