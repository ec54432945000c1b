import asyncio

import pytest
from textual import events
from textual.keys import _character_to_key

from guesswho.board.load import load_board
from guesswho.tui.app import GuessWhoApp


async def until_idle(app):
    """Run the event loop until it has nothing left to do. Textual's own wait watches the clock."""
    loop = asyncio.get_running_loop()
    for _ in range(2):  # a screen is laid out on a timer, which we do not wait for
        await asyncio.sleep(0)
        while loop._ready:
            await asyncio.sleep(0)
        if app._exception:
            raise app._exception
        if app._exit or not app.screen_stack:
            return
        app.screen._on_timer_update()
        await asyncio.sleep(0)
        while loop._ready:
            await asyncio.sleep(0)


def skip_frame(compositor, *_, **__):
    """A screen is painted only when a test looks at it."""
    compositor._dirty_regions.clear()


class Player:
    """A person at the keyboard, who waits for the screen to settle after each act."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self.clock = self.typing_clock = 0

    @property
    def screen(self):
        return self.app.screen

    @property
    def lines(self):
        return [strip.text for strip in self.screen._compositor.render_strips()]

    @property
    def sees(self):
        return "\n".join(self.lines)

    def reads(self, selector):
        """The words in one part of the screen, however they wrap."""
        region = self.screen.query_one(selector).region
        strips = self.screen._compositor.render_strips()[region.y : region.bottom]
        return " ".join(" ".join(each.crop(region.x, region.right).text for each in strips).split())

    async def settle(self):
        for _ in range(2):  # a thought can land just after the last layout
            await until_idle(self.app)
            while (thinker := getattr(self.screen, "worker", None)) and thinker.unfinished:
                await asyncio.sleep(0.01)
                await until_idle(self.app)
            if self.app._exit:
                return

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            if self.app._exit:
                return
            await self.settle()

    async def type(self, text, *keys):
        await self.pilot.press(*text)
        await self.settle()
        await self.press(*keys)

    async def burst(self, *keys, waits=True):
        """All at once, as a terminal sends what was typed ahead."""
        for key in keys:
            name = _character_to_key(key) if len(key) == 1 else key
            self.app.post_message(events.Key(name, key if len(key) == 1 else None))
        await (self.settle() if waits else until_idle(self.app))

    async def type_slowly(self, *keys):
        """Press keys with a long pause before each, by the clock of their events."""
        for key in keys:
            event = events.Key(key, key if len(key) == 1 else None)
            self.typing_clock = event.time = max(event.time, self.typing_clock) + 1000
            self.app.post_message(event)
        await self.settle()

    async def paste(self, text, *keys):
        self.app.post_message(events.Paste(text))
        await self.burst(*keys)

    async def click(self, words, times=1):
        """Click where these words first show."""
        y, line = next((y, line) for y, line in enumerate(self.lines) if words in line)
        await self.click_at(line.index(words) + len(words) // 2, y, times)

    async def click_at(self, x, y, times=1, waits=True, pause=10):
        """Send the events that a terminal sends, `pause` seconds after the last by their clock."""
        self.clock += pause
        for kind in (events.MouseDown, events.MouseUp) * times:
            event = kind(None, x, y, 0, 0, 1, False, False, False)
            event.time = self.clock
            self.app.post_message(event)
        await (self.settle() if waits else until_idle(self.app))

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        while self.screen._compositor.size != (width, height):
            await asyncio.sleep(0.005)
        await self.settle()


@pytest.fixture
def drive(monkeypatch):
    """Run the decorated script at once, on a screen of the smallest size by default."""
    monkeypatch.setattr("textual._compositor.Compositor.render_update", skip_frame)
    monkeypatch.setattr("guesswho.tui.app._MAX_SECONDS_PER_KEY", 60)
    monkeypatch.setattr("guesswho.tui.replies.SECONDS_BETWEEN_LETTERS", 600)

    def on_screen(first_page, size=(80, 24)):
        async def session(script):
            app = GuessWhoApp(first_page)
            app.animation_level = "none"
            for module in ("app", "pilot"):
                monkeypatch.setattr(f"textual.{module}.wait_for_idle", lambda *_: until_idle(app))
            async with app.run_test(size=size, notifications=True) as pilot:
                player = Player(pilot)
                await player.settle()
                await script(player)
                assert app._exit or player.sees

        return lambda script: asyncio.run(session(script))

    return on_screen


@pytest.fixture
def classic():
    return load_board()


@pytest.fixture
def board_of(tmp_path):
    def load(text):
        path = tmp_path / "board.csv"
        path.write_text(text, encoding="utf-8")
        return load_board(path)

    return load
