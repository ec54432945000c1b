"""What a board says that some commands cannot take into account."""

from guesswho.board.board import Board
from guesswho.solver.scoring import has_costs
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
