from guesswho.teach.course.lessons import find_lesson
from guesswho.tui.screens.course import CourseScreen
from guesswho.tui.screens.home import HomeScreen


def test_a_lesson_by_keyboard(drive, classic):
    @drive(lambda: CourseScreen(classic, seed=1))
    async def _(you):
        await you.press("6", "down", "enter")
        assert "Not yet. The more even" in you.sees
        await you.press("up", "enter")
        assert "✓ Right" in you.sees
        await you.press("enter")
        await you.type("1/4", "enter")
        assert "= 0.25" in you.sees
        assert "your opponent's probability" in you.sees
        await you.type("hint", "enter")
        assert "Hint: You win unless" in you.sees
        await you.press("?")
        assert "also a calculator" in you.reads(".dialog")
        await you.press("escape")
        await you.type("0,75", "enter")
        assert "✓ Right" in you.sees
        await you.press("enter", "f7", "enter", "f7", "enter", "enter", "f7")
        assert "= 9/16" in you.sees
        await you.press("enter", "3", "enter")
        assert "✓ 3 of 6 exercises solved" in you.sees


def test_a_lesson_by_mouse(drive, board_of):
    board = board_of("name,hat\n[/],yes\n[b],no\nCy,no\n")

    @drive(lambda: CourseScreen(board, seed=1, lesson=find_lesson("splits")))
    async def _(you):
        assert "[/]" in you.sees
        row = next(y for y, line in enumerate(you.lines) if "Delete" in line)
        await you.click_at(you.lines[row].index("9"), row)
        await you.click("Delete")
        await you.click_at(
            you.lines[row].index(str(you.screen.controller.step.exercise.answer)), row
        )
        await you.click("Check")
        assert "✓ Right" in you.sees
        await you.click("Continue")
        await you.click("F7 Answer")
        assert "The answer is: 0." in you.sees
        await you.click("Back")
        await you.click("Growing a tree")
        assert "Lesson 5" in you.sees
        await you.click("Continue")
        await you.click("Split the days")  # A click on the text leaves the answer line ready.
        await you.type("answer", "enter", "enter", "enter", "f7", "enter", "enter")
        await you.click("2  temperature")
        assert "ID3 would choose outlook" in you.reads("#words")
        assert "↓ More" not in you.sees
        await you.press(*["enter"] * 12)
        await you.click("↓ More")
        assert "You chose" in you.sees


def test_the_menu_opens_the_course(drive):
    @drive(HomeScreen)
    async def _(you):
        await you.click("Take the course")
        assert "0 of 7 lessons finished" in you.sees
        await you.press("escape")
        assert isinstance(you.screen, HomeScreen)
