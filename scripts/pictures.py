"""Make the manual's pictures in docs/pictures, by playing the real screens and web pages.

Run `python scripts/pictures.py` for all of them, or name some, as in `python scripts/pictures.py
play watch`. It needs the `plot` and `browser-test` extras, and Chromium on the PATH. Its font has
no emoji, so no picture shows the cards of the animals board.
"""

import asyncio
import io
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import asynccontextmanager
from datetime import datetime
from pathlib import Path
from random import Random

import matplotlib
from PIL import Image, ImageDraw, ImageFont
from playwright.async_api import async_playwright

from guesswho.board.load import load_board
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.game.bots import built_in_bot
from guesswho.game.folders import games_folder
from guesswho.game.network.host import hosted_setup
from guesswho.game.referee import Referee
from guesswho.game.saved_games import save_game
from guesswho.game.state import GameState, Hosting, MatchRound, Seat, Setup, you_against
from guesswho.solver.budget import UNLIMITED
from guesswho.solver.question_tree import Objective
from guesswho.teach.course.lessons import find_lesson
from guesswho.tui.app import GuessWhoApp
from guesswho.tui.screens import starting
from guesswho.tui.screens.course import CourseScreen
from guesswho.tui.screens.history import HistoryScreen
from guesswho.tui.screens.home import HomeScreen
from guesswho.tui.screens.new_board import NewBoardScreen
from guesswho.tui.screens.play import PlayScreen
from guesswho.tui.screens.think import ThinkScreen
from guesswho.tui.screens.watch import WatchScreen

ROOT = Path(__file__).parent.parent
FOLDER = ROOT / "docs" / "pictures"
CLASSIC = load_board()
PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
WIDTH, HEIGHT = 12, 24  # of a cell, in pixels
FONTS = {
    bold: ImageFont.truetype(Path(matplotlib.get_data_path(), "fonts", "ttf", name), 20)
    for bold, name in ((False, "DejaVuSansMono.ttf"), (True, "DejaVuSansMono-Bold.ttf"))
}
# A terminal draws block characters to the edges of the cell, and a font does not. Each is therefore
# drawn as a rectangle, whose left, top, right and bottom are given as fractions of the cell.
BLOCKS = {
    "▀": (0, 0, 1, 0.5),
    "▐": (0.5, 0, 1, 1),
    **{block: (0, 1 - eighths / 8, 1, 1) for eighths, block in enumerate("▁▂▃▄▅▆▇█", start=1)},
    **{block: (0, 0, eighths / 8, 1) for eighths, block in enumerate("▏▎▍▌▋▊▉", start=1)},
}


def draw_cell(pen, x, y, letter, style):
    """Draw one character of the terminal, in column `x` and row `y`."""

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


def save(picture, name):
    """Save a picture with a palette of 256 colours, which makes its file much smaller."""
    picture = picture.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE)
    picture.save(FOLDER / f"{name}.png", optimize=True)


async def press(pilot, keys):
    """Press each key in turn, and wait for the work that it starts."""
    for key in ["f12", *keys]:  # F12 does nothing, so it only waits for the screen to open.
        await pilot.press(key)
        await pilot.pause(0.02)
        while (worker := getattr(pilot.app.screen, "worker", None)) and worker.unfinished:
            await pilot.pause(0.05)
    await pilot.pause(0.5)


@asynccontextmanager
async def terminal(page, size):
    """Run the program without a terminal, starting on the screen that `page` builds."""
    app = GuessWhoApp(page)
    app.animation_level = "none"
    async with app.run_test(size=size) as pilot:
        yield pilot


def draw_screen(app):
    """Return a picture of what a terminal would show."""
    picture = Image.new("RGB", (app.size.width * WIDTH, app.size.height * HEIGHT))
    pen = ImageDraw.Draw(picture)
    for y, strip in enumerate(app.screen._compositor.render_strips()):
        cells = ((letter, segment.style) for segment in strip for letter in segment.text)
        for x, (letter, style) in enumerate(cells):
            draw_cell(pen, x, y, letter, style)
    return picture


async def screen_after(page, keys, size=(120, 36)):
    """Return a picture of the screen that `page` builds, after some keys have been pressed."""
    async with terminal(page, size) as pilot:
        await press(pilot, keys)
        return draw_screen(pilot.app)


@asynccontextmanager
async def phone_at(link):
    """Open a link in a browser that has the size of a phone."""
    async with async_playwright() as playwright:
        chromium = shutil.which("chromium") or shutil.which("chromium-browser")
        async with await playwright.chromium.launch(executable_path=chromium) as browser:
            page = await browser.new_page(**PHONE)
            await page.goto(link)
            yield page


async def tap(page, name, exact=False):
    await page.get_by_role("button", name=name, exact=exact).first.tap()
    await asyncio.sleep(0.5)  # A quicker tap would count as the second of a double tap.


async def draw_page(page):
    return Image.open(io.BytesIO(await page.screenshot()))


def game_screen(setup):
    """Return the screen of a game in which you hold Claire and the computer holds Paul."""
    secrets = (CLASSIC.character("Claire"), CLASSIC.character("Paul"))
    return PlayScreen(Referee(GameState(setup, MatchRound(), secrets)))


def store_games(board, count):
    """Save the games of a simulated player who asks carelessly less and less often."""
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


async def menu():
    return await screen_after(HomeScreen, ["down"], (100, 26))


async def play():
    keys = [*"beard", "enter", "n", *"hat or ", *["down"] * 8]
    return await screen_after(lambda: game_screen(Setup(CLASSIC)), keys)


async def first_game():
    setup = Setup(CLASSIC, you_against("random")).simplified()
    return await screen_after(lambda: game_screen(setup), [*"glasses", "enter"])


async def phone():
    """Return the host's invitation beside the guest's phone."""
    game = GameState.begin(hosted_setup(Setup(CLASSIC), "Ann", 1))
    host = starting.open_host(game, Hosting("127.0.0.1", 0, "7kqm-x3fd-9hwp", True))
    async with terminal(lambda: starting.hosts_screen(host), (80, 24)) as pilot:
        await press(pilot, [])
        invitation = draw_screen(pilot.app)
        async with phone_at(host.invitations[0]) as page:
            await page.get_by_label("What is your name?").fill("Bob")
            await tap(page, "Join the game")
            await tap(page, "Bill:")
            await tap(page, "Choose Bill")
            await press(pilot, ["enter", *"beard", "enter"])
            await tap(page, "hat", exact=True)
            guest = await draw_page(page)
    picture = Image.new("RGB", (invitation.width + 30 + guest.width, guest.height), "white")
    picture.paste(invitation, (0, (guest.height - invitation.height) // 2))
    picture.paste(guest, (invitation.width + 30, 0))
    return picture


async def assist():
    return await screen_after(HomeScreen, ["a", "n"])


async def think():
    return await screen_after(ThinkScreen, ["y", "n", "y"], (100, 28))


async def editor():
    """Return the editor after it has been told about glasses, gender and two hair colours."""
    names = "Mum, Dad, Ann, Bob, Grandma, Grandpa, Aunt Jo, Uncle Tim"
    # Each list holds the cards to tick for one of the editor's questions, in its order.
    answers = [[1, 4, 5], [0, 2, 4, 6], [1, 3, 5, 7], [1, 7], [0, 2, 3]]
    async with terminal(NewBoardScreen, (120, 36)) as pilot:
        await press(pilot, ["down", "enter", *names, "enter", "enter"])
        for number, cards in enumerate(answers):
            await press(pilot, ["enter"] if number else [])
            for card in cards:
                pilot.app.screen.table.grid.move_cursor_to(card)
                await pilot.press("space")
        await press(pilot, [])
        return draw_screen(pilot.app)


async def key():
    board = ROOT / "examples" / "wildflowers.csv"
    command = ["tree", "--board", board, "--vocabulary", "single", "--format", "html"]
    file = Path(os.environ["GUESSWHO_HOME"], "key.html")
    file.write_bytes(subprocess.check_output([sys.executable, "-m", "guesswho", *command]))
    async with phone_at(file.as_uri()) as page:
        await page.set_viewport_size({"width": 390, "height": 560})
        await tap(page, "Yes")
        return await draw_page(page)


async def history():
    store_games(CLASSIC, 30)
    return await screen_after(HistoryScreen, [], (110, 24))


async def review():
    moves = [("beard", "n"), ("woman", "y"), ("glasses", "n"), ("paul", "y")]
    keys = [key for question, reply in moves for key in (*question, "enter", reply)]
    return await screen_after(lambda: game_screen(Setup(CLASSIC)), [*keys, "r", "right"], (120, 40))


async def watch():
    vocabulary, bill = Vocabulary(CLASSIC, VocabularyKind.SINGLE), CLASSIC.character("Bill")
    return await screen_after(lambda: WatchScreen(vocabulary, bill, Objective.ENTROPY), [])


async def course():
    lesson = find_lesson("entropy")
    return await screen_after(lambda: CourseScreen(CLASSIC, seed=7, lesson=lesson), [], (80, 24))


# Each function above returns one picture, which is saved under the function's name.
SCENES = {
    scene.__name__.replace("_", "-"): scene
    for scene in (
        menu, play, first_game, phone, assist, think, editor, key, history, review, watch, course
    )
}  # fmt: skip

if __name__ == "__main__":
    os.environ.pop("NO_COLOR", None)
    for name in sys.argv[1:] or SCENES:
        with tempfile.TemporaryDirectory() as home:  # Each scene starts with no saved games.
            os.environ["GUESSWHO_HOME"] = home
            save(asyncio.run(SCENES[name]()), name)
