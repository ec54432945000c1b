"""The bounds on the one-deck duel, and the CPU time that they take, for the given deck sizes."""

import sys
from time import process_time

from measuring import peak_megabytes

from guesswho.solver.duel.one_deck_bounds import MAX_DECK, one_deck_bounds

if __name__ == "__main__":
    for cards in map(int, sys.argv[1:] or (24, MAX_DECK)):
        start = process_time()
        lower, upper = one_deck_bounds(cards)
        print(
            f"{cards} cards: {lower:.4%} to {upper:.4%}, a gap of {100 * (upper - lower):.2f} "
            f"points; {process_time() - start:.1f} s of CPU time, {peak_megabytes():.0f} MB"
        )
