"""Pixel portraits, for screen and paper alike.

`faces/` has a sheet for each size, and each column of a sheet is a layer. A layer of half the
width is mirrored. Layers are painted in the sheet's order, and each letter names a colour of the
`_palette`. The lexicon says which words call for which layers and colours.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from math import ceil, dist
from typing import TypeAlias

SIZES = (48, 32, 24, 16, 12, 10, 8)  # those above 16 are multiples of drawn ones
Colour: TypeAlias = str  # #rrggbb
Pixels: TypeAlias = list[list[Colour]]

HAIR, SKIN, EYES, SHIRT, HAT = "hair colour", "skin", "eyes", "shirt", "hat"
_LETTERS = {HAIR: "hHb+", SKIN: "s", EYES: "e", SHIRT: "cC", HAT: "tT"}
_UNKNOWN = {HAIR: "#626262", SKIN: "#d0d0d0", EYES: "#444444", SHIRT: "#444444", HAT: "#767676"}
_BLACK, _WHITE = "#000000", "#ffffff"
_BACKDROPS = {  # plain, and lit
    "woman": ("#875faf", "#d7afff"),
    "man": ("#5f87af", "#87d7ff"),
    "": ("#5f8787", "#afd7d7"),
}
# These have no layer: they recolour the hair, at a column and row of a face of some size.
_TEXTURES: dict[str, tuple[str, Callable[[int, int, int], bool]]] = {
    "curly_hair": ("H", lambda x, y, size: (x + y) % 2 == 1),
    "wavy_hair": ("H", lambda x, y, size: (y + x // 2 % 2) % 3 == 1),
    "streaks": ("+", lambda x, y, size: x * 8 // size in (4, 5) or x * 6 >= size * 5),
}


@dataclass(frozen=True)
class Look:
    layers: frozenset[str] = frozenset()
    colours: tuple[tuple[str, Colour], ...] = ()  # by feature; one that is left out is grey


def paint(look: Look, size: int, lit: bool = False) -> Pixels:
    colours = _palette(look, lit)
    scale = ceil(size / 16)
    return [
        [colours[letter] for letter, _ in row for _ in range(scale)]
        for row in _composed(look, size // scale)
        for _ in range(scale)
    ]


def hidden(look: Look) -> set[str]:
    """The layers and features that the smallest face covers up, as a hat covers a bun."""
    pixels = {pixel for row in _composed(look, SIZES[-1]) for pixel in row}
    letters, layers = map(set, zip(*pixels, strict=True))
    features = {each for each, _ in look.colours if letters.isdisjoint(_LETTERS[each])}
    return features | look.layers - layers - {"bald", "lipstick", *_BACKDROPS}


def _palette(look: Look, lit: bool) -> dict[str, Colour]:
    chosen = _UNKNOWN | dict(look.colours)
    hair, skin = chosen[HAIR], chosen[SKIN]
    if dist(_rgb(hair), _rgb(skin)) < 60:  # or they would run together
        hair = _mixed(hair, _BLACK, 0.4)
    is_pale, is_dark = min(_rgb(hair)) > 200, max(_rgb(skin)) < 200
    mark = _mixed(skin, "#100400", 0.55) if is_dark else _mixed(skin, "#a04000", 0.5)
    lips = _mixed(skin, "#400010" if is_dark else "#701020", 0.65)
    if "woman" in look.layers:
        lips = _mixed(skin, "#e0206a", 0.7)
    return {
        "_": _BACKDROPS[max(_BACKDROPS.keys() & look.layers, default="")][lit],
        "h": hair,
        "H": _mixed(hair, _WHITE if max(_rgb(hair)) < 100 else _BLACK, 0.36),  # curls and waves
        "b": hair if is_pale else _mixed(hair, _BLACK, 0.22),  # darker, so that a blond beard shows
        "+": _mixed(hair, _BLACK if is_pale else _WHITE, 0.55),  # streaks
        "s": skin,
        "S": _mixed(skin, "#502000", 0.2),  # in shadow
        "n": _mixed(skin, "#ff5f2f", 0.45),  # a big nose
        "N": _mixed(skin, "#8f2000", 0.6),  # and its underside
        "f": mark,  # freckles
        "u": _mixed(skin, "#181828", 0.45),  # stubble
        "m": "#ff0000" if "lipstick" in look.layers else lips,
        "e": chosen[EYES],
        "W": _WHITE if is_dark else skin,  # small eyes need whites on darker skin
        "c": chosen[SHIRT],
        "C": _mixed(chosen[SHIRT], _BLACK, 0.2),
        "t": chosen[HAT],
        "T": _mixed(chosen[HAT], _BLACK, 0.45),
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
    return bytes.fromhex(colour[1:])


def _mixed(colour: Colour, other: Colour, share: float) -> Colour:
    pairs = zip(_rgb(colour), _rgb(other), strict=True)
    return "#" + bytes(round(one + share * (two - one)) for one, two in pairs).hex()


def _composed(look: Look, size: int) -> list[list[tuple[str, str]]]:
    """Each pixel's letter, and the layer that it comes from."""
    worn = {"head", "body", *look.layers, *["hair"] * ("bald" not in look.layers)}
    # `j` is hair at the sides, which the bald have only if it has a colour.
    sides = "h" if "hair" in worn or HAIR in dict(look.colours) else "."
    pixels = [[("_", "")] * size for _ in range(size)]
    for name, layer in _sheet(size).items():
        for y, row in enumerate(layer if name in worn else ()):
            for x, letter in enumerate(row.replace("j", sides)):
                if letter != ".":
                    pixels[y][x] = letter, name
    for name, (letter, covers) in _TEXTURES.items():
        for y, line in enumerate(pixels if name in worn else ()):
            for x, (under, _) in enumerate(line):
                if under == "h" and covers(x, y, size):
                    line[x] = letter, name
    return pixels


@cache
def _sheet(size: int) -> dict[str, list[str]]:
    bands = (files(__package__) / "faces" / f"{size}.txt").read_text("ascii").split("\n\n")
    return {
        name: [row if len(row) == size else row + row[::-1] for row in rows]
        for band in bands
        for name, *rows in zip(*map(str.split, band.splitlines()), strict=True)
    }
