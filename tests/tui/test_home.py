import re
import shutil
from pathlib import Path

import pytest

from guesswho.board.vocabulary import VocabularyKind
from guesswho.game.bots import BOT_DESCRIPTIONS
from guesswho.game.settings import Settings, load_settings, settings_path
from guesswho.rules import Rules
from guesswho.tui.menus import ASIDE_WIDTH, CHOICES, LABEL_WIDTH, MENUS, ROWS
from guesswho.tui.screens.home import HomeScreen


def test_every_player_and_setting_is_offered_in_plain_words():
    offered = {name for names in MENUS.values() for name in names}
    assert offered >= {*BOT_DESCRIPTIONS, *vars(Settings())} - {"opponent"}
    assert set(CHOICES["rules"].values) == set(Rules)
    assert set(CHOICES["vocabulary"].values) == set(VocabularyKind)
    rows = [*ROWS.values(), *(row for each in CHOICES.values() for row in each.values.values())]
    words = set(re.findall(r"\w+", " ".join(map(" ".join, rows)).lower()))
    assert not words & {"entropy", "vocabulary", "optimal", "bits", "trait", "pairs", "deck"}


def test_every_menu_fits_its_columns_and_the_smallest_window():
    assert max(map(len, MENUS.values())) <= 16
    assert {name for names in MENUS.values() for name in names} <= {*ROWS, *CHOICES, None}
    for label, aside, _ in ROWS.values():
        assert len(label) <= LABEL_WIDTH
        assert len(aside) <= ASIDE_WIDTH


def test_each_screen_opens_has_help_and_leads_back(drive):
    @drive(HomeScreen)
    async def _(you):
        assert all(words in you.sees for words in ("Watch it think", "real table", "Settings"))
        for key, words in (("w", "The secret is"), ("h", "no games yet"), ("f", "0.173205")):
            await you.press(key)
            assert words in you.sees
            await you.press("?", "end")
            assert "Opponents" in you.sees
            await you.press("escape", "escape")
            assert "Play the computer" in you.sees


@pytest.mark.parametrize(
    ("rows", "screen"),
    [
        (["Think of something"], "ThinkScreen"),
        (["Play a friend", "Together"], "FormScreen"),
        (["Help at a real table"], "AssistScreen"),
    ],
)
def test_a_row_opens_its_screen(drive, rows, screen):
    @drive(HomeScreen)
    async def _(you):
        for row in rows:
            await you.click(row)
        assert type(you.screen).__name__ == screen


def test_think_of_something_offers_the_animals_beside_a_chosen_board(drive):
    @drive(HomeScreen)
    async def _(you):
        for words in ("Board", "2018", "Think of something"):
            await you.click(words)
        assert "An animal" in you.sees
        await you.click("A card from")
        assert "2018" in you.lines[0]


def test_choices_are_remembered(drive, tmp_path):
    (tmp_path / "pets.csv").write_text("name,wings,swims\nowl,yes,no\ncat,no,no\neel,no,yes\n")

    @drive(HomeScreen)
    async def _(you):
        await you.press("end", "enter", "left", "escape", "up", "left")
        assert (you.screen.board.name, load_settings().board) == ("Animals", "animals")
        await you.press("enter", "down", "down", "down", "enter")
        await you.paste(str(tmp_path / "nothing.csv"), "enter")
        assert "nothing.csv" in you.reads("#problem").replace(" ", "")
        await you.burst(*["backspace"] * len("nothing.csv"), "p", "enter")
        await you.press("escape")
        await you.click("Play the computer")
        await you.click("Hard")

    @drive(HomeScreen)
    async def _(you):
        await you.press("enter", "enter")
        setup = you.screen.setup
        assert (setup.opponent, setup.rules) == ("optimal", Rules.RACE)
        assert setup.board.names == ("owl", "cat", "eel")


def test_released_settings_open_and_the_gambler_keeps_a_row(drive, user_folder):
    user_folder.mkdir()
    shutil.copy(Path(__file__).parents[1] / "game/fixtures/settings-v1.json", settings_path())
    settings_path().write_text(settings_path().read_text().replace("optimal", "gambler"))

    @drive(HomeScreen)
    async def _(you):
        # A long path may wrap anywhere, and the toast's border then comes between its parts.
        assert "class.csv" in re.sub(r"[^\w.]", "", you.reads("Toast"))
        await you.press("enter", "enter")
        setup = you.screen.setup
        assert (setup.opponent, setup.vocabulary_kind, setup.first_to) == (
            "gambler",
            VocabularyKind.SINGLE,
            3,
        )


def test_resume_says_when_there_is_nothing_and_else_carries_on(drive):
    @drive(HomeScreen)
    async def _(you):
        await you.press("r")
        assert "no unfinished game" in you.sees
        await you.burst("p", "f7", "enter", "enter")
        await you.burst("escape", "down", "enter")
        assert isinstance(you.screen, HomeScreen)
        await you.press("r")
        assert len(you.screen.referee.game.turns) == 1


def test_damaged_settings_are_reported_and_kept(drive, user_folder):
    user_folder.mkdir()
    (user_folder / "settings.json").write_text("{")

    @drive(HomeScreen)
    async def _(you):
        assert "damaged" in you.reads("Toast")
        await you.press("end", "right", "up", "up", "right")
        assert you.screen.settings.text_cards

    assert (user_folder / "settings.json").read_text() == "{"
