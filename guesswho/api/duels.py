"""The public functions for two-player games: `odds`, `best_move` and `match`."""

from typing import NamedTuple

from guesswho.api.arguments import budget_of, checked_board, one_of, whole_number
from guesswho.api.bots import Policy, as_bot
from guesswho.api.view import View, move_text, position_in
from guesswho.api.watchdog import Watchdog
from guesswho.board.board import Board
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.game.match import Entrant, play_match
from guesswho.rules import Rules
from guesswho.solver.duel import value_table
from guesswho.solver.duel.advice import Adviser
from guesswho.solver.duel.moves import WinChance
from guesswho.teach.advice import explain_advice


class BestMove(NamedTuple):
    """A recommended move, the probability of winning with it, and the reason in words."""

    move: str
    chance: WinChance
    reason: str


class Match(NamedTuple):
    """The first named player's probability of winning: moving first, moving second, and overall."""

    moving_first: WinChance
    moving_second: WinChance
    overall: WinChance


def odds(n: int, m: int, rules: str = "official") -> WinChance:
    """Return the probability that the player to move wins, from the numbers of cards alone.

    Both players are assumed to play perfectly, and may ask about any group of cards. The result has
    a `value`, which is a `Fraction`, and `proven`, which is false for an estimate.

    Args:
        n: The number of cards that the player to move has left.
        m: The number of cards that the opponent has left.
        rules: "official", "casual" or "race".

    >>> odds(24, 24).value
    Fraction(5, 9)
    """
    n, m = whole_number(n, "n"), whole_number(m, "m")
    table = value_table.solve_relaxed_game(one_of(Rules, rules, "The rule set"), max(n, m))
    return WinChance(value_table.odds(table, n, m).chance)


def best_move(view: View, seconds: float = 2) -> BestMove:
    """Return the `move` that is most likely to win, with its `chance` and the `reason` in words.

    The chance is like a result of `odds`. With one deck, a question is chosen from the view's
    `public_candidates`, so that it does not give your own card away.

    Args:
        view: The position. A view of a finished game raises a `GuessWhoError`.
        seconds: How long to search. If time runs out, the chance is an estimate.

    >>> best = best_move(View(vocabulary="single"))
    >>> best.move, best.chance.value, best.chance.proven
    ('big_mouth', Fraction(109, 192), True)
    >>> best_move(View(candidates=["Bill", "Sam", "Tom"], their_count=1)).move
    'name=Bill'
    """
    advice = Adviser().advice(position_in(view), budget_of(seconds))
    return BestMove(move_text(view.board, advice.move), advice.chance, explain_advice(advice))


def match(
    a: str | Policy,
    b: str | Policy,
    board: Board | None = None,
    rules: str = "official",
    vocabulary: str = "pairs",
    *,
    seconds: float = 30,
    seed: int = 0,
) -> Match:
    """Play two bots against each other, and return how often the first one wins.

    Every pair of secrets is played from both seats. The result has the chances `moving_first`,
    `moving_second` and `overall`, each like a result of `odds`. They are exact if there is time to
    follow every move, and are estimated from a sample of games otherwise.

    Args:
        a: A function of a view, or a built-in bot's name. A name may have its own vocabulary, as in
            "entropy:single".
        b: The opponent, in the same form.
        board: The board. The default is the classic board.
        rules: "official", "casual" or "race".
        vocabulary: "single", "pairs" or "any".
        seconds: The time limit. A function that is stuck when the time is up is interrupted, and a
            `GuessWhoError` says that it did not answer.
        seed: The random seed, used if games have to be sampled.

    >>> match("gambler", "medium").overall.value
    Fraction(13, 18)
    """
    board = checked_board(board)
    vocabularies = {kind: Vocabulary(board, kind) for kind in VocabularyKind}
    budget = budget_of(seconds)
    watchdog = Watchdog(budget)

    def entrant(player: str | Policy) -> Entrant:
        kind = vocabulary
        if isinstance(player, str) and ":" in player:
            player, _, kind = player.rpartition(":")
        bot = watchdog.timed(as_bot(player))
        return Entrant(bot, vocabularies[one_of(VocabularyKind, kind, "The vocabulary")])

    one, other = entrant(a), entrant(b)
    rule_set = one_of(Rules, rules, "The rule set")
    with watchdog.running():
        result = play_match(one, other, rule_set, budget, whole_number(seed, "seed", least=0))
    return Match(result.moving_first, result.moving_second, result.overall)
