"""The questioner and the search in their general form, against the textbook's."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from guesswho.board import question as q
from guesswho.board.board import Trait
from guesswho.board.load import load_board
from guesswho.board.sets import contains, members, set_of, singleton
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.board.weights import Weights
from guesswho.language.parsing import parse_question
from guesswho.solver.belief import Belief
from guesswho.solver.budget import Budget
from guesswho.solver.optimal_tree import find_optimal_tree
from guesswho.solver.question_tree import QuestionNode, greedy_tree
from guesswho.solver.scoring import cost_of
from guesswho.tables.table import Kind
from guesswho.textbook import bayes
from guesswho.textbook.optimal_tree import least_expected_cost
from tests import brute_force
from tests.budgets import budget_of
from tests.made_boards import CLASSIC, board_of, flag_board, random_board, random_flags


def dressed(board, seed, priors=True, costs=True, unknowns=False):
    random, traits = Random(seed), []
    for trait in board.traits:
        vague = [who for who in range(len(board)) if unknowns and random.random() < 0.15]
        values = tuple(None if who in vague else each for who, each in enumerate(trait.values))
        cost = random.choice([0.5, 1, 1, 2.5, 7]) if costs else 1
        traits.append(replace(trait, values=values, cost=cost, unknown=set_of(vague)))
    likely = tuple(random.choice([0.01, 0.3, 1, 4, random.random()]) for _ in board)
    prior = Trait("prior", Kind.NUMBER, likely) if priors else None
    return replace(board, traits=tuple(traits), prior=prior)


def prior_chances(board):
    weights = board.prior.values if board.prior else [1] * len(board)
    return {who: weight / sum(weights) for who, weight in enumerate(weights)}


def truth(board, question, who):
    """1, 0, or a half for an unknown cell; `and` is then the least and `or` the greatest."""
    if isinstance(question, q.TraitTest):
        if contains(board.trait_named[question.trait].unknown, who):
            return 0.5
        return float(contains(q.who_says_yes(board, question), who))
    if isinstance(question, q.Not):
        return 1 - truth(board, question.part, who)
    join = min if isinstance(question, q.And) else max
    return join(truth(board, part, who) for part in question.parts)


def says_yes(board, question, rate):
    return {who: rate + (1 - 2 * rate) * truth(board, question, who) for who in range(len(board))}


def flag_questions(board, vocabulary_kind, left_out):
    tests = [q.TraitTest(each.name) for each in board.traits if each.name not in left_out]
    literals = [*tests, *map(q.Not, tests)]
    pairs = [
        q.And((one, other))
        for one, other in product(literals, literals)
        if set(q.tests_in(one)) != set(q.tests_in(other))
    ]
    return tests if vocabulary_kind is VocabularyKind.SINGLE else tests + pairs


def play(known, secret, is_wrong):
    """Up to the first guess."""
    while best := known.best():
        known = known.update(
            best.question, contains(best.yes, secret) != is_wrong(len(known.answers))
        )
    return known


@pytest.mark.parametrize("distinct", [1, 3, 1000])
def test_a_set_weighs_what_its_members_do(distinct):
    random = Random(distinct)
    each = {who: random.randint(1, distinct) for who in random.sample(range(300), 200)}
    for _ in range(20):
        some = random.getrandbits(300)
        assert Weights(each).of(some) == sum(each.get(who, 0) for who in members(some))


@pytest.mark.parametrize("vocabulary_kind", [VocabularyKind.SINGLE, VocabularyKind.PAIRS])
@pytest.mark.parametrize("rate", [0, 0.1, 0.3])
def test_chances_and_the_best_question_are_the_textbooks(vocabulary_kind, rate):
    for seed in range(24):
        random = Random(seed)
        board = dressed(random_flags(seed, 9, 6, 0.35), seed, seed & 1, seed & 2, seed & 4)
        known, chances, asked = (
            Belief(board, vocabulary_kind, mistakes=rate),
            prior_chances(board),
            [],
        )
        for trait in random.sample(board.traits, seed % 3):
            question, is_hedged = q.TraitTest(trait.name), random.random() < 0.3
            heard = truth(board, question, 0) > 0.7
            error = (rate + 0.5) / 2 if is_hedged else rate
            chances = bayes.posterior(chances, says_yes(board, question, error), heard)
            known, asked = known.update(question, heard, is_hedged), [*asked, trait.name]
        assert known.most_probable(9) == pytest.approx({who: p for who, p in chances.items() if p})

        def score(question, board=board, chances=chances):
            return bayes.gain(chances, says_yes(board, question, rate)) / cost_of(board, question)

        ranking = known.ranking(3)
        scores = [each.bits / each.cost for each in ranking]
        assert scores == pytest.approx([score(each.question) for each in ranking])
        assert scores == pytest.approx(sorted(scores, reverse=True))
        best = max(map(score, flag_questions(board, vocabulary_kind, asked)))
        assert max(scores, default=0) == pytest.approx(best, abs=1e-9)


@pytest.mark.parametrize("vocabulary_kind", VocabularyKind)
def test_equal_priors_rank_as_no_priors_do(vocabulary_kind):
    even = replace(CLASSIC, prior=Trait("prior", Kind.NUMBER, (3,) * 24))
    rankings = [Belief(board, vocabulary_kind).ranking(8) for board in (CLASSIC, even)]
    assert [each.bits for each in rankings[0]] == pytest.approx([each.bits for each in rankings[1]])
    assert rankings[0][0].question == rankings[1][0].question


@pytest.mark.parametrize("vocabulary_kind", VocabularyKind)
def test_with_mistakes_no_test_is_asked_twice(vocabulary_kind):
    for seed in range(6):
        random = Random(seed)
        start = Belief(CLASSIC, vocabulary_kind, mistakes=0.3)
        known = play(start, seed, lambda _, random=random: random.random() < 0.3)
        tests = [test for each in known.answers for test in q.tests_in(each.question)]
        assert len(set(tests)) == len(tests) > 4
        assert sum(test.trait == "gender" for test in tests) <= 1


def test_one_slip_among_the_first_four_answers_is_overcome():
    start = Belief(load_board("2018"), VocabularyKind.SINGLE, mistakes=0.1)
    games = product(range(24), range(4))
    assert sum(play(start, who, slip.__eq__).likeliest == who for who, slip in games) >= 88


def test_one_answer_in_ten_may_be_wrong():
    start, random = (
        Belief(random_flags(1, 150, 60, 0.3), VocabularyKind.SINGLE, mistakes=0.1),
        Random(1),
    )
    games = {who: play(start, who, lambda _: random.random() < 0.1) for who in range(60)}
    assert sum(known.likeliest == who for who, known in games.items()) >= 55
    assert sum(len(known.answers) for known in games.values()) <= 60 * 15.5


def test_it_guesses_at_95_percent_and_goes_on_after_a_wrong_guess():
    known = play(Belief(CLASSIC, VocabularyKind.SINGLE, mistakes=0.02), 3, lambda _: False)
    assert (
        known.most_probable(1)[3]
        >= 0.95
        > replace(known, answers=known.answers[:-1]).probability(singleton(3))
    )
    after = known.update(q.name_test(CLASSIC, 3), False)
    assert not contains(after.candidates, 3)
    assert after.best()


def test_it_stops_at_twins_without_using_up_every_question():
    board = flag_board(3, [{0, 1}] * 10)
    known = play(Belief(board, VocabularyKind.SINGLE, mistakes=0.1), 0, lambda _: False)
    assert len(known.answers) == 2


def test_a_coin_has_nothing_to_tell():
    assert (
        Belief(CLASSIC, mistakes=0.5).update(parse_question(CLASSIC, "hat"), True).ranking(1) == []
    )


@pytest.mark.parametrize("vocabulary_kind", VocabularyKind)
def test_a_secret_with_unknown_cells_survives_whatever_is_said_of_them(vocabulary_kind):
    for seed in range(40):
        board, random = dressed(random_board(seed), seed, False, False, True), Random(seed)
        secret, known = random.randrange(len(board)), Belief(board, vocabulary_kind)
        while best := known.best():
            assert best.question not in [each.question for each in known.answers]
            heard = (
                random.random() < 0.5
                if contains(best.unknown, secret)
                else contains(best.yes, secret)
            )
            known = known.update(best.question, heard)
        assert contains(known.candidates, secret)


def test_the_likeliest_are_asked_about_among_thousands_of_labels():
    size = 1000
    board = board_of(map(str, range(size)), town=(Kind.CATEGORY, map("t{}".format, range(size))))
    prior = Trait("prior", Kind.NUMBER, (*[1] * (size - 1), size))
    assert str(Belief(replace(board, prior=prior)).best().question) == "town=t999"


def costs_of_questions(board, vocabulary_kind):
    """A pair costs what its dearer trait does, so try the traits up to each cost in turn."""
    costs = {}
    for cost in sorted({trait.cost for trait in board.traits}, reverse=True):
        cheap = replace(board, traits=tuple(each for each in board.traits if each.cost <= cost))
        costs |= dict.fromkeys(brute_force.questions(cheap, vocabulary_kind), cost)
    return costs


def cost_of_following(board, strategy):
    total = 0
    for secret, chance in prior_chances(board).items():
        node = strategy.nodes[0]
        while isinstance(node, QuestionNode):
            question = node.split.question
            total += chance * cost_of(board, question)
            is_yes = contains(q.who_says_yes(board, question), secret)
            node = strategy.nodes[node.yes if is_yes else node.no]
        assert contains(node.characters, secret)
    return total


@pytest.mark.parametrize("vocabulary_kind", [VocabularyKind.SINGLE, VocabularyKind.PAIRS])
def test_the_least_expected_cost_is_that_of_a_plain_search(vocabulary_kind):
    gains = 0
    for seed in range(60):
        board = dressed(random_board(seed), seed, seed % 3 != 0, seed % 3 != 1, seed % 4 == 0)
        vocabulary = Vocabulary(board, vocabulary_kind)
        solution = find_optimal_tree(vocabulary, board.everyone, Budget())
        least = least_expected_cost(
            costs_of_questions(board, vocabulary_kind), prior_chances(board)
        )
        assert solution.proven
        assert solution.tree.expected_cost == pytest.approx(least)
        assert cost_of_following(board, solution.tree) == pytest.approx(least)
        gains += greedy_tree(vocabulary, board.everyone).expected_cost > least + 1e-9
    assert gains > 3


def test_with_any_question_the_least_cost_is_huffmans():
    for seed in range(20):
        board = dressed(random_board(seed, largest=6), seed, costs=False)
        solution = find_optimal_tree(
            Vocabulary(board, VocabularyKind.ANY), board.everyone, Budget()
        )
        least = least_expected_cost(
            costs_of_questions(board, VocabularyKind.ANY), prior_chances(board)
        )
        assert solution.proven
        assert cost_of_following(board, solution.tree) == pytest.approx(least)


def test_a_search_for_the_least_cost_that_is_cut_short_has_a_true_bound():
    board = dressed(random_flags(2, 20, 10, 0.3), 2)
    vocabulary = Vocabulary(board, VocabularyKind.SINGLE)
    greedy = greedy_tree(vocabulary, board.everyone)
    least = find_optimal_tree(vocabulary, board.everyone, Budget()).tree.total_cost
    for checks in (0, 10, 100):
        solution = find_optimal_tree(vocabulary, board.everyone, budget_of(checks), greedy=greedy)
        assert solution.lower_bound <= least <= solution.tree.total_cost <= greedy.total_cost
