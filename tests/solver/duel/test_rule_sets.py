"""Every combination of the rules' switches, against a brute force that does not use the model."""

from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

import pytest

from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.game.bots import built_in_bot
from guesswho.game.exploitability import best_response_to
from guesswho.game.match import Entrant, play_match
from guesswho.game.state import GameState, MatchRound, Seat, Setup
from guesswho.rules import RuleDefinition, Rules
from guesswho.solver.budget import Budget
from guesswho.solver.duel.mixed.gradient_descent import ExploitabilityDescent, supports_descent
from guesswho.solver.duel.mixed.master import Basis, master_strategy
from guesswho.solver.duel.moves import Guess
from guesswho.solver.duel.position import Position, Side
from guesswho.solver.duel.solver import DuelSolver
from guesswho.solver.duel.states import StateSpace, supports_proofs
from guesswho.solver.duel.value_table import odds, solve_relaxed_game
from guesswho.textbook import best_response, duel
from tests import brute_force
from tests.brute_force import as_set
from tests.made_boards import flag_board, random_board, random_flags, random_subset


def made_up(*switches):
    """A rule set that behaves as a new member of `Rules` would."""
    words = zip(("loses", "last", "early"), switches, strict=True)
    name = "-".join(word for word, is_on in words if is_on) or "none"
    rules = str.__new__(Rules, name)
    vars(rules).update(_name_=name, _value_=name, definition=RuleDefinition(*switches, summary=""))
    return rules


EVERY_RULE_SET = [made_up(*switches) for switches in product((False, True), repeat=3)]
every_rule_set = pytest.mark.parametrize("rules", EVERY_RULE_SET, ids=str)


def plain_minimax(board, vocabulary_kind, rules):
    """Return the mover's probability of winning, as a function of the two sets of candidates."""
    loses, last_card_wins, may_guess_early, _ = rules.definition
    splits = brute_force.splitter(board, vocabulary_kind)

    @cache
    def pairs_won(mine, theirs):
        def left_with(cards):
            if not cards or (last_card_wins and len(cards) == 1):
                return len(cards) * len(theirs)
            return len(cards) * len(theirs) - pairs_won(theirs, cards)

        wins = [left_with(yes) + left_with(no) for yes, no in splits(mine)]
        if may_guess_early or not wins:
            wins += [len(theirs) + (0 if loses else left_with(mine - {card})) for card in mine]
        return max(wins)

    return lambda mine, theirs: Fraction(pairs_won(mine, theirs), len(mine) * len(theirs))


def plainly(move):
    if isinstance(move, Guess):
        return move.character
    return frozenset([as_set(move.yes), as_set(move.no)])


@every_rule_set
@pytest.mark.parametrize("kind", ["single", "pairs"])
def test_no_wrong_value_is_marked_proven(rules, kind):
    # The last two boards are large enough for the pruned search, and have groups of twins.
    boards = [random_board(seed, largest=6) for seed in range(3)]
    for board in [*boards, random_flags(1, 7, 3, 0.3), flag_board(7, [{0}, {1}])]:
        vocabulary, random = Vocabulary(board, VocabularyKind(kind)), Random(0)
        solver, expected = DuelSolver(rules), plain_minimax(board, kind, rules)
        sets = [board.everyone, *(random_subset(random, board) for _ in range(2))]
        for mine, theirs in product([each for each in sets if each.bit_count() > 1], repeat=2):
            sides = Side(vocabulary, mine), Side(vocabulary, theirs)
            move, chance = solver.best(*sides, Budget())
            assert chance.proven == supports_proofs(rules)
            if chance.proven:
                assert chance.value == expected(as_set(mine), as_set(theirs))
                assert solver.chance_with(move, *sides, Budget()) == chance


def test_a_rule_set_with_a_losing_guess_and_a_winning_last_card_is_proven():
    assert all(supports_proofs(made_up(True, True, early)) for early in (False, True))
    released = Rules.OFFICIAL, Rules.CASUAL, Rules.RACE
    assert all(supports_proofs(rules) and supports_descent(rules) for rules in released)


@every_rule_set
def test_the_odds_and_the_textbook_are_those_of_the_brute_force(rules):
    board, table = flag_board(4, []), solve_relaxed_game(rules, 4)
    expected = plain_minimax(board, "any", rules)
    questions = frozenset(brute_force.questions(board, "any"))
    for counts in product(range(rules.min_cards_in_play, 5), repeat=2):
        sets = [frozenset(range(count)) for count in counts]
        players = [duel.Player(questions, each) for each in sets]
        assert odds(table, *counts).chance == duel.chance(*players, rules) == expected(*sets)


@every_rule_set
@pytest.mark.parametrize("player", ["gambler", "master"])
def test_a_match_gives_the_rate_of_real_games(rules, player):
    board, bot = flag_board(5, [{0, 1}, {0}]), built_in_bot(player)
    setup = Setup(board, rules=rules)

    def wins(game):
        if game.winner:
            return game.winner is Seat.ONE
        weights = policy(game.position(game.to_move))
        total = sum(weight * wins(game.after(move)) for move, weight in weights.items())
        return Fraction(total, sum(weights.values()))

    policy = cache(lambda position: bot.policy(position, Budget()).weights)
    games = [GameState(setup, MatchRound(), cards) for cards in product(range(5), repeat=2)]
    entrant = Entrant(bot, setup.vocabulary)
    result = play_match(entrant, entrant, rules, Budget())
    assert result.moving_first == (sum(map(wins, games)) / len(games), True)


@every_rule_set
@pytest.mark.parametrize("player", ["random", "gambler", "master"])
def test_the_best_response_is_that_of_the_textbook(rules, player):
    board, bot = random_flags(1, 6, 3, 0.4), built_in_bot(player)
    vocabulary, cards = Vocabulary(board, VocabularyKind.SINGLE), as_set(board.everyone)

    @cache
    def policy(candidates, count):
        mine = Side(vocabulary, sum(1 << card for card in candidates))
        weights = bot.policy(Position(mine, Side.counted(board, count), rules), Budget()).weights
        return {plainly(move): Fraction(weights[move], sum(weights.values())) for move in weights}

    response = best_response_to(bot, vocabulary, rules, Budget())
    first, second = response.chances(moving_first=True), response.chances(moving_first=False)
    for card in cards:
        assert first[card] == (best_response.moving(policy, rules, card, 6, cards), True)
        assert second[card] == (best_response.waiting(policy, rules, card, 6, cards), True)
    gain = (max(first).value + max(second).value - 1) / 2
    assert best_response.exploitability(policy, rules, cards) == gain >= 0


@every_rule_set
def test_a_fast_path_refuses_the_rules_that_it_does_not_support(rules):
    board = flag_board(3, [{0}])
    side = Side(Vocabulary(board, VocabularyKind.SINGLE), board.everyone)
    _, basis = master_strategy(Position(side, side, rules))
    assert (basis is not Basis.COUNTS) == supports_descent(rules)
    if not supports_descent(rules):
        with pytest.raises(ValueError, match="does not support"):
            ExploitabilityDescent({}, rules)
    if not supports_proofs(rules):
        with pytest.raises(ValueError, match="does not support"):
            StateSpace(rules, 3).index(side)
