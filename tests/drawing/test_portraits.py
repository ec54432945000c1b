from itertools import combinations, product
from math import dist

import pytest
from rich.color import Color, ColorSystem

from guesswho import load_board
from guesswho.cards.faces import face_designer_for
from guesswho.drawing.portraits import (
    EYES,
    HAIR,
    HAT,
    SHIRT,
    SIZES,
    SKIN,
    Look,
    hidden_parts,
    paint,
)
from guesswho.language.lexicon import attributes

DRAWN_SIZES = [size for size in SIZES if size <= 16]
DRAWINGS = [each for feature in attributes().values() for each in feature.draw.values()]
LAYERS = sorted({name for each in DRAWINGS if not each.startswith("#") for name in each.split()})
PLAIN_TO_SEE = 50  # in RGB, where black to white is 442


def colours_of(feature):
    return [each for each in attributes()[feature].draw.values() if each.startswith("#")]


def contrast(one, other, size):
    """The greatest change in a pixel, of those that a terminal with 256 colours shows too."""

    def coarse(colour):
        return Color.parse(colour).downgrade(ColorSystem.EIGHT_BIT).number

    rows = zip(paint(one, size), paint(other, size), strict=True)
    pairs = {pair for row in rows for pair in zip(*row, strict=True)}
    seen = [(a, b) for a, b in pairs if a != b and coarse(a) != coarse(b)]
    return max((dist(bytes.fromhex(a[1:]), bytes.fromhex(b[1:])) for a, b in seen), default=0)


@pytest.mark.parametrize("layer", LAYERS)
def test_each_layer_of_the_lexicon_shows_on_any_hair_and_skin(layer):
    for hair, skin in product(colours_of(HAIR), colours_of(SKIN)):
        colours = ((HAIR, hair), (SKIN, skin))
        plain, look = Look(colours=colours), Look(frozenset([layer]), colours)
        assert contrast(plain, look, SIZES[-1]) >= PLAIN_TO_SEE * (layer != "man"), (hair, skin)
    assert all(paint(plain, size) != paint(look, size) for size in SIZES)
    assert not hidden_parts(look)


@pytest.mark.parametrize("size", DRAWN_SIZES)
def test_no_two_layers_look_alike(size):
    colours = ((HAIR, colours_of(HAIR)[1]),)
    assert len({str(paint(Look(frozenset([each]), colours), size)) for each in LAYERS}) == len(
        LAYERS
    )


@pytest.mark.parametrize("feature", [HAIR, SKIN, EYES])
def test_no_two_colours_look_alike(feature):
    for one, other in combinations(colours_of(feature), 2):
        looks = Look(colours=((feature, one),)), Look(colours=((feature, other),))
        assert contrast(*looks, SIZES[-1]) >= PLAIN_TO_SEE, (one, other)


@pytest.mark.parametrize(("name", "size"), list(product(["classic", "2018"], DRAWN_SIZES)))
def test_changing_any_one_trait_changes_a_face_in_the_box(name, size):
    board = load_board(name)
    looks = list(map(face_designer_for(board).look, range(len(board))))
    layers = set().union(*(look.layers for look in looks)) - {"man"}
    colours = {each for look in looks for each in look.colours if each[0] in (HAIR, EYES)}
    for who, look in zip(board.names, looks, strict=True):
        assert not hidden_parts(look) - {HAT, SHIRT}, who
        for layer in layers - ({"streaks"} if "bald" in look.layers else set()):
            other = Look(look.layers ^ {layer}, look.colours)
            assert contrast(look, other, size) >= PLAIN_TO_SEE, (who, layer)
        for feature, colour in colours - set(look.colours):
            other = Look(look.layers, tuple((dict(look.colours) | {feature: colour}).items()))
            assert contrast(look, other, size) >= PLAIN_TO_SEE, (who, colour)


def test_what_is_covered_is_known():
    assert hidden_parts(Look(frozenset(["hat", "bun", "beard"]))) == {"bun"}
    assert hidden_parts(Look(frozenset(["sunglasses"]), ((EYES, "#0070ff"),))) == {EYES}
