"""Checks a board for its author: missing values, useless traits, likely typos and twins.

Twins are characters that no trait tells apart.
"""

from collections.abc import Iterator, Mapping, Sequence

from guesswho.board.board import Board, Trait
from guesswho.board.sets import set_of
from guesswho.tables.table import Kind
from guesswho.text import counted, fold, listed

_MIN_USUAL_COUNT = 3  # A spelling that is used once is suspect beside one used this often.
_WORD_LENGTHS = range(3, 41)  # Shorter words are all alike, and longer texts are sentences.


def findings(board: Board) -> list[str]:
    """Return a message for each likely fault in a board: missing values, useless traits and
    typos.
    """
    flags = [trait for trait in board.traits if trait.kind is Kind.FLAG]
    uses = {trait.name: trait.values.count(True) for trait in flags}
    return [
        *(finding for trait in board.columns for finding in _trait_findings(board, trait)),
        *(
            f"Only one character has {rare!r}, and {uses[usual]} have {usual!r}. Is it a typo?"
            for rare, usual in _likely_typos(uses)
        ),
    ]


def advice_for_twins(board: Board, twins: Sequence[str]) -> str:
    """Return advice on what to add to the board to tell apart a group of identical characters."""
    needed = (len(twins) - 1).bit_length()  # Each yes/no trait can halve the group.
    advice = f"Add {counted(needed, 'yes/no trait')} on which they differ"
    one = board.character(twins[0])
    missing = [trait.name for trait in board.columns if trait.as_written.values[one] is None]
    return (
        f"{advice}, or fill in their {listed(missing, 'or', most=4)}." if missing else f"{advice}."
    )


def _trait_findings(board: Board, trait: Trait) -> Iterator[str]:
    """Yield messages about a trait's unknown or missing values, its uselessness, and its likely
    typos.
    """
    missing = set_of([who for who, value in enumerate(trait.values) if value is None])
    if unknown := board.names_in(trait.unknown):
        yield (
            f"{trait.name!r} is not known for {listed(unknown, most=12)}. No answer about it "
            "rules them out, and in a game their cards answer no."
        )
    if without := board.names_in(missing & ~trait.indefinite):
        yield (
            f"{trait.name!r} has no value for {listed(without, most=12)}, "
            "so every question about it gets a no from them."
        )
    if len(board.names) > 1 and _splits_nothing(trait):
        yield f"{trait.name!r} tells nobody apart: every character gives the same answer."
    uses = {label: len(holders) for label, holders in trait.holders.items()}
    for rare, usual in _likely_typos(uses):
        if any(repr(rare) in each and repr(usual) in each for each in board.warnings):
            continue  # The two spellings were already reported when the file was read.
        who = board.names[trait.holders[rare][0]]
        yield (
            f"In {trait.name!r}, only {who} has {rare!r}, and {uses[usual]} have {usual!r}. "
            "Is it a typo?"
        )


def _splits_nothing(trait: Trait) -> bool:
    """Return whether every character gives the same answer to every question about the trait."""
    if trait.possible:
        return len(trait.possible) == len(trait.values) and len(set(trait.possible.values())) == 1
    if trait.kind is Kind.FLAG:
        return len(set(map(bool, trait.values))) == 1
    if trait.kind is Kind.NUMBER:
        return len(set(trait.values)) == 1
    return all(len(holders) == len(trait.values) for holders in trait.holders.values())


def _likely_typos(uses: Mapping[str, int]) -> Iterator[tuple[str, str]]:
    """Yield (rare, common) pairs in which a word used once is one typo away from a common word.

    This is the symmetric deletion method: two words are close if deleting at most one letter from
    each makes them equal. Looking up the shortened words takes linear time, whereas comparing every
    pair would be quadratic.
    """
    words = [word for word in uses if len(word) in _WORD_LENGTHS]
    usual_words = sorted((w for w in words if uses[w] >= _MIN_USUAL_COUNT), key=uses.__getitem__)
    usual = {short: word for word in usual_words for short in _deletions(word)}
    for word in words if usual else ():
        if uses[word] == 1:
            close = (usual[short] for short in _deletions(word) if short in usual)
            if meant := next(close, None):
                yield word, meant


def _deletions(word: str) -> Iterator[str]:
    """Yield the normalised word, and then each way of deleting one letter from it.

    The first letter and digits are never deleted, because they are seldom mistyped.
    """
    key = fold(word)
    yield key
    yield from (key[:at] + key[at + 1 :] for at in range(1, len(key)) if not key[at].isdigit())
