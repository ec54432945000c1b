from random import Random

import pytest

from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.game.bots import BOT_DESCRIPTIONS, built_in_bot
from guesswho.rules import Rules
from guesswho.solver.budget import Budget
from guesswho.solver.duel.moves import Guess
from guesswho.solver.duel.position import Position, Side
from tests.made_boards import CLASSIC

SINGLE = Vocabulary(CLASSIC, VocabularyKind.SINGLE)


def move_of(player, mine, theirs, rules=Rules.OFFICIAL, seed=0):
    view = Position(Side(SINGLE, mine), Side(SINGLE, theirs), rules)
    return built_in_bot(player).policy(view, Budget()).draw(Random(seed))


@pytest.mark.parametrize("player", BOT_DESCRIPTIONS)
def test_every_player_guesses_its_last_card(player):
    assert move_of(player, 1 << 5, CLASSIC.everyone) == Guess(5)


def test_the_random_player_asks_every_useful_question_and_no_other():
    everyone = CLASSIC.everyone
    moves = {move_of("random", everyone, everyone, seed=seed) for seed in range(200)}
    assert len(moves) == 17
    assert all(move.yes and move.no for move in moves)


def test_a_gambler_guesses_only_when_the_other_is_about_to_win():
    everyone = CLASSIC.everyone
    halving = move_of("entropy", everyone, 0b1)
    assert str(halving.question) == "big_mouth"
    assert move_of("gambler", everyone, 0b11) == halving
    assert isinstance(move_of("gambler", everyone, 0b1), Guess)


def test_the_menus_names_stand_for_the_same_bots():
    names = [built_in_bot(alias).name for alias in ("easy", "Medium", "hard")]
    assert names == ["random", "entropy", "optimal"]
