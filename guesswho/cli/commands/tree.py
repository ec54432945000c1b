"""`guesswho tree`: draws the greedy or optimal question tree, and says how good it is."""

import sys

import click

from guesswho.board.board import Board
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.cli import options as options
from guesswho.cli.board_options import with_board
from guesswho.cli.output import format_option, json_option, print_json, print_tree, warn
from guesswho.cli.reports import say
from guesswho.cli.searching import greedy_with_progress, search_with_progress
from guesswho.drawing.trees import draw_tree
from guesswho.solver.caveats import caveats
from guesswho.solver.optimal_tree import Solution
from guesswho.solver.question_tree import Leaf, Objective, QuestionNode
from guesswho.teach.cheat_sheet import cheat_sheet
from guesswho.text import counted, listed


@click.command("tree")
@options.strategy_option
@options.vocabulary_option
@options.seconds_option(default=10)
@format_option
@json_option
@with_board
def command(
    board: Board,
    aim: Objective,
    vocabulary_kind: VocabularyKind,
    seconds: float,
    tree_format: str,
    as_json: bool,
) -> None:
    """Draw a whole strategy: a cheat sheet for the table."""
    for caveat in caveats(board, duel=False):
        warn(caveat)
    vocabulary = Vocabulary(board, vocabulary_kind)
    if aim is Objective.OPTIMAL:
        solution = search_with_progress(vocabulary, board.everyone, seconds)
    else:
        greedy = greedy_with_progress(vocabulary, board.everyone)
        solution = Solution(greedy, greedy.cost_lower_bound)
    strategy = solution.tree
    is_plain = strategy.prices.are_plain
    if as_json:
        print_json(
            {
                "total_questions": strategy.total_questions,
                "mean": strategy.mean,
                "worst": strategy.worst,
                "huffman_limit": strategy.huffman_lower_bound,
                "lower_bound": solution.lower_bound if is_plain else strategy.huffman_lower_bound,
                "expected_cost": strategy.expected_cost,
                **({} if is_plain else {"cost_lower_bound": solution.expected_cost_lower_bound}),
                "proven": solution.proven,
                "nodes": [_node_json(board, node) for node in strategy.nodes],
            }
        )
        return
    print_tree(draw_tree(cheat_sheet(board, strategy), tree_format), tree_format)
    for line in ["", *(_summary if is_plain else _cost_summary)(vocabulary, solution, aim)]:
        if tree_format == "text":
            say(line)
        else:  # Standard output must hold only the Graphviz or Mermaid source.
            print(line, file=sys.stderr)


def _node_json(board: Board, node: QuestionNode | Leaf) -> dict[str, object]:
    """Return a tree node as JSON data: a leaf's characters, or a question and its children's
    indices.
    """
    if isinstance(node, Leaf):
        return {"characters": board.names_in(node.characters)}
    return {"question": str(node.split.question), "yes": node.yes, "no": node.no}


def _summary(vocabulary: Vocabulary, solution: Solution, aim: Objective) -> list[str]:
    """Return sentences on how many questions a tree takes, and whether it is proven optimal.

    This is for boards on which characters are equally likely and all questions cost the same.
    """
    board, strategy = vocabulary.board, solution.tree
    total, limit = strategy.total_questions, strategy.huffman_lower_bound

    def found_in(depth: int) -> str:
        characters = sum(leaf.characters for leaf in strategy.leaves if leaf.depth == depth)
        return f"{counted(depth, 'question')}: {listed(board.names_in(characters))}"

    if solution.proven:
        kind = vocabulary.vocabulary_kind
        verdict = f"Proven optimal: no strategy with the vocabulary '{kind}' takes fewer."
    elif aim is Objective.OPTIMAL:
        verdict = (
            f"Not proven best. The search showed that none takes under {solution.lower_bound:,}."
        )
    else:
        verdict = "Not proven best: --strategy optimal searches for fewer."
    return [
        f"Mean {strategy.mean:.4f} questions, worst {strategy.worst:,}; "
        f"{total:,} in all over {counted(len(board.names), 'secret')}, not counting guesses.",
        f"Easiest, {found_in(min(leaf.depth for leaf in strategy.leaves))}",
        f"Hardest, {found_in(strategy.worst)}",
        "Strategies as good favour other cards: board --balance averages over them.",
        f"That is {f'{total - limit:,} above' if total > limit else 'exactly'} the Huffman limit "
        f"of {limit:,}, the least if any split could be asked.",
        verdict,
    ]


def _cost_summary(vocabulary: Vocabulary, solution: Solution, aim: Objective) -> list[str]:
    """Return sentences on a tree's expected cost, and whether it is proven optimal.

    This is for boards that have prior probabilities or question costs.
    """
    strategy = solution.tree
    if solution.proven:
        kind = vocabulary.vocabulary_kind
        verdict = f"Proven optimal: no strategy with the vocabulary '{kind}' costs less."
    elif aim is Objective.OPTIMAL:
        verdict = f"Not proven best. None costs under {solution.expected_cost_lower_bound:.4f}."
    else:
        verdict = "Not proven best: --strategy optimal searches for a lower cost."
    return [
        f"Expected cost {strategy.expected_cost:.4f}, in {strategy.expected_questions:.4f} "
        f"questions on average and {strategy.worst:,} at worst, not counting guesses.",
        verdict,
    ]
