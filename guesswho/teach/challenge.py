"""How the best challenger beats a player, in words."""

from guesswho.board.board import Board
from guesswho.game.exploit import Attack
from guesswho.solver.duel.moves import Chance
from guesswho.text import counted, listed

_MOST_GAMBLES = 5
_MOST_CARDS = 8


def verdict(first: Attack, second: Attack, least: tuple[Chance, Chance]) -> str:
    """`least` is what any player with these questions must concede, from each seat."""
    if (first.chosen, second.chosen) == least:
        return "Exact. Knowing this player gains nothing: no player can concede less."
    gained = (first.chosen.value + second.chosen.value - least[0].value - least[1].value) / 2
    points = f"{100 * float(gained):.1f}" if gained >= 0.0005 else "under 0.1"
    about = "" if least[0].proven and least[1].proven else "roughly "
    return f"Exact. Over both seats, a chosen card wins {about}{points} points more than the least."


def how_to_win(board: Board, attack: Attack) -> list[str]:
    """Which card to take; then a line for each of the likeliest gambles."""
    names = [board.names[card] for card in attack.best_cards]
    is_any = len(names) == len(board)
    take = "take any card" if is_any else f"take {listed(names, 'or', most=_MOST_CARDS)}"
    holding = "" if len(names) == 1 else f"With {names[0]}, "
    habit = f"{holding}halve" if holding else "Halve"
    shown, rest = attack.gambles[:_MOST_GAMBLES], attack.gambles[_MOST_GAMBLES:]
    lines = [f"{take}. {habit} your cards{', but:' if shown else ' until one is left.'}"]
    for mine, theirs, split, reach in shown:
        move = f"ask about {split}" if split else "guess"
        how_often = f"{reach:.0%}" if reach >= 0.01 else "under 1%"
        lines.append(f"with {mine} left against {theirs}, {move} ({how_often} of games)")
    if rest:
        lines.append(f"and {counted(len(rest), 'rarer case')}, which --json lists")
    return lines
