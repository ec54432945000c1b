import json

import pytest

from guesswho.errors import GuessWhoError, IllegalMoveError
from guesswho.game.bots import built_in
from guesswho.game.records import load_game
from guesswho.game.referee import Referee
from guesswho.game.state import Game, Round, Seat, Setup, you_against
from guesswho.solver.budget import Budget
from guesswho.solver.duel.moves import Guess
from tests.made_boards import CLASSIC


def test_a_whole_match_needs_no_screen():
    referee = Referee(Game.deal(Setup(CLASSIC, first_to=2, seed=4), Round()))
    while not referee.game.ends_match:
        if referee.game.winner:
            referee.next_game(Seat.ONE)
            referee.choose(Seat.ONE, None)
        game = referee.game
        if game.to_move in referee.bots:
            move = referee.bots_move(game, Budget())
        else:
            move = referee.adviser.advice(game.position(game.to_move), Budget()).move
        referee.play(game.to_move, move)
        assert load_game(referee.path) == referee.game
    assert max(referee.game.next_round.score) == 2


def test_a_move_out_of_turn_is_refused():
    with pytest.raises(IllegalMoveError, match="not your turn"):
        Referee(Game.deal(Setup(CLASSIC), Round())).play(Seat.TWO, Guess(0))


@pytest.mark.parametrize(("opponent", "version"), [("gambler", 1), ("my bot.py", 2)])
def test_a_record_says_you_and_computer_in_the_oldest_version_that_holds_it(opponent, version):
    game = Game.deal(Setup(CLASSIC, you_against(opponent)), Round())
    referee = Referee(game, bots={Seat.TWO: built_in("entropy")})
    referee.play(Seat.ONE, Guess(0))
    data = json.loads(referee.path.read_bytes())
    assert (data["version"], list(data["secrets"])) == (version, ["you", "computer"])
    assert load_game(referee.path) == referee.game


def test_a_saved_game_never_loads_a_bots_file():
    with pytest.raises(GuessWhoError, match=r"--resume --opponent bot\.py"):
        Referee(Game.deal(Setup(CLASSIC, you_against("bot.py")), Round()))
