"""An animated bar chart of the characters that are most likely to be the secret."""

from collections.abc import Callable

from rich.table import Table
from rich.text import Text
from textual import events
from textual.widget import Widget

from guesswho.board.sets import Character
from guesswho.drawing.charts import bar
from guesswho.solver.belief import Belief
from guesswho.teach.chances import percent
from guesswho.tui.palette import GOLD, GREEN, GREY, RED, SKY, SLATE

_MAX_ROWS = 60
_FRAMES, _FRAME_SECONDS = 8, 0.04


class ProbabilityChart(Widget):
    """A bar chart of the likeliest characters, whose bars glide to their new probabilities.

    A click on a row passes that character's name to `on_choose`.
    """

    def __init__(self, on_choose: Callable[[str], None]) -> None:
        super().__init__()
        self._on_choose = on_choose
        # Each row has a name, and its probability before and after the last answer.
        self._rows: list[tuple[str, float, float]] = []
        self._frame = _FRAMES

    def on_mount(self) -> None:
        self._timer = self.set_interval(_FRAME_SECONDS, self._next_frame, pause=True)

    def on_click(self, event: events.Click) -> None:
        if (place := event.get_content_offset(self)) is not None and place.y < len(self._rows):
            self._on_choose(self._rows[place.y][0])

    def show(self, belief: Belief, before: Belief) -> None:
        """Chart the likeliest characters under `belief`, animating each bar from its value in
        `before`.
        """

        def previous_probability(card: Character) -> float:
            return before.posterior.each.get(card, 0) / (before.posterior.total or 1)

        leaders = belief.most_probable(_MAX_ROWS).items()
        self._rows = [
            (belief.board.names[card], previous_probability(card), probability)
            for card, probability in leaders
        ]
        self._frame = _FRAMES if self.app.animation_level == "none" else 0
        self._timer.resume()
        self.refresh()

    def render(self) -> Table:
        """Draw as many rows as fit, each with a name, a bar, a percentage and an arrow up or
        down.
        """
        rows, width = self._rows[: self.size.height], self.size.width
        name_width = min(20, width // 3)
        table = Table.grid(padding=(0, 1))
        table.add_column(width=name_width, no_wrap=True, overflow="ellipsis")
        table.add_column(no_wrap=True)
        table.add_column(width=4, justify="right")
        for rank, (name, before, now) in enumerate(rows):
            shown = before + (now - before) * self._frame / _FRAMES
            leads = rank == 0 and all(now > other for _, _, other in rows[1:2])
            arrow = ("▲", GREEN) if now > before else ("▼", RED) if now < before else (" ", GREY)
            table.add_row(
                Text(name, f"bold {GOLD}" if leads else ""),
                Text(bar(shown, width - name_width - 8), f"{GOLD if leads else SKY} on {SLATE}"),
                percent(now),
                Text(*arrow),
            )
        return table

    def _next_frame(self) -> None:
        self._frame = min(_FRAMES, self._frame + 1)
        if self._frame == _FRAMES:
            self._timer.pause()
        self.refresh()
