"""Styled text about a duel for the terminal. The plain sentences are in `teach/narration.py`."""

from textual.content import Content

from guesswho.drawing.charts import bar
from guesswho.game.referee import SeatView
from guesswho.game.state import Seat, Setup
from guesswho.solver.duel.moves import WinChance
from guesswho.teach import narration
from guesswho.teach.opponents import opponent_title
from guesswho.tui.cards import fit_to_width
from guesswho.tui.palette import GOLD, GREEN, GREY, RED, SKY, SLATE


def short_name(setup: Setup, seat: Seat) -> str:
    """Return a player's name, cut to at most ten terminal cells so that it fits in a heading."""
    if setup.players[seat].is_bot:
        return "Computer"
    return fit_to_width(narration.player_name(setup, seat), 10).rstrip()


def status_line(view: SeatView, is_wide: bool) -> Content:
    """Return the heading of a game: each player's cards left, the score, and the viewer's card.

    A wide terminal also shows the opponent and the rules. The simple mode draws bars in place of
    the numbers of cards.
    """
    setup = view.setup
    parts = []
    for seat, mark, colour in ((view.seat, "›", GOLD), (view.seat.other, "‹", SKY)):
        share = view.candidates(seat).bit_count() / len(setup.board)
        as_bar = (bar(share, 6), f"on {SLATE}")
        cards_left = as_bar if setup.simple else narration.candidate_count(view, seat)
        name = f"{mark} {short_name(setup, seat)} "
        parts.append(Content.assemble(name, cards_left).stylize_before(f"bold {colour}"))
    if setup.first_to > 1:
        parts.append(Content(narration.match_score(view)))
    if view.card is not None and not view.finished:
        parts.append(Content(f"You are {setup.board.names[view.card]}"))
    if is_wide and not setup.simple:
        terms = [opponent_title(setup.opponent)] if setup.has_bot else []
        terms += [setup.rules, setup.vocabulary_kind]
        parts.append(Content.styled(" · ".join(terms), GREY))
    return Content("  ").join(parts)


def chance_bar(chance: WinChance | None) -> Content:
    """Return the chance of winning as a bar and a percentage, or an empty bar if it is None."""
    drawn = bar(float(chance.value) if chance else 0, 10)
    figure = chance.percent if chance else "…"
    return Content.assemble("Win ", (drawn, f"{GREEN} on {SLATE}"), f" {figure:>6}")


def last_move_line(view: SeatView) -> Content:
    """Return a sentence about the latest move, with its answer in green or red."""
    move, answer, effect = narration.last_move(view)
    if answer is None:
        return Content(move)
    styled_answer = ("Yes.", f"bold {GREEN}") if answer else ("No.", f"bold {RED}")
    return Content.assemble(move, styled_answer, effect)
