import pytest

from guesswho.rules import Rules
from guesswho.tui.screens.home import HomeScreen


@pytest.mark.parametrize(
    ("key", "words"),
    [("p", "New game"), ("w", "Expected gain"), ("a", "Don't know"), ("f", "0.173205")],
)
def test_each_screen_opens_has_help_and_leads_back(drive, key, words):
    @drive(HomeScreen)
    async def _(you):
        await you.press(key)
        assert words in you.sees
        await you.press("?", "end")
        assert "a wrong one loses" in you.sees
        await you.press("escape", "q")
        assert "against the computer" in you.sees


def test_choices_are_remembered(drive, tmp_path):
    (tmp_path / "pets.csv").write_text("name,wings,swims\nowl,yes,no\ncat,no,no\neel,no,yes\n")

    @drive(HomeScreen)
    async def _(you):
        await you.click("Opponent")
        await you.press("down", "left")
        await you.click("Board")
        await you.pilot.press(*str(tmp_path / "nothing.csv"))
        await you.press("enter")
        assert "nothing.csv" in you.reads("#problem").replace(" ", "")
        await you.press(*["backspace"] * len("nothing.csv"), "p", "enter")

    @drive(HomeScreen)
    async def _(you):
        await you.press("enter")
        setup = you.screen.game.setup
        assert (setup.players[1].name, setup.rules) == ("gambler", Rules.RACE)
        assert setup.board.names == ("owl", "cat", "eel")


def test_resume_says_when_there_is_nothing_and_else_carries_on(drive):
    @drive(HomeScreen)
    async def _(you):
        await you.press("r")
        assert "no unfinished game" in you.sees
        await you.press("p", "d", "enter", "q", "r")
        assert "The computer asks" in you.sees


def test_damaged_settings_are_reported_and_kept(drive, user_folder):
    user_folder.mkdir()
    (user_folder / "settings.json").write_text("{")

    @drive(HomeScreen)
    async def _(you):
        assert "damaged" in you.reads("Toast")
        await you.press("end", "right")
        assert you.screen.settings.text_cards

    assert (user_folder / "settings.json").read_text() == "{"
