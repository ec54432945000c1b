import json
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from guesswho.board.board import Trait
from guesswho.board.vocabulary import VocabularyKind
from guesswho.errors import IllegalMoveError
from guesswho.game.bots import random_policy
from guesswho.game.network import protocol
from guesswho.game.network.host import hosted_setup
from guesswho.game.network.protocol import GUEST, HOST
from guesswho.game.referee import SeatView
from guesswho.game.state import GameState, MatchRound, Setup
from guesswho.language.parsing import parse_question
from guesswho.rules import Rules
from guesswho.solver.budget import Budget
from guesswho.tables.table import Kind
from tests.made_boards import CLASSIC, ODD_NAMES, random_flags

SETUP = hosted_setup(Setup(CLASSIC), "Ann")


def sent(game):
    return json.loads(json.dumps(protocol.view_to_data(SeatView.of(game, GUEST))))


def played(setup, host_card, guest_card, *questions):
    game = GameState(
        setup, MatchRound(), tuple(map(setup.board.character, (host_card, guest_card)))
    )
    for question in questions:
        game = game.after(game.move_for(parse_question(setup.board, question)))
    return game


@pytest.mark.parametrize(("rules", "one_deck"), list(product(Rules, (False, True))))
def test_the_guest_rebuilds_exactly_its_own_view(rules, one_deck):
    for seed in range(8):
        board = replace(random_flags(seed, len(ODD_NAMES), 4, 0.5), names=ODD_NAMES)  # has twins
        setup = hosted_setup(
            Setup(board, rules=rules, vocabulary_kind=VocabularyKind.SINGLE, one_deck=one_deck),
            "A",
            seed,
        )
        theirs = protocol.setup_from_data(json.loads(json.dumps(protocol.setup_to_data(setup))))
        game = GameState.deal(setup, MatchRound())
        while not game.winner:
            view = protocol.view_from_data(theirs, sent(game))
            assert replace(view, setup=setup) == SeatView.of(game, GUEST)
            assert view.standing == game.candidates(GUEST)
            game = game.after(
                random_policy(game.position(game.to_move), Budget()).draw(Random(seed))
            )
        assert protocol.view_from_data(theirs, sent(game)).finished == replace(game, setup=theirs)


@pytest.mark.parametrize("one_deck", [False, True])
def test_all_that_is_sent_is_the_same_for_every_secret_that_fits_the_answers(one_deck):
    questions, seen = ("hat", "glasses", "beard"), {}
    for seed, name in enumerate(set(CLASSIC.names) - {"Bill"}):
        setup = replace(SETUP, one_deck=one_deck, seed=seed)
        game = played(setup, name, "Bill", *questions)
        everything = json.dumps([protocol.setup_to_data(setup), sent(game)])
        view = replace(SeatView.of(game, GUEST), setup=None)
        assert seen.setdefault(game.turns[1].answer, (everything, view)) == (everything, view)
    assert len(seen) == 2


def test_two_who_share_a_deck_cannot_find_the_others_card_by_choosing_it():
    game = GameState.begin(replace(SETUP, one_deck=True))
    with pytest.raises(IllegalMoveError, match="chosen already"):
        game.with_choice(GUEST, game.cards[HOST])


def test_a_hosts_seed_is_too_long_to_work_out():
    assert max(hosted_setup(SETUP, "Ann").seed for _ in range(8)).bit_length() > 100


def test_no_picture_is_sent_and_none_is_taken():
    paths = Trait("photo", Kind.CATEGORY, tuple(f"/photos/{name}.png" for name in CLASSIC.names))
    data = protocol.setup_to_data(replace(SETUP, board=replace(CLASSIC, picture=paths)))
    assert "/photos" not in json.dumps(data)
    data["board"] |= {"picture": {"name": "photo", "kind": "category", "values": [*paths.values]}}
    assert protocol.setup_from_data(data).board.picture is None


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"names": {"host": "\x1b[2J", "guest": "Bob"}}, "control"),
        ({"names": {"host": "x" * 500, "guest": "Bob"}}, "letters"),
        ({"rules": "mine"}, "mine"),
        ({"first_to": 0}, "first_to"),
        ({"board": {"version": 1, "name": "b", "characters": ["a", "A"]}}, "different name"),
        ({"board": {"version": 99}}, "newer"),
        ({"board": "board.csv"}, "'board'"),
    ],
)
def test_a_bad_welcome_is_refused(change, cause):
    with pytest.raises(ValueError, match=cause):
        protocol.setup_from_data(protocol.setup_to_data(SETUP) | change)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"card": "Nobody"}, "Nobody"),
        ({"card": None}, "no card"),
        ({"card": 3}, "'card'"),
        ({"round": 0}, "round"),
        ({"score": {"host": 5, "guest": 0}}, "score"),
        ({"choosing": ["host"]}, "before the deal"),
        ({"host_card": "Maria"}, "before the end"),
        ({"moves": [{"ask": "hat", "answer": True}]}, "does not fit your card"),
        ({"moves": [{"ask": "hat or beard or bald", "answer": True}]}, "two traits"),
        ({"moves": [{"guess": "Bill", "answer": True}]}, "no card shown"),
        ({"moves": [{"guess": "Bill", "answer": False}], "host_card": "Tom"}, "does not fit"),
        ({"moves": [[]]}, "'ask'"),
    ],
)
def test_a_bad_view_is_refused(change, cause):
    with pytest.raises(ValueError, match=cause):
        protocol.view_from_data(SETUP, sent(played(SETUP, "Maria", "Bill", "hat")) | change)
