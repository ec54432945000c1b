"""Fitting users' words into a number of terminal cells."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size

from guesswho.cards.artwork import Caption


def fitted(text: str, width: int, centred: bool = False) -> str:
    """Exactly `width` cells, however wide the letters are."""
    spare = width - cell_len(text)
    if spare < 0:
        return set_cell_size(text, width - 1) + "…"
    return set_cell_size(" " * (spare // 2 * centred) + text, width)


def in_whole_words(captions: Sequence[Caption], width: int, height: int) -> list[str]:
    """The lines of a card. A caption with no room is left out, unless that leaves nothing."""
    lines: list[str] = []
    captions = packed(captions, width, height)
    for place, (words, short, _) in enumerate(captions):
        room = height - len(lines)
        if not room:
            break
        more = _wrapped(words, width)
        if not 0 < len(more) <= max(1, room - len(captions) + place + 1):
            more = _wrapped(short, width)
        if len(more) <= room:
            lines += more
    return lines or [caption.short for caption in captions[:height]]


def packed(captions: Sequence[Caption], width: int, height: int) -> Sequence[Caption]:
    """If there are too many for a line each, those with no heading share lines."""
    if len(captions) <= max(height, 1):
        return captions
    joined = [captions[0]]
    for caption in captions[1:]:
        both = f"{joined[-1].words}, {caption.words}"
        if ":" not in both and cell_len(both) <= width:
            joined[-1] = Caption(both, both)
        else:
            joined.append(caption)
    return joined


def _wrapped(text: str, width: int) -> list[str]:
    """No lines at all, if a word would have to be cut."""
    lines: list[str] = []
    for word in text.split():
        if cell_len(word) > width:
            return []
        if lines and cell_len(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
