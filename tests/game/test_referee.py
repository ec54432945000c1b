import json

import pytest

from guesswho.errors import GuessWhoError, IllegalMoveError
from guesswho.game.bots import built_in_bot
from guesswho.game.referee import Referee
from guesswho.game.saved_games import load_game
from guesswho.game.state import GameState, MatchRound, Seat, Setup, two_people, you_against
from guesswho.rules import Rules
from guesswho.solver.budget import Budget
from guesswho.solver.duel.moves import Guess
from tests.made_boards import CLASSIC


def test_a_whole_match_needs_no_screen():
    referee = Referee(GameState.deal(Setup(CLASSIC, first_to=2, seed=4), MatchRound()))
    while not referee.game.ends_match:
        if referee.game.winner:
            referee.next_game(Seat.ONE)
            referee.choose(Seat.ONE, None)
        game = referee.game
        if game.to_move in referee.bots:
            move = referee.choose_bot_move(game, Budget())
        else:
            move = referee.adviser.advice(game.position(game.to_move), Budget()).move
        referee.play(game.to_move, move)
        assert load_game(referee.path) == referee.game
    assert max(referee.game.next_round.score) == 2


def test_a_move_out_of_turn_is_refused():
    with pytest.raises(IllegalMoveError, match="not your turn"):
        Referee(GameState.deal(Setup(CLASSIC), MatchRound())).play(Seat.TWO, Guess(0))


@pytest.mark.parametrize(("opponent", "version"), [("gambler", 1), ("my bot.py", 2)])
def test_a_record_says_you_and_computer_in_the_oldest_version_that_holds_it(opponent, version):
    game = GameState.deal(Setup(CLASSIC, you_against(opponent)), MatchRound())
    referee = Referee(game, bots={Seat.TWO: built_in_bot("entropy")})
    referee.play(Seat.ONE, Guess(0))
    data = json.loads(referee.path.read_bytes())
    assert (data["version"], list(data["secrets"])) == (version, ["you", "computer"])
    assert load_game(referee.path) == referee.game


def test_a_saved_game_never_loads_a_bots_file():
    with pytest.raises(GuessWhoError, match=r"--resume --opponent bot\.py"):
        Referee(GameState.deal(Setup(CLASSIC, you_against("bot.py")), MatchRound()))


def test_a_bots_question_waits_for_a_true_answer():
    referee = Referee(GameState.deal(Setup(CLASSIC), MatchRound(number=2)))
    referee.ask(move := referee.bot_search()(Budget()))
    truth = referee.game.answer_to(move)
    with pytest.raises(IllegalMoveError, match="Look again"):
        referee.answer(Seat.ONE, not truth)
    assert (referee.view(Seat.ONE).asked, referee.bot_search()) == (move, None)
    referee.answer(Seat.ONE, truth)
    assert (referee.view(Seat.ONE).asked, referee.game.to_move) == (None, Seat.ONE)


def test_two_people_choose_in_any_order_and_cannot_undo():
    referee = Referee(GameState.begin(Setup(CLASSIC, two_people("Ann", "Ann"), Rules.CASUAL)))
    referee.choose(Seat.TWO, 5)
    with pytest.raises(IllegalMoveError, match="still being chosen"):
        referee.play(Seat.ONE, Guess(0))
    referee.choose(Seat.ONE, 5)
    assert load_game(referee.path).cards == (5, 5)
    referee.play(Seat.ONE, Guess(0))
    with pytest.raises(IllegalMoveError, match="only against the computer"):
        referee.undo(Seat.ONE)


def test_a_game_resumed_in_two_terminals_is_kept_twice():
    one = Referee(
        GameState.deal(
            Setup(CLASSIC, two_people("Ann", "Bob"), Rules.CASUAL), MatchRound(), {Seat.TWO: 9}
        )
    )
    one.play(Seat.ONE, Guess(0))
    other = Referee(load_game(one.path), one.path)
    one.play(Seat.TWO, Guess(1))
    other.play(Seat.TWO, Guess(2))
    assert (load_game(one.path), load_game(other.path)) == (one.game, other.game)
    assert (one.warnings, len(other.warnings)) == ([], 1)
