from dataclasses import replace

import pytest

from guesswho.game.referee import SeatView
from guesswho.game.state import GameState, MatchRound, Player, Seat, Setup, two_people
from guesswho.language.parsing import parse_question
from guesswho.rules import Rules
from guesswho.tables.table import Kind
from guesswho.teach import narration
from guesswho.tui.widgets.scenery import large_letters
from tests.made_boards import CLASSIC, board_of

TWINS = board_of(["Tim", "Tom", "Ann"], hat=(Kind.FLAG, [True, True, False]))


def played(setup, *questions):
    game = GameState(setup, MatchRound(), (0, 1))
    for question in questions:
        game = game.after(game.move_for(parse_question(setup.board, question)))
    return game


@pytest.mark.parametrize(
    ("rules", "moves", "is_said"),
    [
        (Rules.OFFICIAL, ["Tim"], True),
        (Rules.OFFICIAL, ["hat", "Tom"], True),  # the computer's bad luck
        (Rules.CASUAL, ["Tim", "Tim"], True),
        (Rules.OFFICIAL, ["Ann"], False),
        (Rules.OFFICIAL, ["Tom"], False),
    ],
)
def test_a_game_lost_on_a_twin_says_that_nothing_tells_them_apart(rules, moves, is_said):
    _, how = narration.outcome(played(Setup(TWINS, rules=rules), *moves))
    assert ("nothing tells them apart" in how) == is_said


def test_a_guess_between_twins_is_known_for_one_beforehand():
    game = played(Setup(TWINS), "hat", "hat")
    assert "No question tells them apart" in narration.stakes(SeatView.of(game, Seat.ONE))
    assert "apart" not in narration.stakes(SeatView.of(game.until(0), Seat.ONE))


@pytest.mark.parametrize(
    ("players", "headline"),
    [
        (two_people("Ann", "computer"), "computer wins!"),
        (two_people("Sam", "sam"), "sam II wins!"),
        ((Player("Ann", is_remote=True), Player("Bob")), "You win!"),
        ((Player("Ann"), Player("Bob", is_remote=True)), "Bob wins!"),
    ],
)
def test_the_winner_is_named_as_those_at_the_screen_know_them(players, headline):
    assert narration.outcome(played(Setup(TWINS, players), "Ann"))[0] == headline


def test_the_reminder_covers_what_the_face_does_not_show():
    view = replace(SeatView.of(played(Setup(CLASSIC)), Seat.ONE), card=CLASSIC.character("Bill"))
    move = view.move_for(parse_question(CLASSIC, "hat or beard"))
    assert (
        narration.reminder(view, move, lambda trait: trait == "hat") == "Your card has beard: yes."
    )
    assert narration.reminder(view, move, lambda _: True) == ""


def test_large_letters_shrink_to_fit_or_give_way():
    assert [len(large_letters("Ann wins!", width, 5)) for width in (120, 60, 20)] == [5, 3, 0]
    assert large_letters("李雷", 120, 5) == []
