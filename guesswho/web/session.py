"""A browser guest's seat: it turns the page's messages into the actions of a `DuelController`.

The session lives on the host and outlasts any connection, so a page that is reloaded finds the
game exactly as it left it, down to an open hint or half-flipped cards.

The page sends an action again until it is acknowledged, so none is lost. Each action names the
`moment` at which it was made, and is ignored once the game has moved on, so none is played twice.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from hashlib import sha256
from itertools import islice
from threading import Event

from guesswho.board.question import Question, Split, TraitTest
from guesswho.board.sets import Character, contains, first_member, members
from guesswho.board.vocabulary import VocabularyKind
from guesswho.errors import GuessWhoError, IllegalMoveError, QuestionError
from guesswho.game.drafts import Completer, Completion
from guesswho.game.duel_controller import Change, DuelController, Job, Phase
from guesswho.game.network.protocol import GUEST
from guesswho.game.referee import Referee
from guesswho.language.parsing import parse_question
from guesswho.solver.budget import Budget
from guesswho.solver.duel.moves import Guess, Move, move_sentence
from guesswho.stored import field, require
from guesswho.teach import narration
from guesswho.web import display
from guesswho.web.display import CARDS_PER_PAGE, BrowserCards, Json

_SECONDS_TO_THINK = 1.5
_SECONDS_BEFORE_THINKING = 0.15  # A search would slow both players' first sight of a move.
_MAX_OFFERS = 60  # The page lists at most this many questions. Typing finds the others.
_JOINING_WORDS = ("and", "or", "and not", "or not")


class GuestSession:
    """The guest's side of a duel, run on the host for a page that only draws and reports taps.

    Create it on the event loop. `on_change` is called whenever `describe` may have changed.
    """

    def __init__(
        self, referee: Referee, deck: BrowserCards, on_change: Callable[[], object]
    ) -> None:
        self._referee, self._deck, self._on_change = referee, deck, on_change
        self._pages = 1  # The number of pages of cards to show, on a large board.
        self._completer: Completer | None = None
        self._thinker = ThreadPoolExecutor(1)  # Jobs share a solver, so they run one at a time.
        self._jobs_cancelled = Event()
        self._tasks: set[asyncio.Task[None]] = set()
        self.controller = DuelController(referee, remote_seat=GUEST)
        self.controller.on_change = self._follow_controller
        self.controller.start()

    def close(self) -> None:
        """Stop any search for a hint or a chance of winning that is running in the background."""
        self._jobs_cancelled.set()
        self._thinker.shutdown(wait=False)

    @property
    def moment(self) -> str:
        """A token that identifies the decision now facing the guest, such as their third move.

        The page sends it with each action, so that a late or repeated action can be ignored. It
        depends on nothing secret, and is the same after the host resumes the game.
        """
        controller = self.controller
        game = self._referee.path.name  # Each game has a file of its own.
        moves_made = sum(turn.seat is GUEST for turn in controller.view.turns)
        decision = game, moves_made, controller.phase.name, controller.unconfirmed_guess
        return sha256(ascii(decision).encode()).hexdigest()[:16]

    def describe(self) -> Json:
        """Return JSON data for all that the browser shows, except the question being typed."""
        return display.game(self.controller, self._deck, self._pages) | {"moment": self.moment}

    # Actions

    def act(self, message: Json) -> str:
        """Carry out an action from the page, and return a remark for the player or else "".

        Raise `ValueError` if the message is malformed or the move is illegal.
        """
        if field(message, "moment", str) != self.moment:
            return ""
        controller = self.controller
        match field(message, "action", str):
            case "choose":
                controller.choose_card(self._card_in(message))
            case "draw":
                controller.choose_card(None)
            case "ask":
                controller.play(self._move_for(field(message, "text", str)))
            case "guess":
                controller.play(Guess(self._card_in(message)))
            case "confirm":
                controller.confirm_guess()
            case "cancel":
                controller.cancel()
            case "hint":
                controller.show_hint()
            case "play_hint":
                controller.play_hint()
            case "answer":
                controller.answer(field(message, "yes", bool))
            case "flip":
                card = self._card_in(message)
                was_face_up = contains(controller.face_up, card)
                controller.flip(card)
                return narration.flipping_feedback(controller, card, was_face_up)
            case "clue" if flipping := controller.flipping:
                card = first_member(flipping.to_flip)
                return narration.flipping_clue(controller.setup, flipping.turn, card)
            case "flip_the_rest":
                controller.flip_the_rest()
            case "next":
                controller.next_game()
            case "show_more":
                self._pages += 1
                self._on_change()
            case _:
                raise IllegalMoveError("You cannot do that just now.")
        return ""

    def _card_in(self, message: Json) -> Character:
        card = field(message, "card", int)
        require(0 <= card < len(self._deck.board), "There is no such card.")
        return card

    def _move_for(self, text: str) -> Move:
        """Return the move that typed text stands for, or raise an error that says why it is not."""
        return self._checked_move(parse_question(self._deck.board, text))

    def _checked_move(self, question: Question) -> Move:
        view = self.controller.view
        view.check(move := view.move_for(question))
        return move

    # Composing a question

    def preview(self, text: str) -> Json:
        """Describe a partly typed question: what it would ask, or else the ways to finish it."""
        reply: Json = {"type": "preview", "text": text, "moment": self.moment}
        reply |= {"question": None, "offers": [], "problem": ""}
        if self.controller.phase is not Phase.ASKING:
            return reply
        view = self.controller.view
        self._completer = self._completer or Completer(view.setup.vocabulary, view.standing)
        nearest = []
        try:
            reply["question"] = self._describe_move(self._move_for(text))
        except QuestionError as error:
            reply["problem"] = error.problem
            for question in error.suggestions:
                with suppress(GuessWhoError):
                    self._checked_move(question)
                    nearest.append(self._completer.describe(question))
        except GuessWhoError as error:
            reply["problem"] = str(error)
        completions = filter(self._is_worth_asking, self._completer.completions(text))
        offers = list(islice(completions, _MAX_OFFERS)) or nearest
        reply["offers"] = [{"label": offer.words, "text": offer.text} for offer in offers]
        return reply

    def _is_worth_asking(self, completion: Completion) -> bool:
        """Return whether a suggested way to finish a typed question would be a useful move.

        It is if it divides the player's remaining cards, or is a guess at the last of them.
        """
        size = self.controller.view.standing.bit_count()
        return 0 < completion.yes < size or completion.yes == size == 1

    def _describe_move(self, move: Move) -> Json:
        """Return JSON data to preview a legal question or guess before it is played.

        It includes the cards that the move affects, and the ways to make a question longer.
        """
        setup, view = self.controller.setup, self.controller.view
        shown = list(islice(members(view.standing), self._pages * CARDS_PER_PAGE))
        joins = []
        if isinstance(move, Split) and self._can_grow(move.question):
            is_one_test = isinstance(move.question, TraitTest)
            start = str(move.question) if is_one_test else f"({move.question})"
            joins = [{"label": f"{word}…", "text": f"{start} {word} "} for word in _JOINING_WORDS]
        return {
            "sentence": move_sentence(setup.board, move),
            "summary": display.split_summary(setup, move),
            "label": "Ask" if isinstance(move, Split) else "Guess",
            "marks": display.marks(move, shown),
            "joins": joins,
        }

    def _can_grow(self, question: Question) -> bool:
        """Return whether the game's rules allow another trait to be joined to a question."""
        kind = self.controller.setup.vocabulary_kind
        return kind is VocabularyKind.ANY or (
            kind is VocabularyKind.PAIRS and isinstance(question, TraitTest)
        )

    # Following the controller

    def _follow_controller(self, change: Change) -> None:
        """Report a change in the game, first starting any background work that a new step needs."""
        if change is Change.STEP:
            self._completer = None
            self._jobs_cancelled.set()
            self._jobs_cancelled = Event()
            for job in self.controller.jobs:
                task = asyncio.create_task(self._run(job, self._jobs_cancelled))
                self._tasks.add(task)
                task.add_done_callback(self._tasks.discard)
        self._on_change()

    async def _run(self, job: Job[object], cancelled: Event) -> None:
        """Run a slow job, such as a hint, on the background thread, and deliver its result."""

        def compute() -> object:
            return job.compute(Budget(_SECONDS_TO_THINK, cancelled.is_set))

        await asyncio.sleep(_SECONDS_BEFORE_THINKING)
        if not cancelled.is_set():
            job.finish(await asyncio.get_running_loop().run_in_executor(self._thinker, compute))
