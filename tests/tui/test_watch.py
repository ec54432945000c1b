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
        assert "6 ★ Does your character have black hair or a big mouth?" in you.reads("#ranking")
        assert "the solver (this program). Ties are equally good questions." in opening
        assert "1 or 2 traits per question" in you.lines[0]
        assert "6 other questions also split 12 and 12" in you.reads("#message")
        await you.press("space")
        assert "12 cards, 3.585 bits left" in you.lines[0]
        assert "on the 24 cards before this answer" in you.reads("#ranking")
        assert "Expected gain: 1.000 bits Actual gain: 1.000 bits" in you.reads("#reason")
        await you.press("end")
        assert "It is Bill" in you.reads("#reason")
        assert "1.000 1.000 3.585" in you.reads("#history")
        await you.press("home", "right", "left", "left")
        assert you.sees == opening


def test_a_selected_row_lights_its_cards_and_shows_its_calculation(drive, classic):
    @drive(watching(classic))
    async def _(you):
        await you.press("up")
        assert you.reads("NameTags").count("✓") == 2
        assert "0.083 × 3.585 + 0.917 × 0.126 = 0.414 bits" in you.reads("#reason")
        assert "P(yes)=0.08" in you.reads("EntropyCurve")
        await you.click("big nose", times=2)
        assert "18 cards" in you.lines[0]


def test_a_typed_question_is_compared_and_asked(drive, classic):
    @drive(watching(classic))
    async def _(you):
        await you.type("wings", "enter")
        assert "wings" in you.reads("#message")
        await you.press("escape")
        await you.type("is it a man?", "f6")
        assert "You: Is your character a man?" in you.reads("#ranking")
        assert "0.173 − 19/24 × 0.206 = 0.0099." in you.reads("#reason")
        assert "whoever that may be." in you.reads("#reason")
        await you.press("f6", "enter")
        assert "Actual gain: 0.337 bits" in you.reads("#reason")


def test_strategy_vocabulary_and_secret_can_be_switched(drive, classic):
    @drive(watching(classic, VocabularyKind.SINGLE), size=(120, 36))
    async def _(you):
        await you.press("f9", "enter")
        assert "1 trait per question, optimal" in you.lines[0]
        await you.type("vocabulary", "enter", "f8")
        assert "1 or 2 traits per question, optimal" in you.lines[0]
        assert "Bill" not in you.lines[0]
        other = "Tom" if "Susan" in you.lines[0] else "Susan"
        await you.click(other, times=2)
        assert f"The secret is {other}" in you.lines[0]


def test_it_runs_on_its_own_to_the_end(drive, classic, monkeypatch):
    monkeypatch.setattr("guesswho.tui.screens.watch._SECONDS_PER_SLIDE", 0.02)

    @drive(watching(classic))
    async def _(you):
        await you.press("f7")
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
        assert "1 card " in you.lines[0]
