"""Styled text about a duel for the terminal. The plain sentences are in `teach/narration.py`."""

from textual.content import Content

from guesswho.drawing.charts import bar
from guesswho.game.referee import SeatView
from guesswho.game.state import GameState, Seat, Setup
from guesswho.solver.duel.moves import WinChance
from guesswho.teach import narration
from guesswho.teach.opponents import opponent_title
from guesswho.tui.cards import fit_to_width
from guesswho.tui.palette import GOLD, GREEN, GREY, RED, SKY, SLATE

_WIDE = 110  # A terminal of this width has room for a bar beside the chance of winning.
_VAST = 120  # One of this width also has room for the opponent and the rules.


def short_name(setup: Setup, seat: Seat) -> str:
    """Return a player's name, cut to at most ten terminal cells so that it fits in a heading."""
    if setup.players[seat].is_bot:
        return "Computer"
    return fit_to_width(narration.player_name(setup, seat), 10).rstrip()


def is_tight(setup: Setup, width: int) -> bool:
    """Return whether the top line of the play screen must be abbreviated to fit in `width` columns.

    That is so under 100 columns, if the line has to show two people's names or a match's score.
    """
    return width < 100 and (setup.first_to > 1 or not setup.has_bot)


def status_line(view: SeatView, width: int) -> Content:
    """Return the heading of a game: each player's cards left, the viewer's card, and the score.

    A wide terminal also shows the opponent and the rules. The simple mode draws bars in place of
    the numbers of cards.
    """
    setup = view.setup
    counts = []
    for seat, colour in ((view.seat, GOLD), (view.seat.other, SKY)):
        share = view.candidates(seat).bit_count() / len(setup.board)
        as_bar = (bar(share, 6), f"on {SLATE}")
        cards_left = as_bar if setup.simple else narration.candidate_count(view, seat)
        has_no_room = seat is view.seat and setup.first_to > 1 and is_tight(setup, width)
        name = "You" if has_no_room else short_name(setup, seat)
        count = Content.assemble(f"{name} ", cards_left)
        counts.append(count.stylize_before(f"bold {colour}"))
    label = "Cards: " if is_tight(setup, width) else "Cards left: "
    parts = [Content.assemble(label, Content(", ").join(counts))]
    if view.card is not None:
        parts.append(Content(f"You are {setup.board.names[view.card]}"))
    if setup.first_to > 1:
        parts.append(Content(narration.match_score(view)))
    if width >= _VAST and not setup.simple and setup.first_to == 1:
        terms = [opponent_title(setup.opponent)] if setup.has_bot else []
        terms.append(narration.RULES_IN_WORDS[setup.rules])
        parts.append(Content.styled(" · ".join(terms), GREY))
    return Content("  ").join(parts)


def result_line(view: SeatView, game: GameState) -> Content:
    """Return the heading of a finished game: who won and why, and the score of a match."""
    score = f"  {narration.match_score(view)}" if view.setup.first_to > 1 else ""
    return Content.assemble((narration.verdict(game), f"bold {GOLD}"), score)


def chance_bar(chance: WinChance | None, width: int = 0, is_brief: bool = False) -> Content:
    """Return the labelled chance of winning, which is None while it is being computed.

    A bar is drawn too if the terminal's `width` leaves room for it.
    """
    label = "Win chance" if is_brief else "Chance of winning"
    figure = f"{chance.percent if chance else '…':>7}"
    if width < _WIDE:
        return Content.assemble(label, (figure, f"bold {GREEN}"))
    drawn = bar(float(chance.value) if chance else 0, 10)
    return Content.assemble(label, " ", (drawn, f"{GREEN} on {SLATE}"), figure)


def last_move_line(view: SeatView) -> Content:
    """Return a sentence about the latest move, with its answer in green or red."""
    move, answer, effect = narration.last_move(view)
    if answer is None:
        return Content(move)
    styled_answer = ("Yes.", f"bold {GREEN}") if answer else ("No.", f"bold {RED}")
    return Content.assemble(move, styled_answer, effect)
