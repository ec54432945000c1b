import asyncio
from typing import ClassVar

from textual.app import App

from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.game.drafts import Completer, Completion
from guesswho.game.duel_controller import Phase
from guesswho.game.referee import Referee
from guesswho.game.state import GameState, MatchRound, Player, Setup
from guesswho.tui import keys
from guesswho.tui.screens.page import Page
from guesswho.tui.screens.play import PlayScreen
from guesswho.tui.widgets.card_table import CardTable
from guesswho.tui.widgets.detail import ZoomScreen
from guesswho.tui.widgets.question_box import Picker, QuestionBox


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


class AskingScreen(Page):
    """The least screen that waits for a question. It records what it is told to do."""

    BINDINGS: ClassVar = [keys.HINT, keys.UNDO, ("h", "hint"), ("escape", "back")]

    def __init__(self, board):
        super().__init__()
        self.done, self.table = [], CardTable(self, board, text_cards=True)
        self.box = QuestionBox(self.table, lambda asked: self.done.append(str(asked)))

    def compose_page(self):
        yield from self.table.compose([self.box.prompt, self.box], [self.box.entry])

    def on_mount(self):
        board = self.table.board
        self.box.open(Vocabulary(board, VocabularyKind.PAIRS), board.everyone, joins=True)

    def check_action(self, action, _):
        return action != "undo"

    def action_hint(self):
        self.done.append("HINT")

    def action_back(self):
        self.done.append("BACK")


def test_letters_start_a_question_and_commands_are_keys_clicks_and_words(drive, classic):
    @drive(lambda: AskingScreen(classic))
    async def _(you):
        done, box = you.screen.done, you.screen.box
        await you.burst(*"has he a ba")
        assert "bald" in box.picker.chosen.text
        await you.burst("escape", *"is he bald?", "enter", "escape", *"/hat", "enter")
        assert done == ["bald", "hat"]
        await you.burst("escape", *"Hint", "enter", "f2")
        await you.click("F2 Hint", times=2)
        assert done[2:] == ["HINT"] * 3
        assert "bits" not in you.sees
        await you.burst(*"bits", "enter")
        assert " bits" in you.reads("#figures")
        await you.burst(*"undo", "enter")
        assert "You cannot use “undo” just now." in you.sees
        await you.burst("left", "x", "escape", "escape")
        assert (done[5:], box.line.value) == (["BACK"], "")


def test_a_letter_replaces_a_refused_question_and_backspace_edits_it(drive, classic):
    @drive(lambda: AskingScreen(classic))
    async def _(you):
        await you.burst(*"is he funny", "enter", "backspace")
        assert you.screen.box.line.value == "is he funn"
        await you.burst("enter", *"is he bald", "enter")
        assert you.screen.done == ["bald"]


def test_the_heading_of_a_game_between_friends_shows_the_whole_card(drive, classic):
    setup = Setup(classic, players=(Player("Player One"), Player("Player Two")))

    @drive(lambda: PlayScreen(Referee(GameState(setup, MatchRound(), (4, 1)))))
    async def _(you):
        await you.press("space")
        assert "Player Two 24  You are Bernard" in you.lines[0]


def test_the_second_click_of_a_double_click_never_lands_on_something_new(drive, classic):
    @drive(lambda: PlayScreen(Referee(GameState(Setup(classic), MatchRound(), (0, 1)))))
    async def _(you):
        screen = you.screen
        await you.click_at(60, 3, times=6)  # The side portrait.
        assert isinstance(you.screen, ZoomScreen)
        await you.click_at(4, 3, times=2)  # Alex's card is under this point.
        assert (you.screen, screen.phase) == (screen, Phase.ASKING)
        await you.click_at(4, 3, times=2)
        assert screen.phase is Phase.CONFIRMING


def test_a_question_that_is_not_understood_lists_the_nearest_and_asks_none(drive, classic):
    @drive(lambda: AskingScreen(classic))
    async def _(you):
        await you.burst(*"does he have a big hat")
        assert you.reads("#message").endswith("Press Enter to see what you could ask.")
        await you.burst("enter", "enter")
        assert "You could ask" in you.reads("Picker")
        assert not you.screen.done
        await you.burst("down", "enter")
        assert you.screen.done == ["hat"]
