"""What the assist screen says: the move that it proposes, and why."""

from functools import partial
from random import getrandbits

from textual.content import Content
from textual.widgets import Static

from guesswho.board.question import Question, Split
from guesswho.board.sets import singleton
from guesswho.game.assist import Assist
from guesswho.rules import Rules
from guesswho.solver.duel.advice import Advice, Adviser
from guesswho.solver.duel.moves import Move, move_sentence, question_of
from guesswho.solver.duel.position import Side, position_from
from guesswho.teach import advice
from guesswho.teach.advice import DrawnMove, advice_as_master, explain_advice
from guesswho.teach.chances import misfits_in_words, percent
from guesswho.tui.narration import chance_bar
from guesswho.tui.palette import GOLD, GREY, SKY
from guesswho.tui.screens.asking import AskingPage
from guesswho.tui.screens.assist.modes import REPLIES
from guesswho.tui.widgets.prompt import Button


class AdvicePage(AskingPage):
    def __init__(self, assist: Assist, rules: Rules, text_cards: bool, as_master: bool) -> None:
        super().__init__(assist.board, text_cards, "› you  ‹ opponent")
        self.history = [assist]
        self.question: Question | None = None  # the one that a reply is for
        self.is_theirs = False  # whether the opponent asked it
        self.rules, self._adviser = rules, Adviser()
        self.as_master, self.seed = as_master, getrandbits(32)

    @property
    def assist(self) -> Assist:
        return self.history[-1]

    def advise(self) -> None:
        assist = self.assist
        self._head()
        opponent = assist.opponent if isinstance(assist.opponent, Side) else None
        known = assist.at_face_value
        if not assist.halving_move:
            self._conclude()
        elif opponent and assist.misses and self.rules.wrong_guess_loses:
            lost = "Under official rules a wrong guess loses, so this is for the record."
            self._propose(assist.halving_move, lost)
        elif self.as_master and known.candidates:
            self.prompt.show("As master", "Thinking…")
            work = partial(advice_as_master, known, opponent, self.rules, self.seed)
            self.thinker.think(work, partial(self._propose_for_the_duel, "As master"))
        elif opponent and known.candidates:
            self.prompt.show("To win", "Thinking…")
            position = position_from(known, opponent, self.rules)
            self.thinker.think(partial(self._adviser.advice, position), self._advised)
        else:
            self._propose(assist.halving_move)

    def point_out(self, move: Move | None) -> None:
        """Where cards are weighed, a count of them would not say what a question is worth."""
        known = self.assist.knowledge
        if known.is_plain or self.is_theirs or not known.nearest or not isinstance(move, Split):
            super().point_out(move)
            return
        super().point_out(move._replace(yes=move.yes & self.grid.standing))
        forecast = known.score_question(move.question)
        figures = f"✓ {percent(forecast.chance_of_yes)} yes · {forecast.bits:.3f} bits"
        self.query_one("#figures", Static).update(figures)

    def _propose(self, move: Move, *reasons: str, title: str = "") -> None:
        known, self.question = self.assist.knowledge, question_of(self.board, move)
        title = title or advice.title(known)
        rest = "\n".join([*advice.notices(self.assist, move), *reasons])
        self.prompt.show(title, move_sentence(self.board, move), rest, REPLIES)
        self.point_out(move)

    def _advised(self, advice: Advice) -> None:
        self._propose_for_the_duel("To win", DrawnMove(advice.move, explain_advice(advice)))
        if self.assist.may_propose(advice.move):
            self._head(chance_bar(advice.chance))

    def _propose_for_the_duel(self, title: str, drawn: DrawnMove) -> None:
        assist = self.assist
        if assist.may_propose(drawn.move):
            self._propose(drawn.move, drawn.reason, *advice.duel_notices(assist), title=title)
        elif assist.halving_move:
            self._propose(assist.halving_move)

    def _conclude(self) -> None:
        assist = self.assist
        if assist.found is not None:
            self.grid.show(assist.knowledge.nearest, lit=singleton(assist.found))
            self.detail.show(assist.found)
        buttons = (Button("r", "Again", "restart"), Button("e", "Edit", "change"))
        misfits = "" if assist.found is None else misfits_in_words(assist.knowledge, assist.found)
        rest = "\n".join(filter(None, [misfits, *advice.notices(assist)]))
        title = "Found" if assist.found is not None else "No more questions"
        self.prompt.show(title, advice.conclusion(assist), rest, buttons)

    def _head(self, aside: Content | None = None) -> None:
        assist = self.assist
        known = assist.knowledge
        state = "nearest" if known.nearest and not known.candidates else "standing"
        parts = [Content.styled(f"› {known.contenders.bit_count():,} {state}", f"bold {GOLD}")]
        if isinstance(assist.opponent, Side):
            parts.append(Content.styled(f"‹ Opponent {assist.opponent.size:,}", f"bold {SKY}"))
        if assist.mine is not None:
            parts.append(Content(f"You are {self.board.names[assist.mine]}"))
        if assist.mistakes and not aside:
            aside = Content.styled(
                f"p probably  l probably not  {percent(assist.mistakes)} may be wrong", GREY
            )
        self.head(Content("  ").join(parts), aside)
