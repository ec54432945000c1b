"""The text of the `board --balance` report, from the analysis in `solver/balance.py`."""

from collections.abc import Iterator
from itertools import groupby

from guesswho.board.board import Board
from guesswho.solver.balance import Balance, CellChange
from guesswho.tables.table import Value
from guesswho.text import counted, listed

_ENDS_SHOWN = 6  # This many rows are shown for the hardest cards, and as many for the easiest.
_MAX_NAMES = 12
_MAX_COUNT_SHOWN = 10**12  # A larger number of strategies is not written out.


def sections(board: Board, balance: Balance) -> list[tuple[str, list[str]]]:
    """Return the report on how fair a board is, as a list of headings, each with its lines."""
    chances = [
        f"{chance} with the vocabulary '{vocabulary_kind}'"
        for vocabulary_kind, chance in balance.first_player.items()
    ]
    return [
        ("The first player's chance, with best play under official rules", chances),
        ("Questions to find each card, one trait at a time", list(_card_lines(board, balance))),
        ("Traits", list(_trait_lines(board, balance))),
        ("The change of one cell that helps most", list(_change_lines(board, balance))),
    ]


def _card_lines(board: Board, balance: Balance) -> Iterator[str]:
    """Yield the lines that list the cards by how many questions they take, the hardest first."""
    questions, _, count, are_optimal = balance.difficulty
    hardest = sorted(range(len(board)), key=lambda card: -round(questions[card], 1))
    rows = [
        f"{mean:.1f}  {listed([board.names[card] for card in cards], most=_MAX_NAMES)}"
        for mean, cards in groupby(hardest, lambda card: round(questions[card], 1))
    ]
    if len(rows) > 2 * _ENDS_SHOWN + 1:
        rows[_ENDS_SHOWN:-_ENDS_SHOWN] = ["…"]
    yield from rows
    if not are_optimal:
        yield f"An estimate, from {counted(count, 'tree')} made by halving, with ties drawn by lot."
    elif count == 1:
        yield "Only one strategy takes the fewest questions."
    else:
        every = f"all {count:,}" if count < _MAX_COUNT_SHOWN else "all the"
        yield f"The mean over {every} strategies that take the fewest questions."
    if len(rows) > 1:
        yield "Against someone who plays one of these, pick a card from the top."


def _trait_lines(board: Board, balance: Balance) -> Iterator[str]:
    """Yield the lines that say which traits are asked most, are lopsided, or repeat another."""
    asked, roles = balance.difficulty.asked, balance.traits
    most = [name for name in sorted(asked, key=lambda name: -asked[name])[:3] if asked[name]]
    if most:
        yield f"Asked most: {listed([f'{name} ({asked[name]:.2f} a game)' for name in most])}."
    lopsided = sorted(
        (name for name in roles if roles[name].is_lopsided),
        key=lambda name: roles[name].smaller_side,
    )
    if not lopsided:
        yield "None is lopsided: each can split off a quarter of the cards or more."
    for side, names in groupby(lopsided, lambda name: roles[name].smaller_side):
        split = f"{side:,} | {len(board) - side:,}"
        yield f"Lopsided, at best {split}: {listed(list(names), most=_MAX_NAMES)}."
    repeating = {name: role for name, role in roles.items() if role.repeats}
    for name, role in repeating.items():
        but_for = f", but for {listed(board.names_in(role.but_for))}" if role.but_for else ""
        yield f"{name} repeats {role.repeats}{but_for}."
    if not repeating:
        yield "None repeats another."


def _change_lines(board: Board, balance: Balance) -> Iterator[str]:
    """Yield the lines that suggest one cell of the board to change, or say that none helps."""
    if change := balance.change:
        was = board.trait_named[change.trait].values[change.card]
        cell = f"{board.names[change.card]}'s {change.trait}"
        yield f"Change {cell} from {_value_in_words(was)} to {_value_in_words(change.value)}."
        yield _effect(change)
    elif balance.is_best_change:
        yield "None: no one cell would part twins or save a question."
    if not balance.is_best_change:
        found = "that is the best so far" if change else "none so far would help"
        yield f"Time ran out before every change was weighed: {found}."


def _effect(change: CellChange) -> str:
    """Return a sentence on how changing a cell helps: fewer identical cards, or fewer questions."""
    before, after = change.before, change.after
    if parted := before.twin_pairs - after.twin_pairs:
        return f"That parts {counted(parted, 'pair')} of twins, and leaves {after.twin_pairs:,}."
    return (
        f"Finding every card then takes {after.total_questions:,} questions in all, "
        f"not {before.total_questions:,}."
    )


def _value_in_words(value: Value) -> str:
    """Return a cell's value as words, such as "yes", "empty" or "mice and fish"."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return listed(value) if value else "empty"
    return "empty" if value is None else str(value)
