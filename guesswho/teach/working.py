"""One question's working, as a teacher would write it, with the numbers put in."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from guesswho.board.board import Board
from guesswho.board.questions.question import Split
from guesswho.board.sets import Character
from guesswho.information import surprise
from guesswho.teach.one_against_the_rest import MEASURES, classes, impurities
from guesswho.text import counted, listed


class Section(NamedTuple):
    title: str
    lines: list[str]


def working(board: Board, split: Split) -> list[Section]:
    yes, no = split.sizes
    total = yes + no
    sides = [(word, size) for word, size in (("yes", yes), ("no", no)) if size]
    left = " + ".join(f"{size}/{total} × log₂ {size}" for _, size in sides)
    before = math.log2(total)
    after = sum(size / total * math.log2(size) for _, size in sides)
    return [
        Section(
            "Who answers what",
            [
                f"yes, {yes:,} of {total:,}: {listed(board.names_in(split.yes)) or 'nobody'}",
                f"no, {no:,} of {total:,}: {listed(board.names_in(split.no)) or 'nobody'}",
            ],
        ),
        Section(
            "What each answer would tell you",
            [
                f"{word} leaves {size:,}: log₂({total}/{size}) = {surprise(total, size):.4f} bits"
                for word, size in sides
            ],
        ),
        Section(
            "What you can expect: the entropy of the answer",
            [
                "H = −Σ p log₂ p",
                f"  = {_terms(split.sizes, 'log₂')}",
                "  = "
                + " + ".join(
                    f"{size / total:.4f} × {surprise(total, size):.4f}" for _, size in sides
                ),
                f"  = {split.bits:.4f} bits, of the 1 bit that an even split gives",
            ],
        ),
        Section(
            "The same number as information gain",
            [
                f"before: {counted(total, 'candidate')}, log₂ {total} = {before:.4f} bits",
                f"after:  {left} = {after:.4f} bits, on average",
                f"gain:   {before:.4f} − {after:.4f} = {split.bits:.4f} bits",
            ],
        ),
    ]


def working_against_the_rest(board: Board, split: Split, secret: Character) -> list[Section]:
    name, (yes, no) = board.names[secret], split.sizes
    total = yes + no
    nats = impurities(split, secret)

    def entropy_line(label: str, characters: int, value: float) -> str:
        counts = classes(characters, secret)
        if not all(counts):
            reason = f"only {name}" if counts[0] else f"{name} is not here"
            return f"{label} = 0 ({reason})"
        return f"{label} = {_terms(counts, 'ln')} = {value:.6f}"

    titles = dict(zip(MEASURES, ("entropy (nats)", "Gini", "misclassification"), strict=True))
    return [
        Section(
            f"The blog's entropy: {name} against the rest, in nats",
            [
                entropy_line("S(before)", split.yes | split.no, nats.before),
                entropy_line("S(yes)   ", split.yes, nats.yes),
                entropy_line("S(no)    ", split.no, nats.no),
                f"gain      = {nats.before:.6f} − {yes}/{total} × {nats.yes:.6f}"
                f" − {no}/{total} × {nats.no:.6f} = {nats.gain:.6f} nats",
            ],
        ),
        Section(
            "The same two classes by each measure",
            [f"{'':<17}" + "".join(f"{heading:>10}" for heading in nats._fields)]
            + [
                f"{titles[key]:<17}"
                + "".join(f"{value:>10.6f}" for value in impurities(split, secret, measure))
                for key, measure in MEASURES.items()
            ],
        ),
        Section(
            "How the two gains differ",
            [
                f"The {nats.gain:.6f} nats are about one matter, “is it {name}?”, and need the "
                f"secret to be known. The {split.bits:.4f} bits are about who the secret is, "
                "whoever that may be, so they are what a player can choose by."
            ],
        ),
    ]


def _terms(counts: Sequence[int], logarithm: str) -> str:
    total = sum(counts)
    terms = (f"{count}/{total} × {logarithm}({count}/{total})" for count in counts if count)
    return "−" + " − ".join(terms)
