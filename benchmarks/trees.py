"""CART and the forest beside scikit-learn, on the same data in the same run.

    python benchmarks/trees.py [PART ...] [--repeats N]

Times are CPU seconds, the best of the repeats; `cores` alone uses the clock.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
from sklearn import datasets
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.model_selection import KFold, cross_val_score
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from guesswho.learn import CARTClassifier, CARTRegressor, ForestClassifier, ForestRegressor

PEER_COMMAND = """
import sys, pandas
from sklearn.tree import DecisionTreeClassifier
X = pandas.read_csv(sys.argv[1])
y = X.pop("label")
print(DecisionTreeClassifier(random_state=0).fit(X, y).score(X, y))
"""


def table(rows, classes):
    """Twenty numeric features, half of them telling. With no classes, the target is a number."""
    if not classes:
        return datasets.make_regression(rows, 20, n_informative=10, noise=10, random_state=0)
    return datasets.make_classification(
        rows, 20, n_informative=10, n_classes=classes, random_state=0
    )


def seconds(work, repeats, clock):
    times = []
    for _ in range(repeats):
        start = clock()
        work()
        times.append(clock() - start)
    return min(times)


def race(work, ours, theirs, data, repeats):
    compare(work, partial(ours.fit, *data), partial(theirs.fit, *data), repeats)


def compare(work, ours, theirs, repeats, clock=time.process_time):
    # The two take turns, so that a change in the machine's load affects both alike.
    times = [(seconds(ours, 1, clock), seconds(theirs, 1, clock)) for _ in range(repeats)]
    our_time, their_time = np.min(times, axis=0)
    print(
        f"{work:<46} {our_time:6.2f} s, scikit-learn {their_time:6.2f} s: "
        f"{our_time / their_time:.2f}"
    )


def tree(repeats):
    for classes in (2, 10):
        data = table(100_000, classes)
        for criterion in ("gini", "entropy"):
            work = f"one tree, 100,000 × 20, {classes} classes, {criterion}"
            theirs = DecisionTreeClassifier(criterion=criterion, random_state=0)
            race(work, CARTClassifier(criterion=criterion), theirs, data, repeats)
    theirs = DecisionTreeRegressor(random_state=0)
    race("one tree, 100,000 × 20, regression", CARTRegressor(), theirs, table(100_000, 0), repeats)


def forest(repeats):
    for classes in (2, 10):
        ours, theirs = ForestClassifier(random_state=0), RandomForestClassifier(random_state=0)
        work = f"100 trees, 10,000 × 20, {classes} classes"
        race(work, ours, theirs, table(10_000, classes), repeats)
    ours, theirs = ForestRegressor(20, random_state=0), RandomForestRegressor(20, random_state=0)
    race("20 trees, 10,000 × 20, regression", ours, theirs, table(10_000, 0), repeats)


def predict(repeats):
    for classes in (2, 10):
        X, y = table(60_000, classes)
        ours, theirs = (
            partial(kind(random_state=0).fit(X[:10_000], y[:10_000]).predict, X[10_000:])
            for kind in (ForestClassifier, RandomForestClassifier)
        )
        compare(f"100 trees predict 50,000 rows, {classes} classes", ours, theirs, repeats)


def command(repeats):
    """Whole processes. Ours also draws the tree, and the peer reads the file with pandas."""

    def python(*arguments):
        call = [sys.executable, *arguments]
        return partial(subprocess.run, call, stdout=subprocess.DEVNULL, check=True)

    def children_time():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    header = ",".join([*(f"x{place}" for place in range(20)), "label"])
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for classes in (2, 10):
            cells = np.column_stack(table(100_000, classes))
            np.savetxt(path, cells, "%.6g", ",", header=header, comments="")
            ours = python("-m", "guesswho", "learn", path, "--target", "label")
            work = f"learn, a CSV of 100,000 × 20, {classes} classes"
            compare(work, ours, python("-c", PEER_COMMAND, path), repeats, children_time)


def memory(_repeats):
    for rows in (25_000, 50_000, 100_000, 200_000):
        data = table(rows, 10)
        tracemalloc.start()
        CARTClassifier().fit(*data)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        print(f"one tree, {rows:>7,} × 20: {peak / 1e6:4.0f} MB, {peak / rows:.0f} bytes a row")


def cores(repeats):
    data = table(10_000, 10)
    for jobs in (1, 2):
        model = ForestClassifier(n_jobs=jobs, random_state=0)
        first, later = (
            seconds(partial(model.fit, *data), fits, time.perf_counter) for fits in (1, repeats)
        )
        print(
            f"100 trees, 10,000 × 20, 10 classes, n_jobs={jobs}: {later:.2f} s by the clock; "
            f"the first fit, which starts any workers, {first:.2f} s"
        )


def scores(repeats):
    classifiers = ForestClassifier, RandomForestClassifier
    regressors = ForestRegressor, RandomForestRegressor
    for name, data, forests in [
        ("iris", datasets.load_iris(return_X_y=True), classifiers),
        ("wine", datasets.load_wine(return_X_y=True), classifiers),
        ("breast cancer", datasets.load_breast_cancer(return_X_y=True), classifiers),
        ("digits", datasets.load_digits(return_X_y=True), classifiers),
        ("diabetes (R²)", datasets.load_diabetes(return_X_y=True), regressors),
    ]:
        folds = KFold(5, shuffle=True, random_state=0)
        ours, theirs = (
            sum(
                cross_val_score(kind(random_state=seed), *data, cv=folds).mean()
                for seed in range(repeats)
            )
            / repeats
            for kind in forests
        )
        print(f"forest, 5 folds, {name:<14} {ours:.2%}, scikit-learn {theirs:.2%}")


if __name__ == "__main__":
    parts = {
        part.__name__: part for part in (tree, forest, predict, command, memory, cores, scores)
    }
    parser = argparse.ArgumentParser(description="Time and score trees beside scikit-learn's.")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; by default, all")
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"there is no part called {', '.join(sorted(unknown))}")
    for name in arguments.parts or parts:
        parts[name](arguments.repeats)
