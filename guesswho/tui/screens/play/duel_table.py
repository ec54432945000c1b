"""How one seat's view is drawn: the table, or a curtain or the ending in its place."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.content import Content

from guesswho.board.sets import CharacterSet, first_member
from guesswho.board.vocabulary import VocabularyKind
from guesswho.game.referee import SeatView
from guesswho.game.state import GameState, Seat, Setup
from guesswho.solver.duel.moves import Move, WinChance, move_brief
from guesswho.tui import narration
from guesswho.tui.narration import called, whose
from guesswho.tui.palette import GREY, RED, SKY
from guesswho.tui.screens.asking import AskingPage
from guesswho.tui.screens.play.phases import Phase
from guesswho.tui.widgets.curtain import Curtain
from guesswho.tui.widgets.finale import Finale
from guesswho.tui.widgets.prompt import Button

BACK = Button("esc", "Back", "back")
_COVERS = {Phase.INVITING: "-curtained", Phase.CURTAINED: "-curtained", Phase.OVER: "-over"}


class DuelTable(AskingPage):
    def __init__(self, view: SeatView, text_cards: bool) -> None:
        super().__init__(view.setup.board, text_cards, "")
        self.view, self.phase = view, Phase.WAITING
        self.curtain, self.finale = Curtain(), Finale(self.deck)
        self.picker.shows_counts = self.shows_bar = not view.setup.simple
        self.chance: WinChance | None = None
        self.news: Content | None = None  # the other's move, shown until a key is pressed
        self.trouble = ""  # with the connection

    @property
    def setup(self) -> Setup:
        return self.view.setup

    @property
    def is_shared(self) -> bool:
        """Whether both players sit at this keyboard."""
        return len(self.setup.local_seats) > 1

    def compose_page(self) -> ComposeResult:
        yield from super().compose_page()
        yield self.curtain
        yield self.finale

    def point_out(self, move: Move | None) -> None:
        super().point_out(move)
        if self.news:
            self.say(self.news)

    def enter(self, phase: Phase) -> None:
        self.phase = phase
        for cover in set(_COVERS.values()):
            self.set_class(_COVERS.get(phase) == cover, cover)
        if phase is Phase.ASKING:
            vocabulary = self.setup.vocabulary
            self.open_builder(
                vocabulary,
                self.view.standing,
                vocabulary.vocabulary_kind is not VocabularyKind.SINGLE,
            )
        else:
            self.close_builder()
        if phase in _COVERS:
            self.set_focus(None)
        self.refresh_bindings()

    def show_prompt(
        self, phase: Phase, title: str, lead: str, rest: str = "", replies: Sequence[Button] = ()
    ) -> None:
        self.enter(phase)
        self.prompt.show(title, lead, rest, replies)

    def show_table(self, standing: CharacterSet) -> None:
        view, seat = self.view, self.view.seat
        self.grid.show(standing)
        other = "computer" if self.setup.has_bot else narration.short_name(self.setup, seat.other)
        if self.trail.border_title != (title := Content(f"› you  ‹ {other}")).markup:
            self.trail.border_title = title
        self.trail.show(
            (mover is not seat, move_brief(self.board, move), "yes" if answer else "no")
            for mover, move, answer, _ in view.turns
        )
        self.show_own_card()
        self.show_heading(None)

    def show_own_card(self) -> None:
        if self.view.card is None:
            self.detail.show(self.grid.cursor)
        else:
            self.detail.show(self.view.card, "is your card")

    def show_heading(self, chance: WinChance | None) -> None:
        view, self.chance = self.view, chance
        aside = None
        if self.trouble:
            away = f"{narration.short_name(self.setup, view.seat.other)} is away"
            aside = Content.styled(away, f"bold {RED}")
        elif self.shows_bar and not (view.choosing or view.finished):
            aside = narration.chance_bar(chance)
        if view.card is None:
            self.head(narration.introduction(view), aside)
        else:
            self.head(narration.standings(view, is_wide=self.app.size.width >= 100), aside)

    def show_choice(self) -> None:
        self.show_table(self.board.everyone)
        replies = (Button("⏎", "Take", "take"), Button("d", "Draw", "draw"))
        rest = "Move with the arrows, or let luck draw it."
        self.show_prompt(Phase.CHOOSING, "New game", "Choose your secret card.", rest, replies)
        self.say(narration.rules(self.setup))

    def show_invitation(self, commands: Sequence[str], can_go_back: bool) -> None:
        elsewhere = " or ".join(other.split()[2] for other in commands[1:5])
        self.enter(Phase.INVITING)
        self.curtain.show(
            "Waiting for your friend",
            "Send them this command. The game opens when they run it.",
            Content.styled(commands[0], f"bold {SKY}"),
            elsewhere and Content.styled(f"If that address fails, try {elsewhere}.", GREY),
            replies=[Button("c", "Copy", "copy"), *[BACK] * can_go_back],
        )

    def show_curtain(self) -> None:
        """Behind it, the table is turned to the view's owner."""
        view, owners = self.view, whose(self.setup, self.view.seat)
        self.enter(Phase.CURTAINED)
        self.grid.show(view.standing)
        self.grid.point_at(first_member(view.standing))  # it may have been on the other's card
        self.curtain.show(
            f"{owners} turn{' to choose a card' * (view.card is None)}",
            narration.last_move(view) if view.turns else "",
            f"{called(self.setup, view.seat.other)}, look away!",
            replies=[Button("space", f"Show {owners} cards", "lift")],
        )

    def show_ending(self, game: GameState) -> None:
        view, setup = self.view, self.setup
        if self.phase is not Phase.OVER:
            self.enter(Phase.OVER)
            self.finale.banner.show(narration.banner(game), game.winner in setup.local_seats)
        seats = tuple(Seat) if self.is_shared else (view.seat, view.seat.other)
        for card, seat in zip(self.finale.cards, seats, strict=True):
            card.show(game.cards[seat], f"{whose(setup, seat)} card", seat is game.winner)
        replies = (Button("⏎", "Next game", "again"), Button("r", "Review", "review"))
        self.finale.tell(*narration.outcome(game), replies)
        self.show_heading(None)
        self.say(narration.afterword(view, game))
