"""The two lessons on decision trees: growing one by hand, and overfitting, pruning and forests.

`guesswho.learn` is slow to import, so it is imported only when one of these lessons is opened.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from importlib.resources import files
from itertools import product, zip_longest
from math import isclose
from random import Random
from typing import TypeAlias

from guesswho.drawing.charts import bar
from guesswho.information import entropy, gain
from guesswho.teach.course import exercises
from guesswho.teach.course.steps import Exercise, LessonStep, Materials, aligned
from guesswho.teach.impurity import gain_lines
from guesswho.text import listed

Day: TypeAlias = dict[str, str]  # A day holds the value of each feature, and its class.

_TARGET = "play"
_ROWS_IN_A_COLUMN = 7
_TRAINING_DAYS, _VALIDATION_DAYS = 200, 500
_NOISE = 0.15  # This is the probability that a made-up day breaks the rule.
_LEAF_COST = 0.015
_FOREST_SIZE, _VOTES_SHOWN = 51, 9


def _features(days: Sequence[Day]) -> list[str]:
    """Return the features whose values differ among these rows of the weather table."""
    return [name for name in days[0] if name != _TARGET and len(_partition(days, name)) > 1]


def _partition(days: Sequence[Day], feature: str) -> dict[str, list[Day]]:
    """Group rows of the weather table by their value of a feature."""
    groups: dict[str, list[Day]] = {}
    for day in days:
        groups.setdefault(day[feature], []).append(day)
    return groups


def _counts(days: Sequence[Day]) -> list[int]:
    """Return how many of these rows of the weather table have the class yes, and how many no."""
    classes = Counter(day[_TARGET] for day in days)
    return [classes["yes"], classes["no"]]


def _branches(days: Sequence[Day], feature: str) -> list[list[int]]:
    return [_counts(group) for group in _partition(days, feature).values()]


def _gains(days: Sequence[Day]) -> dict[str, float]:
    """Return the information gain of each feature that splits these rows of the weather table."""
    return {feature: gain(_branches(days, feature)) for feature in _features(days)}


def _tally(days: Sequence[Day], feature: str) -> str:
    """Return a table of how many rows have the class yes and no in each branch of a split."""
    return aligned(
        [
            [f"branch {place}", f"{feature} is {value}", "{} yes, {} no".format(*_counts(group))]
            for place, (value, group) in enumerate(_partition(days, feature).items(), start=1)
        ]
    )


def _side_by_side(left: str, right: str) -> str:
    return aligned(list(zip_longest(left.splitlines(), [], right.splitlines(), fillvalue="")))


def _table(days: Sequence[Day]) -> str:
    """Return rows of the weather table as text. A long table is cut into halves, side by side."""
    headings = [name.replace("temperature", "temp") for name in days[0]]
    rows = [list(day.values()) for day in days]
    if len(rows) <= _ROWS_IN_A_COLUMN + 1:
        return aligned([headings, *rows])
    half = (len(rows) + 1) // 2
    return _side_by_side(aligned([headings, *rows[:half]]), aligned([headings, *rows[half:]]))


@dataclass
class _Node:
    """A node of the tree that the student grows, with the training rows (days) that reach it."""

    days: list[Day]
    path: tuple[str, ...] = ()  # The tests that lead here, such as "outlook is sunny".
    feature: str = ""
    children: dict[str, "_Node"] = field(default_factory=dict)

    def split(self, feature: str) -> None:
        """Give the node a child for each value of the feature."""
        self.feature = feature
        self.children = {
            value: _Node(days, (*self.path, f"{feature} is {value}"))
            for value, days in _partition(self.days, feature).items()
        }

    def leaves(self) -> list["_Node"]:
        return [leaf for child in self.children.values() for leaf in child.leaves()] or [self]

    def lines(self) -> list[str]:
        """Draw the subtree as the learners draw theirs, with a ? where the classes are mixed."""
        yes, no = _counts(self.days)
        if not self.children:
            return [
                f"? ({yes} yes, {no} no)" if yes and no else f"{self.days[0][_TARGET]} ({yes + no})"
            ]
        lines = [self.feature]
        for place, (value, child) in enumerate(self.children.items(), start=1):
            corner, indent = ("└─", "   ") if place == len(self.children) else ("├─", "│  ")
            first, *rest = child.lines()
            lines += [f"{corner} {value}: {first}", *(indent + line for line in rest)]
        return lines


def growing(materials: Materials) -> Iterator[LessonStep]:
    """Yield the lesson in which the student grows a decision tree for Quinlan's 14 days of weather.

    The student chooses each split. For a split that they have not chosen yet, the later pages are
    generated with the feature that the ID3 algorithm would choose.
    """
    from guesswho.learn import CARTClassifier, ID3Classifier

    text = (files("guesswho.learn.data") / "weather.csv").read_text("utf-8")
    headings, *rows = (line.split(",") for line in text.splitlines())
    days = [dict(zip(headings, row, strict=True)) for row in rows]
    yield LessonStep(
        f"Each *row* of this table is one of {len(days)} days. The last column is its class: "
        "whether people went out to play. The other columns, such as temp (the temperature), are "
        "*features*.\n\n"
        "A *decision tree* predicts the class by asking about one feature after another. Each "
        "question splits the rows, with a branch for each value. A branch that is pure needs no "
        "more questions, and ends in a *leaf*, which gives the prediction. You are going to grow "
        "such a tree.",
        _table(days),
    )
    feature = materials.random.choice(["humidity", "windy"])
    tally = _tally(days, feature)
    yield LessonStep(
        "To score a feature, count the yes and no days for each of its values. Then work out the "
        f"gain as in lesson 3. For {feature}, the counts are:\n{tally}",
        _table(days),
        exercises.gain_exercise(_branches(days, feature), text=f"Split the days by {feature}."),
        tally,
    )
    yield LessonStep(
        "A feature with three values makes three branches. The method is the same, but the "
        "weighted average has three terms:\n\n"
        + "\n".join(gain_lines(_branches(days, "temperature"))),
        _tally(days, "temperature"),
    )
    yield LessonStep(
        "Outlook has three values too. A pure branch has an entropy of 0, so it adds nothing to "
        f"the weighted average. The entropy before the split is {entropy(_counts(days)):.3f}.",
        _tally(days, "outlook"),
        exercises.gain_exercise(_branches(days, "outlook"), text="Split the days by outlook."),
    )
    yield LessonStep(
        "A program that grows a tree needs a rule for choosing each split. You will compare your "
        "tree with those of two well-known methods.\n\n"
        "*ID3* (Iterative Dichotomiser 3, where to dichotomise is to divide) splits on the "
        "feature with the highest information gain. It then does the same in each branch that is "
        "still mixed, using only the days in that branch.\n\n"
        "*CART* (Classification and Regression Trees) works in the same way, but uses the Gini "
        "gain, and always makes two branches.\n\n"
        "Next, you choose the splits, until every branch is pure. The better your choices are, "
        "the fewer splits you will need."
    )
    split_number = 0
    root, decisions = _Node(days), iter(materials.decisions)
    while mixed := [leaf for leaf in root.leaves() if all(_counts(leaf.days))]:
        node = mixed[0]
        split_number += 1
        part = f"split {split_number}"
        gains = _gains(node.days)
        features = list(gains)
        best = max(gains, key=lambda name: round(gains[name], 12))
        where = f"These are the days on which {listed(node.path)}. " if node.path else ""
        yield LessonStep(
            f"{where}Look for a feature whose values separate the yes days from the no days. Any "
            "choice is allowed.\n\n*Which feature do you split on?*",
            _table(node.days),
            options=features,
            part=part,
        )
        node.split(features[next(decisions, features.index(best))])
        yield replace(_split_report(root, node, best), part=part)
    examples = [{name: day[name] for name in headings[:-1]} for day in days]
    classes = [day[_TARGET] for day in days]
    id3, cart = ID3Classifier().fit(examples, classes), CARTClassifier().fit(examples, classes)
    leaves = len(root.leaves())
    if root.lines() == id3.draw().splitlines():
        comparison = "You grew the very same tree."
    else:
        comparison = f"Your tree has {leaves} leaves, and ID3's has {id3.get_n_leaves()}."
    yield LessonStep(
        f"*{comparison}* Both get all {len(days)} days right. A smaller tree is easier to read, "
        "and usually predicts new days better. ID3 is *greedy*: it takes the best split at each "
        "step, without looking ahead.",
        _side_by_side("\n".join(["Your tree", *root.lines()]), f"ID3's tree\n{id3.draw()}"),
    )
    yield LessonStep(
        "*CART* is greedy too. Because it always makes exactly two branches, it may ask about a "
        "feature again further down. Its tree has "
        f"{cart.get_n_leaves()} leaves, against {id3.get_n_leaves()} for ID3 and {leaves} for you. "
        "For its calculations, run: "
        "guesswho learn weather --target play --explain",
        f"CART's tree\n{cart.draw()}",
    )


def _split_report(root: _Node, node: _Node, best: str) -> LessonStep:
    """Return the step that shows the tree after a split, and compares it with ID3's choice."""
    gains = _gains(node.days)
    rows = [[name, f"{bits:.3f}", bar(bits, 8)] for name, bits in gains.items()]
    if isclose(gains[node.feature], gains[best], abs_tol=1e-12):
        verdict = "No feature gains more."
    else:
        verdict = f"ID3 would choose {best}, which gains {gains[best]:.3f}."
    text = f"You chose {node.feature}, which gains {gains[node.feature]:.3f} bits. {verdict}"
    if node is root:
        text += (
            "\n\nIn the tree, a branch that is still mixed has a ?, and needs another split. A "
            "leaf shows its class and its number of days."
        )
    tree = "\n".join(["Your tree so far", *root.lines()])
    return LessonStep(text, _side_by_side(tree, aligned([["feature", "gain", ""], *rows])))


def first_split_exercise(random: Random) -> Exercise:
    """Ask which feature ID3 splits a small random table on first. One feature is clearly best."""
    values = {
        "outlook": ("sunny", "rain"),
        "humidity": ("high", "normal"),
        "windy": ("true", "false"),
    }
    while True:
        days = [
            dict(zip(values, row, strict=True)) | {_TARGET: random.choice(["yes", "no"])}
            for row in product(*values.values())
        ]
        gains = _gains(days)
        runner_up, best = sorted(gains, key=gains.__getitem__)[-2:]
        if gains[best] - gains[runner_up] > 0.1:
            break
    random.shuffle(days)
    before = entropy(_counts(days))
    working = ["before: {} yes, {} no, ".format(*_counts(days)) + f"so H = {before:.3f}"]
    for feature, bits in gains.items():
        groups = _partition(days, feature)
        tally = "; ".join(
            f"{value} has " + "{} yes, {} no".format(*_counts(group))
            for value, group in groups.items()
        )
        after = " + ".join(
            f"{len(group)}/{len(days)} × {entropy(_counts(group)):.3f}" for group in groups.values()
        )
        working += [f"{feature}: {tally}", f"  gain = {before:.3f} − ({after}) = {bits:.3f}"]
    return Exercise(
        "tree",
        "The last column is the class. Which feature does ID3 split on first?",
        best,
        working,
        choices=list(gains),
        table=_table(days),
    )


def _made_up_days(random: Random, count: int) -> tuple[list[dict[str, int]], list[str]]:
    """Return random rows of weather and their classes, which follow a simple rule plus noise."""
    days, classes = [], []
    for _ in range(count):
        day = {
            "temperature": random.randint(0, 30),
            "wind": random.randint(0, 40),
            "humidity": random.randint(30, 99),
            "cloud": random.randint(0, 99),
        }
        is_fine = day["temperature"] > 10 and day["wind"] < 30
        days.append(day)
        classes.append("yes" if is_fine != (random.random() < _NOISE) else "no")
    return days, classes


def overfitting(materials: Materials) -> Iterator[LessonStep]:
    """Yield the lesson on validation, overfitting, pruning and random forests."""
    from guesswho.learn import CARTClassifier, ForestClassifier

    random = materials.random
    training = _made_up_days(random, _TRAINING_DAYS)
    validation = _made_up_days(random, _VALIDATION_DAYS)
    full = CARTClassifier().fit(*training)
    first_days = [[*day.values(), play] for day, play in zip(*training, strict=True)][:4]
    yield LessonStep(
        f"Here are 4 of {_TRAINING_DAYS} made-up days. People play if it is warm and not too "
        f"windy, but on about {_NOISE:.0%} of days they do the opposite. That is "
        "*noise*.\n\n"
        f"CART grows a tree from these *training rows*, and needs {full.get_n_leaves()} leaves. "
        "Its *accuracy*, the share of rows that it gets right, is "
        f"{full.score(*training):.0%} on them. But a fair test needs *validation rows*, which the "
        "tree has never seen.",
        aligned([[*training[0][0], _TARGET], *first_days]),
        exercises.accuracy_exercise(
            round((1 - full.score(*validation)) * _VALIDATION_DAYS), _VALIDATION_DAYS
        ),
        moral="The tree does worse on new days, because it has learnt the noise in its "
        "training rows by heart. This is called *overfitting*.",
    )
    curve = CARTClassifier().depth_curve(*training, test=validation)
    yield LessonStep(
        "These features are numbers, so a branch for each value would be far too many. CART "
        "splits at a *threshold* instead: the rows up to some value (≤) go one way, and the rows "
        "above it (>) go the other. It tries a threshold between all neighbouring values, and "
        "takes the one with the highest Gini gain.\n\n"
        "A tree's *depth* is the largest number of questions that it asks about one row. This "
        "tree was stopped at depth 2, so its leaves may still be mixed. Each predicts the "
        "commonest class of its training rows. The brackets count those rows and then, after "
        "any /, how many of them the leaf gets wrong.",
        CARTClassifier(max_depth=2).fit(*training).draw(),
    )
    best = curve.best
    middle = curve[2] if best in (curve[0], curve[-1]) else best
    # A tree that ties with the best is not offered, so that only one answer is right.
    limits = {
        f"Depth {each.depth}" + ", the whole tree" * (each == curve[-1]): each
        for each in (curve[0], middle, curve[-1])
        if each == best or each.validation < best.validation
    }
    yield LessonStep(
        "Limiting the depth is one cure for overfitting. The table shows the accuracy on the "
        "training rows of trees that were stopped at different depths. Make a prediction.",
        aligned(
            [[name, f"{each.train:.0%}", bar(each.train, 24)] for name, each in limits.items()]
        ),
        Exercise(
            "depth",
            "Which of these trees is the most accurate on the validation rows?",
            max(limits, key=lambda name: limits[name].validation),
            ["    ".join(f"{name}: {each.validation:.1%}" for name, each in limits.items())],
            "A tree can be too shallow for the rule, or deep enough to learn the noise.",
            choices=list(limits),
        ),
        curve.chart(76, 6),
        "Training accuracy (T) climbs, but validation accuracy (V) peaks at depth "
        f"{best.depth}. (A star is both.) *Choose a tree by its validation accuracy.*",
    )
    pruned = CARTClassifier(ccp_alpha=_LEAF_COST).fit(*training)

    def result(name: str, model: CARTClassifier | ForestClassifier) -> list[str]:
        return [name, f"{model.score(*training):.1%}", f"{model.score(*validation):.1%}"]

    results = [
        ["", "training", "validation"],
        result(f"whole tree, {full.get_n_leaves()} leaves", full),
        result(f"pruned tree, {pruned.get_n_leaves()} leaves", pruned),
    ]
    yield LessonStep(
        "Another cure is to grow the whole tree and then cut it back. *Pruning* replaces a split "
        "by a single leaf. In this small example, 6 training rows reach the split, which exists "
        "only to get one of them right.\n\n"
        "To judge it, send the validation rows down the tree, and look at those that reach this "
        "split. They are not in the picture. Prune if the leaf gets at least as many of them "
        "right as the split does.",
        _side_by_side(
            "With the split\nhumidity\n├─ ≤ 62: yes (5 training rows)\n"
            "└─ > 62: no (1 training row)",
            "Pruned to a leaf\nyes (6 training rows, 1 wrong)",
        ),
        exercises.pruning_exercise(random),
        moral="That settles this one split. Each split is judged in turn, from the bottom of the "
        "tree upwards, so the useful ones stay and the others go.",
    )
    yield LessonStep(
        "Go back to the tree of the made-up days. CART can prune it without validation rows, by "
        "charging a price for each leaf. The price is an amount of Gini impurity, which is a "
        "number from 0 to 1 with no unit.\n\n"
        f"Here the price is {_LEAF_COST}. A split stays only if it and the splits below it lower "
        f"the tree's impurity by more than {_LEAF_COST} for each leaf that they add. The tree's "
        "impurity is the weighted average over its leaves.\n\n"
        "A split that corrects only a noisy row or two cannot pay that price, so it is pruned. "
        "The table shows the accuracy before and after.",
        aligned(results),
    )
    forest = ForestClassifier(_FOREST_SIZE, random_state=random.getrandbits(31)).fit(*training)
    ballots = forest.votes(validation[0])[:, :_VOTES_SHOWN].tolist()
    votes = min(ballots, key=lambda each: abs(each.count("yes") - 2 * _VOTES_SHOWN // 3))
    yield LessonStep(
        "A *random forest* is many trees that vote. Each tree grows from its own random sample of "
        "the training rows, and may use only a few random features at each split. So the trees "
        "overfit in different ways, and their mistakes tend to cancel out.\n\n"
        f"The forest predicts the class with the most votes. Here {_VOTES_SHOWN} trees "
        "look at one new day.",
        aligned([["tree", *range(1, len(votes) + 1)], ["vote", *votes]]),
        exercises.vote_exercise(votes),
        aligned([*results, result(f"forest of {_FOREST_SIZE} whole trees", forest)]),
        "No tree in the forest is pruned, so compare it with the whole tree. Because of the noise, "
        f"about {1 - _NOISE:.0%} is the best that any method can do. To try all of this on a "
        "table of your own, run: guesswho learn --help",
    )
