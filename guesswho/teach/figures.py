"""Recomputes the numbers that two published sources print, for the `figures` command.

The sources are a blog post about Guess Who and a lecture on decision trees. Each printed number is
shown beside the computed one, with a note that explains any difference.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from guesswho.board.board import Board
from guesswho.board.question import Split
from guesswho.board.sets import first_member, members
from guesswho.information import entropy, gain, gini, misclassification, remainder
from guesswho.language.parsing import parse_question
from guesswho.teach.one_vs_rest import impurities

SOURCES = {
    "blog": "The blog post “Entropy, Information, and Guess Who” (in nats)",
    "lecture": "The lecture “Decision Trees” (in bits)",
}
HEADINGS = f"{'':<42}{'printed':>16}{'computed':>10}"


class Figure(NamedTuple):
    """A number that a published source prints, with the value that this program computes for it."""

    name: str
    source: str  # A key of `SOURCES`.
    printed: str
    computed: float
    verdict: str  # "agrees", "rounding" or "differs".
    note: str

    @property
    def row(self) -> str:
        """A line of a table with the name, the published and computed numbers, and the verdict."""
        return f"{self.name:<42}{self.printed:>16}{self.computed:>10.6f}  {self.verdict}"


def figures(classic: Board) -> list[Figure]:
    """Recompute the numbers printed in a blog post on Guess Who and a lecture on decision trees.

    Each `Figure` holds one published number beside the value that this program computes.
    """
    return [*_blog_figures(classic), *_lecture_figures()]


def _compare(
    source: str,
    name: str,
    printed: str,
    computed: float,
    note: str,
    rounded_early: float = math.nan,
) -> Figure:
    """Compare a printed number with the computed one, and return both with a verdict.

    The verdict is "agrees" if they match to the digits printed. It is "rounding" if the printed
    number instead matches `rounded_early`, which is what the source's own rounded inputs give.
    Otherwise it is "differs".
    """
    digits = len(printed.partition(".")[2])
    one_digit = 10.0**-digits if digits else 1e-12  # A whole number is meant exactly.
    if abs(computed - float(printed)) <= one_digit / 2:
        verdict = "agrees"
    else:
        verdict = "rounding" if abs(rounded_early - float(printed)) < one_digit else "differs"
    return Figure(name, source, printed, computed, verdict, note)


def _blog_figures(board: Board) -> Iterator[Figure]:
    """Yield the numbers in the blog post about Guess Who, recomputed on the classic board."""
    bill = board.character("Bill")
    man = Split.of(board, parse_question(board, "gender=male"), board.everyone)
    is_bill = Split.of(board, parse_question(board, "name=Bill"), board.everyone)
    total, (men, women) = len(board.names), man.sizes
    nats, of_a_woman = impurities(man, bill), impurities(man, first_member(man.no))
    average = sum(impurities(man, secret).gain for secret in members(board.everyone)) / total
    early = round(nats.before, 3) - men / total * round(nats.yes, 3)
    ginis = impurities(man, bill, gini)
    yield _compare(
        "blog", f"Entropy of Bill against the other {total - 1}", "0.173", nats.before,
        f"−1/{total} × ln(1/{total}) − {total - 1}/{total} × ln({total - 1}/{total}). The post has "
        "two classes, Bill and not Bill. The uncertainty about which card is the secret is "
        f"another quantity: log₂ {total} = {entropy([1] * total):.4f} bits.",
    )  # fmt: skip
    yield _compare(
        "blog", f"Entropy among the {men} men", "0.206", nats.yes,
        f"−1/{men} × ln(1/{men}) − {men - 1}/{men} × ln({men - 1}/{men}).",
    )  # fmt: skip
    yield _compare(
        "blog", f"Entropy among the {women} women", "0", nats.no,
        "None of them is Bill, so there is no uncertainty.",
    )  # fmt: skip
    yield _compare(
        "blog", "Gain of “man or woman?”, secret Bill", "0.00991", nats.gain,
        f"{nats.before:.6f} − {men}/{total} × {nats.yes:.6f}. The post rounds first, and "
        f"{nats.before:.3f} − {men}/{total} × {nats.yes:.3f} = {early:.7f}, as it prints.",
        rounded_early=early,
    )  # fmt: skip
    yield _compare(
        "blog", "Gain of the same, secret a woman", "0.06895", of_a_woman.gain,
        f"The post's formula has log(1/{women}) where log({women - 1}/{women}) is meant, but the "
        f"result is right. Averaged over all secrets, this gain is {average:.6f} nats. The "
        f"question's information gain about who the secret is comes to {man.bits:.4f} bits.",
    )  # fmt: skip
    everything = impurities(is_bill, bill).gain
    yield Figure(
        "Gain of “Is it Bill?”, secret Bill", "blog", "the most", everything,
        "agrees" if math.isclose(everything, nats.before) else "differs",
        "If the secret is Bill, this question removes all of the entropy. But a player does not "
        f"know the secret, and can expect only {is_bill.bits:.4f} bits from it.",
    )  # fmt: skip
    yield _compare(
        "blog", "Gini after “man or woman?”, secret Bill", "0", ginis.before - ginis.gain,
        "The post says that the Gini impurity is always zero, because it multiplies shares from "
        f"two different branches. In fact it falls a little, from {ginis.before:.6f}. It still "
        "cannot choose a question: averaged over all secrets, every split gains "
        f"1/{total**2 // 2}.",
    )  # fmt: skip
    yield _compare(
        "blog", "Largest Gini, two classes", "0.5", gini([1, 1]),
        f"This limit holds for two classes only. Three can reach {gini([1, 1, 1]):.4f}.",
    )  # fmt: skip
    left, right = [40, 0], [18, 42]  # Each side counts its true and false items, out of 100.
    before, after = misclassification([58, 42]), remainder([left, right], misclassification)
    yield Figure(
        "Fall in misclassification, 40% | 60%", "blog", "E − .4×1 − .6×.7",
        gain([left, right], misclassification),
        "agrees" if math.isclose(after, 0.4 * 1 + 0.6 * 0.7) else "differs",
        "The post subtracts each side's accuracy where it means the error. The right sum is "
        f"{before:.2f} − {after:.2f}.",
    )  # fmt: skip


def _lecture_figures() -> Iterator[Figure]:
    """Yield the numbers in the lecture on decision trees, recomputed from its baskets of fruit."""
    basket, by_colour, by_size = [4, 3], [[4, 0], [0, 3]], [[1, 1], [3, 2]]
    yield _compare(
        "lecture", "Entropy of a certain outcome", "0", entropy([7, 0]),
        "If a basket holds only oranges, drawing one is no surprise.",
    )  # fmt: skip
    yield _compare(
        "lecture", "Entropy of two equally likely outcomes", "1", entropy([1, 1]),
        "The entropy of N outcomes is at most log₂ N, when they are equally likely. "
        f"Probabilities of 0.8 and 0.2 give only {entropy([8, 2]):.4f}.",
    )  # fmt: skip
    yield _compare(
        "lecture", "Largest entropy of apple, orange or pear", "1", entropy([1, 1, 1]),
        "This is a mistake in the lecture. By its own rule, three fruits can reach log₂ 3.",
    )  # fmt: skip
    yield _compare(
        "lecture", "Entropy of the basket", "0.985", entropy(basket),
        "The pictures are lost, so the basket is reconstructed: 4 of one fruit and 3 of the other "
        "is the smallest that fits.",
    )  # fmt: skip
    yield _compare(
        "lecture", "Entropy left after colour", "0", remainder(by_colour),
        "Each colour holds one fruit only.",
    )  # fmt: skip
    yield _compare(
        "lecture", "Entropy left after size", "0.98", remainder(by_size),
        f"Size splits the fruit into 1 + 1 and 3 + 2, which leaves 2/7 × "
        f"{entropy(by_size[0]):.0f} + 5/7 × {entropy(by_size[1]):.5f}.",
    )  # fmt: skip
    yield _compare(
        "lecture", "Gain of colour", "0.985", gain(by_colour),
        "Colour separates the two fruits, so it removes all of the basket's entropy.",
    )  # fmt: skip
    yield _compare(
        "lecture", "Gain of size", "0.005", gain(by_size),
        f"The lecture rounds first: {entropy(basket):.3f} − {remainder(by_size):.2f}.",
        rounded_early=round(entropy(basket), 3) - round(remainder(by_size), 2),
    )  # fmt: skip
    yield _compare(
        "lecture", "Gini of 4 apples, 3 oranges and 3 pears", "0.66", gini([4, 3, 3]),
        "1 − 0.4² − 0.3² − 0.3². The lecture poses this calculation, but its result was in a "
        "picture that is lost. The textbook value is 0.66.",
    )  # fmt: skip
