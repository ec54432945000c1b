from random import Random

import pytest

from guesswho.board.questions.vocabulary import Level, Vocabulary
from guesswho.game.bots import Player, View, chooser
from guesswho.rules import Rules
from guesswho.solver.budget import Budget
from guesswho.solver.duel.moves import Guess
from guesswho.solver.duel.sides import Side
from guesswho.solver.duel.solver import Duel
from tests.made_boards import CLASSIC

SINGLE = Vocabulary(CLASSIC, Level.SINGLE)


def move_of(player, mine, theirs, rules=Rules.OFFICIAL, seed=0):
    view = View(Side(SINGLE, mine), Side(SINGLE, theirs), rules)
    return chooser(player, lambda: Duel(rules))(view, Random(seed), Budget()).move


@pytest.mark.parametrize("player", Player)
def test_every_player_guesses_its_last_card(player):
    assert move_of(player, 1 << 5, CLASSIC.everyone) == Guess(5)


def test_the_random_player_asks_every_useful_question_and_no_other():
    everyone = CLASSIC.everyone
    moves = {move_of(Player.RANDOM, everyone, everyone, seed=seed) for seed in range(200)}
    assert len(moves) == 17
    assert all(move.yes and move.no for move in moves)


def test_a_gambler_guesses_only_when_the_other_is_about_to_win():
    everyone = CLASSIC.everyone
    halving = move_of(Player.ENTROPY, everyone, 0b1)
    assert str(halving.question) == "big_mouth"
    assert move_of(Player.GAMBLER, everyone, 0b11) == halving
    assert move_of(Player.GAMBLER, everyone, 0b1) == Guess(0)
