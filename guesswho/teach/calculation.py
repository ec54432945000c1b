"""The worked calculation of a question's information gain, which `guesswho explain` prints.

Each step is written out with the numbers put in, as a teacher would write it. There are three
calculations: one for equally likely candidates, one by Bayes' rule for priors and wrong answers,
and one that treats a known secret and everyone else as two classes.
"""

import math
from math import fsum, log2

from guesswho.board.board import Board
from guesswho.board.question import Question, Split
from guesswho.board.sets import Character, contains, singleton
from guesswho.drawing.notebooks import Lines
from guesswho.errors import ContradictionError
from guesswho.information import entropy, surprise
from guesswho.language.parsing import parse_question
from guesswho.language.phrasing import phrase_question
from guesswho.solver.belief import Answer, Belief
from guesswho.solver.scoring import ScoredQuestion, priors_of
from guesswho.teach.impurity import Section, entropy_formula
from guesswho.teach.one_vs_rest import MEASURES, class_counts, impurities
from guesswho.text import counted, listed

_MAX_CHARACTERS_SHOWN = 5


def entropy_calculation(board: Board, split: Split) -> list[Section]:
    """Return the steps that work out a split's information gain, for equally likely candidates."""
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
                f"  = {entropy_formula(split.sizes, 'log₂')}",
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


def one_vs_rest_calculation(board: Board, split: Split, secret: Character) -> list[Section]:
    """Return the steps that work out a split's gain for two classes: the secret, and everyone else.

    They give the entropy in nats, and then compare it with the Gini impurity and the
    misclassification error.
    """
    name, (yes, no) = board.names[secret], split.sizes
    total = yes + no
    nats = impurities(split, secret)

    def entropy_line(label: str, characters: int, value: float) -> str:
        """Return the line that works out one set's entropy, or says why it is zero."""
        counts = class_counts(characters, secret)
        if not all(counts):
            reason = f"only {name}" if counts[0] else f"{name} is not here"
            return f"{label} = 0 ({reason})"
        return f"{label} = {entropy_formula(counts, 'ln')} = {value:.6f}"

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


def bayesian_calculation(belief: Belief, scored: ScoredQuestion) -> list[Section]:
    """Return the steps that work out a question's information gain when counting is not enough.

    They allow for priors, wrong answers, unknown values and costs.
    """
    rate = belief.error_rate(Answer(scored.question, True))
    kinds = [
        (word, characters, says_yes)
        for word, characters, says_yes in (
            ("yes", scored.yes, 1 - rate),
            ("no", scored.no, rate),
            ("unknown", scored.unknown, 0.5),
        )
        if characters
    ]
    shares = [(belief.probability(characters), says_yes) for _, characters, says_yes in kinds]
    heard, bits = scored.probability_of_yes, scored.bits
    noise = fsum(share * _binary_entropy(says_yes) for share, says_yes in shares)
    sections = [
        _posterior_section(belief),
        Section(
            "Who should answer what",
            [
                f"{word}, with a chance of {belief.probability(characters):.4f} in all: "
                f"{listed(belief.board.names_in(characters), most=12)}"
                for word, characters, _ in kinds
            ],
        ),
        Section(
            "The chance of hearing yes",
            [
                "p = Σ chance × chance of saying yes",
                "  = " + " + ".join(f"{share:.4f} × {says:g}" for share, says in shares),
                f"  = {heard:.4f}",
            ],
        ),
        Section(
            "What you can expect: the entropy of the answer, less its noise",
            [
                "H(p)  = −p log₂ p − (1 − p) log₂(1 − p)",
                f"all:    H({heard:.4f}) = {_binary_entropy(heard):.4f} bits",
                "noise:  "
                + " + ".join(f"{share:.4f} × H({says:g})" for share, says in shares)
                + f" = {noise:.4f} bits",
                f"gain:   {_binary_entropy(heard):.4f} − {noise:.4f} = {bits:.4f} bits",
            ],
        ),
        _outcomes_section(belief, scored, rate),
    ]
    if scored.cost != 1:
        worth = f"{bits:.4f} / {scored.cost:g} = {bits / scored.cost:.4f}"
        sections.append(
            Section("For its cost", [f"{worth} bits for each unit: it is ranked by this"])
        )
    return sections


def _posterior_section(belief: Belief) -> Section:
    """Return the step that shows prior × likelihood → posterior for the likeliest characters."""
    board, priors, leaders = (
        belief.board,
        priors_of(belief.board),
        belief.most_probable(_MAX_CHARACTERS_SHOWN),
    )
    evidence = [(*each.sides(board), belief.error_rate(each)) for each in belief.answers]
    width, all_priors = max(len(board.names[who]) for who in leaders), sum(priors)

    def product(who: Character) -> str:
        """Return a character's prior times their likelihoods, as in "0.0417 × 0.9^2 × 0.1"."""
        factors = [
            1 - rate if contains(agree, who) else rate if contains(differ, who) else 0.5
            for agree, differ, rate in evidence
        ]
        powers = ((each, factors.count(each)) for each in sorted(set(factors) - {1}, reverse=True))
        terms = (f" × {each:g}{f'^{times}' * (times > 1)}" for each, times in powers)
        return f"{priors[who] / all_priors:.4f}{''.join(terms)}"

    lines = ["prior × the chance of each answer that was given, scaled so that all add up to 1"]
    lines += [
        f"{board.names[who]:<{width}}  {product(who)} → {chance:.4f}"
        for who, chance in leaders.items()
    ]
    if others := belief.support.bit_count() - len(leaders):
        lines.append(f"{counted(others, 'other')}: {max(0, 1 - sum(leaders.values())):.4f} in all")
    missing = entropy(list(belief.posterior.each.values()))
    return Section(
        "The chances so far, by Bayes' rule", [*lines, f"{missing:.4f} bits are missing"]
    )


def _outcomes_section(belief: Belief, scored: ScoredQuestion, rate: float) -> Section:
    """Return the step that shows the likeliest character after a yes, and after a no."""
    lines = []
    for word, said_yes in (("yes", True), ("no", False)):
        heard = scored.probability_of_yes if said_yes else 1 - scored.probability_of_yes
        after = belief.update(scored.question, said_yes)
        if not after.candidates or heard <= 0:
            lines.append(f"{word} is impossible")
            continue
        who = after.likeliest
        agrees = contains(scored.yes, who) == said_yes
        likelihood = 0.5 if contains(scored.unknown, who) else 1 - rate if agrees else rate
        before, now = belief.probability(singleton(who)), after.probability(singleton(who))
        lines.append(
            f"after {word}, {belief.board.names[who]} leads: {before:.4f} × {likelihood:g} / "
            f"{heard:.4f} = {now:.4f}, which is {log2(now / before):+.4f} bits"
        )
    return Section("What each answer would do", lines)


def _binary_entropy(chance: float) -> float:
    """Return the entropy, in bits, of a yes/no event that has this probability."""
    return entropy([chance, 1 - chance])


def sections_for(belief: Belief, question: Question, secret: Character | None) -> list[Section]:
    """Return the steps that work out a question's information gain, given the answers so far.

    With a `secret`, they go on to the gain for that character against the rest. Raises
    `ContradictionError` if the answers have ruled that secret out.
    """
    board = belief.board
    split = Split.of(board, question, belief.candidates)
    if belief.is_unweighted:
        sections = entropy_calculation(board, split)
    else:
        sections = bayesian_calculation(belief, belief.score_question(question))
    if secret is None:
        return sections
    if slips := belief.eliminating_answers(secret):
        raise ContradictionError(f"{board.names[secret]} does not answer {slips[0]}.")
    against = one_vs_rest_calculation(board, split, secret)
    if not belief.is_unweighted:
        against[0].lines.insert(0, "The blog counts cards, all equally likely and never wrong.")
        against.pop()  # The last step compares with the gain by counting, which is not shown.
    return sections + against


def explanation(belief: Belief, text: str, secret: str | None) -> Lines:
    """Parse a typed question, and return the calculation of its information gain as text."""
    board = belief.board
    question = parse_question(board, text)
    sections = sections_for(belief, question, None if secret is None else board.character(secret))
    lines = [f"{phrase_question(board, question)}  ({question})"]
    for number, section in enumerate(sections, start=1):
        lines += ["", f"{number}. {section.title}", *(f"   {line}" for line in section.lines)]
    return Lines("\n".join(lines))
