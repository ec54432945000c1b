import pytest

from guesswho.game.history.archive import Archive
from guesswho.game.saved_games import load_game, new_game_path, save_game
from guesswho.game.state import GameState, MatchRound, Player, Seat, Setup, you_against
from guesswho.language.parsing import parse_question
from guesswho.tui.screens.history import HistoryScreen
from guesswho.tui.screens.practice import practice
from guesswho.tui.screens.starting import retried_game


@pytest.fixture
def store(classic):
    def play(*questions, players=None):
        cards = tuple(map(classic.character, ("Bill", "Maria")))
        game = GameState(Setup(classic, players or you_against("entropy")), MatchRound(), cards)
        for question in questions:
            game = game.after(game.move_for(parse_question(classic, question)))
        return save_game(game, new_game_path())

    return play


def test_from_the_history_to_the_review_and_another_try(drive, store, classic):
    path = store("hat", "glasses", "Claire", players=you_against("[b]ot.py"))
    (path.parent / "cut.json").write_text("{")
    before = path.read_bytes()

    @drive(HistoryScreen)
    async def _(you):
        assert "cut.json" in you.reads("Toast").replace(" ", "")
        assert "[b]ot.py 0 1" in you.reads("#record")
        assert "points a game, in 1 game" in you.reads("#trend")
        await you.press("enter")
        you.app.clear_notifications()
        await you.settle()
        review, grid = you.screen, you.screen.grid
        assert "there is time to ask" in you.reads("#verdict")
        assert (grid.standing.bit_count(), classic.names_in(grid.lit)) == (5, ("Claire",))
        await you.press("right")
        assert grid.lit == review.review.moves[2].better.yes
        await you.press("s")
        assert "Luck of the answers" in you.sees
        await you.press("t")
        assert len(you.screen.referee.game.turns) == 2
        await you.press("enter", "enter", "escape", "down", "enter", "q")
        assert "2 games" in you.sees

    assert path.read_bytes() == before


@pytest.mark.parametrize("seat", Seat)
def test_the_computer_stands_in_for_a_distant_friend_in_another_try(drive, store, seat):
    players = tuple(Player(each.name, is_remote=each is not seat) for each in Seat)
    then = load_game(store("hat", "glasses", players=players)).until(seat.value)

    @drive(lambda: retried_game(then))
    async def _(you):
        again = you.screen.referee.game
        assert again.setup.players == you_against("optimal")
        assert (again.to_move, again.cards[Seat.ONE]) == (Seat.ONE, then.cards[seat])
        assert again.candidates(Seat.TWO) == then.candidates(seat.other)
        assert load_game(save_game(again, new_game_path())).turns == again.turns


def test_an_unfinished_game_of_two_people_keeps_its_secrets_and_carries_on(drive, store):
    store("hat", "glasses", players=(Player("[/]"), Player("Zoë")))

    @drive(HistoryScreen, size=(140, 40))
    async def _(you):
        assert "[/] v Zoë" in you.reads("LongList")
        await you.press("enter")
        assert you.reads("#headline") == "An unfinished game of [/] and Zoë, official rules."
        assert "Skill: Zoë gave away" in you.sees
        await you.press("q", "c")
        assert len(you.screen.referee.game.turns) == 2


def test_practice_serves_your_own_move_and_grades_the_answer(drive, store):
    store("Joe")

    @drive(practice)
    async def _(you):
        assert "You have 24 cards, they have 24" in you.sees
        await you.burst("/", *"earrings", "enter")
        assert "more evenly" in you.reads("Prompt")
        await you.burst("r", "/", *"hair=black or big_mouth", "enter")
        assert "0 of 1 right" in you.reads("Prompt")
        assert "Right! It wins 55.6% of the time. In the game you tried “guess Joe”" in you.reads(
            "Prompt"
        )
        await you.press("enter")
        assert "New puzzle" in you.sees

    assert not next(iter(Archive())).solved
