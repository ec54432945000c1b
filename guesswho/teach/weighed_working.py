"""A question's working in its general form: Bayes' rule, and the gain through the noise."""

from math import fsum, log2

from guesswho.board.sets import Character, holds, only
from guesswho.information import entropy
from guesswho.solver.knowledge import Answer, Knowledge
from guesswho.solver.scoring import Forecast, priors_of
from guesswho.teach.working import Section
from guesswho.text import counted, listed

_SHOWN = 5


def weighed_working(known: Knowledge, forecast: Forecast) -> list[Section]:
    rate = known.error_rate(Answer(forecast.question, True))
    kinds = [
        (word, characters, says_yes)
        for word, characters, says_yes in (
            ("yes", forecast.yes, 1 - rate),
            ("no", forecast.no, rate),
            ("unknown", forecast.unknown, 0.5),
        )
        if characters
    ]
    shares = [(known.chance(characters), says_yes) for _, characters, says_yes in kinds]
    heard, bits = forecast.chance_of_yes, forecast.bits
    noise = fsum(share * _binary(says_yes) for share, says_yes in shares)
    sections = [
        _chances_so_far(known),
        Section(
            "Who should answer what",
            [
                f"{word}, with a chance of {known.chance(characters):.4f} in all: "
                f"{listed(known.board.names_in(characters), most=12)}"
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
                f"all:    H({heard:.4f}) = {_binary(heard):.4f} bits",
                "noise:  "
                + " + ".join(f"{share:.4f} × H({says:g})" for share, says in shares)
                + f" = {noise:.4f} bits",
                f"gain:   {_binary(heard):.4f} − {noise:.4f} = {bits:.4f} bits",
            ],
        ),
        _what_each_answer_does(known, forecast, rate),
    ]
    if forecast.cost != 1:
        worth = f"{bits:.4f} / {forecast.cost:g} = {bits / forecast.cost:.4f}"
        sections.append(
            Section("For its cost", [f"{worth} bits for each unit: it is ranked by this"])
        )
    return sections


def _chances_so_far(known: Knowledge) -> Section:
    board, priors, leaders = known.board, priors_of(known.board), known.leaders(_SHOWN)
    evidence = [(*each.sides(board), known.error_rate(each)) for each in known.answers]
    width, all_priors = max(len(board.names[who]) for who in leaders), sum(priors)

    def product(who: Character) -> str:
        factors = [
            1 - rate if holds(agree, who) else rate if holds(differ, who) else 0.5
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
    if others := known.nearest.bit_count() - len(leaders):
        lines.append(f"{counted(others, 'other')}: {max(0, 1 - sum(leaders.values())):.4f} in all")
    missing = entropy(list(known.weights.each.values()))
    return Section(
        "The chances so far, by Bayes' rule", [*lines, f"{missing:.4f} bits are missing"]
    )


def _what_each_answer_does(known: Knowledge, forecast: Forecast, rate: float) -> Section:
    lines = []
    for word, said_yes in (("yes", True), ("no", False)):
        heard = forecast.chance_of_yes if said_yes else 1 - forecast.chance_of_yes
        after = known.told(forecast.question, said_yes)
        if not after.candidates or heard <= 0:
            lines.append(f"{word} is impossible")
            continue
        who = after.likeliest
        agrees = holds(forecast.yes, who) == said_yes
        likelihood = 0.5 if holds(forecast.unknown, who) else 1 - rate if agrees else rate
        before, now = known.chance(only(who)), after.chance(only(who))
        lines.append(
            f"after {word}, {known.board.names[who]} leads: {before:.4f} × {likelihood:g} / "
            f"{heard:.4f} = {now:.4f}, which is {log2(now / before):+.4f} bits"
        )
    return Section("What each answer would do", lines)


def _binary(chance: float) -> float:
    return entropy([chance, 1 - chance])
