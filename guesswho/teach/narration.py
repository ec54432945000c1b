"""The sentences that tell a player what is happening in a duel.

Everything here returns plain strings, so that any front end can show them. Words that name keys
belong to the front end. In the simple mode, which is meant for children, numbers are avoided.
"""

from collections.abc import Callable
from typing import NamedTuple

from guesswho.board.question import Not, Split, TraitTest, tests_in
from guesswho.board.sets import Character
from guesswho.game.duel_controller import DuelController, Phase
from guesswho.game.referee import SeatView
from guesswho.game.state import GameState, PlayedTurn, Seat, Setup
from guesswho.language.clauses import SUBJECT, Clause, clause_for
from guesswho.language.phrasing import phrase_heading
from guesswho.rules import Rules
from guesswho.solver.duel.advice import Advice
from guesswho.solver.duel.moves import Guess, Move, move_label, move_sentence, question_of
from guesswho.tables.table import Kind
from guesswho.teach.advice import explain_advice, explain_simply
from guesswho.teach.opponents import OPPONENT_LEVELS
from guesswho.text import counted

RULES_IN_WORDS = {
    Rules.OFFICIAL: "A wrong guess loses",
    Rules.CASUAL: "A wrong guess only uses up your turn",
    Rules.RACE: "The first down to one card wins",
}
_MAX_STARS = 5  # The score of a longer match is shown in figures, even in the simple mode.


class PromptText(NamedTuple):
    """The words of the box that tells a player what the game is waiting for."""

    title: str
    lead: str  # The main sentence, which is emphasised.
    detail: str = ""


class MoveReport(NamedTuple):
    """The text that reports a game's latest move: what was asked, the answer, and its effect.

    The three are kept separate so that a screen can emphasise the answer.
    """

    move: str  # For example, "You asked: hat? ".
    answer: bool | None = None  # None if nobody has moved yet.
    effect: str = ""  # For example, " 5 flipped down, 19 left.".


# Naming the players


def player_name(setup: Setup, seat: Seat) -> str:
    """Return what to call a player at the start of a sentence: "You", "The computer" or a name.

    Two people who share a screen are both called by name.
    """
    if setup.players[seat].is_bot:
        return "The computer"
    return "You" if setup.local_seats == (seat,) else setup.role(seat)


def possessive(setup: Setup, seat: Seat) -> str:
    """Return a player's possessive for the start of a sentence, such as "Your" or "Ann's"."""
    return "Your" if setup.local_seats == (seat,) else f"{player_name(setup, seat)}'s"


# Before the first move


def introduction(view: SeatView) -> str:
    """Return the heading of a new game, which says who is playing."""
    setup = view.setup
    if not setup.has_bot:
        players = f"{setup.role(view.seat)} against {setup.role(view.seat.other)}"
    elif setup.simple:
        players = "You against the computer"
    elif level := OPPONENT_LEVELS.get(setup.opponent):
        players = f"You against {level.title}, who {level.habit}"
    else:
        players = f"{setup.opponent} is your opponent"
    return players if setup.simple else f"Game {view.round.number} · {players}"


def rules(setup: Setup) -> str:
    """Return a one-line summary of the rules of the game."""
    return f"Find the other secret card first. {RULES_IN_WORDS[setup.rules]}."


# During the game


def prompt(controller: DuelController, is_visible: Callable[[str], bool]) -> PromptText:
    """Return the words that tell the player what a game in progress is waiting for.

    There are none for the asking phase, in which the front end offers questions instead.
    `is_visible` says whether the trait with a given name can be seen on the face of a card.
    """
    view, board = controller.view, controller.setup.board
    opponent = player_name(view.setup, view.seat.other)
    match controller.phase:
        case Phase.HINTING:
            return _hint(view.setup, controller.advice)
        case Phase.CONFIRMING if guess := controller.unconfirmed_guess:
            question = f"Guess {board.names[guess.character]}?"
            return PromptText("Are you sure?", question, stakes(view))
        case Phase.FLIPPING if flipping := controller.flipping:
            task = flipping_task(view.setup, flipping.turn)
            return PromptText("Flip your cards", _question_and_answer(view, flipping.turn), task)
        case Phase.PASSING:
            answered = _question_and_answer(view, view.turns[-1])
            return PromptText("The answer", answered, f"{opponent} is next.")
        case Phase.ANSWERING if move := view.asked:
            title = f"{opponent} {'guesses' if isinstance(move, Guess) else 'asks'}"
            return PromptText(title, move_sentence(board, move), reminder(view, move, is_visible))
        case Phase.WAITING if controller.bot_error:
            return PromptText("The bot failed", "", str(controller.bot_error))
        case Phase.WAITING if controller.connection_problem:
            return PromptText(opponent, "Not connected.")
        case Phase.WAITING if move := view.asked:
            waiting = f"Waiting for {opponent} to answer…"
            return PromptText("You asked", move_sentence(board, move), waiting)
        case Phase.WAITING:
            return PromptText(opponent, "Choosing a card…" if view.choosing else "Thinking…")
    raise ValueError(f"There is no prompt for {controller.phase}.")


def _hint(setup: Setup, advice: Advice | None) -> PromptText:
    """Return the words of a hint. `advice` is None while the best move is being computed."""
    if not advice:
        return PromptText("Hint", "Thinking…")
    explain = explain_simply if setup.simple else explain_advice
    return PromptText("Hint", move_sentence(setup.board, advice.move), explain(advice))


def _question_and_answer(view: SeatView, turn: PlayedTurn) -> str:
    return f"{move_sentence(view.setup.board, turn.move)} {'Yes' if turn.answer else 'No'}!"


def _yes_or_no(answer: object) -> str:
    return "yes" if answer else "no"


def reminder(view: SeatView, move: Move, is_visible: Callable[[str], bool]) -> str:
    """Return a sentence that gives the player's own card's values for the traits in a question.

    Traits that `is_visible` says can be seen on the card are left out. If that leaves none, the
    result is empty.
    """
    board = view.setup.board
    asked = dict.fromkeys(test.trait for test in tests_in(question_of(board, move)))
    facts = []
    for trait in filter(None, map(board.trait_named.get, asked)):
        if view.card is None or is_visible(trait.name):
            continue
        value = trait.values[view.card]
        if trait.unknown >> view.card & 1:
            value = "unknown, which counts as no"
        elif trait.kind is Kind.FLAG:
            value = _yes_or_no(value)
        elif isinstance(value, tuple):
            value = ", ".join(value) or None
        facts.append(f"{phrase_heading(trait.name)}: {'none' if value is None else value}")
    return f"Your card has {'; '.join(facts)}." if facts else ""


def stakes(view: SeatView) -> str:
    """Return the warning shown before a guess, when the rules say that a wrong guess loses.

    An example is "Your chance is 1 in 3, and a wrong guess loses the game."
    """
    candidates = view.standing.bit_count()
    if candidates == 1:
        return "It is the only card left."
    can_ask = next(view.setup.vocabulary.offers(view.standing), None)
    twins = "" if can_ask else " No question tells them apart."
    return f"Your chance is 1 in {candidates:,}, and a wrong guess loses the game.{twins}"


def flipping_task(setup: Setup, turn: PlayedTurn) -> str:
    """Return which cards an answer rules out, as in "Flip down everyone without a hat."."""
    test, lacks_it = question_of(setup.board, turn.move), turn.answer
    while isinstance(test, Not):
        test, lacks_it = test.part, not lacks_it
    clause = clause_for(setup.board, test) if isinstance(test, TraitTest) else None
    if not isinstance(clause, Clause):
        return f"Flip down every card whose answer is {_yes_or_no(not turn.answer)}."
    cards = "everyone" if clause.subject == SUBJECT else "everything"
    is_negative = clause.opposite or clause.complement.startswith("no ")
    if clause.verb and clause.auxiliary in ("Is", "Does") and not is_negative:
        return f"Flip down {cards} {'without' if lacks_it else 'with'} {clause.complement}."
    return f"Flip down {cards} {clause.relative(negated=lacks_it)}."


def flipping_clue(setup: Setup, turn: PlayedTurn, card: Character) -> str:
    """Return a sentence that points a child to a card which the turn's answer has ruled out."""
    return f"Look at {setup.board.names[card]}. {flipping_task(setup, turn)}"


def flipping_feedback(controller: DuelController, card: Character, was_face_up: bool) -> str:
    """Return what to say to a child who has just flipped down a card that was ruled out."""
    name = controller.setup.board.names[card]
    if not controller.flipping:
        return "Well done! All the right cards are down."
    return f"Yes, it cannot be {name}. Who else?" if was_face_up else f"{name} is down already."


def last_move(view: SeatView) -> MoveReport:
    """Describe the latest move and its answer, or say who starts if nobody has moved.

    The report holds nothing that is secret from either player, unless the move was the viewer's
    own, in which case it also counts the cards that were ruled out.
    """
    setup = view.setup
    if not view.turns:
        verb = "start" if setup.local_seats == (view.to_move,) else "starts"
        return MoveReport(f"{player_name(setup, view.to_move)} {verb} this game.")
    seat, move, answer, candidates = view.turns[-1]
    verb = "guessed" if isinstance(move, Guess) else "asked"
    question = move_label(setup.board, move).removeprefix("guess ")
    words = f"{player_name(setup, seat)} {verb}: {question}? "
    if seat is not view.seat or setup.simple:
        return MoveReport(words, answer)
    ruled_out = move.side(not answer).bit_count() if isinstance(move, Split) else 1
    return MoveReport(
        words, answer, f" {ruled_out:,} flipped down, {candidates.bit_count():,} left."
    )


def handover(view: SeatView) -> str:
    """Return the question that awaits the player who takes over a shared screen, or "" if none."""
    if not view.asked:
        return ""
    asker = player_name(view.setup, view.to_move)
    return f"{asker} asks: {move_sentence(view.setup.board, view.asked)}"


def candidate_count(view: SeatView, seat: Seat) -> str:
    """Return, as text, how many candidates a player has left as far as the viewer can tell.

    When both secrets come from one deck, the opponent has also ruled out their own card. An
    exact count could give that card away, so the result may be a range such as "4–5".
    """
    theirs, yours = view.candidates(seat), view.standing
    count = theirs.bit_count()
    if seat is view.seat or not view.setup.one_deck or not theirs & yours:
        return f"{count:,}"
    return f"{count - 1:,}" if theirs & yours == yours else f"{count - 1:,}–{count:,}"


def match_score(view: SeatView) -> str:
    """Return the games won by each player, with the viewer first, in figures or as stars."""
    won = (view.finished.next_round if view.finished else view.round).score
    yours, theirs, needed = won[view.seat], won[view.seat.other], view.setup.first_to
    if view.setup.simple and needed <= _MAX_STARS:
        return " – ".join(("★" * wins).ljust(needed, "☆") for wins in (yours, theirs))
    return f"{yours}–{theirs}, first to {needed}"


# After the game


def banner(game: GameState) -> tuple[str, ...]:
    """Return the text for the large banner at the end of a game, followed by any fallback.

    Examples are ("You win!",) and ("Ann wins!", "Winner!").
    """
    setup, winner = game.setup, game.winner
    if winner and len(setup.local_seats) > 1:
        return f"{setup.role(winner)} wins!", "Winner!"
    return ("You win!",) if winner in setup.local_seats else ("Good game",)


def outcome(game: GameState) -> tuple[str, str]:
    """Return a headline that says who won a finished game, and an account of how it ended."""
    setup, winner = game.setup, game.winner
    assert winner
    prize = " the match" if setup.first_to > 1 and game.ends_match else ""
    if setup.local_seats == (winner,):
        headline = f"You win{prize}!"
    elif setup.has_bot and not setup.simple:
        headline = f"You lose{prize}!"
    else:
        headline = f"{player_name(setup, winner)} wins{prize}!"
    return headline, " ".join(filter(None, [_how_it_ended(game), _note_on_twins(game)]))


def verdict(game: GameState) -> str:
    """Return one short line that says who won a finished game, and why."""
    headline, _ = outcome(game)
    seat, move, answer, _ = game.turns[-1]
    who = player_name(game.setup, seat)
    if isinstance(move, Guess) and (answer or seat is not game.winner):
        return f"{headline} {who} guessed {'right' if answer else 'wrong'}."
    return f"{headline} {who} got down to one card first."


def afterword(view: SeatView, game: GameState) -> str:
    """Return the line to show under a finished game, such as "Ann's card was Sam."

    Once a player has asked for another game, it instead says who is ready or is being waited for.
    """
    setup, other = view.setup, view.seat.other
    if view.seat in view.ready:
        return f"Waiting for {player_name(setup, other)} to start the next game…"
    if other in view.ready:
        return f"{player_name(setup, other)} is ready for the next game."
    seats = Seat if len(setup.local_seats) > 1 else [other]
    names = setup.board.names
    return " ".join(
        f"{possessive(setup, seat)} card was {names[game.cards[seat]]}." for seat in seats
    )


def _how_it_ended(game: GameState) -> str:
    """Return a sentence about the last move of a finished game."""
    seat, move, answer, _ = game.turns[-1]
    who, names = player_name(game.setup, seat), game.setup.board.names
    if not isinstance(move, Guess) or (seat is game.winner and not answer):
        how = f"{who} got down to one card"
    elif game.setup.simple and answer:
        return f"{who} found {names[move.character]}."
    elif answer:
        how = f"{who} found {names[move.character]}"
    else:
        return f"{who} guessed {names[move.character]}, and a wrong guess loses the game."
    asked = sum(turn.seat is seat and isinstance(turn.move, Split) for turn in game.turns)
    when = f"after {counted(asked, 'question')}" if asked else "without asking a question"
    return f"{how} {when}."


def _note_on_twins(game: GameState) -> str:
    """Return a consolation if the loser last guessed a twin of the secret card, or else "".

    Twins are characters that no trait tells apart, so such a guess was as good as a right one.
    """
    board = game.setup.board
    losers_turns = [turn for turn in game.turns if turn.seat is not game.winner]
    if not losers_turns:
        return ""
    seat, move, _, _ = losers_turns[-1]
    if not isinstance(move, Guess):
        return ""
    guess, secret = board.names[move.character], board.names[game.cards[seat.other]]
    if any(guess in twins and secret in twins for twins in board.twins):
        return f"Bad luck: {guess} and {secret} are twins, and nothing tells them apart."
    return ""
