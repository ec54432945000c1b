"""The worked calculation of a question's information gain, for `explain` and `watch`.

Each step is written out with the numbers put in, as a teacher would write it. There are three
calculations: one for equally likely candidates, one by Bayes' rule for priors and wrong answers,
and one that treats a known secret and everyone else as two classes. `sections_for` gives them in
full, and `gain_summary` and `one_vs_rest_summary` give them in a few lines for a screen.
"""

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
_BLOG_CAVEAT = "The blog treats all cards as equally likely, and all answers as true."


def gain_summary(belief: Belief, scored: ScoredQuestion) -> Section:
    """Return a question's information gain worked out in a few lines of about 58 characters.

    The title is the question. A table gives the probability of each answer and the bits that it
    brings, and the lines below it take their weighted sum.
    """
    chances = {"yes": scored.probability_of_yes, "no": 1 - scored.probability_of_yes}
    terms = " + ".join(f"{each:.3f} × {log2(1 / each):.3f}" for each in chances.values() if each)
    if not belief.is_unweighted:
        return _weighted_gain_summary(belief, scored, chances, terms)
    total = sum(scored.split.sizes)
    # Long numbers need the room that the longer heading would take.
    table = [["answer", "probability", "cards left" if total < 1000 else "cards", "bits gained"]]
    for (word, chance), size in zip(chances.items(), scored.split.sizes, strict=True):
        bits = f"log₂({total}/{size}) = {surprise(total, size):.3f}" if size else "never happens"
        table.append([word, f"{size}/{total} = {chance:.3f}", f"{size:,}", bits])
    lines = [
        "Halving the cards gains 1 bit; log₂ counts the halvings.",
        *_aligned(table),
        "Weight each answer's bits by its probability, and add:",
        f"expected gain = {terms} = {scored.bits:.3f} bits",
        "This is the answer's entropy. (log₂ x = ln x / ln 2)",
    ]
    return Section(phrase_question(belief.board, scored.question), lines)


def _weighted_gain_summary(
    belief: Belief, scored: ScoredQuestion, chances: dict[str, float], terms: str
) -> Section:
    """Return a short worked calculation of a question's gain, when counting cards is not enough.

    Counting fails if there are priors, costs, wrong answers or unknown values. `chances` holds the
    probability of hearing each answer, and `terms` is the formula for their entropy, as text.
    """
    rate = belief.error_rate(Answer(scored.question, True))
    either = belief.probability(scored.unknown)
    table = [["answer", "probability", "cards", "surprise in bits"]]
    for (word, chance), size in zip(chances.items(), scored.split.sizes, strict=True):
        bits = f"log₂(1/{chance:.3f}) = {log2(1 / chance):.3f}" if chance else "never happens"
        table.append([word, f"{chance:.3f}", f"{size:,}", bits])
    answer_entropy = _binary_entropy(scored.probability_of_yes)
    lines = [*_aligned(table), f"entropy = {terms} = {answer_entropy:.3f}"]
    if rate or either:
        ways_to_hear_yes = (
            (belief.probability(scored.yes), 1 - rate, "true yes"),
            (belief.probability(scored.no), rate, "wrong yes"),
            (either, 0.5, "either way"),
        )
        heard = " + ".join(
            f"{share:.3f} × {says:g} ({way})"
            for share, says, way in ways_to_hear_yes
            if share * says
        )
        if not either:
            cause = f"entropy of the errors ({rate:g} and {1 - rate:g})"
        else:
            errors = f"{1 - either:.3f} × {_binary_entropy(rate):.3f} (errors) + " if rate else ""
            cause = f"{errors}{either:.3f} × 1 bit (either way)"
        lines.insert(0, f"P(yes) = {heard or 0}")
        lines += [
            f"noise = {cause} = {max(0, answer_entropy - scored.bits):.3f}",
            f"expected gain = entropy − noise = {scored.bits:.3f} bits",
        ]
    else:
        lines.insert(0, "An answer's probability is the sum of its cards' chances.")
        lines.append(f"expected gain = entropy, the average surprise = {scored.bits:.3f} bits")
    if scored.cost != 1:
        worth = f"{scored.bits / scored.cost:.3f}"
        lines.append(f"gain for each unit of cost = {scored.bits:.3f} / {scored.cost:g} = {worth}")
    return Section(phrase_question(belief.board, scored.question), lines)


def one_vs_rest_summary(belief: Belief, question: Question, secret: Character) -> Section:
    """Return a short calculation of how much a question reveals about whether it is `secret`.

    This is the measure in the blog post “Entropy, Information, and Guess Who”: the entropy, in
    nats, of two classes, the secret and everyone else. The text also says how it differs from the
    usual information gain.
    """
    name, split = belief.board.names[secret], Split.of(belief.board, question, belief.candidates)
    nats, (yes, no) = impurities(split, secret), split.sizes
    size, side = (yes, nats.yes) if contains(split.yes, secret) else (no, nats.no)
    early = round(nats.before, 3) - size / (yes + no) * round(side, 3)
    lines = [
        *_one_vs_rest_lines(name, split, secret),
        f"The blog rounds first, which gives {nats.before:.3f} − {size}/{yes + no} × {side:.3f} = "
        f"{early:.4f}.",
        f"This uses ln (nats), and only measures “is it {name}?”, so it needs the secret.",
        "The table uses log₂ (bits), and measures who it is, whoever that may be.",
    ]
    if not belief.is_unweighted:
        lines.append(_BLOG_CAVEAT)
    return Section(f"The blog's measure: the entropy of {name} against the rest", lines)


def _one_vs_rest_lines(name: str, split: Split, secret: Character) -> list[str]:
    """Return the lines that work out how much a question reveals about whether it is `secret`.

    The gain is in nats, for two classes: that character, who is called `name`, and all the others.
    """
    nats, (yes, no) = impurities(split, secret), split.sizes

    def entropy_line(label: str, characters: int, value: float) -> str:
        """Return the line that works out one set's entropy, or says why it is zero."""
        counts = class_counts(characters, secret)
        if not all(counts):
            reason = f"only {name} is left" if counts[0] else f"{name} is not among these cards"
            return f"{label} = 0, since {reason}"
        return f"{label} = {entropy_formula(counts, 'ln')} = {value:.6f}"

    return [
        entropy_line("before   ", split.yes | split.no, nats.before),
        entropy_line("after yes", split.yes, nats.yes),
        entropy_line("after no ", split.no, nats.no),
        f"gain      = {nats.before:.6f} − {yes}/{yes + no} × {nats.yes:.6f}"
        f" − {no}/{yes + no} × {nats.no:.6f} = {nats.gain:.6f} nats",
    ]


def _aligned(table: list[list[str]]) -> list[str]:
    """Return the rows of a table as lines, with each column padded to one width."""
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in table]


def entropy_calculation(board: Board, split: Split) -> list[Section]:
    """Return the steps that work out a split's information gain, for equally likely candidates."""
    yes, no = split.sizes
    total = yes + no
    sides = [(word, size) for word, size in (("yes", yes), ("no", no)) if size]
    left = " + ".join(f"{size}/{total} × log₂ {size}" for _, size in sides)
    before = log2(total)
    after = sum(size / total * log2(size) for _, size in sides)
    return [
        Section(
            "Which cards say yes, and which say no",
            [
                f"yes, {yes:,} of {total:,}: {listed(board.names_in(split.yes)) or 'nobody'}",
                f"no, {no:,} of {total:,}: {listed(board.names_in(split.no)) or 'nobody'}",
            ],
        ),
        Section(
            "What each answer would tell you",
            [
                "Halving the cards gains 1 bit, and log₂ counts the halvings.",
                *(
                    f"{word} leaves {counted(size, 'card')}: log₂({total}/{size}) = "
                    f"{surprise(total, size):.4f} bits"
                    for word, size in sides
                ),
            ],
        ),
        Section(
            "The expected gain, which is the entropy of the answer",
            [
                "Weight each answer's bits by its probability p, and add them up.",
                "H = −Σ p log₂ p",
                f"  = {entropy_formula(split.sizes, 'log₂')}",
                "  = "
                + " + ".join(
                    f"{size / total:.4f} × {surprise(total, size):.4f}" for _, size in sides
                ),
                f"  = {split.bits:.4f} bits (an even split gives the most, 1 bit)",
            ],
        ),
        Section(
            "The same number, as a fall in uncertainty",
            [
                "With n equally likely cards, the uncertainty is log₂ n bits.",
                f"before: {counted(total, 'card')}, log₂ {total} = {before:.4f} bits",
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
    name, nats = board.names[secret], impurities(split, secret)
    titles = dict(zip(MEASURES, ("entropy (nats)", "Gini", "misclassification"), strict=True))
    return [
        Section(
            f"The blog's measure: the entropy of {name} against the rest, in nats",
            _one_vs_rest_lines(name, split, secret),
        ),
        Section(
            f"{name} against the rest, by three measures of impurity",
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
                f"The {nats.gain:.6f} nats only measure “is it {name}?”, so you must know the "
                f"secret to compute them. The {split.bits:.4f} bits measure who the secret is, "
                "whoever that may be, so a player can use them to choose a question. Nats use "
                "the natural logarithm, ln, and bits use log₂."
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
            ("either", scored.unknown, 0.5),
        )
        if characters
    ]
    shares = [(belief.probability(characters), says_yes) for _, characters, says_yes in kinds]
    heard, bits = scored.probability_of_yes, scored.bits
    noise = fsum(share * _binary_entropy(says_yes) for share, says_yes in shares)
    sections = [
        _posterior_section(belief),
        Section(
            "Which cards should say yes, and which should say no",
            [
                f"{word}, with a chance of {belief.probability(characters):.4f} in all: "
                f"{listed(belief.board.names_in(characters), most=12)}"
                for word, characters, _ in kinds
            ],
        ),
        Section(
            "The chance of hearing yes",
            [
                "p = the sum of each group's chance × its chance of saying yes",
                "  = " + " + ".join(f"{share:.4f} × {says:g}" for share, says in shares),
                f"  = {heard:.4f}",
            ],
        ),
        Section(
            "The expected gain: the entropy of the answer, minus its noise",
            [
                "Noise is the doubt about the answer that remains if you know the secret.",
                "H(p)  = −p log₂ p − (1 − p) log₂(1 − p)",
                f"answer: H({heard:.4f}) = {_binary_entropy(heard):.4f} bits",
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
            Section("The gain for each unit of cost, by which questions are ranked", [worth])
        )
    return sections


def _posterior_section(belief: Belief) -> Section:
    """Return the step that shows prior × likelihood → posterior for the likeliest characters."""
    board, priors, leaders = (
        belief.board,
        priors_of(belief.board),
        belief.most_probable(_MAX_CHARACTERS_SHOWN),
    )
    evidence = list(zip(belief.answer_sides, map(belief.error_rate, belief.answers), strict=True))
    width, all_priors = max(len(board.names[who]) for who in leaders), sum(priors)

    def product(who: Character) -> str:
        """Return a character's prior times their likelihoods, as in "0.0417 × 0.9^2 × 0.1"."""
        factors = [
            1 - rate if contains(agree, who) else rate if contains(differ, who) else 0.5
            for (agree, differ), rate in evidence
        ]
        powers = ((each, factors.count(each)) for each in sorted(set(factors) - {1}, reverse=True))
        terms = (f" × {each:g}{f'^{times}' * (times > 1)}" for each, times in powers)
        return f"{priors[who] / all_priors:.4f}{''.join(terms)}"

    lines = [
        "Multiply each card's starting chance (its prior) by its chance of giving",
        "each answer so far. Then scale the results so that they add up to 1.",
    ]
    lines += [
        f"{board.names[who]:<{width}}  {product(who)} → {chance:.4f}"
        for who, chance in leaders.items()
    ]
    if others := belief.support.bit_count() - len(leaders):
        lines.append(f"{counted(others, 'other')}: {max(0, 1 - sum(leaders.values())):.4f} in all")
    missing = entropy(list(belief.posterior.each.values()))
    return Section(
        "The chances so far, by Bayes' rule", [*lines, f"The uncertainty is {missing:.4f} bits."]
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
            f"after {word}, {belief.board.names[who]} is likeliest: {before:.4f} × "
            f"{likelihood:g} / {heard:.4f} = {now:.4f}, which is {log2(now / before):+.4f} bits"
        )
    return Section("What each answer would do", lines)


def _binary_entropy(chance: float) -> float:
    """Return the entropy, in bits, of a yes/no event that has this probability."""
    return entropy([chance, 1 - chance])


def sections_for(belief: Belief, question: Question, secret: Character | None) -> list[Section]:
    """Return the steps that work out a question's information gain, given the answers so far.

    With a `secret`, further steps work out how much the question reveals about whether it is that
    character or not. Raises `ContradictionError` if the answers have ruled that secret out.
    """
    board = belief.board
    split = Split.of(board, question, belief.candidates)
    if belief.is_unweighted:
        sections = entropy_calculation(board, split)
    else:
        sections = bayesian_calculation(belief, belief.score_question(question))
    if secret is None:
        return sections
    if conflicts := belief.eliminating_answers(secret):
        raise ContradictionError(
            f"{board.names[secret]} does not answer {conflicts[0]}, so cannot be the secret."
        )
    against = one_vs_rest_calculation(board, split, secret)
    if not belief.is_unweighted:
        against[0].lines.insert(0, _BLOG_CAVEAT)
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
