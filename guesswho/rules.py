"""The rule sets of a duel, and the transition model that says what each move leads to.

On a turn, a player asks a question or guesses a card. The answer has one of three outcomes for
that player: a win, a loss, or play goes on with the candidates that are left. Three methods are the
whole model: `Rules.allows_guess`, `Rules.after_question` and `Rules.after_guess`. The game, the
matches and the solvers all call them, or read the properties that are derived from them below.

>>> Rules.OFFICIAL.after_guess(is_right=False, cards_left=3).name
'LOSS'
>>> Rules.CASUAL.after_guess(is_right=False, cards_left=3).name
'PLAY_ON'
>>> Rules.RACE.after_question(cards_left=1).name
'WIN'

To add a rule set:

1. Add a member to `Rules`. Its value is the name that `--rules`, saved games and network messages
   use, so older versions of the program will refuse such games.
2. Add its `RuleDefinition` to `_DEFINITIONS`.
3. Give it a label in the rules menu, in `tui/menus.py`, and describe it in
   `docs/reference/rules.md`.

No solver has to change. `tests/solver/duel/test_rule_sets.py` checks all eight combinations of a
definition's three switches against a brute force. Two fast paths support only some of them, and
their callers take a more general path for the others:

- `solver/duel/states.py` (`supports_proofs`): otherwise the solver gives estimates, marked as such.
- `solver/duel/mixed/gradient_descent.py` (`supports_descent`): otherwise `master` has no plan, and
  mixes the moves that are best by the two players' counts. Only the three existing combinations
  have a plan, so any new one gets a `master` that is easier to exploit.

A rule that the switches cannot express, such as "two wrong guesses lose", is a larger change. The
solvers assume that the turns alternate, and that a position is just the two sets of candidates.
"""

from enum import Enum, StrEnum, auto
from functools import cached_property
from typing import NamedTuple

GUESS = 0  # Where a move is given as the number of cards asked about, this stands for a guess.


class Outcome(Enum):
    """What the answer to a move means for the player who made the move."""

    WIN = auto()
    LOSS = auto()
    PLAY_ON = auto()  # The turn passes to the opponent.


class RuleDefinition(NamedTuple):
    """The three switches in which rule sets differ, and a summary of them for players."""

    wrong_guess_loses: bool  # If false, a wrong guess costs the turn and removes that card.
    last_card_wins: bool  # If false, a player with one candidate left must still guess it.
    may_guess_early: bool  # If false, a guess is legal only when no question splits the candidates.
    summary: str


class Rules(StrEnum):
    """A rule set for the two-player game: when a player may guess, and what ends the game."""

    OFFICIAL = "official"
    CASUAL = "casual"
    RACE = "race"

    @cached_property
    def definition(self) -> RuleDefinition:
        return _DEFINITIONS[self]

    @property
    def summary(self) -> str:
        """A phrase that explains this rule set to a player."""
        return self.definition.summary

    # The transition model.

    def allows_guess(self, *, can_ask: bool) -> bool:
        """Return whether a player may guess, given whether any question splits their candidates."""
        return self.definition.may_guess_early or not can_ask

    def after_question(self, cards_left: int) -> Outcome:
        """Return the outcome for a player whose question leaves them this many candidates."""
        if cards_left == 1 and self.definition.last_card_wins:
            return Outcome.WIN
        return Outcome.PLAY_ON

    def after_guess(self, is_right: bool, cards_left: int) -> Outcome:
        """Return the outcome for a player whose guess leaves them this many candidates."""
        if is_right:
            return Outcome.WIN
        if self.definition.wrong_guess_loses:
            return Outcome.LOSS
        return self.after_question(cards_left)

    # Consequences of the model, for code that works on counts or on whole arrays.

    def branches(self, size: int, asked: int) -> list[tuple[int, Outcome]]:
        """Return, for each answer to a move, how many cards give that answer and its outcome.

        The player has `size` possible cards, of which `asked` say yes to their question. If `asked`
        is `GUESS`, the move is a guess. A guess at the only card left has no pair for no.
        """
        if asked != GUESS:
            rest = size - asked
            return [(asked, self.after_question(asked)), (rest, self.after_question(rest))]
        right = 1, self.after_guess(True, 1)
        return [right, (size - 1, self.after_guess(False, size - 1))] if size > 1 else [right]

    @cached_property
    def wrong_guess_loses(self) -> bool:
        """Whether a wrong guess loses the game, rather than costing the turn."""
        return self.after_guess(is_right=False, cards_left=2) is Outcome.LOSS

    @cached_property
    def last_card_wins(self) -> bool:
        """Whether a player who is down to one candidate has won, with no need to guess it."""
        return self.after_question(cards_left=1) is Outcome.WIN

    @cached_property
    def min_cards_in_play(self) -> int:
        """The fewest candidates that a player can have while the game is still going on."""
        return 2 if self.last_card_wins else 1

    def allows_safe_guess(self, *, can_ask: bool) -> bool:
        """Return whether a player may make a guess that does not lose the game if it is wrong."""
        return self.allows_guess(can_ask=can_ask) and not self.wrong_guess_loses

    def allows_final_guess(self, *, can_ask: bool) -> bool:
        """Return whether a player may make a guess that ends the game, right or wrong."""
        return self.allows_guess(can_ask=can_ask) and self.wrong_guess_loses

    @cached_property
    def guess_beats_singling_out(self) -> bool:
        """Whether these rules make it pointless to ask a question that only one card says yes to.

        They do if guessing that card is always legal and a miss does not lose the game. A wrong
        guess then rules out the same card as the question, and a right one wins at once.
        """
        return self.allows_safe_guess(can_ask=True)


_DEFINITIONS = {
    Rules.OFFICIAL: RuleDefinition(
        wrong_guess_loses=True,
        last_card_wins=False,
        may_guess_early=True,
        summary="a guess takes your turn, and a wrong one loses",
    ),
    Rules.CASUAL: RuleDefinition(
        wrong_guess_loses=False,
        last_card_wins=False,
        may_guess_early=True,
        summary="a guess takes your turn; a wrong one only removes that card",
    ),
    Rules.RACE: RuleDefinition(
        wrong_guess_loses=False,
        last_card_wins=True,
        may_guess_early=False,
        summary="no need to guess: the first down to one card wins",
    ),
}
