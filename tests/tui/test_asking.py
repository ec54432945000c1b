import asyncio

from textual.app import App

from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.game.referee import Referee
from guesswho.game.state import GameState, MatchRound, Setup
from guesswho.tui.drafts import Completer, Completion
from guesswho.tui.screens.play import PlayScreen
from guesswho.tui.widgets.question_box import Picker


def test_a_list_that_is_not_laid_out_yet_can_be_paged():
    async def page():
        async with App().run_test() as pilot:
            picker = Picker()
            picker.display = False
            await pilot.app.mount(picker)
            picker.offer([Completion(word, word, 1) for word in "abcdef"], 2)
            picker.action_page_down()
            assert picker.highlighted == 0
            picker.display = True
            await pilot.pause()
            picker.action_page_down()
            assert picker.chosen.text == "f"

    asyncio.run(page())


def completions(board, draft):
    completer = Completer(Vocabulary(board, VocabularyKind.PAIRS), board.everyone)
    return [(each.text, each.yes) for each in completer.completions(draft)]


def test_a_completion_is_counted_with_the_english_before_it(classic):
    assert completions(classic, "no hat or glas") == [("no hat or glasses", 15)]
    assert completions(classic, "not hat or glas") == [("not hat or glasses", 20)]


def test_no_completion_turns_blue_hair_into_blue_eyes(classic):
    assert completions(classic, "blue or brown hai") == []


def test_the_list_names_the_trait_and_the_preview_shows_how_a_question_was_read(drive, board_of):
    board = board_of("Name,Birthday month,Age\nAda,March,8\nBo,March,9\nCy,May,12\nDi,June,40\n")

    @drive(lambda: PlayScreen(Referee(GameState(Setup(board), MatchRound(), (0, 1)))))
    async def _(you):
        assert "birthday month: March" in you.reads("Picker")
        await you.press("slash")
        you.screen.box.line.value = "older than nine"
        await you.settle()
        assert you.reads("#message") == "Read as: Is your character older than 9?"
