from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.solver.question_tree import Objective
from guesswho.tui.screens.watch import WatchScreen


def watching(board, vocabulary_kind=VocabularyKind.PAIRS):
    return lambda: WatchScreen(
        Vocabulary(board, vocabulary_kind), board.character("Bill"), Objective.ENTROPY
    )


def test_steps_go_forwards_and_back(drive, classic):
    @drive(watching(classic))
    async def _(you):
        opening = you.sees
        assert "1.000 black hair or big mouth" in you.reads("#ranking")
        assert "splits 12 and 12" in you.reads("#reason")
        assert "Bill against the rest: 0.1732 nats" in you.sees
        await you.press("right")
        assert "12 standing" in you.sees
        assert "1.000 bits against 1.000 expected" in you.reads("#reason")
        assert "3.58" in you.reads("#entropy")
        await you.press("end")
        assert "It is Bill" in you.reads("#reason")
        assert "0.00" in you.reads("#entropy")
        await you.press("home", "right", "left", "left")
        assert you.sees == opening


def test_strategy_vocabulary_and_secret_can_be_switched(drive, classic):
    @drive(watching(classic, VocabularyKind.SINGLE))
    async def _(you):
        await you.press("s")
        assert "optimal · single" in you.lines[0]
        await you.press("v", "n")
        assert "optimal · pairs" in you.lines[0]
        assert "Bill" not in you.lines[0]
        await you.click("Susan", times=2)
        assert "The secret is Susan" in you.lines[0]


def test_it_runs_on_its_own_to_the_end(drive, classic, monkeypatch):
    monkeypatch.setattr("guesswho.tui.screens.watch._SECONDS_PER_SLIDE", 0.02)

    @drive(watching(classic))
    async def _(you):
        await you.press("a")
        while you.screen.is_playing:
            await you.pilot.pause(0.02)
        await you.settle()
        assert "It is Bill" in you.reads("#reason")


def test_at_the_end_of_an_unsure_hunt_it_counts_the_cards_on_show(drive, board_of):
    board = board_of("name,wings\nbat,yes\nowl,yes\ncat,no\n")

    @drive(
        lambda: WatchScreen(
            Vocabulary(board, VocabularyKind.SINGLE), 0, Objective.ENTROPY, False, 0.4, 1
        )
    )
    async def _(you):
        await you.press("end")
        assert "1 standing" in you.lines[0]
