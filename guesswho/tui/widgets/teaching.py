"""Widgets that teach information gain: a ranking, a calculation, the entropy curve and name tags.

Each only draws what its `show` method is given, so any screen can arrange them in its own way.
"""

from collections.abc import Mapping, Sequence

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.style import Style
from textual.widget import Widget
from textual.widgets import Static

from guesswho.board.board import Board
from guesswho.board.question import Question
from guesswho.board.sets import Character, CharacterSet, contains, members
from guesswho.drawing.charts import CURVE_MARKER, entropy_curve
from guesswho.language.phrasing import phrase_briefly, phrase_question
from guesswho.solver.belief import Belief
from guesswho.solver.scoring import ScoredQuestion
from guesswho.teach.impurity import Section
from guesswho.teach.ranking import RankedQuestion, ranking_columns
from guesswho.text import counted
from guesswho.tui.cards import fit_to_width
from guesswho.tui.clicks import DOUBLE_CLICKABLE
from guesswho.tui.palette import GOLD, GREY, INK, SKY, SLATE

_MIN_BAR_WIDTH, _MAX_BAR_WIDTH = 6, 20
_WIDTH_WITHOUT_BAR = 74  # This leaves room for the numbers and for most questions in full.
SOLVER_MARK = "★"
_LEGEND = (
    f" {SOLVER_MARK} is the choice of the solver (this program). Ties are equally good questions."
)
_CURVE_COLOUR = "#005f87"
_MIN_TAG_WIDTH, _MAX_TAG_WIDTH = 7, 18


class RankingTable(Widget):
    """A table of questions, best first, with their yes/no counts and their information gain.

    The gain is also drawn as a bar, and a legend follows the rows if there is room. The table
    handles no keys: to move the selection, its screen calls `neighbour` and then `show`.
    """

    DEFAULT_CLASSES = DOUBLE_CLICKABLE
    DEFAULT_CSS = "RankingTable { text-wrap: nowrap; text-overflow: ellipsis; }"

    class Clicked(Message):
        """The message sent when a row is clicked, with its question."""

        def __init__(self, scored: ScoredQuestion, is_double: bool) -> None:
            super().__init__()
            self.scored, self.is_double = scored, is_double

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.rows: Sequence[RankedQuestion] = ()
        self._belief: Belief | None = None
        self._selected = 0
        self._labels: Mapping[Question, str] = {}
        self._is_answered = False

    def show(
        self,
        belief: Belief,
        rows: Sequence[RankedQuestion],
        selected: Question,
        labels: Mapping[Question, str] | None = None,
        is_answered: bool = False,
    ) -> None:
        """Draw these rows and highlight one. `labels` gives words to put before some questions.

        With `is_answered`, the table is dimmed and says that it dates from before the answer.
        """
        self._is_answered = is_answered
        self._belief, self.rows, self._labels = belief, rows, labels or {}
        questions = [row.scored.question for row in rows]
        self._selected = questions.index(selected) if selected in questions else 0
        self.refresh()

    def neighbour(self, offset: int) -> ScoredQuestion:
        """Return the question `offset` rows below the selected one, wrapping round at the ends."""
        return self.rows[(self._selected + offset) % len(self.rows)].scored

    def render(self) -> Content:
        if not self._belief:
            return Content()
        board, width = self._belief.board, self.size.width
        bar_width = min(max(_MIN_BAR_WIDTH, width - _WIDTH_WITHOUT_BAR), _MAX_BAR_WIDTH)
        headings, *columns = ranking_columns(self._belief, self.rows, bar_width)
        if self._is_answered:
            cards = counted(self._belief.support.bit_count(), "card")
            title = (f"as scored on the {cards} before this answer", f"bold {SKY}")
        else:
            title = ("question (bits = expected information gain)", GREY)
        lines = [Content.assemble((f" {''.join(headings)} ", GREY), title)]
        for place in self._visible_rows:
            (split, _, ties), scored = columns[place], self.rows[place].scored
            question = scored.question
            is_selected, label = place == self._selected, self._labels.get(question, "")
            start = Content.assemble(
                "›" if is_selected else " ", split, _thin_bar(scored.bits, bar_width), f"{ties} "
            )
            room = max(1, width - start.cell_length - len(label))
            wording = phrase_question(board, question)
            if cell_len(wording) > room:
                wording = f"{phrase_briefly(board, question)}?"
            line = Content.assemble(start, (label, SKY), fit_to_width(wording, room))
            if is_selected:
                line = line.stylize_before(f"bold {GOLD} on #303030")
            elif self._is_answered:
                line = line.stylize(GREY)
            lines.append(line)
        if len(lines) < self.size.height:
            lines.append(Content.styled(_LEGEND, GREY))
        return Content("\n").join(lines)

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset and 1 <= offset.y <= len(self._visible_rows):
            row = self.rows[self._visible_rows[offset.y - 1]]
            self.post_message(self.Clicked(row.scored, is_double=event.chain == 2))

    @property
    def _visible_rows(self) -> range:
        """The indices of the rows that fit under the headings, including the selected one."""
        room = max(1, self.size.height - 1)
        first = max(0, self._selected - room + 1)
        return range(first, min(first + room, len(self.rows)))


def _thin_bar(share: float, width: int) -> Content:
    """Return a bar drawn as a line, so that the bars of neighbouring rows do not touch."""
    whole, half = divmod(int(min(max(share, 0), 1) * width * 2 + 1e-9), 2)
    return Content.styled(("━" * whole + "╸" * half).ljust(width), SKY)


class CalculationPanel(VerticalScroll, can_focus=False):
    """A titled panel that shows one step of a worked calculation, and scrolls if it is long."""

    DEFAULT_CSS = """
    CalculationPanel {
        padding-left: 1;
        border-top: solid #585858;
        border-title-color: $accent;
        border-title-style: bold;
    }
    """

    def compose(self) -> ComposeResult:
        yield Static()

    def show(self, section: Section) -> None:
        """Replace the title and the lines. Each line's result, such as "0.738 bits", is in bold."""
        self.border_title = Content(section.title)
        text = Content("\n".join(section.lines))
        result = r"-?\d+\.\d+ (bits|nats)"
        self.query_one(Static).update(text.highlight_regex(result, style=f"bold {GOLD}"))
        self.scroll_home(animate=False)


class EntropyCurve(Widget):
    """A plot of the binary entropy curve, with a mark at one question's probability of yes."""

    DEFAULT_CSS = """
    EntropyCurve {
        padding-right: 1;
        border-top: solid #585858;
        border-title-color: $text-muted;
        text-wrap: nowrap;
    }
    """
    BORDER_TITLE = "Entropy in bits"
    _probability = 0.5

    def show(self, probability: float) -> None:
        """Move the mark to this probability."""
        self._probability = probability
        self.refresh()

    def render(self) -> Content:
        *plot, axis, labels = entropy_curve(self._probability, *self.size)
        marked = axis.index(CURVE_MARKER)
        lines = [Content.styled(line, GREY).stylize(_CURVE_COLOUR, 2) for line in plot]
        lines.append(Content.styled(axis, GREY))
        lines = [line.stylize(GOLD, marked, marked + 1) for line in lines]
        return Content("\n").join([*lines, Content.styled(labels, GREY)])


class NameTags(Widget):
    """A board's cards as name tags, for a window that has no room for their pictures.

    If they do not all fit, the cards that are face down are left out, and then the last ones.
    """

    DEFAULT_CSS = "NameTags { height: 3; text-wrap: nowrap; text-overflow: clip; }"

    class Clicked(Message):
        """The message sent when a name is clicked, with its card."""

        def __init__(self, card: Character) -> None:
            super().__init__()
            self.card = card

    def __init__(self, board: Board) -> None:
        super().__init__()
        self._board = board
        self._standing, self._lit = board.everyone, 0
        longest = max(map(cell_len, board.names))
        self._tag_width = min(max(_MIN_TAG_WIDTH, longest + 1), _MAX_TAG_WIDTH)

    def show(self, standing: CharacterSet, lit: CharacterSet = 0) -> None:
        """Set which cards are face up, and which of those are highlighted and ticked."""
        self._standing, self._lit = standing, lit
        self.refresh()

    def render(self) -> Content:
        width, height = self.size
        columns = max(1, width // (self._tag_width + 2))
        room, tag_width = columns * max(1, height), max(1, width // columns - 1)
        cards = members(self._board.everyone if len(self._board) <= room else self._standing)
        shown = cards if len(cards) <= room else cards[: room - 1]
        tags = [self._tag(card, tag_width) for card in shown]
        if hidden := len(cards) - len(shown):
            tags.append(Content.styled(f"+{hidden:,} more", GREY))
        rows = (tags[start : start + columns] for start in range(0, len(tags), columns))
        return Content("\n").join(Content(" ") + Content(" ").join(row) for row in rows)

    def on_click(self, event: events.Click) -> None:
        if (card := event.style.meta.get("card")) is not None:
            self.post_message(self.Clicked(card))

    def _tag(self, card: Character, width: int) -> Content:
        if contains(self._lit, card):
            tick, style = "✓", f"bold {INK} on {GOLD}"
        elif contains(self._standing, card):
            tick, style = " ", f"#eeeeee on {SLATE}"
        else:
            tick, style = " ", "strike #6c6c6c"
        tag = Content.styled(fit_to_width(tick + self._board.names[card], width), style)
        return tag.stylize(Style.from_meta({"card": card}))
