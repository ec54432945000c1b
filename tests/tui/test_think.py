import re

from guesswho.board.load import load_board
from guesswho.game.added_characters import copy_path
from guesswho.game.think_controller import ThinkPhase
from guesswho.tui.screens.think import ThinkScreen

PETS = "name,wings,fins\nowl,yes,no\neel,no,yes\ncat,no,no\nrat,no,no\n"


def test_it_overcomes_a_wrong_answer_and_shows_it(drive):
    dog = load_board("animals").character("dog")

    @drive(ThinkScreen)
    async def _(you):
        assert "Think of something like" in you.sees
        screen = you.screen
        while screen.controller.phase is ThinkPhase.ASKING:
            says_yes = screen.controller.move.yes >> dog & 1
            screen.action_reply(
                "YES" if says_yes != (len(screen.controller.history) == 2) else "NO"
            )
        await you.settle()
        assert re.search("My guess: . Dog", you.sees)
        assert (
            you.reads("ProbabilityChart").split("Dog")[0].endswith("─ ")
        )  # straight under the title
        await you.type("what", "enter")
        assert "I did not understand" in you.reads("ReplyLine")
        await you.type_slowly(*"yep", "enter")
        assert "My guess: Dog? yes" in you.reads("Trail")
        assert re.search("I found . Dog", you.sees)
        assert "One answer does not fit Dog" in you.sees


def test_when_it_loses_it_learns_the_newcomer_in_a_copy(drive, board_of, tmp_path):
    board = board_of(PETS)

    @drive(lambda: ThinkScreen(board))
    async def _(you):
        await you.type("yynnnope", "enter")
        assert "What was it?" in you.sees
        await you.type("puffin", "enter")
        await you.type("yes", "enter")
        assert "Next time I will know puffin" in you.sees
        await you.press("f8", "y", "y")
        assert "and 1 of yours" in you.sees
        assert re.search("My guess: (. )?puffin", you.sees)

    assert load_board(copy_path(board))["puffin"] == {"wings": True, "fins": True}
    assert (tmp_path / "board.csv").read_text(encoding="utf-8") == PETS


def test_told_of_one_that_it_knows_it_shows_what_did_not_fit(drive, board_of):
    @drive(lambda: ThinkScreen(board_of(PETS)))
    async def _(you):
        await you.press("n", "f7")
        await you.type("an Owl", "enter")
        assert "One answer does not fit owl: no to “Does it have wings?”" in you.reads("#words")


def test_a_slow_double_click_gives_one_answer(drive):
    @drive(ThinkScreen)
    async def _(you):
        y, line = next((y, line) for y, line in enumerate(you.lines) if "y Yes" in line)
        for pause, answers in [(10, 1), (0.7, 1), (0.7, 2), (1.5, 3)]:
            await you.click_at(line.index("Yes"), y, pause=pause)
            assert len(you.screen.controller.assist.entries) == answers


def test_a_click_on_a_name_says_what_it_was(drive, board_of):
    @drive(lambda: ThinkScreen(board_of(PETS)))
    async def _(you):
        await you.press("f7")
        await you.click("eel")
        assert "eel! I do know that one." in you.sees
