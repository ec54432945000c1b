"""With one deck, no source of advice lets the player's own card choose the question."""

from collections import defaultdict
from itertools import permutations, product
from random import Random

import pytest

from guesswho import Game, View, best_move, bot
from guesswho.board.question import Split
from guesswho.board.sets import singleton
from guesswho.board.vocabulary import VocabularyKind
from guesswho.errors import GuessWhoError
from guesswho.game.assist import Assist
from guesswho.game.bots import built_in_bot
from guesswho.game.network.protocol import GUEST, view_from_data, view_to_data
from guesswho.game.referee import SeatView
from guesswho.game.review import review_game
from guesswho.game.state import GameState, MatchRound, Setup
from guesswho.rules import Rules
from guesswho.solver.answer_log import Entry, Reply
from guesswho.solver.budget import Budget
from guesswho.solver.duel.advice import Adviser
from guesswho.solver.duel.moves import Guess, question_of
from guesswho.solver.duel.position import position_from
from guesswho.teach.assist_advice import advice_as_master
from tests.made_boards import CLASSIC, random_flags, saved

BOARD = random_flags(4, 9, 6, 0.4)
ADVISER = Adviser()


def hint(game):
    return ADVISER.advice(SeatView.of(game, game.to_move).position, Budget()).move


def hint_with_a_guest(game):
    if game.to_move is not GUEST:
        return hint(game)
    view = view_from_data(game.setup, view_to_data(SeatView.of(game, GUEST)))
    return ADVISER.advice(view.position, Budget()).move


def bots_move(name, game):
    policy = built_in_bot(name, ADVISER).policy
    return policy(game.position(game.to_move), Budget()).draw(Random(len(game.turns)))


def optimal(game):
    return bots_move("optimal", game)


def master(game):
    return bots_move("master", game)


def at_the_table(game):
    assist = Assist(BOARD, game.setup.vocabulary_kind, mine=game.cards[game.to_move])
    for seat, move, answer, _ in game.turns:
        reply = Reply.YES if answer else Reply.NO
        entry = Entry(question_of(BOARD, move), reply, seat is not game.to_move)
        assist = assist.add_or_replace(entry)
    return assist


def assist_greedy(game):
    return at_the_table(game).greedy_move


def assist_duel(game):
    assist = at_the_table(game)
    if not assist.opponent:
        return assist.greedy_move
    position = position_from(assist.belief, assist.opponent, game.setup.rules)
    return ADVISER.advice(position, Budget()).move


def assist_as_master(game):
    assist = at_the_table(game)
    return advice_as_master(assist.belief, assist.opponent, game.setup.rules, 1, Budget()).move


def every_deal(source, rules=Rules.OFFICIAL, kind=VocabularyKind.SINGLE):
    """Yield the finished game for each pair of secrets, with both seats following the source."""
    setup = Setup(BOARD, rules=rules, vocabulary_kind=kind, one_deck=True)
    for cards in permutations(range(len(BOARD)), 2):
        game = GameState(setup, MatchRound(), cards)
        while not game.winner:
            game = game.after(source(game))
        yield game


@pytest.mark.parametrize(
    ("source", "rules", "kind"),
    [
        *[(source, rules, "single") for source in (hint, optimal, master) for rules in Rules],
        *[(source, "official", kind) for source in (hint, master) for kind in ("pairs", "any")],
        (hint_with_a_guest, "official", "single"),
        (assist_greedy, "official", "single"),
        (assist_duel, "official", "single"),
        (assist_as_master, "official", "single"),
    ],
)
def test_the_question_is_the_same_whatever_the_own_card(source, rules, kind):
    asked = defaultdict(dict)  # This maps each public history to each own card's question.
    for game in every_deal(source, Rules(rules), VocabularyKind(kind)):
        history = ()
        for place, (seat, move, answer, _) in enumerate(game.turns):
            if isinstance(move, Split):
                public = game.until(place).public_candidates(seat)
                asked[history, public][game.cards[seat]] = move.question
            history += ((question_of(BOARD, move), answer),)
    assert len(asked[(), BOARD.everyone]) == len(BOARD)
    for (_, public), by_card in asked.items():

        def is_public(question, public=public, by_card=by_card):
            sides = Split.of(BOARD, question, public)[1:]
            return all(own == question or singleton(card) in sides for card, own in by_card.items())

        # One question is asked with every card, except a card to which it would tell nothing.
        assert any(map(is_public, by_card.values()))


@pytest.mark.parametrize("rules", Rules)
def test_a_review_finds_no_fault_with_following_the_hints(rules):
    for game in list(every_deal(hint, rules))[::3]:
        assert {move.grade for move in review_game(game, Budget(), ADVISER).moves} == {"best"}


def test_a_review_still_marks_a_bad_move_and_offers_the_hint_in_its_place():
    game = GameState(Setup(BOARD, one_deck=True), MatchRound(), (0, 5))
    (graded,) = review_game(game.after(Guess(3)), Budget(), ADVISER).moves
    assert (graded.grade, graded.better) == ("blunder", hint(game))


def test_suggest_gives_the_same_questions_whatever_the_own_card(run_json, tmp_path):
    words = "suggest", "--duel", "--vocabulary", "single", "--top", 3
    board = saved(BOARD, tmp_path)
    rankings = {
        tuple(each["question"] for each in result["ranking"])
        for result in (run_json(*words, "--board", board, "--mine", name) for name in BOARD.names)
    }
    assert len(rankings) == 1


def test_the_library_asks_the_same_whatever_the_own_card():
    views = [
        Game.deal(BOARD, vocabulary="single", one_deck=True, secrets=(name, None)).view()
        for name in BOARD.names
    ]
    assert {view.public_candidates for view in views} == {tuple(BOARD.names)}
    assert len({best_move(view).move for view in views}) == 1
    onlooker = View(BOARD, vocabulary="single")

    def questions(name, view):
        moves = bot(name)(view).items()
        return {move: share for move, share in moves if not move.startswith("name=")}

    for name, view in product(("optimal", "master"), views):
        # A question that would tell the bot nothing gives its probability to another.
        public, private = questions(name, onlooker), questions(name, view)
        lost = sum(share for question, share in public.items() if question not in private)
        assert private.keys() <= public.keys()
        assert all(public[each] <= private[each] <= public[each] + lost + 1e-9 for each in private)


def test_a_view_can_be_built_for_one_deck():
    names = CLASSIC.names
    view = View(candidates=names[1:], public_candidates=names)
    assert (view.their_count, view.their_candidates) == (23, None)
    assert best_move(view).move == best_move(View()).move
    assert View(candidates=names[1:]).public_candidates == tuple(names[1:])
    for public in (names[:5], names):
        with pytest.raises(GuessWhoError, match="at most your own card"):
            View(candidates=names[2:], public_candidates=public)
