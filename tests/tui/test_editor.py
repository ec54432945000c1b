"""The board editor's screens, used by mouse and by keyboard."""

from PIL import Image

from guesswho.board.load import load_board
from guesswho.game.assist import Assist
from guesswho.game.editing.controller import open_for_editing
from guesswho.game.editing.sources import with_names
from guesswho.game.editing.storage import saved_boards, unsaved_drafts
from guesswho.rules import Rules
from guesswho.tui.screens.assist import AssistScreen
from guesswho.tui.screens.editor import EditorScreen
from guesswho.tui.screens.home import HomeScreen
from guesswho.tui.screens.play import PlayScreen


def test_from_the_menu_photos_become_a_game_and_a_printed_set(drive, tmp_path, monkeypatch):
    monkeypatch.setattr("textual.app.App.open_url", lambda _, url: opened.append(url))
    opened = []
    (folder := tmp_path / "cousins").mkdir()
    for name in ("ann", "bob", "cy"):
        Image.new("RGB", (8, 8), "red").save(folder / f"{name}.png")

    @drive(HomeScreen)
    async def _(you):
        await you.click("Make a board")
        await you.click("Start from photos")
        await you.paste(f"'{folder}' ", "enter")
        assert "Name your board" in you.sees
        await you.paste("Our cousins", "enter")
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
        assert "plays chess" in path.with_name("our-cousins-cards.html").read_text(encoding="utf-8")
        await you.press("enter")
        assert opened == [path.with_name("our-cousins-cards.html").as_uri()]
        assert "If nothing appears" in you.sees
        await you.press("enter")
        assert "The page to print is" in you.sees
        await you.press("escape")
        await you.click("‹ Our cousins ›")
        await you.click("Classic")
        await you.click("‹ Classic ›")
        await you.click("made by you")
        assert "‹ Our cousins ›" in you.sees


def test_the_menu_mentions_unsaved_work(drive, tmp_path):
    open_for_editing(tmp_path / "box.yaml", "classic").keep_draft()

    @drive(HomeScreen)
    async def _(you):
        await you.click("you have unsaved work")
        assert "Carry on with" in you.sees


def test_every_card_is_asked_for_a_number_and_long_choices_can_be_read(drive, tmp_path):
    editor = open_for_editing(tmp_path / "family.yaml")
    editor.add_cards(with_names(editor.board, "Ann, Bob, Cy"))

    @drive(lambda: EditorScreen(editor))
    async def _(you):
        await you.press("right", "f2", "down", "down", "enter")
        await you.paste("How old are they?", "enter")
        assert "Ann: age (2 more after this)" in you.sees
        await you.press("escape", "right", "space", "7", "enter", "8", "enter")
        assert "Ann: age" in you.sees
        await you.press("escape")
        assert "Nearly ready" in you.sees
        assert "1 card has no age" in you.sees
        await you.press("f2", "down", "enter")
        await you.paste("favourite pudding", "enter")
        await you.paste("ice cream, apple crumble and jelly")
        assert "2 choices: [ice cream] [apple crumble and jelly]" in you.sees
        await you.press("enter")
        assert "ice cream" in you.reads("#rows")
        assert "jelly" in you.reads("#rows")
        await you.press("f4", "f4")
        assert "Undid “age: 8” for Cy." in you.sees


def test_a_board_that_cannot_be_saved_in_its_folder_is_saved_elsewhere(drive, tmp_path):
    editor = open_for_editing(tmp_path / "gone" / "box.yaml", "classic")
    (tmp_path / "gone").write_text("A file is in the way of the folder.")

    @drive(lambda: EditorScreen(editor))
    async def _(you):
        await you.press("ctrl+s")
        assert "could not be saved" in you.sees
        assert [draft.board for draft in unsaved_drafts()] == [editor.board]
        await you.click("Save it with my other boards")
        assert [load_board(path) for path in saved_boards()] == [editor.board]
        assert not unsaved_drafts()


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
