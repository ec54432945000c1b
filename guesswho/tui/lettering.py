"""Large letters, five pixels tall."""

_SHEET = """\
A    B    C    D    E    F    G    H    I   J    K    L    M     N     O    P    Q    R    S    T     U    V     W     X     Y     Z    !
.##. ###. .### ###. #### #### .### #..# ### ...# #..# #... #...# #...# .##. ###. .##. ###. .### ##### #..# #...# #...# #...# #...# #### #
#..# #..# #... #..# #... #... #... #..# .#. ...# #.#. #... ##.## ##..# #..# #..# #..# #..# #... ..#.. #..# #...# #...# .#.#. .#.#. ...# #
#### ###. #... #..# ###. ###. #.## #### .#. ...# ##.. #... #.#.# #.#.# #..# ###. #..# ###. .##. ..#.. #..# #...# #.#.# ..#.. ..#.. .##. #
#..# #..# #... #..# #... #... #..# #..# .#. #..# #.#. #... #...# #..## #..# #... #.#. #.#. ...# ..#.. #..# .#.#. ##.## .#.#. ..#.. #... .
#..# ###. .### ###. #### #... .### #..# ### .##. #..# #### #...# #...# .##. #... .#.# #..# ###. ..#.. .##. ..#.. #...# #...# ..#.. #### #"""  # noqa: E501
_GLYPHS = {
    letter: rows for letter, *rows in zip(*map(str.split, _SHEET.splitlines()), strict=True)
} | {" ": [".."] * 5, "?": ["###.", "...#", ".##.", "....", ".#.."]}


def lettered(words: str, width: int, height: int) -> list[str]:
    """Lines of one length, as large as fit. None if the words are too long, or lack a letter."""
    if not set(words.upper()) <= set(_GLYPHS):
        return []
    glyphs = [_GLYPHS[letter] for letter in words.upper()]
    rows = [".".join(parts) for parts in zip(*glyphs, strict=True)]
    if height >= len(rows) and 2 * len(rows[0]) <= width:
        return [row.replace(".", "  ").replace("#", "██") for row in rows]
    if len(rows[0]) > width:
        return []
    rows.insert(0, "." * len(rows[0]))
    return [
        "".join(" ▄▀█"[2 * (top == "#") + (low == "#")] for top, low in zip(*pair, strict=True))
        for pair in zip(rows[::2], rows[1::2], strict=True)
    ]
