"""The rule sets. They differ only in what a guess does, and this is the one place that says it."""

from enum import StrEnum


class Rules(StrEnum):
    OFFICIAL = "official"
    CASUAL = "casual"
    RACE = "race"

    @property
    def wrong_guess_loses(self) -> bool:
        """If not, it costs the turn and removes that card."""
        return self is Rules.OFFICIAL

    @property
    def last_card_wins(self) -> bool:
        """Whether a player who is down to one card has won, with no need to guess it."""
        return self is Rules.RACE

    def allows_guess(self, *, can_ask: bool) -> bool:
        """In a race, a guess is only for cards that no question parts."""
        return not (self.last_card_wins and can_ask)

    @property
    def guess_beats_singling_out(self) -> bool:
        """Whether a guess does all that a question about one card does, and may win as well."""
        return self.allows_guess(can_ask=True) and not self.wrong_guess_loses

    @property
    def summary(self) -> str:
        return {
            Rules.OFFICIAL: "a guess takes your turn, and a wrong one loses",
            Rules.CASUAL: "a guess takes your turn; a wrong one only removes that card",
            Rules.RACE: "the first down to one card wins; only twins are guessed",
        }[self]
