import pytest

from guesswho.board.load import load_board
from guesswho.board.vocabulary import VocabularyKind
from guesswho.game.review import review_game
from guesswho.game.state import GameState, MatchRound, Player, Setup
from guesswho.language.parsing import parse_question
from guesswho.rules import Rules
from guesswho.solver.budget import Budget
from guesswho.solver.duel.moves import Guess
from guesswho.teach import commentary

BOARD = load_board()
FOUR, HALF, HEAD = "name<Bernard", "name<Herman", "name<Anita"


def played(*questions, rules=Rules.OFFICIAL, **terms):
    """Both secrets are Alex."""
    game = GameState(
        Setup(BOARD, rules=rules, vocabulary_kind=VocabularyKind.ANY, **terms), MatchRound(), (0, 0)
    )
    for question in questions:
        game = game.after(game.move_for(parse_question(BOARD, question)))
    return game


@pytest.mark.parametrize(
    ("rules", "questions", "reason"),
    [
        (Rules.OFFICIAL, ["earrings"], "more evenly, 12 and 12 instead of 2 and 22"),
        (Rules.OFFICIAL, ["Joe"], "only 1 time in 24, and a wrong one loses the game"),
        (Rules.CASUAL, ["Joe"], "a wrong one removes just one card"),
        (Rules.OFFICIAL, [FOUR, "name<Alfred", HEAD], "1 card left, so there is no time to ask"),
        (Rules.CASUAL, [HEAD, HALF, "name<Alfred"], "removes as much as that question"),
        (Rules.RACE, [FOUR, HEAD, HEAD], "take a risk. With a lucky answer"),
        (Rules.OFFICIAL, [FOUR, FOUR, HEAD], "just 1 card, which can save a turn"),
        (Rules.OFFICIAL, [HALF], ""),
    ],
)
def test_why_another_move_was_better(rules, questions, reason):
    game = played(*questions, rules=rules)
    (move,) = review_game(game, Budget(), start=len(questions) - 1).moves
    why = commentary.why_better(move, rules)
    assert reason in why
    assert bool(why) == bool(reason)


def test_a_guests_review_follows_the_guest_and_names_both():
    game = played(HALF, players=(Player("Ann", is_remote=True), Player("Bob"))).after(Guess(1))
    assert commentary.result(game).startswith("Ann beat Bob, official rules. Ann's card was Alex")
    first, *_, last = commentary.skill_and_luck_table(review_game(game, Budget()))
    assert first.split() == ["Bob's", "chance", "at", "the", "start", "44.4%"]
    assert last.endswith(" 0.0%")
