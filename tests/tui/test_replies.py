import pytest

from guesswho.tui.replies import WordDetector
from guesswho.tui.screens.assist import SHORTCUT_KEYS


def outcome(typed):
    """The keys that acted and the words that were taken, less what the words undid."""
    detector, done = WordDetector(SHORTCUT_KEYS), []
    for letter in typed:

        def give(reply, before=tuple(done)):
            done[:] = [*before, reply.value]

        if not detector.consume(letter, give) and letter in SHORTCUT_KEYS:
            done.append(letter)
    return done


@pytest.mark.parametrize(
    ("typed", "done"),
    [
        ("yes\nno\n", ["yes", "no"]),
        ("yesnoyes", ["yes", "no", "yes"]),
        ("ynyes\n", ["y", "n", "yes"]),
        ("maybe\n", ["don't know"]),
        ("yep\nyup\nnope\n", ["yes", "yes", "no"]),
        ("don't know\nnot sure\nunsure\ndunno\n", ["don't know"] * 4),
        ("probably \nprobably not\n", ["probably", "probably not"]),
        ("yeny", ["y", "e", "n", "y"]),
        ("dunum\n", ["d", "u", "n", "u", "m"]),
    ],
)
def test_words_are_told_from_keys(typed, done):
    assert outcome(typed) == done
