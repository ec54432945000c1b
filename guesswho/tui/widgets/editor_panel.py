"""The two boxes beside the cards in the board editor: the list of traits, and the advice."""

from collections.abc import Sequence
from textwrap import wrap

from rich.cells import cell_len
from textual.content import Content
from textual.widgets import OptionList

from guesswho.board.board import Board
from guesswho.board.sets import Character
from guesswho.game.editing.changes import value_text
from guesswho.game.editing.controller import EditorController, QuestionCounts
from guesswho.game.editing.prompts import TraitPrompt
from guesswho.language.phrasing import phrase_heading
from guesswho.text import counted
from guesswho.tui.cards import fit_to_width
from guesswho.tui.palette import GOLD, GREEN, GREY
from guesswho.tui.widgets.card_table import TextLine
from guesswho.tui.widgets.lists import PagedList

_TITLE_WIDTH, _COUNT_WIDTH = 18, 3  # The room in the narrowest list for a title and its count.
_MAX_GROUPS_LISTED = 3
_ADVICE_WIDTH, _ADVICE_LINES = 23, 6  # The advice has one more line, which a message may cover.


class TraitList(PagedList):
    """The list beside the cards in the board editor. A long row takes several lines.

    It shows either the traits to fill in for all the cards, or the traits of one card.
    """

    DEFAULT_CSS = """
    TraitList#rows {
        height: 1fr;
        text-wrap: nowrap;
        text-overflow: ellipsis;
        & > .option-list--option-highlighted { background: $accent; color: $background; }
        &:focus > .option-list--option-highlighted { background: $primary; }
    }
    """

    def __init__(self) -> None:
        super().__init__(id="rows", classes="section", compact=True)
        self._listed: list[Content] = []

    def show_prompts(self, board: Board, prompts: Sequence[TraitPrompt], current: int) -> None:
        """List the traits to fill in, such as "hair: red", each with how many cards have it.

        The row at index `current` is highlighted.
        """
        rows = []
        for prompt in prompts:
            *lines, last = _lines(phrase_heading(prompt.trait), prompt.label, _TITLE_WIDTH)
            count = prompt.cards(board).bit_count() or ""
            lines.append(f"{fit_to_width(last, _TITLE_WIDTH)}{count:>{_COUNT_WIDTH}}")
            rows.append(lines)
        self._fill("Traits", rows, current)

    def show_card(self, board: Board, card: Character) -> None:
        """List a card's name, and then its value for each trait."""
        cells = [(phrase_heading(trait.name), value_text(trait, card)) for trait in board.columns]
        name = board.names[card]
        rows = [_lines(*cell, _TITLE_WIDTH + _COUNT_WIDTH) for cell in [("name", name), *cells]]
        self._fill(name, rows, self.highlighted or 0)

    def _fill(self, title: str, lines_of_rows: list[list[str]], highlighted: int) -> None:
        """Replace only the rows that have changed, so that the list does not scroll."""
        rows = [Content("\n".join(lines)) for lines in lines_of_rows]
        self.border_title = Content(title)
        with self.prevent(OptionList.OptionHighlighted):
            if len(rows) != len(self._listed):
                self.set_options(rows)
            else:
                for index, (old, new) in enumerate(zip(self._listed, rows, strict=True)):
                    if old != new:
                        self.replace_option_prompt_at_index(index, new)
            self.highlighted = min(highlighted, len(rows) - 1)
        self._listed = rows


def _lines(heading: str, value: str | None, width: int) -> list[str]:
    """Lay out "heading: value" on one line if it fits, or else with the value underneath."""
    if value is None:
        return wrap(heading, width, subsequent_indent="  ") or [heading]
    if cell_len(line := f"{heading}: {value}") <= width:
        return [line]
    indented = wrap(value, width, initial_indent="  ", subsequent_indent="  ")
    return [*wrap(f"{heading}:", width), *indented]


class BoardAdvice(TextLine):
    """The box that says whether a board is ready, what it lacks, and how long a game will take."""

    DEFAULT_CSS = "BoardAdvice#advice { height: 8; text-wrap: nowrap; text-overflow: ellipsis; }"

    def __init__(self) -> None:
        super().__init__(id="advice", classes="section")

    def advise(self, controller: EditorController, counts: QuestionCounts | None) -> None:
        """Show what the board still needs, such as traits that tell identical cards apart.

        If there is room, add `counts`: the mean number of questions that it takes to find a card,
        on this board and on a perfect one.
        """
        twins, missing = controller.board.twins, controller.missing_numbers
        lines = []
        if twins:
            self.border_title = f"{sum(map(len, twins))} are still alike"
            lines = [Content(f"• {' = '.join(group)}") for group in twins[:_MAX_GROUPS_LISTED]]
            if len(twins) > len(lines):
                lines[-1] = Content(f"and {len(twins) - len(lines) + 1} more groups")
        elif controller.is_ready:
            self.border_title = "Nearly ready" if missing else "Ready to play"
            lines.append(Content.styled("✓ Every card differs.", f"bold {GREEN}"))
        else:
            self.border_title = "Not ready yet"
            lines.append(Content("Add more cards with F9."))
        if missing:
            name, cards = next(iter(missing.items()))
            verb = "has" if len(cards) == 1 else "have"
            lack = f"{counted(len(cards), 'card')} {verb} no {phrase_heading(name)}."
            lines[:0] = [Content.styled(line, GOLD) for line in _sentence(lack)[:2]]
        if counts:
            needed, best = f"{counts.greedy:.1f}", f"{counts.lower_bound:.1f}"
            figures = _sentence(
                f"It takes {needed} questions to find a card, and {best} on a perfect board."
            )
            # Equal figures would make a board look finished while some cards are still alike.
            is_misleading = needed == best and not controller.is_ready
            if not is_misleading and len(lines) + len(figures) <= _ADVICE_LINES:
                lines += [Content.styled(line, GREY) for line in figures]
        self.show(Content("\n").join(lines))


def _sentence(text: str) -> list[str]:
    """Break some text into lines that fit the narrowest panel."""
    return wrap(text, _ADVICE_WIDTH)
