"""`guesswho tree`: draws the greedy or optimal question tree, and says how good it is."""

import sys

import click

from guesswho.board.board import Board
from guesswho.board.sets import members
from guesswho.board.vocabulary import VocabularyKind
from guesswho.cli import options as options
from guesswho.cli.board_options import with_board
from guesswho.cli.help import SectionedCommand
from guesswho.cli.output import json_option, print_json, print_tree, warn
from guesswho.cli.reports import say
from guesswho.cli.searching import greedy_with_progress, search_with_progress
from guesswho.drawing.trees import FORMATS, draw_key, draw_tree
from guesswho.errors import GuessWhoError
from guesswho.language.phrasing import phrase_question
from guesswho.solver.belief import Belief
from guesswho.solver.optimal_tree import Solution
from guesswho.solver.question_tree import Leaf, Objective, QuestionNode, QuestionTree
from guesswho.teach.cheat_sheet import cheat_sheet
from guesswho.text import counted, listed

KEY_FORMATS = ("key", "html")
MAX_KEY_CHARACTERS = 1_000


@click.command("tree", cls=SectionedCommand)
@options.strategy_option
@options.vocabulary_option
@options.seconds_option(default=10)
@click.option(
    "--format",
    "tree_format",
    type=click.Choice([*FORMATS, *KEY_FORMATS], case_sensitive=False),
    default="text",
    show_default=True,
    help="How to draw the tree. 'key' numbers the questions as in a field guide, and 'html' is a "
    "web page that asks them one at a time.",
)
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
    """Draw a whole strategy, as a cheat sheet or an identification key.

    The strategy is a tree of questions, which says what to ask after each answer until the card is
    found.

    \b
    Examples:
      guesswho tree --vocabulary single
      guesswho tree --vocabulary single --format key
      guesswho tree --format svg > questions.svg
    """
    if tree_format in KEY_FORMATS and len(board) > MAX_KEY_CHARACTERS:
        raise GuessWhoError(
            f"A key may have at most {MAX_KEY_CHARACTERS:,} characters, and this board has "
            f"{len(board):,}. Divide the board into smaller ones, or use guesswho assist."
        )
    start = Belief(board, vocabulary_kind)
    if aim is Objective.OPTIMAL:
        solution = search_with_progress(start, seconds)
    else:
        greedy = greedy_with_progress(start)
        solution = Solution(greedy, greedy.cost_lower_bound)
    strategy = solution.tree
    if strategy.is_simplified and tree_format in KEY_FORMATS:
        raise GuessWhoError(
            "This board has too many unknown or varying cells for a key, which must follow both "
            "answers for each of them. Divide the board into smaller ones, or use guesswho assist."
        )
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
    print_tree(_drawing(board, strategy, tree_format), tree_format)
    summary = _summary(board, solution) if is_plain else _cost_summary(solution)
    summary += [*_repeats_note(board, solution), _verdict(solution, vocabulary_kind, aim)]
    for line in ["", *summary]:
        if tree_format == "text":
            say(line)
        else:  # Standard output must hold only the drawing, so that it can be saved.
            print(line, file=sys.stderr)


def _drawing(board: Board, tree: QuestionTree, tree_format: str) -> str:
    """Return a question tree in the given format."""
    if tree_format == "html":
        return _web_page(board, tree)
    boxes = cheat_sheet(board, tree)
    return draw_key(boxes) if tree_format == "key" else draw_tree(boxes, tree_format)


def _web_page(board: Board, tree: QuestionTree) -> str:
    """Return a question tree as an interactive web page, with the characters' pictures."""
    # Only this format needs pictures, which are slow to import.
    from guesswho.cards.artwork import Artwork
    from guesswho.drawing.key_page import KeyCard, KeyStep, key_page
    from guesswho.drawing.paper import picture_to_svg

    artwork = Artwork(board)
    cards = [KeyCard(name, picture_to_svg(artwork.picture(who))) for who, name in enumerate(board)]
    for problem in artwork.problems.values():
        warn(str(problem))
    steps = [
        KeyStep(cards=members(node.characters))
        if isinstance(node, Leaf)
        else KeyStep(phrase_question(board, node.split.question), (node.yes, node.no))
        for node in tree.nodes
    ]
    return key_page(board.name, steps, cards)


def _node_json(board: Board, node: QuestionNode | Leaf) -> dict[str, object]:
    """Return a node as JSON data: a leaf's characters, or a question and its two children."""
    if isinstance(node, Leaf):
        return {"characters": board.names_in(node.characters)}
    return {"question": str(node.split.question), "yes": node.yes, "no": node.no}


def _summary(board: Board, solution: Solution) -> list[str]:
    """Return sentences on how many questions a tree takes.

    This is for boards on which characters are equally likely and all questions cost the same.
    """
    tree = solution.tree
    total, limit = tree.total_questions, tree.huffman_lower_bound

    def found_in(depth: int) -> str:
        return f"({counted(depth, 'question')}): {listed(board.names_in(tree.by_depth[depth]))}"

    return [
        f"This tree asks {tree.mean:.4f} questions on average and {tree.worst:,} at most, not "
        f"counting the final guess. That is {total:,} in all for "
        f"{counted(len(board), 'character')}.",
        f"Quickest to find {found_in(min(tree.by_depth))}",
        f"Slowest to find {found_in(tree.worst)}",
        "An equally good tree may favour others. To compare them, use guesswho board --balance.",
        f"Even if any group could be asked about, a tree would need at least {limit:,} in all (the "
        "Huffman limit).",
    ]


def _cost_summary(solution: Solution) -> list[str]:
    """Return a sentence on a tree's expected cost, for a board with priors or question costs."""
    tree = solution.tree
    return [
        f"This tree has an expected cost of {tree.expected_cost:.4f}. It asks "
        f"{tree.expected_questions:.4f} questions on average and {tree.worst:,} at most, not "
        "counting the final guess."
    ]


def _repeats_note(board: Board, solution: Solution) -> list[str]:
    """Return a sentence on why a question tree has a character at several leaves, if it does."""
    if not (names := board.names_in(solution.tree.repeated)):
        return []
    return [
        "A character who could answer either way appears under both answers, and the figures "
        f"count the most questions that they could need. That applies to {listed(names)}."
    ]


def _verdict(solution: Solution, kind: VocabularyKind, aim: Objective) -> str:
    """Return a sentence on whether a question tree is proven the best for its kind of questions."""
    is_plain = solution.tree.prices.are_plain
    if solution.proven:
        better = "asks fewer questions" if is_plain else "costs less"
        return f"Proven optimal: no tree with the vocabulary '{kind}' {better}."
    if aim is not Objective.OPTIMAL:
        return "Not proven best. Add --strategy optimal to search for a better tree."
    if is_plain:
        return f"Not proven best. No tree can need fewer than {solution.lower_bound:,} in all."
    return f"Not proven best. No tree can cost less than {solution.expected_cost_lower_bound:.4f}."
