"""The built-in computer players, or bots.

A bot's policy is a function from a position to a mixed strategy: the moves that the bot may make
there, each with a probability.
"""

from collections.abc import Callable, Hashable
from functools import partial
from random import Random
from typing import NamedTuple

from guesswho.board.question import And, Not, Or, Split
from guesswho.board.sets import CharacterSet, members
from guesswho.board.vocabulary import Vocabulary, VocabularyKind, split_from
from guesswho.errors import GuessWhoError
from guesswho.rules import Rules
from guesswho.solver.budget import Budget
from guesswho.solver.duel.advice import Adviser
from guesswho.solver.duel.moves import Guess, distinct_splits
from guesswho.solver.duel.moves import MixedStrategy as MixedStrategy
from guesswho.solver.duel.position import Position, Side
from guesswho.solver.greedy import best_split
from guesswho.text import listed

# These are the built-in bots' names, each with the description that menus show.
BOT_DESCRIPTIONS = {
    "random": "asks any useful question",
    "entropy": "always splits its cards as evenly as it can",
    "gambler": "splits evenly, but guesses when you are about to win",
    "optimal": "plays the move most likely to win",
    "master": "varies its play, so that knowing it hardly helps",
}

# The menu's names for three of the bots, which are accepted wherever a player is named.
BOT_ALIASES = {"easy": "random", "medium": "entropy", "hard": "optimal"}

_MAX_TESTS_TO_LIST_PAIRS = 64
_PAIRS_SAMPLED = 32


class Bot(NamedTuple):
    """A computer player: its name, its policy, and what a caller may assume about that policy."""

    name: str
    policy: Callable[[Position, Budget], MixedStrategy]
    # This reduces the opponent's candidates to the part that the policy depends on, so that a match
    # can reuse one answer for all the positions that look the same to the bot.
    observation_key: Callable[[CharacterSet], Hashable] = lambda theirs: theirs
    # A trusted bot is built in, and always gives the same mixed strategy in the same position.
    is_trusted: bool = False
    # This does work in advance. If it raises OutOfBudget, the next call resumes where it stopped.
    prepare: Callable[[Vocabulary, Rules, Budget], None] = lambda vocabulary, rules, budget: None


def random_policy(position: Position, _: Budget) -> MixedStrategy:
    """Choose uniformly among the distinct useful questions, or guess if there is none.

    Where there are too many two-trait questions to list, choose among a sample of them.
    """
    mine = position.mine
    if splits := _sampled_pair_questions(mine) or distinct_splits(mine):
        return MixedStrategy.evenly(splits)
    return MixedStrategy.blind_guess(mine.candidates)


def one_trait_policy(position: Position, budget: Budget) -> MixedStrategy:
    """Choose at random among the useful questions about one trait, which a child can answer.

    This is how Easy plays against a person. If no trait tells the candidates apart, it plays as
    `random_policy` does.
    """
    vocabulary, candidates = position.mine
    splits = (split_from(offer, candidates) for offer in vocabulary.single_test_offers(candidates))
    if useful := [split for split in splits if split.yes and split.no]:
        return MixedStrategy.evenly(useful)
    return random_policy(position, budget)


def entropy_policy(position: Position, _: Budget) -> MixedStrategy:
    """Ask the question that splits the candidates most evenly, or guess if none splits them."""
    if split := best_split(*position.mine):
        return MixedStrategy.evenly([split])
    return MixedStrategy.blind_guess(position.mine.candidates)


def gambler_policy(position: Position, budget: Budget) -> MixedStrategy:
    """Ask the most even question, but guess if the opponent has one card left and rules allow
    it.
    """
    if position.theirs.size == 1 and position.rules.allows_guess(can_ask=True):
        return MixedStrategy.blind_guess(position.mine.candidates)
    return entropy_policy(position, budget)


def optimal_policy(adviser: Adviser, position: Position, budget: Budget) -> MixedStrategy:
    """Play the move with the highest probability of winning against a perfect opponent.

    If time runs out, play the best move found so far, and mark the strategy as unproven. Guesses
    that are equally good share the probability. When both secrets come from one deck, the bot
    chooses questions that do not give away its own card.
    """
    mine, theirs, rules, _ = position
    duel = adviser.solver(rules)
    move, best = adviser.best(position, budget)
    if not isinstance(move, Guess):
        return MixedStrategy.evenly([move], best.proven)
    if rules.wrong_guess_loses or 1 in (mine.size, theirs.size) or not best.proven:
        return MixedStrategy.blind_guess(mine.candidates, best.proven)
    # Play goes on after a wrong guess, and some guesses leave cards that are easier to tell apart.
    guesses = map(Guess, members(mine.candidates))
    chances = {guess: duel.chance_with(guess, mine, theirs, budget) for guess in guesses}
    equally_good = [guess for guess, chance in chances.items() if chance == best]
    return MixedStrategy.evenly(
        equally_good or [move], all(chance.proven for chance in chances.values())
    )


def master_policy(position: Position, _: Budget) -> MixedStrategy:
    """Return a mixed strategy that an opponent who knows it can hardly exploit."""
    from guesswho.solver.duel.mixed.master import master_strategy  # NumPy is slow to import.

    return master_strategy(position)[0]


def _prepare_master(vocabulary: Vocabulary, rules: Rules, budget: Budget) -> None:
    """Compute the `master` bot's strategy before the game needs it."""
    from guesswho.solver.duel.mixed.master import prepare

    prepare(vocabulary, rules, budget)


def built_in_bot(name: str, adviser: Adviser | None = None) -> Bot:
    """Return the built-in bot with this name or alias, or raise `GuessWhoError` if there is none.

    Pass an adviser to let the `optimal` bot reuse the positions that it has already solved.
    """
    bots = [
        Bot("random", random_policy, observation_key=lambda theirs: None),
        Bot("entropy", entropy_policy, observation_key=lambda theirs: None),
        Bot("gambler", gambler_policy, observation_key=lambda theirs: theirs.bit_count() == 1),
        Bot("optimal", partial(optimal_policy, adviser or Adviser())),
        Bot("master", master_policy, observation_key=int.bit_count, prepare=_prepare_master),
    ]
    for bot in bots:
        if bot.name == BOT_ALIASES.get(str(name).lower(), name):
            return bot._replace(is_trusted=True)
    names = listed([*BOT_ALIASES, *BOT_DESCRIPTIONS], "or")
    raise GuessWhoError(f"There is no player called {name!r}. Choose {names}.")


def _sampled_pair_questions(side: Side) -> list[Split]:
    """Return a random sample of two-trait questions, where there are too many to list each turn.

    The list is empty if they are few enough to list, or are not allowed. The same candidates always
    give the same sample.
    """
    vocabulary, candidates = side
    if vocabulary.vocabulary_kind is VocabularyKind.SINGLE:
        return []
    tests = list(vocabulary.tests(candidates))
    if len(tests) <= _MAX_TESTS_TO_LIST_PAIRS:
        return []
    random, splits = Random(candidates), {}
    for _ in range(_PAIRS_SAMPLED):
        (one, passing), (other, also_passing) = random.sample(tests, 2)
        for question, yes in (
            (Or((one, other)), passing | also_passing),
            (And((one, other)), passing & also_passing),
            (And((one, Not(other))), passing & ~also_passing),
        ):
            if yes not in (0, candidates):
                splits[yes] = Split(question, yes, candidates ^ yes)
    return list(splits.values())
