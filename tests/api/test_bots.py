from fractions import Fraction
from itertools import product
from random import Random

import pytest

from guesswho import Game, GuessWhoError, best_move, bot, match
from tests.made_boards import random_flags

SMALL = random_flags(1, 6, 4, 0.4)


def mixing(view):
    """Its mix turns on the names of the opponent's cards, which no built-in player's does."""
    guesses = [f"name={name}" for name in view.candidates]
    questions = view.questions()
    if not questions:
        return dict.fromkeys(guesses, 1 / len(guesses))
    other = questions[-1] if view.rules == "race" else guesses[0]
    boldness = 1 / 3 if "c0" in view.their_candidates else 0.1
    return {questions[0]: 1 - boldness, other: boldness} if other != questions[0] else other


def chance_by_playing(game, players):
    """The first seat's, through every branch of real games."""
    if game.winner:
        return Fraction(game.winner == "first")
    given = players[game.to_move](game.view())
    mix = given if isinstance(given, dict) else {given: 1}
    return sum(
        Fraction(chance).limit_denominator(1000) * chance_by_playing(game.move(move), players)
        for move, chance in mix.items()
    )


@pytest.mark.parametrize("rules", ["official", "casual", "race"])
def test_a_match_of_mixing_bots_is_exact(rules):
    players = {"first": mixing, "second": bot("random")}
    deals = [
        Game.deal(SMALL, rules=rules, vocabulary="single", secrets=secrets)
        for secrets in product(SMALL.names, repeat=2)
    ]
    played = sum(chance_by_playing(game, players) for game in deals) / len(deals)
    assert match(mixing, "random", SMALL, rules, "single").moving_first == (played, True)


@pytest.mark.parametrize("vocabulary", ["single", "any"])
@pytest.mark.parametrize("name", ["entropy", "gambler", "optimal"])
def test_a_built_in_player_scores_the_same_as_a_users_function(name, vocabulary):
    player = bot(name)
    as_function = match(lambda view: player(view), "entropy", SMALL, vocabulary=vocabulary)
    assert as_function == match(name, "entropy", SMALL, vocabulary=vocabulary)
    assert as_function.overall.proven


def test_a_bot_with_dice_of_its_own_is_sampled():
    dice = Random(0)

    def throwing(view):
        return dice.choice(view.questions() or [f"name={name}" for name in view.candidates])

    sampled, exact = (match(each, "entropy", SMALL).overall for each in (throwing, "random"))
    assert (sampled.proven, exact.proven) == (False, True)
    assert sampled.value == pytest.approx(exact.value, abs=0.03)


@pytest.mark.parametrize(
    ("gives", "cause"),
    [
        (lambda: 1 / 0, "raised ZeroDivisionError"),
        (lambda: None, "cannot play None. A move is a string"),
        (lambda: "hatt", "You could ask: .* a hat"),
        (lambda: "hat", "You already know"),
        (lambda: {"hat": 0.5}, "add up to 0.5"),
        (lambda: {"hat": 2, "bald": -1}, "from 0 to 1"),
    ],
)
def test_a_failing_bot_is_named_with_its_position(gives, cause):
    def clumsy(view):
        return gives()

    with pytest.raises(GuessWhoError, match=f"The bot clumsy .*{cause}") as caught:
        match(clumsy, "entropy")
    assert " left, against " in str(caught.value)


def test_the_illegal_move_of_a_mix_is_named():
    with pytest.raises(GuessWhoError, match="One of them is 'hat'"):
        match(lambda view: {"hat": 0.5, f"name={view.candidates[0]}": 0.5}, "entropy")


@pytest.mark.parametrize("advise", [best_move, bot("entropy"), bot("optimal")])
def test_there_is_no_move_to_advise_once_the_game_is_over(advise):
    game = Game.deal(SMALL, secrets=("c0", "c1"))
    views = [
        game.move(guess).view(seat)
        for guess in ("name=c1", "name=c2")
        for seat in (None, "first", "second")
    ]
    for view in views:
        assert view.candidates
        with pytest.raises(GuessWhoError, match="game is over"):
            advise(view)
    assert advise(Game.deal(SMALL, rules="casual", secrets=("c0", "c1")).move("name=c2").view())
