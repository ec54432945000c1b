"""Warnings about what a board says, or leaves unsaid, that a result does not take into account."""

from dataclasses import replace

from guesswho.board.board import Board
from guesswho.board.question import tests_in
from guesswho.board.sets import set_where
from guesswho.solver.belief import Belief
from guesswho.solver.scoring import has_costs
from guesswho.tables.table import Kind
from guesswho.text import counted, listed


def caveats(board: Board, *, duel: bool) -> list[str]:
    """Warnings for wherever the card itself answers, and not a person who knows more than it."""
    said = []
    if vague := [trait for trait in board.traits if trait.unknown]:
        cells = counted(sum(trait.unknown.bit_count() for trait in vague), "unknown cell")
        where = listed([trait.name for trait in vague], most=4)
        said.append(f"This board has {cells}, in {where}. Here an unknown cell counts as no.")
    ignored = {
        "priors": ("every card is equally likely", board.prior),
        "costs": ("every question takes one turn", has_costs(board)),
    }
    held = {name: instead for name, (instead, is_held) in ignored.items() if is_held}
    if duel and held:
        said.append(
            f"A duel ignores this board's {listed(list(held))}: {listed(list(held.values()))}."
        )
    return said


def gap_caveats(known: Belief) -> list[str]:
    """An empty cell answers no. Among numbers it may well have been meant as unknown."""
    board, said = known.board, []
    asked = {test.trait for each in known.answers for test in tests_in(each.question)}
    for trait in board.traits:
        if trait.name in asked and trait.kind is Kind.NUMBER and None in trait.values:
            vague = replace(trait, unknown=set_where([each is None for each in trait.values]))
            traits = tuple(vague if each is trait else each for each in board.traits)
            spared = replace(known, board=replace(board, traits=traits)).candidates
            if names := board.names_in(spared & ~known.candidates):
                verb = "is" if len(names) == 1 else "are"
                said.append(
                    f"{listed(names, most=4)} {verb} out only for having no figure for "
                    f"{trait.name!r}. Write ? in a cell that is unknown, or use --mistakes."
                )
    return said
