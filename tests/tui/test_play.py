import threading

import pytest

from guesswho.api.bots import as_bot
from guesswho.board.vocabulary import VocabularyKind
from guesswho.game.duel_controller import Phase
from guesswho.game.referee import Referee
from guesswho.game.saved_games import load_game
from guesswho.game.state import GameState, MatchRound, Seat, Setup, you_against
from guesswho.rules import Rules
from guesswho.tui.screens.play import PlayScreen


def dealt(board, yours="Bill", computers="Maria", **terms):
    cards = board.character(yours), board.character(computers)
    return lambda: PlayScreen(Referee(GameState(Setup(board, **terms), MatchRound(), cards)))


def new_game(setup):
    return PlayScreen(Referee(GameState.begin(setup)))


async def answer_truly(you):
    await you.press("y" if you.screen.referee.game.answer_to(you.screen.view.asked) else "n")


async def finish_by_hints(you):
    keys = {Phase.ASKING: "f2", Phase.HINTING: "enter", Phase.CONFIRMING: "y"}
    for _ in range(60):
        if you.screen.phase is Phase.OVER:
            return
        if you.screen.phase is Phase.ANSWERING:
            await answer_truly(you)
        else:
            await you.press(keys[you.screen.phase])
    pytest.fail("the game did not end")


def test_a_whole_game_and_its_review(drive, classic):
    @drive(lambda: new_game(Setup(classic, seed=3)))
    async def _(you):
        assert all(name in you.sees for name in classic.names)
        await you.press("right", "enter")
        assert "You are Alfred" in you.sees
        await finish_by_hints(you)
        game = you.screen.referee.game
        assert ("You win!" if game.winner is Seat.ONE else "You lose!") in you.sees
        assert f"The computer's card was {classic.names[game.cards[Seat.TWO]]}." in you.sees
        assert load_game(you.screen.referee.path) == game
        assert "guessed" in you.lines[0]
        await you.press("r")
        assert "hint: " in you.reads("#moves")
        await you.press("s")
        assert "Skill: you gave away 0.0" in you.reads("#ledger").replace("~", "")
        await you.press("escape", "enter")
        assert "Choose your secret card." in you.reads("Prompt")


def test_a_question_built_with_keys_shows_its_split_first(drive, classic):
    @drive(dealt(classic))
    async def _(you):
        await you.press("down")
        await you.click("+or")
        await you.press("down", "down", "down")
        assert you.screen.box.picker.chosen.text == "gender=female or hair=red"
        assert "9 yes · 15 no" in you.sees
        assert "bits" not in you.sees
        assert you.sees.count("✓") == 9 + 1
        assert "✓Herman" in you.sees
        await you.press("enter")
        assert "Yes. 15 flipped down, 9 left." in you.sees
        assert "You 9" in you.sees


def test_a_game_by_mouse(drive, classic):
    @drive(lambda: new_game(Setup(classic, rules=Rules.CASUAL, seed=1)))
    async def _(you):
        await you.click("Bill", times=2)
        await you.click("woman")
        assert not you.screen.referee.game.turns
        await you.click("+or")
        await you.click("black hair")
        await you.click("Ask +")
        assert str(you.screen.referee.game.turns[0].move.question) == "gender=female or hair=black"
        await you.click(
            "y Yes" if you.screen.referee.game.answer_to(you.screen.view.asked) else "n No"
        )
        await you.click(classic.names[you.screen.referee.game.cards[Seat.TWO]], times=2)
        assert "You win!" in you.sees


def test_typing_completes_and_bad_questions_cost_no_turn(drive, classic):
    @drive(dealt(classic))
    async def _(you):
        await you.type("hta", "enter")
        assert "hat" in you.reads("Picker")
        assert "I can't answer that" in you.reads("#message")
        await you.press("escape")
        await you.type("hat or bald or beard", "enter")
        assert "up to two traits" in you.reads("#message")
        await you.press("escape")
        await you.type("brown", "enter")
        assert "could mean" in you.reads("#message")
        await you.press("escape")
        await you.type("hat or gla", "tab")
        assert you.screen.box.line.value == "hat or glasses"
        assert not you.screen.referee.game.turns
        await you.press("enter")
        assert "You 9" in you.sees


def test_an_official_guess_is_confirmed_and_a_wrong_one_loses(drive, classic):
    @drive(dealt(classic))
    async def _(you):
        await you.press("f3", "enter")
        assert "Guess Alex? Your chance is 1 in 24" in you.reads("Prompt")
        assert "Undo" not in you.sees
        await you.press("enter", "n")
        assert not you.screen.referee.game.turns
        await you.type("tom", "enter", "y")
        assert "You lose! You guessed Tom, and a wrong guess loses" in you.reads("#ending")
        assert "Bill" in you.reads("LargeCard")
        assert "Maria" in you.reads("Finale")
        await you.press("r")
        assert "much better. This one took the chance of winning from 55.6% to 4.2%." in you.reads(
            "#verdict"
        )
        assert "56→4% guess Tom" in you.reads("#moves")


def test_a_sentence_typed_at_any_moment_plays_only_what_it_says(drive, classic):
    @drive(lambda: new_game(Setup(classic, seed=1)))
    async def _(you):
        await you.burst(*"does he wear a hat", "enter")
        assert you.screen.phase is Phase.CHOOSING
        await you.burst("enter", "f2", *"is he bald", "enter")
        assert [str(turn.move.question) for turn in you.screen.view.turns] == ["bald"]
        await you.burst(*"is he wearing any hat", "enter")
        assert (you.screen.phase, len(you.screen.view.turns)) == (Phase.ANSWERING, 1)
        is_yes = you.screen.referee.game.answer_to(you.screen.view.asked)
        await you.burst(*("Yes he is" if is_yes else "No he is not"), "enter")
        assert (len(you.screen.view.turns), you.screen.box.line.value) == (2, "")
        await you.burst(*"glasses", "enter")
        assert len(you.screen.view.turns) == 3
        await you.burst(*"undo", "enter")
        assert (you.screen.phase, len(you.screen.view.turns)) == (Phase.ASKING, 2)
        await you.press("escape")
        assert "Leave this game?" in you.sees
        await you.press("enter")
        assert (you.screen.phase, len(you.screen.view.turns)) == (Phase.ASKING, 2)


def test_an_answer_typed_as_a_word_spills_nothing_into_the_next_question(drive, classic):
    @drive(dealt(classic))
    async def _(you):
        screen = you.screen
        await you.press("enter", "enter")
        await you.burst(*"quite so", "enter", *"yeah", "enter")
        assert "Look again: for Bill the answer is no." in you.sees
        for type_keys, typed, left_over in [
            (you.burst, [*"nope", "enter"], ""),
            (you.burst, [*"nohat"], "hat"),
            (you.type_slowly, [*"nope", "enter"], ""),
            (you.type_slowly, [*"nall"], "all"),
        ]:
            await type_keys(*typed)
            assert (len(screen.view.turns), screen.box.line.value) == (2, left_over)
            await you.press("f4", "enter", "enter")


def test_a_one_trait_race_offers_no_joining_and_no_guess(drive, classic):
    @drive(dealt(classic, vocabulary_kind=VocabularyKind.SINGLE, rules=Rules.RACE, first_to=2))
    async def _(you):
        assert "0–0, first to 2" in you.lines[0]
        assert you.reads("#builder Buttons") == "Ask"
        await you.press("f3", "enter")
        assert "allow no guessing" in you.sees


def test_long_traits_keep_their_values_in_view(drive, board_of):
    board = board_of("name,height at the shoulder\nox,150\nelk,150\npig,80\ncat,25\n")

    @drive(dealt(board, "pig", "ox"))
    async def _(you):
        assert "height at the shoulder > 80" in you.reads("Picker")
        await you.press("enter", "enter")
        assert "Your card has height at the shoulder: 80." in you.reads("Prompt")


def test_a_wrong_answer_undo_and_the_bar(drive, classic):
    @drive(dealt(classic))
    async def _(you):
        assert "55.6%" in you.lines[0]
        await you.press("f4")
        assert "no move of yours" in you.sees
        await you.press("enter", "enter", "y")
        assert "Look again: for Bill the answer is no." in you.sees
        await you.press("n")
        assert "Computer 12" in you.sees
        await you.press("f4")
        assert "You 24" in you.sees
        assert not load_game(you.screen.referee.path).turns
        await you.press("f6")
        assert "%" not in you.lines[0]
        assert "Your chance of winning is hidden." in you.sees


def test_a_game_that_cannot_be_saved_says_so(drive, classic, user_folder):
    user_folder.write_text("a file, where the folder should be")

    @drive(dealt(classic))
    async def _(you):
        await you.press("enter", "enter")
        assert "Not saved" in you.sees


def test_resizing_loses_nothing(drive, classic):
    @drive(dealt(classic))
    async def _(you):
        await you.type("hat or")
        await you.resize(60, 20)
        assert "too small" in you.sees
        await you.press("backspace")
        for size, face in (((100, 30), 10), ((120, 36), 12), ((160, 48), 16), ((80, 24), 8)):
            await you.resize(*size)
            assert you.screen.table.grid.arrangement.width == face
            assert all(name in you.sees for name in classic.names)
        assert you.screen.box.line.value == "hat or"


def test_quitting_stops_a_search_that_is_under_way(drive, classic, monkeypatch):
    started, stopped = threading.Event(), threading.Event()
    bots_move = Referee.choose_bot_move

    def until_stopped(referee, game, budget):
        started.set()
        while not budget._stop():
            stopped.wait(0.005)
        stopped.set()
        return bots_move(referee, game, budget)

    monkeypatch.setattr(Referee, "choose_bot_move", until_stopped)

    @drive(dealt(classic))
    async def _(you):
        await you.pilot.press("enter", "enter")
        assert started.wait(30)
        await you.pilot.press("ctrl+q")

    assert stopped.wait(30)


def test_a_bot_that_fails_is_named_and_the_game_is_kept(drive, classic):
    game = GameState.deal(Setup(classic, you_against("mine.py")), MatchRound())
    referee = Referee(game, bots={Seat.TWO: as_bot(lambda view: "hatt", "mine.py")})

    @drive(lambda: PlayScreen(referee))
    async def _(you):
        await you.press("enter", "enter")
        assert "The bot mine.py cannot play 'hatt'" in you.reads("Prompt")
        assert len(load_game(referee.path).turns) == 1


def test_a_stray_enter_does_not_ask_the_first_question(drive, classic):
    @drive(dealt(classic))
    async def _(you):
        await you.press("space", "enter")
        assert "Press Enter again for: Is your character a man?" in you.sees
        assert not you.screen.view.turns
        await you.press("enter")
        await you.press("f2")
        assert "Answer the question first" in you.sees
        await answer_truly(you)
        await you.press("down", "up", "enter")  # The player has picked it, so one Enter is enough.
        assert len(you.screen.view.turns) == 3


def test_a_typed_name_chooses_the_secret_card(drive, board_of):
    board = board_of("name,hat\nSamuel,yes\nAnn,no\nSam,no\n")

    @drive(lambda: new_game(Setup(board, seed=3)))
    async def _(you):
        await you.type("sa")
        assert "Press Enter to take Samuel" in you.sees
        await you.type("m", "enter")
        assert "You are Sam " in you.sees


def test_the_message_about_an_unknown_word_is_not_cut_off(drive, classic):
    @drive(dealt(classic))
    async def _(you):
        await you.type("does he ware glasses")
        assert "the word “ware”. Press Enter to see what you could ask." in you.sees
