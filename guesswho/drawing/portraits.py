"""Draws pixel-art faces by stacking layers, for both the screen and paper.

`faces/` holds a sprite sheet in plain text for each size. Each column of a sheet is a layer, such
as `beard`, with its name at the top. A layer of half the face's width is mirrored. Layers are
painted in the sheet's order. A dot is transparent, and any other character stands for a colour in
`_palette`. The lexicon says which traits call for which layers and colours.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from math import ceil, dist
from typing import TypeAlias

SIZES = (48, 32, 24, 16, 12, 10, 8)  # Sizes above 16 are enlargements of the drawn sizes.
Colour: TypeAlias = str  # A colour is written as "#rrggbb".
Pixels: TypeAlias = list[list[Colour]]

HAIR, SKIN, EYES, SHIRT, HAT = "hair colour", "skin", "eyes", "shirt", "hat"
# These are the letters of a sprite sheet that show each attribute's colour.
_LETTERS = {HAIR: "hHb+", SKIN: "s", EYES: "e", SHIRT: "cC", HAT: "tT"}
_UNKNOWN_COLOURS = {
    HAIR: "#626262",
    SKIN: "#d0d0d0",
    EYES: "#444444",
    SHIRT: "#444444",
    HAT: "#767676",
}
_BLACK, _WHITE = "#000000", "#ffffff"
_BACKDROPS = {  # Each pair is the normal colour and the highlighted colour.
    "woman": ("#875faf", "#d7afff"),
    "man": ("#5f87af", "#87d7ff"),
    "": ("#5f8787", "#afd7d7"),
}
# Textures have no layer of their own. Each gives a letter, and a test of which hair pixels take it.
_TEXTURES: dict[str, tuple[str, Callable[[int, int, int], bool]]] = {
    "curly_hair": ("H", lambda x, y, size: (x + y) % 2 == 1),
    "wavy_hair": ("H", lambda x, y, size: (y + x // 2 % 2) % 3 == 1),
    "streaks": ("+", lambda x, y, size: x * 8 // size in (4, 5) or x * 6 >= size * 5),
}


@dataclass(frozen=True)
class Look:
    """The design of one pixel-art face.

    It names the layers to stack, such as a hat or a beard, and gives the colours of the hair, skin,
    eyes and clothes.
    """

    layers: frozenset[str] = frozenset()  # These name layers of the sprite sheets, such as "beard".
    # These are pairs of an attribute and its colour. An attribute that is left out is drawn grey.
    colours: tuple[tuple[str, Colour], ...] = ()


def paint(look: Look, size: int, lit: bool = False) -> Pixels:
    """Draw a face as `size` rows of `size` colours. With `lit`, the backdrop is a paler highlight.

    The size must be one of `SIZES`.
    """
    colours = _palette(look, lit)
    scale = ceil(size / 16)
    return [
        [colours[letter] for letter, _ in row for _ in range(scale)]
        for row in _composite(look, size // scale)
        for _ in range(scale)
    ]


def hidden_parts(look: Look) -> set[str]:
    """Return the names of a pixel-art face's features that are invisible at its smallest size.

    A feature is a piece of artwork, such as a bun that a hat covers, or something that has a
    colour, such as the eyes.
    """
    pixels = {pixel for row in _composite(look, SIZES[-1]) for pixel in row}
    letters, layers = map(set, zip(*pixels, strict=True))
    features = {each for each, _ in look.colours if letters.isdisjoint(_LETTERS[each])}
    return features | look.layers - layers - {"bald", "lipstick", *_BACKDROPS}


def _palette(look: Look, lit: bool) -> dict[str, Colour]:
    """Map each letter in the text files of face artwork to the colour it has on this face."""
    chosen = _UNKNOWN_COLOURS | dict(look.colours)
    hair, skin = chosen[HAIR], chosen[SKIN]
    if dist(_rgb(hair), _rgb(skin)) < 60:  # Hair of nearly the skin's colour would not be seen.
        hair = _blend(hair, _BLACK, 0.4)
    is_pale, is_dark = min(_rgb(hair)) > 200, max(_rgb(skin)) < 200
    mark = _blend(skin, "#100400", 0.55) if is_dark else _blend(skin, "#a04000", 0.5)
    lips = _blend(skin, "#400010" if is_dark else "#701020", 0.65)
    if "woman" in look.layers:
        lips = _blend(skin, "#e0206a", 0.7)
    return {
        "_": _BACKDROPS[max(_BACKDROPS.keys() & look.layers, default="")][lit],
        "h": hair,
        "H": _blend(hair, _WHITE if max(_rgb(hair)) < 100 else _BLACK, 0.36),  # curls and waves
        # a beard, darkened so that blond shows
        "b": hair if is_pale else _blend(hair, _BLACK, 0.22),
        "+": _blend(hair, _BLACK if is_pale else _WHITE, 0.55),  # streaks
        "s": skin,
        "S": _blend(skin, "#502000", 0.2),  # skin in shadow
        "n": _blend(skin, "#ff5f2f", 0.45),  # a big nose
        "N": _blend(skin, "#8f2000", 0.6),  # the underside of a big nose
        "f": mark,  # freckles
        "u": _blend(skin, "#181828", 0.45),  # stubble
        "m": "#ff0000" if "lipstick" in look.layers else lips,
        "e": chosen[EYES],
        "W": _WHITE if is_dark else skin,  # the whites that small eyes need on darker skin
        "c": chosen[SHIRT],
        "C": _blend(chosen[SHIRT], _BLACK, 0.2),
        "t": chosen[HAT],
        "T": _blend(chosen[HAT], _BLACK, 0.45),
        "w": _WHITE,
        "k": "#262626",  # sunglasses
        "r": "#ff7fa0",  # cheeks
        "g": "#4a3f8f",  # glasses
        "o": "#ffff00",  # gold
        "O": "#00ffff",  # a gem
        "x": "#ff005f",  # a ribbon
        "z": "#d70000",  # a scar
    }


def _rgb(colour: Colour) -> bytes:
    """Return the red, green and blue bytes of a "#rrggbb" colour."""
    return bytes.fromhex(colour[1:])


def _blend(colour: Colour, other: Colour, share: float) -> Colour:
    """Mix two colours. `share` is the fraction that comes from `other`, from 0 to 1."""
    pairs = zip(_rgb(colour), _rgb(other), strict=True)
    return "#" + bytes(round(one + share * (two - one)) for one, two in pairs).hex()


def _composite(look: Look, size: int) -> list[list[tuple[str, str]]]:
    """Stack the parts of a pixel-art face, such as hair and a hat, into rows of pixels.

    Each pixel is a letter that stands for a colour, with the name of the layer that drew it.
    """
    active = {"head", "body", *look.layers}
    if "bald" not in look.layers:
        active.add("hair")
    # `j` marks hair at the sides. A bald character has it only if their hair colour is known.
    sides = "h" if "hair" in active or HAIR in dict(look.colours) else "."
    pixels = [[("_", "")] * size for _ in range(size)]
    for name, layer in _sprite_sheet(size).items():
        for y, row in enumerate(layer if name in active else ()):
            for x, letter in enumerate(row.replace("j", sides)):
                if letter != ".":
                    pixels[y][x] = letter, name
    for name, (letter, covers) in _TEXTURES.items():
        for y, line in enumerate(pixels if name in active else ()):
            for x, (under, _) in enumerate(line):
                if under == "h" and covers(x, y, size):
                    line[x] = letter, name
    return pixels


@cache
def _sprite_sheet(size: int) -> dict[str, list[str]]:
    """Load the pixel art for the parts of a face, such as a hat, at one size.

    The result maps each layer's name to its rows of pixels, in which a letter stands for a colour.
    """
    bands = (files(__package__) / "faces" / f"{size}.txt").read_text("ascii").split("\n\n")
    return {
        name: [row if len(row) == size else row + row[::-1] for row in rows]
        for band in bands
        for name, *rows in zip(*map(str.split, band.splitlines()), strict=True)
    }
