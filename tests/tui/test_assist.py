import pytest
from click.testing import CliRunner

from guesswho.board.question import who_says_yes
from guesswho.board.sets import contains
from guesswho.cli.commands import assist as assist_command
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
        await you.press("f4")
        assert "nothing to undo" in you.sees
        await think_of(you, "Herman")
        assert "It is Herman, after" in you.reads("Prompt")
        await you.burst("enter", *"again", "enter")
        assert "24 left" in you.sees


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
        await you.press("enter")
        await you.burst(*"edit", "enter", "up", *"not sure", "enter", "f4")
        await you.burst(*"edit", "enter", "up", *"no", "enter", "f3")
        assert "Is your character Maria?" in you.sees
        await you.burst(*"edit", "enter", "home", "delete")
        assert "4 left" in you.sees
        await you.press("f4")
        assert "1 left" in you.sees


def test_news_of_the_opponent_turns_it_to_winning(drive, classic):
    @drive(assisting(classic))
    async def _(you):
        await you.burst(*"count", "enter", *"99", "enter")
        assert "from 1 to 24" in you.sees
        await you.press("backspace", "backspace", "1", "enter")
        assert "Is your character Alex?" in you.reads("Prompt")
        assert "4.2%" in you.lines[0]
        await you.press("n")
        assert "A wrong guess loses" in you.reads("Prompt")
        await you.burst("f4", "f8", *"hat", "enter", "y")
        assert "Opponent: 5" in you.sees


def test_your_own_card_is_never_suspected_and_answers_for_you(drive, classic):
    @drive(assisting(classic))
    async def _(you):
        await you.click("More")
        await you.click("which card is mine")
        await you.click("Alfred")
        await you.click("Mine")
        assert "23 left" in you.sees
        assert "Your card: Alfred" in you.sees
        await you.burst("f8", *"moustache", "enter")
        assert "‹ moustache? yes" in you.sees
        assert "~" in you.lines[0]


def test_after_a_wrong_guess_it_carries_on_to_the_twin(drive, board_of):
    @drive(assisting(board_of("name,wings\nbat,yes\nowl,yes\ncat,no\n")))
    async def _(you):
        await you.press("y", "n")
        assert "Is your character owl? owl and bat look the same" in you.reads("Prompt")
        await you.press("n")
        assert "cat would say no to “wings”." in you.reads("Prompt")
        await you.press("n")
        assert "Every card has been ruled out." in you.reads("Prompt")


def test_typed_words_are_replies_and_do_no_harm(drive, classic):
    @drive(lambda: AssistScreen(Assist(classic, mistakes=0.1), Rules.OFFICIAL))
    async def _(you):
        for typed, replies in [
            ("yes\nno\nmaybe\nY\n", ["yes", "no", "don't know", "yes"]),
            ("yesnoyn", ["yes", "no", "yes", "no"]),
            ("No, she does not\nnot sure\nno idea\n", ["no", "don't know", "don't know"]),
            ("probably\nprobably not\n", ["probably", "probably not"]),
            ("ymaybe\n", ["yes", "don't know"]),
            ("yyundo\n", ["yes"]),
            ("ynoundo\n", ["yes"]),
            ("likely\n", ["probably"]),
            ("quite a lot", []),
            ("please undo\n", []),
            ("does he wear a hat\nyes\n", ["yes"]),
        ]:
            you.screen.action_restart()
            await you.burst(*("enter" if key == "\n" else key for key in typed))
            assert [each.reply for each in you.screen.assist.entries] == replies, typed
            if not replies:
                await you.press("escape")
        assert str(you.screen.assist.entries[0].question) == "hat"


def test_a_word_typed_slowly_is_one_answer(drive, classic):
    @drive(assisting(classic))
    async def _(you):
        await you.type_slowly(*"nope", "enter", *"yep", "y", *"edit", "enter")
        assert [each.reply for each in you.screen.assist.entries] == ["no", "yes", "yes"]
        assert "Change an answer" in you.sees


def test_you_can_choose_which_card_to_guess(drive, classic):
    @drive(assisting(classic))
    async def _(you):
        await you.click("Max")
        await you.press("f3")
        assert "Is your character Max?" in you.reads("Prompt")
        await you.press("left")
        assert "Is your character Maria?" in you.reads("Prompt")
        await you.press("escape")
        assert "Maria" not in you.reads("Prompt")
        await you.click("Tom", times=2)
        await you.press("y")
        assert "It is Tom" in you.reads("Prompt")


@pytest.mark.parametrize(
    ("flags", "kind"),
    [("", "pairs"), ("--mistakes 0.1", "single"), ("--mistakes 0.1 --vocabulary pairs", "pairs")],
)
def test_with_mistakes_the_command_asks_about_one_trait_by_default(monkeypatch, flags, kind):
    games = []
    monkeypatch.setattr(assist_command, "require_terminal", lambda *_: None)
    monkeypatch.setattr("guesswho.tui.app.open_screen", lambda first_page, **_: first_page())
    monkeypatch.setattr(
        "guesswho.tui.screens.assist.AssistScreen", lambda game, *_: games.append(game)
    )
    CliRunner().invoke(assist_command.command, flags, catch_exceptions=False)
    assert [game.vocabulary_kind for game in games] == [kind]


def test_escape_asks_before_it_abandons_a_game(drive, classic):
    @drive(assisting(classic))
    async def _(you):
        await you.press("y", "escape")
        assert "Leave this game?" in you.sees
        await you.press("enter")
        assert len(you.screen.assist.entries) == 1


def test_a_guess_that_could_lose_is_confirmed_first(drive, classic):
    @drive(assisting(classic))
    async def _(you):
        await you.burst(*"earrings", "enter", "y", *"/hat", "enter", "y")
        assert "Check before you guess" in you.sees
        assert "It looks like Maria" in you.reads("Prompt")
        assert "It is Maria, unless they were wrong about earrings or hat." in you.reads("Prompt")
        await you.click("F3 Guess")
        assert "Is your character Maria?" in you.reads("Prompt")


def test_the_advice_can_vary_as_master_plays(drive, classic):
    @drive(lambda: AssistScreen(Assist(classic), Rules.OFFICIAL, as_master=True))
    async def _(you):
        assert "Varied advice" in you.sees
        assert you.screen.controller.question
        await you.burst(*"vary", "enter")
        assert "Varied advice" not in you.sees


def test_a_measurement_can_be_typed_in_place_of_yes_or_no(drive, board_of):
    @drive(assisting(board_of("name,length\nant,1\nbee,2\nrat,20\ncat,45\nelk,250\n")))
    async def _(you):
        assert "type the number itself" in you.sees
        await you.burst(*"45", "enter")
        assert you.screen.board.names_in(you.screen.assist.belief.candidates) == ("cat",)


def test_undo_asks_for_the_answer_to_the_players_own_question_again(drive, classic):
    @drive(assisting(classic))
    async def _(you):
        await you.burst(*"white hair", "enter", "n", "f4")
        assert "You: 24 left" in you.sees
        assert "white hair?" in you.reads("Prompt")
        await you.press("y")
        assert "white hair? yes" in you.reads("Trail")
        await you.press("f4", "f4")
        assert "white hair?" not in you.reads("Prompt")
        assert not you.screen.assist.entries


def test_a_guess_among_several_cards_is_not_called_certain(drive, classic):
    @drive(assisting(classic))
    async def _(you):
        await you.burst(*"/hat", "enter", "y", "f3")
        assert "any of 5 cards, unless they were wrong about hat. A wrong guess loses." in (
            you.reads("Prompt")
        )
