import re
from random import Random

import pytest

from guesswho.board.load import load_board
from guesswho.board.question import is_guess, who_says_yes
from guesswho.board.sets import contains, members
from guesswho.board.vocabulary import VocabularyKind
from guesswho.errors import ContradictionError
from guesswho.game.assist import Assist
from guesswho.language.parsing import parse_question
from guesswho.solver.answer_log import Entry, Reply
from guesswho.solver.duel.moves import question_of
from guesswho.tables.table import Kind
from guesswho.teach import assist_advice as advice
from tests.made_boards import board_of

BOARD = load_board()


def entry(question, reply, theirs=False):
    return Entry(parse_question(BOARD, question), Reply(reply), theirs)


@pytest.mark.parametrize("vocabulary_kind", VocabularyKind)
@pytest.mark.parametrize("secret", range(24))
def test_it_finds_the_secret_in_spite_of_one_wrong_answer(vocabulary_kind, secret):
    assist, slip = Assist(BOARD, vocabulary_kind), secret % 4
    while move := assist.greedy_move:
        question = question_of(BOARD, move)
        says_yes = contains(who_says_yes(BOARD, question), secret) != (len(assist.entries) == slip)
        assert question not in [each.question for each in assist.entries]
        assist = assist.add_or_replace(Entry(question, Reply.YES if says_yes else Reply.NO))
    assert assist.found == secret


@pytest.mark.parametrize("vocabulary_kind", VocabularyKind)
@pytest.mark.parametrize("seed", range(10))
def test_whatever_the_replies_nothing_is_repeated_and_the_nearest_are_nearest(
    vocabulary_kind, seed
):
    assist, random, asked = Assist(BOARD, vocabulary_kind, mine=seed), Random(seed), set()
    while move := assist.greedy_move:
        question = question_of(BOARD, move)
        assert question not in asked
        asked.add(question)
        assist = assist.add_or_replace(Entry(question, random.choice([*Reply, Reply.NO, Reply.NO])))
        assert not contains(assist.belief.support, seed)
        guessed = {each.question.value for each in assist.entries if is_guess(each.question)}
        others = [card for card in range(24) if card != seed and BOARD.names[card] not in guessed]
        if assist.found is None and others:
            fewest = min(len(assist.belief.eliminating_answers(card)) for card in others)
            assert all(
                len(assist.belief.eliminating_answers(card)) <= fewest
                for card in members(assist.belief.support)
            )


def test_asking_again_changes_the_answer():
    assist = Assist(BOARD).add_or_replace(entry("hat", "yes")).add_or_replace(entry("hat", "no"))
    assert assist.entries == (entry("hat", "no"),)


def test_the_opponent_is_known_by_a_count_or_by_their_questions():
    assert Assist(BOARD).opponent is None
    counted = Assist(BOARD, opponent_left=7)
    assert counted.opponent.size == 7
    told = counted.add_or_replace(entry("hat", "yes", theirs=True))
    assert (told.opponent.size, told.belief.candidates) == (5, BOARD.everyone)
    assert (
        told.add_or_replace(entry("bald", "yes", theirs=True)).opponent.args[0].startswith("Nobody")
    )


def test_a_count_that_their_answers_rule_out_is_refused():
    with pytest.raises(ContradictionError, match="leaves 5 cards, so they cannot have 20"):
        Assist(BOARD).add_or_replace(entry("hat", "yes", theirs=True)).with_opponent_count(20)


def test_one_dont_know_sets_a_whole_trait_aside():
    board = board_of(
        "abcd", height=(Kind.NUMBER, [1, 2, 3, 4]), hat=(Kind.FLAG, [True, *[False] * 3])
    )
    start = Assist(board)
    assert str(start.greedy_move.question) == "height>2"
    later = start.add_or_replace(Entry(start.greedy_move.question, Reply.UNSURE))
    assert str(later.greedy_move.question) == "hat"


def test_after_several_slips_it_names_the_likeliest_few():
    assist = Assist(BOARD)
    for question in ("earrings", "beard", "white hair", "hat", "bald"):
        assist = assist.add_or_replace(entry(question, "yes"))
    assert advice.title(assist.belief) == "3 wrong answers?"
    (notice,) = advice.notices(assist)
    assert re.fullmatch(
        r"Likeliest: \w+, \w+, \w+ or \d+ others, if 3 answers were wrong\.", notice
    )


@pytest.mark.parametrize("vocabulary_kind", VocabularyKind)
def test_with_mistakes_it_goes_on_until_the_secret_is_found(vocabulary_kind):
    for secret in range(0, 24, 5):
        assist, random = Assist(BOARD, vocabulary_kind, mistakes=0.1), Random(secret)
        while move := assist.greedy_move:
            question = question_of(BOARD, move)
            reply = Reply.YES if contains(who_says_yes(BOARD, question), secret) else Reply.NO
            is_wild = not is_guess(question) and random.random() < 0.5
            assist = assist.add_or_replace(
                Entry(question, random.choice(list(Reply)) if is_wild else reply)
            )
        assert assist.found == secret


def test_those_who_share_a_slip_are_named_together():
    board = load_board([{"name": name, "wings": name != "cat"} for name in ("bat", "owl", "cat")])
    assist = Assist(board)
    for question, reply in (("wings", Reply.NO), ("name=cat", Reply.NO)):
        assist = assist.add_or_replace(Entry(parse_question(board, question), reply))
    assert "bat and owl would say yes to “wings”." in advice.notices(assist)


def test_a_card_that_says_no_to_every_alternative_stays_in_a_duel(tmp_path):
    (tmp_path / "plants.csv").write_text("name,flower\nA,purple or white\nB,white\nC,yellow\n")
    board = load_board(tmp_path / "plants.csv")
    alone, asked = Assist(board), Assist(board, mine=0)
    for colour in ("purple", "white"):
        no = Entry(parse_question(board, colour), Reply.NO)
        alone, asked = alone.add_or_replace(no), asked.add_or_replace(no._replace(theirs=True))
    assert board.names_in(alone.belief.candidates) == ("C",)
    assert board.names_in(alone.with_opponent_count(2).belief.candidates) == ("A", "C")
    assert board.names_in(asked.opponent.candidates) == ("A", "C")
