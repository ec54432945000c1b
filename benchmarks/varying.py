"""`suggest` on 10,000 rows and 30 columns, plain and with a fifth of the columns varying."""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

ROWS, COLUMNS, RUNS = 10_000, 30, 5
COLOURS = ["red", "blue", "white", "pink", "yellow", "purple", "green", "brown"]
ANSWERS = {
    "first question": [],
    "after 3 answers": ["--yes", "t0", "--no", "t1=red", "--yes", "t2>100"],
    "with mistakes": ["--yes", "t0", "--no", "t1=red", "--yes", "t2>100", "--mistakes", "0.1"],
}


def cell(column, varies, random):
    """Return a yes/no, category or numeric cell. The random draws are the same either way."""
    is_yes, low, width = random.random() < 0.4, random.randrange(500), random.randrange(1, 80)
    one, other = random.sample(COLOURS, 2)
    varies = random.random() < 0.5 and varies
    if column % 3 == 0:
        return "variable" if varies else "yes" if is_yes else "no"
    if column % 3 == 1:
        return f"{one} or {other}" if varies else one
    return f"{low}-{low + width}" if varies else str(low)


def write_board(path, varying_columns):
    random = Random(0)
    lines = [",".join(["name", *(f"t{column}" for column in range(COLUMNS))])]
    for row in range(ROWS):
        cells = (cell(column, column < varying_columns, random) for column in range(COLUMNS))
        lines.append(",".join([f"Plant {row}", *cells]))
    path.write_text("\n".join(lines))


def cpu_seconds(arguments):
    """Run `suggest` in a new process, and return the CPU time that it took."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "guesswho", "suggest", "--json", *arguments]
    subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, "plain.csv"), Path(folder, "varying.csv")]
        write_board(paths[0], 0)
        write_board(paths[1], COLUMNS // 5)
        for label, answers in ANSWERS.items():
            plain, varying = (
                min(cpu_seconds(["--board", path, *answers]) for _ in range(RUNS)) for path in paths
            )
            ratio = varying / plain
            print(f"{label:16} plain {plain:.2f} s, varying {varying:.2f} s, {ratio:.2f} times")
