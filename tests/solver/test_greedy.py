import math
from random import Random

import pytest

from guesswho.board.question import Split, is_compound
from guesswho.board.question import tests_in as trait_tests_in
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.language.parsing import parse_question
from guesswho.solver.duel.moves import distinct_splits
from guesswho.solver.duel.position import Side
from guesswho.solver.greedy import best_single_test_split, best_split, rank
from guesswho.solver.question_tree import QuestionNode, greedy_tree
from guesswho.tables.table import Kind
from guesswho.textbook import greedy as textbook
from tests import brute_force
from tests.brute_force import as_set
from tests.made_boards import CLASSIC, board_of, flag_board, lopsided, random_board, random_subset


def sides_of(split):
    return frozenset([as_set(split.yes), as_set(split.no)])


@pytest.mark.parametrize("vocabulary_kind", [VocabularyKind.SINGLE, VocabularyKind.PAIRS])
def test_the_ranking_is_the_top_of_every_distinct_split(vocabulary_kind):
    for seed in range(150):
        board = random_board(seed, largest=12)
        candidates = random_subset(Random(seed), board)
        splits = brute_force.splitter(board, vocabulary_kind)(as_set(candidates))
        evenness = sorted((min(map(len, sides)) for sides in splits), reverse=True)
        for top in (1, 3, 1000):
            ranking = rank(Vocabulary(board, vocabulary_kind), candidates, top)
            assert [min(split.sizes) for split in ranking] == evenness[:top], seed
            assert len({sides_of(split) for split in ranking} & splits) == len(ranking), seed


@pytest.mark.parametrize("vocabulary_kind", VocabularyKind)
def test_each_ranked_question_makes_its_split_and_is_in_the_vocabulary(vocabulary_kind):
    for seed in range(60):
        board = random_board(seed, largest=12)
        vocabulary, candidates = (
            Vocabulary(board, vocabulary_kind),
            random_subset(Random(seed), board),
        )
        for split in rank(vocabulary, candidates, top=20):
            vocabulary.check(split.question)
            assert Split.of(board, parse_question(board, str(split.question)), candidates) == split
            shares = [size / candidates.bit_count() for size in split.sizes]
            assert split.bits == pytest.approx(-sum(share * math.log2(share) for share in shares))


@pytest.mark.parametrize("vocabulary_kind", VocabularyKind)
def test_the_greedy_tree_is_the_textbooks(vocabulary_kind):
    for seed in range(40):
        board = random_board(seed, largest=7 if vocabulary_kind is VocabularyKind.ANY else 12)
        questions, vocabulary = (
            brute_force.questions(board, vocabulary_kind),
            Vocabulary(board, vocabulary_kind),
        )
        for node in greedy_tree(vocabulary, board.everyone).nodes:
            if isinstance(node, QuestionNode):
                cards = as_set(node.split.yes | node.split.no)
                best = textbook.best_question(questions, cards)
                assert node.split.bits == textbook.bits(best, cards)
            else:
                twins = as_set(node.characters)
                assert textbook.find(min(twins), questions, as_set(board.everyone)) == twins


@pytest.mark.parametrize("kind", [Kind.CATEGORY, Kind.LIST])
def test_the_bound_on_pairs_loses_no_leader_in_a_wide_column(kind, monkeypatch):
    monkeypatch.setattr("guesswho.board.vocabulary._MAX_VALUES", 12)
    random = Random(0)
    towns = [tuple(f"t{town}" for town in random.sample(range(40), 2)) for _ in range(90)]
    values = towns if kind is Kind.LIST else [both[0] for both in towns]
    board = board_of(map(str, range(90)), town=(kind, values))
    vocabulary = Vocabulary(board, VocabularyKind.PAIRS)
    for _ in range(20):
        candidates = random_subset(random, board)
        every = sorted(distinct_splits(Side(vocabulary, candidates)), key=lambda s: -min(s.sizes))
        assert rank(vocabulary, candidates, 5) == every[:5]
        assert all(Split.of(board, each.question, candidates) == each for each in every)


def test_of_very_many_thresholds_the_most_even_is_kept_whatever_the_gaps(monkeypatch):
    monkeypatch.setattr("guesswho.board.vocabulary._MAX_VALUES", 3)
    for seed in range(100):
        random = Random(seed)
        values = random.choices([None, *range(12)], [random.random() ** 4 for _ in range(13)], k=40)
        board = board_of(map(str, range(40)), legs=(Kind.NUMBER, values))
        cards = as_set(board.everyone)
        best = textbook.best_question(brute_force.single_questions(board), cards)
        split = best_split(Vocabulary(board, VocabularyKind.SINGLE), board.everyone)
        assert split.bits == textbook.bits(best, cards)


def test_the_greedy_tree_reports_how_many_cards_are_placed():
    reports = []
    greedy_tree(Vocabulary(lopsided(5), VocabularyKind.SINGLE), 0b11111, report=reports.append)
    assert reports == [0, 1, 2, 3]


def test_a_short_ranking_is_the_start_of_a_long_one():
    for seed in range(60):
        board = random_board(seed, largest=12)
        vocabulary = Vocabulary(board, VocabularyKind.PAIRS)
        assert rank(vocabulary, board.everyone, 3) == rank(vocabulary, board.everyone, 999)[:3]


def test_any_always_halves_even_twins():
    for seed in range(60):
        board = random_board(seed, largest=12)
        candidates = random_subset(Random(seed), board)
        split = best_split(Vocabulary(board, VocabularyKind.ANY), candidates)
        assert min(split.sizes) == candidates.bit_count() // 2


def test_a_plain_question_wins_a_tie_with_a_pair():
    for seed in range(100):
        board = random_board(seed, largest=12)
        vocabulary = Vocabulary(board, VocabularyKind.PAIRS)
        if best := best_split(vocabulary, board.everyone):
            plain = best_single_test_split(vocabulary, board.everyone)
            assert is_compound(best.question) == (min(plain.sizes) < min(best.sizes))


def test_pairs_are_worded_positively_and_the_fewest_negations_win():
    board = flag_board(8, [{0, 1, 2, 3, 4, 5}, {4, 5}, {6, 7}])
    ranking = rank(Vocabulary(board, VocabularyKind.PAIRS), board.everyone, 1)
    assert str(ranking[0].question) == "t1 or t2"  # the same split as "t0 and not t1"
    every_pair = rank(Vocabulary(CLASSIC, VocabularyKind.PAIRS), CLASSIC.everyone, 1000)
    assert not any(str(split.question).startswith("not") for split in every_pair)


def test_the_classic_board_has_17_single_questions_and_big_mouth_leads():
    ranking = rank(Vocabulary(CLASSIC, VocabularyKind.SINGLE), CLASSIC.everyone, 100)
    assert len(ranking) == 17
    assert (str(ranking[0].question), ranking[0].sizes) == ("big_mouth", (10, 14))
    assert ranking[0].bits == pytest.approx(0.9799, abs=5e-5)


@pytest.mark.parametrize(
    ("vocabulary_kind", "totals"), [("single", {114, 115}), ("pairs", {112}), ("any", {112})]
)
def test_published_totals_of_the_classic_board(vocabulary_kind, totals):
    strategy = greedy_tree(Vocabulary(CLASSIC, VocabularyKind(vocabulary_kind)), CLASSIC.everyone)
    assert strategy.total_questions in totals
    assert strategy.huffman_lower_bound == 112


def test_nothing_is_asked_of_twins_or_of_one_card():
    vocabulary = Vocabulary(flag_board(3, [{2}]), VocabularyKind.PAIRS)
    assert best_split(vocabulary, 0b011) is None
    assert best_split(vocabulary, 0b100) is None


def test_a_trait_of_very_many_numbers_is_still_halved_and_said_to_be_capped():
    heights = Random(0).sample(range(5000), 1001)
    board = board_of(map(str, range(1001)), height=(Kind.NUMBER, heights))
    vocabulary = Vocabulary(board, VocabularyKind.SINGLE)
    assert vocabulary.is_capped(board.everyone)
    assert sorted(best_split(vocabulary, board.everyone).sizes) == [500, 501]
    strategy = greedy_tree(vocabulary, board.everyone)
    assert strategy.total_questions == strategy.huffman_lower_bound


@pytest.mark.parametrize("vocabulary_kind", VocabularyKind)
@pytest.mark.parametrize("doubt", ["big_mouth", "not big_mouth", "gender=male", "hair=red"])
def test_an_unsure_question_is_in_no_suggestion(vocabulary_kind, doubt):
    question = parse_question(CLASSIC, doubt)
    doubted = {*trait_tests_in(question)}
    if doubt == "gender=male":
        doubted.add(parse_question(CLASSIC, "gender=female"))
    ranking = rank(Vocabulary(CLASSIC, vocabulary_kind, [question]), CLASSIC.everyone, 1000)
    assert ranking
    assert not any(doubted & {*trait_tests_in(split.question)} for split in ranking)


def test_the_tests_of_an_unsure_pair_are_still_asked_alone():
    vocabulary = Vocabulary(
        CLASSIC, VocabularyKind.PAIRS, [parse_question(CLASSIC, "hat or big_mouth")]
    )
    asked = [str(split.question) for split in rank(vocabulary, CLASSIC.everyone, 1000)]
    assert [text for text in asked if "hat" in text or "big_mouth" in text] == ["big_mouth", "hat"]
