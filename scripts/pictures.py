"""Make the pictures in docs/pictures by playing the real screens. It needs the `plot` extra."""

import asyncio
import os
import tempfile
from datetime import datetime
from pathlib import Path
from random import Random

import matplotlib
from PIL import Image, ImageDraw, ImageFont

from guesswho.board.load import load_board
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.game.bots import built_in_bot
from guesswho.game.folders import games_folder
from guesswho.game.referee import Referee
from guesswho.game.saved_games import save_game
from guesswho.game.state import GameState, MatchRound, Seat, Setup, you_against
from guesswho.solver.budget import UNLIMITED
from guesswho.solver.question_tree import Objective
from guesswho.tui.app import GuessWhoApp
from guesswho.tui.screens.history import HistoryScreen
from guesswho.tui.screens.home import HomeScreen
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
        for key in ["f12", *keys]:  # the first does nothing, but is waited for like the rest
            await pilot.press(key)
            await pilot.pause(0.1)
            while app.screen.worker.unfinished:
                await pilot.pause(0.05)
        await pilot.pause(0.5)
        picture = Image.new("RGB", (size[0] * WIDTH, size[1] * HEIGHT))
        pen = ImageDraw.Draw(picture)
        for y, strip in enumerate(app.screen._compositor.render_strips()):
            cells = ((letter, segment.style) for segment in strip for letter in segment.text)
            for x, (letter, style) in enumerate(cells):
                draw_cell(pen, x, y, letter, style)
    picture.save(FOLDER / f"{name}.png", optimize=True)


def store_games(board, count):
    """Games of a made-up learner, who asks carelessly less and less often."""
    careless, careful = built_in_bot("random"), built_in_bot("optimal")
    opponents = [built_in_bot(name) for name in ("random", "entropy", "optimal")]
    random = Random(2)
    for number in range(count):
        opponent = opponents[3 * number // count]
        game = GameState.deal(Setup(board, you_against(opponent.name), seed=number), MatchRound())
        while not game.winner:
            learner = careless if random.random() > 0.2 + 0.7 * number / count else careful
            bot = learner if game.to_move is Seat.ONE else opponent
            game = game.after(bot.policy(game.position(game.to_move), UNLIMITED).draw(random))
        played = 1_770_000_000 + 40_000 * number
        name = f"{datetime.fromtimestamp(played):%Y-%m-%d-%H%M%S}-{number:04x}.json"
        os.utime(save_game(game, games_folder() / name), (played, played))


async def main():
    board = load_board()
    game = GameState(
        Setup(board), MatchRound(), (board.character("Claire"), board.character("Paul"))
    )
    opening = [*"/beard", "enter", "n"]

    def play():
        return PlayScreen(Referee(game))

    def watch():
        return WatchScreen(
            Vocabulary(board, VocabularyKind.SINGLE), board.character("Bill"), Objective.ENTROPY
        )

    store_games(board, 30)
    await take("menu", HomeScreen, [], size=(100, 26))
    await take("history", HistoryScreen, [], size=(110, 24))
    await take("play", play, [*opening, *"/hat or ", *["down"] * 8])
    await take("watch", watch, ["right"] * 4)
    ending = [*"/woman", "enter", "y", *"/glasses", "enter", "n", *"/paul", "enter", "y"]
    await take("review", play, [*opening, *ending, "r", "home", "down", "down", "right"], (120, 40))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["GUESSWHO_HOME"] = home
        os.environ.pop("NO_COLOR", None)
        asyncio.run(main())
