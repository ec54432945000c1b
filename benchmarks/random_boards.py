"""Boards of any size to measure on."""

from random import Random

from guesswho.board.board import Board, Trait
from guesswho.tables.table import Kind


def random_board(cards, traits, density, seed=1):
    draw = Random(seed).random
    columns = (
        Trait(f"trait {at}", Kind.FLAG, tuple(draw() < density for _ in range(cards)))
        for at in range(traits)
    )
    return Board("Random", tuple(f"card {at}" for at in range(cards)), tuple(columns))


def _board(cards, *columns):
    traits = (Trait(f"t{at}", kind, tuple(values)) for at, (kind, values) in enumerate(columns))
    return Board("Hard", tuple(f"card {at}" for at in range(cards)), tuple(traits))


def towns(cards=10_000):
    """A flag, and a column of labels that each fit about three cards."""
    random = Random(1)
    flag = [random.random() < 0.5 for _ in range(cards)]
    labels = [f"town {random.randrange(cards * 3 // 10)}" for _ in range(cards)]
    return _board(cards, (Kind.FLAG, flag), (Kind.CATEGORY, labels))


def numbers(cards=10_000, traits=30):
    draw = Random(1).randrange
    columns = ([draw(5000) for _ in range(cards)] for _ in range(traits))
    return _board(cards, *((Kind.NUMBER, column) for column in columns))


def lopsided(cards=1000):
    """Each question takes one card off."""
    columns = ([card == holder for card in range(cards)] for holder in range(cards - 1))
    return _board(cards, *((Kind.FLAG, column) for column in columns))


HARD_BOARDS = {
    "towns": towns,
    "sparse": lambda: random_board(10_000, 30, 0.05),
    "numbers": numbers,
    "lopsided": lopsided,
    "twins": lambda: random_board(10_000, 8, 0.3),
    "wide": lambda: random_board(10_000, 200, 0.01),
}
