"""Generated boards with cells that vary, and a brute-force account of their specimens."""

from itertools import product
from random import Random

from guesswho.board.board import Board, Range, Trait
from guesswho.board.question import RELATIONS, And, Not, Or, TraitTest
from guesswho.board.sets import contains, set_of
from guesswho.tables.table import Kind

COLOURS = ("red", "blue", "white", "pink")
HALVES = [each / 2 for each in range(-1, 14)]  # These include a value in every interval.


def trait_of(name, kind, cells, cost=1):
    """Build a trait from cells in which "?" is unknown and a list holds the possible values."""
    values = tuple(None if cell == "?" or isinstance(cell, list) else cell for cell in cells)
    possible = {who: tuple(cell) for who, cell in enumerate(cells) if isinstance(cell, list)}
    unknown = set_of(who for who, cell in enumerate(cells) if cell == "?")
    return Trait(name, kind, values, cost=cost, unknown=unknown, possible=possible)


def varying_board(seed, size=6):
    random = Random(seed)

    def span():
        return Range(low := random.randint(0, 4), low + random.randint(1, 2))

    makers = {
        ("hairy", Kind.FLAG): lambda: random.choice([True, False, [False, True]]),
        ("flower", Kind.CATEGORY): lambda: random.choice(
            [random.choice(COLOURS), random.sample(COLOURS, random.randint(2, 3))]
        ),
        ("petals", Kind.NUMBER): lambda: random.choice(
            [random.randint(0, 6), [span()], [span()], [Range(0, 0), Range(5, 6)]]
        ),
        ("soil", Kind.LIST): lambda: tuple(random.sample(["clay", "sand"], random.randint(0, 2))),
    }
    traits = []
    for (name, kind), make in makers.items():
        cells = [
            random.choice(["?", None]) if random.random() < 0.15 else make() for _ in range(size)
        ]
        traits.append(trait_of(name, kind, cells, random.choice([1, 2]) if seed % 3 == 0 else 1))
    prior = Trait("prior", Kind.NUMBER, tuple(random.randint(1, 5) for _ in range(size)))
    names = tuple(f"Plant {who}" for who in range(size))
    return Board("plants", names, tuple(traits), prior=prior if seed % 4 == 0 else None)


def values_of(trait, who):
    """List the values that one cell allows."""
    if contains(trait.unknown, who):
        return {
            Kind.FLAG: [False, True],
            Kind.CATEGORY: [*COLOURS, "unlisted"],
            Kind.NUMBER: HALVES + [None] * trait.has_empty_cells,
            Kind.LIST: [(), ("clay",), ("sand",), ("clay", "sand")],
        }[trait.kind]
    cell = trait.possible.get(who, [trait.values[who]])
    if isinstance(cell[0], Range):
        return [each for each in HALVES if any(low <= each <= high for low, high in cell)]
    return list(cell)


def specimens(board, who):
    """List every combination of values that a character could have."""
    names = [trait.name for trait in board.traits]
    cells = (values_of(trait, who) for trait in board.traits)
    return [dict(zip(names, each, strict=True), name=board.names[who]) for each in product(*cells)]


def is_true(question, specimen):
    match question:
        case Not(part):
            return not is_true(part, specimen)
        case And(parts):
            return all(is_true(part, specimen) for part in parts)
        case Or(parts):
            return any(is_true(part, specimen) for part in parts)
    value = specimen[question.trait]
    if value is None or not question.relation:
        return bool(value)
    if isinstance(value, tuple):
        return question.value in value
    return RELATIONS[question.relation](value, question.value)


def random_question(board, random, trait=None):
    """Return a test or a pair of tests, about the given trait if there is one."""

    def test():
        about = trait or random.choice(board.traits)
        if about.kind is Kind.NUMBER:
            return TraitTest(about.name, random.choice(list(RELATIONS)), random.randint(0, 6))
        if about.kind is Kind.FLAG:
            return TraitTest(about.name)
        if not about.holders:
            return TraitTest("hairy")
        return TraitTest(about.name, "=", random.choice(list(about.holders)))

    one, other = test(), test()
    return random.choice([one, one, And((one, other)), Or((one, other)), And((one, Not(other)))])
