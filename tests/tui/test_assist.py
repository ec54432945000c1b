from guesswho.board.question import who_says_yes
from guesswho.board.sets import contains
from guesswho.game.assist import Assist
from guesswho.rules import Rules
from guesswho.tui.screens.assist import AssistScreen


def assisting(board):
    return lambda: AssistScreen(Assist(board), Rules.OFFICIAL)


async def think_of(you, name):
    board = you.screen.board
    for _ in range(30):
        if not (question := you.screen.controller.question):
            return
        await you.press(
            "y" if contains(who_says_yes(board, question), board.character(name)) else "n"
        )


def test_it_finds_the_character_in_your_head(drive, classic):
    @drive(assisting(classic))
    async def _(you):
        await you.press("u")
        assert "nothing to undo" in you.sees
        await think_of(you, "Herman")
        assert "It is Herman, after" in you.reads("Prompt")
        await you.press("r")
        assert "24 standing" in you.sees


def test_what_you_do_not_know_is_not_asked_again(drive, board_of):
    @drive(assisting(board_of("name,wings,fins\nowl,yes,no\neel,no,yes\ncat,no,no\n")))
    async def _(you):
        asked = []
        while you.screen.controller.question:
            asked.append(you.screen.controller.question)
            await you.press("d")
        assert len(asked) == len(set(asked))
        assert "Still possible: owl, eel and cat." in you.reads("Prompt")


def test_when_nobody_fits_it_names_the_answer_to_change(drive, classic):
    @drive(assisting(classic))
    async def _(you):
        for question in ("earrings", "glasses", "hat"):
            await you.type(f"/{question}", "enter", "y")
        assert "Likeliest: Claire or Maria, if one answer was wrong." in you.reads("Prompt")
        assert "Claire would say no to “earrings”." in you.reads("Prompt")
        await you.press("e", "up", "n")
        assert "Is your character Maria?" in you.sees
        await you.press("e", "home", "x")
        assert "4 standing" in you.sees
        await you.press("u")
        assert "1 standing" in you.sees


def test_news_of_the_opponent_turns_it_to_winning(drive, classic):
    @drive(assisting(classic))
    async def _(you):
        await you.type("c99", "enter")
        assert "from 1 to 24" in you.sees
        await you.press("backspace", "backspace", "1", "enter")
        assert "no time to ask" in you.reads("Prompt")
        assert "4.2%" in you.lines[0]
        await you.press("n")
        assert "a wrong guess loses" in you.reads("Prompt")
        await you.type("uthat", "enter", "y")
        assert "Opponent 5" in you.sees


def test_your_own_card_is_never_suspected_and_answers_for_you(drive, classic):
    @drive(assisting(classic))
    async def _(you):
        await you.press("m", "right", "enter")
        assert "23 standing" in you.sees
        assert "You are Alfred" in you.sees
        await you.type("tmoustache", "enter")
        assert "‹ moustache? yes" in you.sees
        assert "~" in you.lines[0]


def test_after_a_wrong_guess_it_carries_on_to_the_twin(drive, board_of):
    @drive(assisting(board_of("name,wings\nbat,yes\nowl,yes\ncat,no\n")))
    async def _(you):
        await you.press("y", "n")
        assert "Is your character owl? owl and bat are twins" in you.reads("Prompt")
        await you.press("n")
        assert "cat would say no to “wings”." in you.reads("Prompt")
        await you.press("n")
        assert "Every card has been ruled out." in you.reads("Prompt")


def test_typed_words_are_replies_and_do_no_harm(drive, classic):
    @drive(lambda: AssistScreen(Assist(classic, mistakes=0.1), Rules.OFFICIAL))
    async def _(you):
        await you.pilot.press(*"yes", "enter", *"no", "enter", *"maybe", "enter", "Y")
        await you.settle()
        assist = you.screen.assist
        assert [each.reply for each in assist.entries] == ["yes", "no", "don't know", "yes"]
        assert assist.mine is None
        assert "Likeliest: " in you.reads("Prompt")


def test_the_advice_can_vary_as_master_plays(drive, classic):
    @drive(lambda: AssistScreen(Assist(classic), Rules.OFFICIAL, as_master=True))
    async def _(you):
        assert "As master" in you.sees
        assert you.screen.controller.question
        await you.press("v")
        assert "As master" not in you.sees
