"""Time and memory to load large boards, and to refuse files that are past the limits.

Run with `python benchmarks/boards.py`. Each case runs in a process of its own. Times are CPU
seconds for the one call, and memory is the whole process's peak.
"""

import csv
import io
import json
import multiprocessing
import random
import tempfile
import time
import timeit
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from measuring import peak_megabytes

from guesswho.board.load import load_board
from guesswho.errors import FileError
from guesswho.tables.read import read_table

TRAITS = 100
SIZES = (1_000, 10_000)


def records(size: int, distinct: int) -> list[dict[str, Any]]:
    """Flags, categories and numbers in turn, the last two with up to `distinct` values."""
    draw = random.Random(0).randrange
    makers = [lambda: bool(draw(2)), lambda: f"v{draw(distinct)}", lambda: draw(distinct) / 4]
    return [
        {"name": f"card {row}"} | {f"trait_{n}": makers[n % 3]() for n in range(TRAITS)}
        for row in range(size)
    ]


def as_csv(rows: list[dict[str, Any]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([rows[0], *(row.values() for row in rows)])
    return text.getvalue()


def as_yaml(rows: list[dict[str, Any]]) -> str:
    lines = (", ".join(f"{key}: {value}" for key, value in row.items()) for row in rows)
    return "".join(f"- {{{line}}}\n" for line in lines)


def alias_bomb() -> str:
    levels = (f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12))
    return "a0: &a0 [x]\n" + "".join(levels)


WRITERS: dict[str, Callable[[Any], str]] = {"csv": as_csv, "json": json.dumps, "yaml": as_yaml}
PAST_THE_LIMITS: dict[str, Callable[[], str]] = {
    "alias-bomb.yaml": alias_bomb,
    "nested-100000-deep.yaml": lambda: "[" * 100_000,
    "nested-100000-deep.json": lambda: "[" * 100_000,
    "100-megabytes.csv": lambda: "x" * 100_000_000,
    "a-million-rows.csv": lambda: "name,legs\n" + "owl,2\n" * 1_000_000,
    "a-million-rows.json": lambda: json.dumps([{"name": "owl", "legs": 2}] * 1_000_000),
    "a-million-rows.yaml": lambda: "- {name: owl, legs: 2}\n" * 1_000_000,
    "100000-columns.csv": lambda: ",".join(map(str, range(100_000))) + "\n" + "1," * 99_999 + "1",
}


def write_board(path: Path, size: int, distinct: int) -> None:
    path.write_text(WRITERS[path.suffix[1:]](records(size, distinct)), encoding="utf-8")


def write_excess(path: Path) -> None:
    path.write_text(PAST_THE_LIMITS[path.name](), encoding="utf-8")


def measure(path: Path) -> str:
    start = time.process_time()
    try:
        board = load_board(path)
        outcome = f"{len(board.names):,} × {len(board.traits)}"
    except FileError:
        outcome = "refused"
    seconds = time.process_time() - start
    return f"{path.stat().st_size / 1e6:.1f} | {outcome} | {seconds:.2f} | {peak_megabytes():.0f}"


def write_numbers(path: Path) -> None:
    draw = random.Random(0).gauss
    rows = (",".join(f"{draw(0, 1):.6f}" for _ in range(20)) for _ in range(100_000))
    path.write_text("\n".join([",".join(f"x{n}" for n in range(20)), *rows]), encoding="utf-8")


def beside_pandas(path: Path) -> str:
    """The best of three for each reader, in one process, with everything imported."""
    import pandas

    def seconds(read: Callable[[Path], object]) -> float:
        return min(timeit.repeat(lambda: read(path), "gc.enable()", time.process_time, 3, 1))

    peer, *ours = map(seconds, (pandas.read_csv, read_table, load_board))
    return " | ".join([f"{peer:.2f}", *(f"{each:.2f} ({each / peer:.1f}×)" for each in ours)])


def apart(work: Callable[..., Any], *arguments: Any) -> Any:
    """A child's peak memory starts at its parent's, so the parent does no heavy work itself."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def main() -> None:
    print("| file | MB | result | CPU seconds | peak MB |\n|---|--:|---|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for suffix in WRITERS:
            for variety in ("few", "many"):
                for size in SIZES:
                    path = Path(folder, f"board.{suffix}")
                    apart(write_board, path, size, 8 if variety == "few" else size)
                    print(f"| {suffix}, {variety} values | {apart(measure, path)} |", flush=True)
        for name in PAST_THE_LIMITS:
            apart(write_excess, Path(folder, name))
            print(f"| {name} | {apart(measure, Path(folder, name))} |", flush=True)
        apart(write_numbers, numbers := Path(folder, "numbers.csv"))
        print("\n| CPU seconds | pandas.read_csv | read_table | load_board |\n|---|--:|--:|--:|")
        print(f"| 100,000 × 20 numbers | {apart(beside_pandas, numbers)} |")


if __name__ == "__main__":
    main()
