"""A board's balance, in words."""

from collections.abc import Iterator
from itertools import groupby

from guesswho.board.board import Board
from guesswho.solver.balance import Balance, Change
from guesswho.tables.table import Value
from guesswho.text import counted, listed

_ENDS_SHOWN = 6  # rows of the hardest cards, and of the easiest
_MOST_NAMES = 12
_MOST_WRITTEN_OUT = 10**12


def sections(board: Board, balance: Balance) -> list[tuple[str, list[str]]]:
    """Each is a heading and its lines."""
    chances = [
        f"{chance} with the vocabulary '{vocabulary_kind}'"
        for vocabulary_kind, chance in balance.first_player.items()
    ]
    return [
        ("The first player's chance, with best play under official rules", chances),
        ("Questions to find each card, one trait at a time", list(_cards(board, balance))),
        ("Traits", list(_traits(board, balance))),
        ("The change of one cell that helps most", list(_change(board, balance))),
    ]


def _cards(board: Board, balance: Balance) -> Iterator[str]:
    questions, _, count, are_optimal = balance.difficulty
    hardest = sorted(range(len(board)), key=lambda card: -round(questions[card], 1))
    rows = [
        f"{mean:.1f}  {listed([board.names[card] for card in cards], most=_MOST_NAMES)}"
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
        every = f"all {count:,}" if count < _MOST_WRITTEN_OUT else "all the"
        yield f"The mean over {every} strategies that take the fewest questions."
    if len(rows) > 1:
        yield "Against someone who plays one of these, pick a card from the top."


def _traits(board: Board, balance: Balance) -> Iterator[str]:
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
        yield f"Lopsided, at best {split}: {listed(list(names), most=_MOST_NAMES)}."
    repeating = {name: role for name, role in roles.items() if role.repeats}
    for name, role in repeating.items():
        but_for = f", but for {listed(board.names_in(role.but_for))}" if role.but_for else ""
        yield f"{name} repeats {role.repeats}{but_for}."
    if not repeating:
        yield "None repeats another."


def _change(board: Board, balance: Balance) -> Iterator[str]:
    if change := balance.change:
        was = board.trait_named[change.trait].values[change.card]
        cell = f"{board.names[change.card]}'s {change.trait}"
        yield f"Change {cell} from {_shown(was)} to {_shown(change.value)}."
        yield _effect(change)
    elif balance.is_best_change:
        yield "None: no one cell would part twins or save a question."
    if not balance.is_best_change:
        found = "that is the best so far" if change else "none so far would help"
        yield f"Time ran out before every change was weighed: {found}."


def _effect(change: Change) -> str:
    before, after = change.before, change.after
    if parted := before.twin_pairs - after.twin_pairs:
        return f"That parts {counted(parted, 'pair')} of twins, and leaves {after.twin_pairs:,}."
    return (
        f"Finding every card then takes {after.total_questions:,} questions in all, "
        f"not {before.total_questions:,}."
    )


def _shown(value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return listed(value) if value else "empty"
    return "empty" if value is None else str(value)
