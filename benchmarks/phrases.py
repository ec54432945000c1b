"""How many everyday questions are understood, refused, or taken for something else."""

import sys
from collections import Counter
from pathlib import Path

from guesswho import GuessWhoError, load_board
from guesswho.board.question import who_says_yes
from guesswho.language.parsing import parse_question

PHRASES = Path(__file__).parents[1] / "tests" / "language" / "phrases"


def cases(path):
    """Each line's board, what is typed, and what it means, or REFUSE."""
    for line in Path(path).read_text("utf-8").splitlines():
        if line.startswith("["):
            name = line.strip("[]")
            board = load_board(PHRASES / name if "." in name else name)
        elif "\t" in line:
            yield board, *line.split("\t")


def outcome(board, typed, meant):
    try:
        question = parse_question(board, typed)
    except GuessWhoError as error:
        return ("rightly refused" if meant == "REFUSE" else "refused"), error
    is_right = meant != "REFUSE" and (
        who_says_yes(board, question)
        == who_says_yes(board, parse_question(board, meant, exactly=True))
    )
    return ("understood" if is_right else "wrong"), question


if __name__ == "__main__":
    for path in sys.argv[1:] or sorted(PHRASES.glob("*.tsv")):
        tally = Counter()
        for board, typed, meant in cases(path):
            verdict, got = outcome(board, typed, meant)
            tally[verdict] += 1
            if verdict in ("refused", "wrong"):
                print(f"  {verdict}: {typed!r} is {meant}, not: {got}")
        print(f"{Path(path).name}: {dict(tally)}")
