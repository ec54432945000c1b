"""What the play screen says about a game. In the simple mode it uses no numbers."""

from collections.abc import Callable

from textual.content import Content

from guesswho.board.question import Split, tests_in
from guesswho.drawing.charts import bar
from guesswho.game.referee import SeatView
from guesswho.game.state import GameState, Seat, Setup, Turn
from guesswho.language.clauses import plain_heading
from guesswho.solver.duel.moves import (
    Guess,
    Move,
    WinChance,
    move_brief,
    move_sentence,
    question_of,
)
from guesswho.tables.table import Kind
from guesswho.teach.opponents import DIFFICULTIES, opponent_title
from guesswho.text import counted
from guesswho.tui.fitting import fitted
from guesswho.tui.palette import GOLD, GREEN, GREY, RED, SKY, SLATE


def called(setup: Setup, seat: Seat) -> str:
    """At the start of a sentence. Two at one keyboard both go by name."""
    if setup.players[seat].is_bot:
        return "The computer"
    return "You" if setup.local_seats == (seat,) else setup.role(seat)


def whose(setup: Setup, seat: Seat) -> str:
    return "Your" if setup.local_seats == (seat,) else f"{called(setup, seat)}'s"


def short_name(setup: Setup, seat: Seat) -> str:
    if setup.players[seat].is_bot:
        return "Computer"
    return fitted(called(setup, seat), 10).rstrip()


def introduction(view: SeatView) -> Content:
    setup, other = view.setup, view.seat.other
    if setup.has_bot:
        known = DIFFICULTIES.get(setup.opponent)
        about = f"{known.title} {known.habit}" if known else f"{setup.opponent} is your opponent"
    else:
        about = f"{setup.role(view.seat)} against {setup.role(other)}"
    if setup.simple:
        return Content("You against the computer" if setup.has_bot else about)
    return Content(f"Game {view.round.number} · {about}")


def rules(setup: Setup) -> str:
    if setup.simple:
        return "Find the other secret card first. A wrong guess only uses up your turn."
    return f"{setup.rules.capitalize()} rules: {setup.rules.summary}."


def standings(view: SeatView, is_wide: bool) -> Content:
    setup, seat = view.setup, view.seat
    parts = []
    for each, mark, colour in ((seat, "›", GOLD), (seat.other, "‹", SKY)):
        share = view.suspects(each).bit_count() / len(setup.board)
        size = (bar(share, 6), f"on {SLATE}") if setup.simple else _count(view, each)
        name = f"{mark} {short_name(setup, each)} "
        parts.append(Content.assemble(name, size).stylize_before(f"bold {colour}"))
    if setup.first_to > 1:
        parts.append(Content(score(view)))
    if view.card is not None and not view.finished:
        parts.append(Content(f"You are {setup.board.names[view.card]}"))
    if is_wide and not setup.simple:
        terms = [opponent_title(setup.opponent)] * setup.has_bot + [
            setup.rules,
            setup.vocabulary_kind,
        ]
        parts.append(Content.styled(" · ".join(terms), GREY))
    return Content("  ").join(parts)


def score(view: SeatView) -> str:
    won, needed = (
        (view.finished.next_round if view.finished else view.round).score,
        view.setup.first_to,
    )
    yours, theirs = won[view.seat], won[view.seat.other]
    if view.setup.simple and needed <= 5:
        return " – ".join(("★" * each).ljust(needed, "☆") for each in (yours, theirs))
    return f"{yours}–{theirs}, first to {needed}"


def _count(view: SeatView, seat: Seat) -> str:
    """With one deck the other has put down their own card, and an exact count would show which."""
    seen, yours = view.suspects(seat), view.standing
    size = seen.bit_count()
    if seat is view.seat or not view.setup.one_deck or not seen & yours:
        return f"{size:,}"
    return f"{size - 1:,}" if seen & yours == yours else f"{size - 1:,}–{size:,}"


def chance_bar(chance: WinChance | None) -> Content:
    drawn = bar(float(chance.value) if chance else 0, 10)
    figure = chance.percent if chance else "…"
    return Content.assemble("Win ", (drawn, f"{GREEN} on {SLATE}"), f" {figure:>6}")


def last_move(view: SeatView) -> Content:
    """Nothing in it is secret from either seat, unless it is about the viewer's own move."""
    setup = view.setup
    if not view.turns:
        who = called(setup, view.to_move)
        return Content(f"{who} start{'s' * (setup.local_seats != (view.to_move,))} this game.")
    seat, move, answer, left = turn = view.turns[-1]
    words = Content.assemble(
        f"{called(setup, seat)} {'guessed' if isinstance(move, Guess) else 'asked'}: ",
        f"{move_brief(setup.board, move).removeprefix('guess ')}? ",
        ("Yes.", f"bold {GREEN}") if answer else ("No.", f"bold {RED}"),
    )
    if seat is not view.seat or setup.simple:
        return words
    return words + f" {_put_down(turn):,} down, {left.bit_count():,} standing."


def _put_down(turn: Turn) -> int:
    return turn.move.side(not turn.answer).bit_count() if isinstance(turn.move, Split) else 1


def asked_and_answered(view: SeatView, turn: Turn) -> str:
    return f"{move_sentence(view.setup.board, turn.move)} {'Yes' if turn.answer else 'No'}!"


def reminder(view: SeatView, move: Move, is_shown: Callable[[str], bool]) -> str:
    """What your own card says of those traits in a question that its face does not show."""
    board = view.setup.board
    asked = dict.fromkeys(test.trait for test in tests_in(question_of(board, move)))
    said = []
    for trait in filter(None, map(board.trait_named.get, asked)):
        if view.card is None or is_shown(trait.name):
            continue
        value = trait.values[view.card]
        if trait.unknown >> view.card & 1:
            value = "unknown, which counts as no"
        elif trait.kind is Kind.FLAG:
            value = "yes" if value else "no"
        elif isinstance(value, tuple):
            value = ", ".join(value) or None
        said.append(f"{plain_heading(trait.name)}: {'none' if value is None else value}")
    return f"Your card has {'; '.join(said)}." if said else ""


def stakes(view: SeatView) -> str:
    cards = view.standing.bit_count()
    if cards == 1:
        return "It is the only card left."
    can_ask = next(view.setup.vocabulary.offers(view.standing), None)
    twins = "" if can_ask else " No question tells them apart."
    return f"It is 1 in {cards:,}, and a wrong guess loses the game.{twins}"


def banner(game: GameState) -> tuple[str, ...]:
    """Words for large letters, the best first."""
    setup, winner = game.setup, game.winner
    if winner and len(setup.local_seats) > 1:
        return f"{setup.role(winner)} wins!", "Winner!"
    return ("You win!",) if winner in setup.local_seats else ("Good game",)


def outcome(game: GameState) -> tuple[str, str]:
    """A headline, and how it came about."""
    setup, winner = game.setup, game.winner
    assert winner
    prize = " the match" if setup.first_to > 1 and game.ends_match else ""
    if setup.local_seats == (winner,):
        headline = f"You win{prize}!"
    elif setup.has_bot and not setup.simple:
        headline = f"You lose{prize}!"
    else:
        headline = f"{called(setup, winner)} wins{prize}!"
    return headline, " ".join(filter(None, [_how_it_ended(game), _about_twins(game)]))


def afterword(view: SeatView, game: GameState) -> str:
    setup, other = view.setup, view.seat.other
    if view.seat in view.ready:
        return f"Waiting for {called(setup, other)} to start the next game…"
    if other in view.ready:
        return f"{called(setup, other)} is ready for the next game."
    seats = Seat if len(setup.local_seats) > 1 else [other]
    names = setup.board.names
    return " ".join(f"{whose(setup, seat)} card was {names[game.cards[seat]]}." for seat in seats)


def _how_it_ended(game: GameState) -> str:
    seat, move, answer, _ = game.turns[-1]
    who, names = called(game.setup, seat), game.setup.board.names
    if not isinstance(move, Guess):
        how = f"{who} got down to one card"
    elif game.setup.simple and answer:
        return f"{who} found {names[move.character]}."
    else:
        how = f"{who} guessed {names[move.character]}, {'rightly' if answer else 'wrongly'}"
    asked = sum(turn.seat is seat and isinstance(turn.move, Split) for turn in game.turns)
    when = f"after {counted(asked, 'question')}" if asked else "without asking a question"
    return f"{how}, {when}."


def _about_twins(game: GameState) -> str:
    """The loser's last guess may have been as good as right."""
    board = game.setup.board
    missed = [turn for turn in game.turns if turn.seat is not game.winner][-1:]
    for seat, move, _, _ in missed:
        if isinstance(move, Guess):
            guess, secret = board.names[move.character], board.names[game.cards[seat.other]]
            if any(guess in twins and secret in twins for twins in board.twins):
                return f"Bad luck: {guess} and {secret} are twins, and nothing tells them apart."
    return ""
