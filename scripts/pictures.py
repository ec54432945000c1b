"""Make the pictures in docs/pictures by playing the real screens. It needs the `plot` extra."""

import asyncio
import os
import tempfile
from pathlib import Path

import matplotlib
from PIL import Image, ImageDraw, ImageFont

from guesswho.board.load import load_board
from guesswho.board.questions.vocabulary import Level, Vocabulary
from guesswho.game.referee import Referee
from guesswho.game.state import Game, Round, Setup
from guesswho.solver.strategy import Aim
from guesswho.tui.app import GuessWhoApp
from guesswho.tui.screens.play import PlayScreen
from guesswho.tui.screens.watch import WatchScreen

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
WIDTH, HEIGHT = 12, 24  # of a cell, in pixels
FONTS = {
    bold: ImageFont.truetype(Path(matplotlib.get_data_path(), "fonts", "ttf", name), 20)
    for bold, name in ((False, "DejaVuSansMono.ttf"), (True, "DejaVuSansMono-Bold.ttf"))
}
# A terminal draws these to the edges of the cell, and a font does not: left, top, right, bottom.
BLOCKS = {
    "▀": (0, 0, 1, 0.5),
    "▐": (0.5, 0, 1, 1),
    **{block: (0, 1 - eighths / 8, 1, 1) for eighths, block in enumerate("▁▂▃▄▅▆▇█", start=1)},
    **{block: (0, 0, eighths / 8, 1) for eighths, block in enumerate("▏▎▍▌▋▊▉", start=1)},
}


def draw_cell(pen, x, y, letter, style):
    def fill(left, top, right, bottom, colour):
        box = ((x + left) * WIDTH, (y + top) * HEIGHT, (x + right) * WIDTH, (y + bottom) * HEIGHT)
        pen.rectangle((box[0], box[1], box[2] - 1, box[3] - 1), colour)

    paper = style.bgcolor.get_truecolor() if style.bgcolor else "black"
    ink = style.color.get_truecolor() if style.color else "white"
    if style.reverse:
        ink, paper = paper, ink
    fill(0, 0, 1, 1, paper)
    if letter in BLOCKS:
        fill(*BLOCKS[letter], ink)
    else:
        pen.text((x * WIDTH, y * HEIGHT), letter, ink, FONTS[bool(style.bold)])


async def take(name, page, keys, size=(120, 36)):
    app = GuessWhoApp(page)
    app.animation_level = "none"
    async with app.run_test(size=size) as pilot:
        for key in keys:
            await pilot.press(key)
            await pilot.pause(0.1)
            while app.screen.thinker.unfinished:
                await pilot.pause(0.05)
        await pilot.pause(0.2)
        picture = Image.new("RGB", (size[0] * WIDTH, size[1] * HEIGHT))
        pen = ImageDraw.Draw(picture)
        for y, strip in enumerate(app.screen._compositor.render_strips()):
            cells = ((letter, segment.style) for segment in strip for letter in segment.text)
            for x, (letter, style) in enumerate(cells):
                draw_cell(pen, x, y, letter, style)
    picture.save(FOLDER / f"{name}.png", optimize=True)


async def main():
    board = load_board()
    game = Game(Setup(board), Round(), (board.character("Claire"), board.character("Paul")))
    opening = [*"/beard", "enter", "n"]

    def play():
        return PlayScreen(Referee(game))

    def watch():
        return WatchScreen(Vocabulary(board, Level.SINGLE), board.character("Bill"), Aim.ENTROPY)

    await take("play", play, [*opening, *"/hat or ", *["down"] * 8])
    await take("watch", watch, ["right"] * 4)
    ending = [*"/woman", "enter", "y", *"/glasses", "enter", "n", *"/paul", "enter"]
    await take("review", play, [*opening, *ending, "y", "r"], size=(100, 24))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["GUESSWHO_HOME"] = home
        os.environ.pop("NO_COLOR", None)
        asyncio.run(main())
