"""Warnings for when a result ignores something on the board, or rests on an empty cell."""

from dataclasses import replace

from guesswho.board.board import Board
from guesswho.board.question import tests_in
from guesswho.board.sets import set_where
from guesswho.solver.belief import Belief
from guesswho.solver.scoring import has_costs
from guesswho.tables.table import Kind
from guesswho.text import counted, listed


def caveats(board: Board) -> list[str]:
    """Return warnings about the parts of a board that a two-player game ignores.

    The answers are read off the card, so one that could go either way counts as no. Priors and
    costs play no part.
    """
    warnings = []
    if with_unknowns := [trait for trait in board.traits if trait.unknown]:
        cells = counted(sum(trait.unknown.bit_count() for trait in with_unknowns), "unknown cell")
        where = listed([trait.name for trait in with_unknowns], most=4)
        warnings.append(f"This board has {cells}, in {where}. Here an unknown cell counts as no.")
    if varying := [trait for trait in board.traits if trait.possible]:
        cells = counted(sum(len(trait.possible) for trait in varying), "cell")
        where = listed([trait.name for trait in varying], most=4)
        warnings.append(
            f"This board has {cells} with several possible values, in {where}. Here a card must "
            "give a definite answer, so one that could go either way counts as no."
        )
    ignored = {
        "priors": ("every card is equally likely", board.prior),
        "costs": ("every question takes one turn", has_costs(board)),
    }
    found = {name: instead for name, (instead, on_board) in ignored.items() if on_board}
    if found:
        warnings.append(
            f"A duel ignores this board's {listed(list(found))}: {listed(list(found.values()))}."
        )
    return warnings


def missing_value_caveats(belief: Belief) -> list[str]:
    """Return warnings about characters who were ruled out only because a numeric cell is empty.

    A missing value answers no to every question about its trait, but a missing number may well have
    been meant as unknown.
    """
    board, warnings = belief.board, []
    asked = {test.trait for each in belief.answers for test in tests_in(each.question)}
    for trait in board.traits:
        if trait.name in asked and trait.kind is Kind.NUMBER and trait.has_empty_cells:
            empty = set_where([each is None for each in trait.values]) & ~trait.varying
            as_unknown = replace(trait, unknown=empty)
            traits = tuple(as_unknown if each is trait else each for each in board.traits)
            spared = replace(belief, board=replace(board, traits=traits)).candidates
            if names := board.names_in(spared & ~belief.candidates):
                verb = "is" if len(names) == 1 else "are"
                warnings.append(
                    f"{listed(names, most=4)} {verb} ruled out only because {trait.name!r} is "
                    "empty for them. Write ? in a cell whose value is unknown, or use --mistakes."
                )
    return warnings
