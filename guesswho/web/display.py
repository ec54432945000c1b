"""Describes a guest's view of a duel as JSON, with every sentence and button ready to be drawn.

Everything here is computed from the guest's `DuelController`. That controller never has the random
seed, and has the host's card only once the game is over, so nothing here can reveal them early.
"""

from functools import cache
from itertools import islice
from typing import Any

from guesswho.board.board import Board
from guesswho.board.question import Split
from guesswho.board.sets import Character, contains, first_member, members
from guesswho.cards.artwork import Artwork
from guesswho.drawing.paper import picture_to_svg
from guesswho.errors import GuessWhoError
from guesswho.game.duel_controller import PHASES_IN_PLAY, Action, DuelController, Phase
from guesswho.game.network.photos import small_jpegs
from guesswho.game.referee import SeatView
from guesswho.game.state import Seat, Setup
from guesswho.solver.duel.moves import Guess, Move, move_sentence
from guesswho.teach import narration
from guesswho.teach.narration import PromptText

MAX_CARDS_WITH_GAPS = 40  # A larger board leaves out the cards that have been flipped down.
CARDS_PER_PAGE = 120

Json = dict[str, Any]


class BrowserCards:
    """The cards of a board as a browser shows them: a name, a picture or an emoji, and captions."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.artwork = Artwork(board)
        self._words = Artwork(board, words_only=True)  # Its captions never wait for a photo.
        self.describe = cache(self._describe)

    def _describe(self, card: Character) -> Json:
        """Return JSON data for the parts of a card that never change, such as its name."""
        has_photo = card in self.artwork.paths
        return {
            "id": card,
            "name": self.board.names[card],
            "picture": f"cards/{card}" if has_photo or self.artwork.face_designer else "",
            "emoji": self.artwork.emoji(card, in_terminal=False),
            "captions": [caption.words for caption in self._words.captions(card)],
        }

    def picture(self, card: Character) -> tuple[bytes, str] | None:
        """Return a card's photo or drawn face with its media type, or None if it has neither."""
        if card in self.artwork.paths and (jpeg := small_jpegs([self.artwork.paths[card]])[0]):
            return jpeg, "image/jpeg"
        if not self.artwork.face_designer:
            return None
        shapes = picture_to_svg(self.artwork.face_designer.look(card))
        opening = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"'
        return f'{opening} shape-rendering="crispEdges">{shapes}</svg>'.encode(), "image/svg+xml"


def button(label: str, action: str, is_main: bool = False, **arguments: object) -> Json:
    """Return JSON data for a button. When it is pressed, the page sends back its `message`."""
    return {"label": label, "main": is_main, "message": {"action": action, **arguments}}


def lobby(setup: Setup, problem: str = "") -> Json:
    """Return JSON data for the page that asks a friend's name, with any problem with that name."""
    invitation = f"{setup.role(Seat.ONE)} invites you to play."
    return {
        "type": "lobby",
        "invitation": invitation,
        "rules": narration.rules(setup),
        "problem": problem,
    }


def game(controller: DuelController, deck: BrowserCards, pages: int) -> Json:
    """Return JSON data for all that a browser shows during or after a game.

    A large board is cut short after `pages` batches of `CARDS_PER_PAGE` cards.
    """
    view = controller.view
    cards = range(len(deck.board))
    is_large = len(cards) > MAX_CARDS_WITH_GAPS
    shown = list(islice(members(controller.face_up), pages * CARDS_PER_PAGE) if is_large else cards)
    not_shown = max(0, controller.face_up.bit_count() - len(shown))
    return {
        "type": "game",
        "phase": controller.phase.name.lower(),
        "players": [_player(view, seat) for seat in (view.seat, view.seat.other)],
        "standing": _standing(controller),
        "own_card": None if view.card is None else deck.describe(view.card),
        "cards": [_card(controller, deck, card) for card in shown],
        "more": not_shown and button(f"Show more cards ({not_shown:,} to go)", "show_more"),
        "marks": marks(_move_in_question(controller), shown),
        "news": _news(controller),
        "prompt": _prompt(controller, deck)._asdict(),
        "buttons": _buttons(controller),
        "moves": [_turn_sentence(view, index) for index in range(len(view.turns))],
        "ending": _ending(view, deck),
    }


def marks(move: Move | None, cards: list[Character]) -> dict[Character, str]:
    """Map each of `cards` to its answer to a question, "yes" or "no", for the browser to show.

    Cards that the asker has already ruled out are left out. For a guess, the result is only the
    guessed card, with "yes". With no move, it is empty.
    """
    if isinstance(move, Guess):
        return {move.character: "yes"}
    if not move:
        return {}
    concerned = (card for card in cards if contains(move.yes | move.no, card))
    return {card: "yes" if contains(move.yes, card) else "no" for card in concerned}


def _move_in_question(controller: DuelController) -> Move | None:
    """Return the move that a hint suggests, or the guess that awaits confirmation, if any."""
    if controller.phase is Phase.HINTING and controller.advice:
        return controller.advice.move
    return controller.unconfirmed_guess


def _player(view: SeatView, seat: Seat) -> Json:
    """Return JSON data for a player's name and how many cards they have left.

    In the game's simple mode there is only a bar, and no number.
    """
    return {
        "name": narration.player_name(view.setup, seat),
        "count": "" if view.setup.simple else f"{narration.candidate_count(view, seat)} left",
        "share": view.candidates(seat).bit_count() / len(view.setup.board),
    }


def _standing(controller: DuelController) -> list[str]:
    """Return lines with the score of a match, and the player's chance of winning this game."""
    setup, parts = controller.setup, []
    if setup.first_to > 1:
        parts.append(f"Games: {narration.match_score(controller.view)}")
    if controller.phase in PHASES_IN_PLAY and not (setup.simple or controller.view.choosing):
        chance = controller.chance.percent if controller.chance else "…"
        parts.append(f"Chance of winning: {chance}")
    return parts


def _card(controller: DuelController, deck: BrowserCards, card: Character) -> Json:
    """Return JSON data for a card on the board, including what happens when it is tapped.

    If the data has a message under "tap", a tap sends it to the host. Otherwise a tap enlarges the
    card and shows any "button", so that a stray tap never chooses or guesses a card.
    """
    is_up, name = contains(controller.face_up, card), deck.board.names[card]
    described = {**deck.describe(card), "up": is_up, "tap": None, "button": None}
    if controller.phase is Phase.FLIPPING and is_up:
        described["tap"] = {"action": "flip", "card": card}
    elif controller.phase is Phase.CHOOSING:
        described["button"] = button(f"Choose {name}", "choose", True, card=card)
    elif controller.phase is Phase.ASKING and is_up and _may_guess(controller, card):
        described["button"] = button(f"Guess {name}", "guess", True, card=card)
    return described


def _may_guess(controller: DuelController, card: Character) -> bool:
    try:
        controller.view.check(Guess(card))
    except GuessWhoError:
        return False
    return True


def _news(controller: DuelController) -> list[str]:
    """Return a sentence for each of the last two moves, which the player may not have read yet."""
    view = controller.view
    if controller.phase not in (Phase.ASKING, Phase.WAITING, Phase.ANSWERING):
        return []
    count = 1 if view.to_move is not view.seat else 2
    return [_turn_sentence(view, index) for index in range(len(view.turns))[-count:]]


def _turn_sentence(view: SeatView, index: int) -> str:
    """Return a past turn as in "Ann: Does your character wear a hat? No."."""
    seat, move, answer, _ = view.turns[index]
    who, question = narration.player_name(view.setup, seat), move_sentence(view.setup.board, move)
    return f"{who}: {question} {'Yes' if answer else 'No'}."


def _prompt(controller: DuelController, deck: BrowserCards) -> PromptText:
    """Return the words that tell the player what the game is waiting for."""
    view = controller.view
    if view.finished:
        return PromptText("", "", narration.afterword(view, view.finished))
    if controller.phase is Phase.CHOOSING:
        return PromptText("New game", "Tap a card to be your secret.", narration.rules(view.setup))
    if controller.phase is not Phase.ASKING:
        return narration.prompt(controller, deck.artwork.shows)
    if not next(view.setup.vocabulary.offers(view.standing), None):
        return PromptText("Your turn", "Tap a card to guess it.")
    can_guess = _may_guess(controller, first_member(view.standing))
    return PromptText("Your turn", "Ask, or tap a card to guess." if can_guess else "Ask away.")


def _buttons(controller: DuelController) -> list[Json]:
    """Return a button for each action that the player may take and that needs no card or text."""
    view = controller.view
    by_action = {
        Action.CHOOSE_CARD: [button("Draw a card for me", "draw", True)],
        Action.SHOW_HINT: [button("Hint", "hint")],
        Action.CANCEL: [button("Back", "cancel")],
        Action.PLAY_HINT: [button("Play it", "play_hint", True)] if controller.advice else [],
        Action.CONFIRM_GUESS: [button("Yes, guess", "confirm", True)],
        Action.ANSWER: [
            button("Yes", "answer", True, yes=True),
            button("No", "answer", True, yes=False),
        ],
        Action.FLIP: [button("Hint", "clue")],
        Action.FLIP_THE_REST: [button("Flip them for me", "flip_the_rest")],
        Action.NEXT_GAME: [] if view.seat in view.ready else [button(_next(view), "next", True)],
    }
    allowed = controller.allowed_actions
    return [each for action, buttons in by_action.items() if action in allowed for each in buttons]


def _next(view: SeatView) -> str:
    """Return the label of the button that starts another game."""
    return "Next game" if view.finished and not view.finished.ends_match else "Play again"


def _ending(view: SeatView, deck: BrowserCards) -> Json | None:
    """Return JSON data for the result and both secret cards, or None if the game is not over."""
    if not (finished := view.finished):
        return None
    headline, account = narration.outcome(finished)
    cards = [
        {
            **deck.describe(finished.cards[seat]),
            "owner": f"{narration.possessive(view.setup, seat)} card",
        }
        for seat in (view.seat, view.seat.other)
    ]
    has_won = finished.winner is view.seat
    return {"headline": headline, "account": account, "cards": cards, "won": has_won}


def split_summary(setup: Setup, move: Move) -> str:
    """Return a sentence that says how many of the player's cards answer yes to a question, and no.

    In simple mode the sentence gives no numbers. For a guess, it says only that it is a guess.
    """
    if not isinstance(move, Split):
        return "This is a guess."
    if setup.simple:
        return "The cards with a tick would say yes."
    return f"Yes for {move.yes.bit_count():,} of your cards, and no for {move.no.bit_count():,}."
