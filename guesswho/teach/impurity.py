"""Worked calculations of entropy, Gini impurity, misclassification error and gain, from counts.

Each function writes a formula out with the numbers put in, as a teacher would, and returns the
lines of text. The results come from `information.py`. Counts say how many items each class has, as
in [9, 5], and must not all be zero. A split is a list of branches that count the same classes.
"""

from collections.abc import Callable, Sequence
from math import log2
from typing import NamedTuple

from guesswho.information import Counts, Impurity, entropy, gain, gini, misclassification, remainder

_ROUNDING_NOTE = "Numbers are rounded only when shown, so your last digit may differ."


class Section(NamedTuple):
    """One titled step of a worked calculation, with its lines of text."""

    title: str
    lines: list[str]


def entropy_formula(counts: Counts, logarithm: str = "log₂") -> str:
    """Return the entropy formula with the counts put in, as in "−1/4 × ln(1/4) − 3/4 × ln(3/4)"."""
    return "−" + " − ".join(f"{share} × {logarithm}({share})" for share in _shares(counts))


def entropy_steps(counts: Counts) -> list[str]:
    """Return the stages of calculating the entropy of some class counts, as text.

    They are the formula with the counts put in, the same in decimals, and the result in bits.
    """
    total = sum(counts)
    terms = (f"{count / total:.4f} × {log2(total / count):.4f}" for count in counts if count)
    return [entropy_formula(counts), " + ".join(terms), f"{entropy(counts):.4f} bits"]


def gini_steps(counts: Counts) -> list[str]:
    """Return the stages of calculating the Gini impurity of some class counts, as text.

    For [1, 3] they are "1 − (1/4)² − (3/4)²", "1 − 0.0625 − 0.5625" and "0.3750".
    """
    total = sum(counts)
    return [
        "1 − " + " − ".join(f"({share})²" for share in _shares(counts)),
        "1 − " + " − ".join(f"{(count / total) ** 2:.4f}" for count in counts if count),
        f"{gini(counts):.4f}",
    ]


def misclassification_steps(counts: Counts) -> list[str]:
    """Return the stages of calculating the misclassification error of some class counts, as text.

    For [1, 3] they are "1 − 3/4" and "0.2500".
    """
    return [f"1 − {_fraction(max(counts), sum(counts))}", f"{misclassification(counts):.4f}"]


class Measure(NamedTuple):
    """A measure of how mixed the classes in a set are, with the words that explain it."""

    name: str
    meaning: str  # A sentence for a student who meets the measure for the first time.
    symbol: str
    formula: str  # In it, p is one class's share of the items.
    unit: str  # This follows a number, so it starts with a space unless it is empty.
    compute: Impurity
    steps: Callable[[Counts], list[str]]


ENTROPY = Measure(
    "Entropy",
    "Learning an item's class gives −log₂ p bits. Entropy is the average of that.",
    "H",
    "−Σ p log₂ p",
    " bits",
    entropy,
    entropy_steps,
)
GINI = Measure(
    "Gini impurity",
    "This is the chance that two items, each drawn at random, differ in class.",
    "G",
    "1 − Σ p²",
    "",
    gini,
    gini_steps,
)
MISCLASSIFICATION = Measure(
    "Misclassification error",
    "This is how often you are wrong if you always guess the commonest class.",
    "E",
    "1 − the largest p",
    "",
    misclassification,
    misclassification_steps,
)
# The keys are those of the JSON that `guesswho entropy` prints.
IMPURITY_MEASURES = {"entropy": ENTROPY, "gini": GINI, "misclassification": MISCLASSIFICATION}


def impurity_lines(counts: Counts, measure: Measure = ENTROPY) -> list[str]:
    """Return the lines that work out one measure of some counts, from its formula to its value."""
    return _equation(measure.symbol, [measure.formula, *measure.steps(counts)])


def gain_lines(branches: Sequence[Counts], measure: Measure = ENTROPY) -> list[str]:
    """Return the lines that work out how much a split lowers one measure.

    They give the measure before the split, in each branch, and after the split, and then the gain.
    """
    parent, compute = parent_counts(branches), measure.compute
    sets: dict[str, Counts] = {"before": parent}
    sets |= {f"branch {place}": each for place, each in enumerate(branches, 1) if any(each)}
    width = max(map(len, sets))
    lines = []
    for label, counts in sets.items():
        formula, *_, value = measure.steps(counts)
        lines += _equation(label.ljust(width), [formula, value])
    weighted = " + ".join(
        f"{_fraction(sum(each), sum(parent))} × {compute(each):.4f}"
        for each in branches
        if any(each)
    )
    before, after = compute(parent), remainder(branches, compute)
    gained = gain(branches, compute)
    return [
        *lines,
        *_equation("after".ljust(width), [weighted, f"{after:.4f}{measure.unit}"]),
        f"{'gain':<{width}} = {before:.4f} − {after:.4f} = {gained:.4f}{measure.unit}",
    ]


def counts_calculation(counts: Counts) -> list[Section]:
    """Return the steps that work out all three measures of one set of class counts."""
    total = sum(counts)
    shares = [
        f"class {place}: p = {_fraction(count, total)} = {count / total:.4f}"
        for place, count in enumerate(counts, start=1)
    ]
    notation = "Σ means: add up over the classes. On a calculator, log₂ p = ln p / ln 2."
    return [
        Section("The share p of each class", [*shares, notation, _ROUNDING_NOTE]),
        *(
            Section(measure.name, [measure.meaning, *impurity_lines(counts, measure)])
            for measure in IMPURITY_MEASURES.values()
        ),
    ]


def split_calculation(branches: Sequence[Counts]) -> list[Section]:
    """Return the steps that work out the gain of a split by all three measures."""

    def described(counts: Counts) -> str:
        return f"{' + '.join(map(_number, counts))} = {_number(sum(counts))}"

    overview = [
        f"before: {described(parent_counts(branches))}",
        *(f"branch {place}: {described(each)}" for place, each in enumerate(branches, start=1)),
        "Each measure below says how mixed a set is; p is a class's share of the set.",
        "“After” is the average over the branches, each weighted by its size.",
        "The gain is before − after. For entropy, it is called the information gain.",
        _ROUNDING_NOTE,
    ]
    return [
        Section("The items in each class", overview),
        *(
            Section(f"{measure.name}: {measure.formula}", gain_lines(branches, measure))
            for measure in IMPURITY_MEASURES.values()
        ),
    ]


def parent_counts(branches: Sequence[Counts]) -> list[float]:
    """Return the class counts of the set that was split into these branches."""
    return [sum(of_one_class) for of_one_class in zip(*branches, strict=True)]


def _equation(left: str, expressions: Sequence[str]) -> list[str]:
    """Return the lines "left = a", "= b", "= c" and so on, with their equals signs aligned."""
    first, *rest = expressions
    return [f"{left} = {first}", *(f"{' ' * len(left)} = {each}" for each in rest)]


def _shares(counts: Counts) -> list[str]:
    """Return the share of each class that has any items, as a fraction such as "9/14"."""
    total = sum(counts)
    return [_fraction(count, total) for count in counts if count]


def _fraction(part: float, whole: float) -> str:
    return f"{_number(part)}/{_number(whole)}"


def _number(count: float) -> str:
    """Format a count without a needless ".0" or the noise of floating-point addition."""
    return f"{count:.15g}"
