"""C4.5 beside Weka's J48, on every CSV table in a folder. The target is the last column.

    python benchmarks/j48.py FOLDER [--random N] [--weka weka.jar]

With Java and Weka (on Debian: apt install weka), J48 runs on the same rows. Without them, Weka's
own example tables are compared with its recorded results. The exit status is 1 if any differ.
"""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np

from guesswho import GuessWhoError
from guesswho.learn import C45Classifier, read_table
from guesswho.learn.data.dataset import classes_of
from guesswho.learn.data.problem import problem_of
from guesswho.learn.trace import FitTrace


class Result(NamedTuple):
    root: str | None
    leaves: int
    nodes: int
    correct: int
    unpruned_leaves: int


# J48 of Weka 3.6.14 with its defaults, on its example tables saved as CSV.
RECORDED = {
    "contact-lenses": Result("tear-prod-rate", 4, 7, 22, 4),
    "iris": Result("petalwidth", 5, 9, 147, 5),
    "labor": Result("wage-increase-first-year", 3, 5, 50, 13),
    "soybean": Result("leafspot-size", 60, 92, 658, 120),
    "vote": Result("physician-fee-freeze", 6, 11, 423, 19),
    "weather": Result("outlook", 5, 8, 14, 5),
    "weather.nominal": Result("outlook", 5, 8, 14, 5),
}


def ours(problem):
    data = C45Classifier().encode_training(problem.features)
    model, unpruned = (
        C45Classifier(prune=prune).fit_encoded(data, problem.target, FitTrace())
        for prune in (True, False)
    )
    root = model.tree_.feature[0]
    return Result(
        None if root < 0 else model.features_[root].name,
        model.get_n_leaves(),
        len(model.tree_),
        int(np.sum(model.predict_encoded(data) == problem.target.cells)),
        unpruned.get_n_leaves(),
    )


def arff(problem):
    """Weka's format. Names and labels go by number, so that nothing needs quoting."""
    data = C45Classifier().encode_training(problem.features)
    classes, labels = classes_of(problem.target)
    kinds = [each.categories for each in data.features] + [classes]
    lines = ["@relation table"]
    for place, values in enumerate(kinds):
        codes = ",".join(map(str, range(max(1, len(values))))) if values is not None else None
        lines.append(f"@attribute a{place} {f'{{{codes}}}' if codes else 'numeric'}")
    rows = np.column_stack([data.cells, labels])
    cells = (("?" if np.isnan(cell) else f"{cell:.17g}" for cell in row) for row in rows)
    return "\n".join([*lines, "@data", *map(",".join, cells)])


def theirs(problem, jar, scratch):
    path = scratch / "table.arff"
    path.write_text(arff(problem))
    j48 = ["java", "-cp", jar, "weka.classifiers.trees.J48", "-t", path, "-no-cv"]
    pruned, unpruned = (
        subprocess.run([*j48, *flags], capture_output=True, text=True, check=True).stdout
        for flags in ([], ["-U"])
    )

    def count(words, report):
        return int(re.search(rf"{words}\D*(\d+)", report)[1])

    root = re.search(r"^a(\d+) ", pruned, re.MULTILINE)
    return Result(
        root and problem.features[int(root[1])].name,
        count("Number of Leaves", pruned),
        count("Size of the tree", pruned),
        count("Correctly Classified Instances", pruned),
        count("Number of Leaves", unpruned),
    )


def random_table(seed, scratch):
    """Numbers, categories, gaps and noise, in amounts that differ from seed to seed."""
    random = np.random.default_rng(seed)
    rows, width = random.integers(20, 400), random.integers(2, 9)
    hidden = random.normal(size=(width, rows))
    signal = random.normal(size=width) @ hidden + random.normal(size=rows) * random.random()
    columns = []
    for values in hidden:
        if random.random() < 0.5:
            cells = [str(value) for value in values.round(random.integers(3))]
        else:
            cuts = np.sort(random.normal(size=random.integers(1, 6)))
            cells = [f"v{code}" for code in np.digitize(values, cuts)]
        columns.append(np.where(random.random(rows) < random.choice([0, 0, 0.1, 0.3]), "?", cells))
    cuts = np.quantile(signal, np.sort(random.uniform(0.1, 0.9, random.integers(1, 5))))
    columns.append([f"c{code}" for code in np.digitize(signal, cuts)])
    header = [*(f"feature{place}" for place in range(width)), "class"]
    path = scratch / f"random-{seed}.csv"
    path.write_text("\n".join(map(",".join, [header, *zip(*columns, strict=True)])))
    return path


def compare(path, jar, scratch):
    """Print the table's line. Return whether J48 agrees, or None if that is not known."""
    table = read_table(path)
    problem = problem_of(table, table.columns[-1].name)
    if not problem.could_be_classes:
        print(f"{path.stem:<16} skipped: its target holds numbers")
        return None
    found = ours(problem)
    expected = theirs(problem, jar, scratch) if jar else RECORDED.get(path.stem)
    verdict = "not run" if expected is None else "same" if found == expected else expected
    print(
        f"{path.stem:<16} {found.root or '-':<25} {found.leaves:>6} {found.nodes:>5} "
        f"{f'{found.correct}/{len(problem.target.cells)}':>9} {found.unpruned_leaves:>8}  {verdict}"
    )
    return None if expected is None else found == expected


def main():
    parser = argparse.ArgumentParser(description="Compare C4.5 with Weka's J48.")
    parser.add_argument("folder", type=Path, help="of CSV tables, each with its target last")
    parser.add_argument("--random", type=int, default=0, metavar="N", help="add N random tables")
    parser.add_argument("--weka", type=Path, default=Path("/usr/share/java/weka.jar"))
    arguments = parser.parse_args()
    if not arguments.folder.is_dir():
        parser.error(f"{arguments.folder} is not a folder")
    jar = arguments.weka if arguments.weka.is_file() and shutil.which("java") else None
    print(f"J48 from {jar}" if jar else "Weka was not found, so its recorded results are used.")
    print(f"{'table':<16} {'root':<25} leaves nodes   correct unpruned  J48")
    with tempfile.TemporaryDirectory() as scratch:
        paths = sorted(arguments.folder.glob("*.csv"))
        paths += [random_table(seed, Path(scratch)) for seed in range(arguments.random)]
        verdicts = [compare(path, jar, Path(scratch)) for path in paths]
    print(f"{verdicts.count(True)} agree, {verdicts.count(False)} differ.")
    return int(False in verdicts)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except GuessWhoError as error:
        sys.exit(str(error))
