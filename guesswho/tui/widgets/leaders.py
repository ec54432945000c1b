"""The likeliest characters, with bars that glide to their new chances."""

from rich.table import Table
from rich.text import Text
from textual.widget import Widget

from guesswho.board.sets import Character
from guesswho.drawing.charts import bar
from guesswho.solver.belief import Belief
from guesswho.teach.chances import percent
from guesswho.tui.palette import GOLD, GREEN, GREY, RED, SKY, SLATE

_MOST = 60
_FRAMES, _FRAME_SECONDS = 8, 0.04


class Leaders(Widget):
    def __init__(self) -> None:
        super().__init__()
        self._rows: list[tuple[str, float, float]] = []  # a name, its chance before, and now
        self._frame = _FRAMES

    def on_mount(self) -> None:
        self._clock = self.set_interval(_FRAME_SECONDS, self._glide, pause=True)

    def show(self, known: Belief, before: Belief) -> None:
        def earlier(who: Character) -> float:
            return before.posterior.each.get(who, 0) / (before.posterior.total or 1)

        leaders = known.leaders(_MOST).items()
        self._rows = [(known.board.names[who], earlier(who), chance) for who, chance in leaders]
        self._frame = _FRAMES if self.app.animation_level == "none" else 0
        self._clock.resume()
        self.refresh()

    def render(self) -> Table:
        rows, width = self._rows[: self.size.height], self.size.width
        name_width = min(20, width // 3)
        table = Table.grid(padding=(0, 1))
        table.add_column(width=name_width, no_wrap=True, overflow="ellipsis")
        table.add_column(no_wrap=True)
        table.add_column(width=4, justify="right")
        for place, (name, before, now) in enumerate(rows):
            shown = before + (now - before) * self._frame / _FRAMES
            leads = place == 0 and all(now > other for _, _, other in rows[1:2])
            arrow = ("▲", GREEN) if now > before else ("▼", RED) if now < before else (" ", GREY)
            table.add_row(
                Text(name, f"bold {GOLD}" if leads else ""),
                Text(bar(shown, width - name_width - 8), f"{GOLD if leads else SKY} on {SLATE}"),
                percent(now),
                Text(*arrow),
            )
        return table

    def _glide(self) -> None:
        self._frame = min(_FRAMES, self._frame + 1)
        if self._frame == _FRAMES:
            self._clock.pause()
        self.refresh()
