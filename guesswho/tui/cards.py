"""One card as rows of segments: a face or words, standing, falling or down."""

from collections import Counter
from functools import cached_property
from typing import TypeAlias

from rich.segment import Segment
from rich.style import Style

from guesswho.board.board import Board, labels_in
from guesswho.board.questions.question import TraitTest
from guesswho.board.questions.wording import traits_in_words
from guesswho.board.sets import Character
from guesswho.tui.fitting import fitted, squeezed
from guesswho.tui.palette import GOLD, GREY, INK, SKY
from guesswho.tui.portraits import looks_of, portrait

Rows: TypeAlias = list[list[Segment]]

_NAME = {False: Style.parse(f"{INK} on #d0d0d0"), True: Style.parse(f"bold {INK} on {GOLD}")}
_TITLE = {False: Style.parse("bold #eeeeee on #005f87"), True: _NAME[True]}
_WORDS = {False: Style.parse("#d0d0d0 on #303030"), True: Style.parse(f"{SKY} on #444444")}
_FLAP = Style.parse("#5f0000")
_DOWN = Style.parse(f"strike {GREY} on #262626")


class Deck:
    """How the cards of one board look."""

    def __init__(self, board: Board, text_cards: bool) -> None:
        self.board = board
        self.looks = None if text_cards else looks_of(board)
        self._words: dict[Character, list[str]] = {}

    def standing(self, card: Character, width: int, height: int, lit: bool) -> Rows:
        name = f"{'✓' * lit}{self.board.names[card]}"
        if self.looks:
            label = Segment(fitted(name, width, centred=True), _NAME[lit])
            return [*portrait(self.looks[card], width, lit), [label]]
        lines = [squeezed(each, width) for each in self._rarest_first(card)[: height - 1]]
        lines += [""] * (height - 1 - len(lines))
        title = Segment(fitted(name, width, centred=True), _TITLE[lit])
        return [[title], *([Segment(fitted(line, width), _WORDS[lit])] for line in lines)]

    def large(self, card: Character, width: int, height: int) -> Rows:
        """The largest card that fits in so many cells."""
        if not self.looks:
            return self.standing(card, min(width, 32), min(height, 14), False)
        room = min(width, 2 * (height - 1))
        size = next((size for size in (32, 24, 16, 12, 10) if size <= room), 8)
        return self.standing(card, size, size // 2 + 1, False)

    def shows(self, trait: str) -> bool:
        """Whether anyone's answer about a trait can be read off their face."""
        return bool(self.looks)

    def falling(self, card: Character, width: int, height: int, share: float) -> Rows:
        """Tipped back, so that only a share of its height shows."""
        rows, showing = self.standing(card, width, height, False), max(2, round(height * share))
        tipped = [rows[(row + 1) * height // showing - 1] for row in range(showing)]
        return [[Segment(" " * width)]] * (height - showing) + tipped

    def down(self, card: Character, width: int, height: int) -> Rows:
        flap = Segment(f" {'▄' * (width - 2)} ", _FLAP)
        name = Segment(fitted(self.board.names[card], width, centred=True), _DOWN)
        return [[Segment(" " * width)]] * (height - 2) + [[flap], [name]]

    def _rarest_first(self, card: Character) -> list[str]:
        """A small card has room only for what sets it apart."""
        if card not in self._words:
            traits = traits_in_words(self.board, card)
            traits.sort(key=lambda each: self._holders.get(each[0], len(self.board.names)))
            self._words[card] = [words for _, words in traits]
        return self._words[card]

    @cached_property
    def _holders(self) -> Counter[TraitTest]:
        holders: Counter[TraitTest] = Counter()
        for trait in self.board.traits:
            for value, count in Counter(trait.values).items():
                if value is True:
                    holders[TraitTest(trait.name)] = count
                holders.update(
                    {TraitTest(trait.name, "=", each): count for each in labels_in(value)}
                )
        return holders
