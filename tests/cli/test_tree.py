import sys

import pytest

from guesswho.board.question import Split
from guesswho.language.parsing import parse_question
from tests.made_boards import CLASSIC, flag_board, lopsided, random_flags, saved


@pytest.mark.parametrize(("vocabulary", "total"), [("single", 114), ("pairs", 112), ("any", 112)])
def test_following_the_nodes_finds_each_secret_in_the_total_claimed(run_json, vocabulary, total):
    tree = run_json("tree", "--strategy", "optimal", "--vocabulary", vocabulary)
    depths = []
    for name in CLASSIC.names:
        node, depth = tree["nodes"][0], 0
        while "question" in node:
            split = Split.of(CLASSIC, parse_question(CLASSIC, node["question"]), CLASSIC.everyone)
            node = tree["nodes"][node["yes" if name in CLASSIC.names_in(split.yes) else "no"]]
            depth += 1
        assert node["characters"] == [name]
        depths.append(depth)
    assert sum(depths) == tree["total_questions"] == tree["lower_bound"] == total
    assert (tree["mean"], tree["worst"]) == (total / 24, max(depths))
    assert (tree["huffman_limit"], tree["proven"]) == (112, True)


def test_only_a_proof_is_called_optimal(run):
    greedy = run("tree", "--vocabulary", "single").stdout
    assert "Not proven best" in greedy and "at least 112 in all" in greedy
    assert "That is 114 in all" in greedy
    assert "Proven optimal" in run("tree", "--vocabulary", "single", "--strategy", "optimal").stdout


def test_with_no_time_it_is_no_worse_than_entropy(run_json, tmp_path):
    words = "tree", "--vocabulary", "single", "--board"
    board = saved(random_flags(1, 200, 50, 0.2), tmp_path)
    tree = run_json(*words, board, "--strategy", "optimal", "--seconds", 0)
    assert not tree["proven"]
    assert tree["huffman_limit"] <= tree["lower_bound"] < tree["total_questions"]
    assert tree["total_questions"] <= run_json(*words, board)["total_questions"]


@pytest.mark.parametrize(("form", "opening"), [("dot", "digraph"), ("mermaid", "flowchart")])
def test_a_graph_has_stdout_to_itself(run, form, opening):
    result = run("tree", "--format", form)
    assert result.stdout.startswith(opening)
    assert "Huffman" in result.stderr and "Huffman" not in result.stdout


def test_twins_share_a_leaf(run, tmp_path):
    assert (
        "c0 or c1 (twins)" in run("tree", "--board", saved(flag_board(3, [{2}]), tmp_path)).stdout
    )


def test_a_tree_deeper_than_the_stack_is_drawn(run, tmp_path):
    size = sys.getrecursionlimit() + 20
    result = run("tree", "--vocabulary", "single", "--board", saved(lopsided(size), tmp_path))
    assert f"and {size - 1:,} at most" in result.stdout
