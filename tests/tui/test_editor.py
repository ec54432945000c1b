"""The board editor's screens, used by mouse and by keyboard."""

from PIL import Image

from guesswho.board.load import load_board
from guesswho.game.assist import Assist
from guesswho.game.editing.controller import open_for_editing
from guesswho.game.editing.storage import saved_boards, unsaved_drafts
from guesswho.rules import Rules
from guesswho.tui.screens.assist import AssistScreen
from guesswho.tui.screens.editor import EditorScreen
from guesswho.tui.screens.home import HomeScreen
from guesswho.tui.screens.play import PlayScreen


def test_from_the_menu_photos_become_a_game_and_a_printed_set(drive, tmp_path):
    (folder := tmp_path / "cousins").mkdir()
    for name in ("ann", "bob", "cy"):
        Image.new("RGB", (8, 8), "red").save(folder / f"{name}.png")

    @drive(HomeScreen)
    async def _(you):
        await you.click("Make a board")
        await you.click("Start from photos")
        await you.paste(f"'{folder}' ", "enter")
        assert "Who wears glasses?" in you.sees
        await you.press("right", "right", "space")
        assert "Ann = Bob" in you.reads("#advice")
        await you.click("Tell two cards apart")
        await you.paste("plays chess")
        await you.press("f2")
        assert "Ready to play" in you.sees
        await you.press("f8")
        (path,) = saved_boards()
        assert load_board(path)["Bob"] == {"glasses": False, "plays chess": True}
        assert "plays chess" in path.with_name("cousins-cards.html").read_text(encoding="utf-8")
        await you.press("escape", "escape")
        assert "‹ Cousins ›" in you.sees
        await you.click("‹ Cousins ›")
        await you.click("Your own board")
        assert "Your board: cousins" in you.sees


def test_one_card_is_edited_and_quitting_asks_first(drive, tmp_path):
    path = tmp_path / "pets.csv"
    path.write_text("name,hat,food\n[/],yes,it's [b]\nBob,no,fish\nCy,no,hay\n", encoding="utf-8")

    @drive(lambda: EditorScreen(open_for_editing(path)))
    async def _(you):
        await you.press("f3", "right")
        await you.click("hat: no")
        await you.click("food: fish")
        await you.click("it's [b]")
        await you.press("ctrl+c")
        await you.click("Keep editing")
        assert unsaved_drafts()
        await you.press("f7")
        assert isinstance(you.screen, PlayScreen)
        assert load_board(tmp_path / "pets.yaml")["Bob"] == {"hat": True, "food": "it's [b]"}
        you.app.pop_screen()
        await you.press("f4", "ctrl+q")
        await you.click("Throw my changes away")
        assert you.app._exit
        assert not unsaved_drafts()


def test_assist_goes_on_with_a_corrected_box(drive, classic):
    @drive(lambda: AssistScreen(Assist(classic), Rules.OFFICIAL))
    async def _(you):
        await you.press("f9")
        await you.click("My box is different")
        await you.press("space", "escape", "enter")
        assert you.screen.board["Alex"]["gender"] == "female"
        assert AssistScreen(Assist(classic), Rules.OFFICIAL).board == you.screen.board
