"""The exercises that the lessons and the worksheet share, each with its usual mistakes.

An exercise's text and table hold all that is needed to solve it, so it can stand alone on paper.
The answers come from `information.py` and from the duel's table of odds.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import log, log2, log10
from random import Random
from statistics import fmean

from guesswho.board.question import Split
from guesswho.drawing.charts import bar
from guesswho.information import entropy, gain, gini, misclassification, remainder, surprise
from guesswho.rules import Rules
from guesswho.solver.duel.value_table import odds, small_table
from guesswho.teach.course.hands import Hand
from guesswho.teach.course.steps import Exercise, Mistake, aligned
from guesswho.teach.impurity import (
    ENTROPY,
    GINI,
    MISCLASSIFICATION,
    Measure,
    gain_lines,
    impurity_lines,
    parent_counts,
)
from guesswho.text import counted, listed

FRUITS = {"apple": "●", "orange": "■", "pear": "▲"}  # Each has the symbol that draws it.
_NO_WEIGHTS = "You forgot the weights, and took a plain average."


def _wrong_logarithms(bits: float) -> list[Mistake]:
    """Return the results of using ln or log₁₀ where log₂ would give `bits`."""
    return [
        Mistake(bits * log(2), "You used the natural logarithm, ln. Divide by ln 2 to get bits."),
        Mistake(bits * log10(2), "You used log, which is base 10. Divide by log 2 to get bits."),
    ]


# Exercises about cards


def _situation(hand: Hand, split: Split) -> str:
    """Return the sentence that says how many of an exercise's cards would say yes to a question."""
    return f"Of {hand.size} cards, {split.sizes[0]} would answer yes to “{hand.wording(split)}”"


def cards_left_exercise(hand: Hand, split: Split) -> Exercise:
    """Ask how many cards are left after the answer no."""
    yes, no = split.sizes
    return Exercise(
        "split",
        f"You ask “{hand.wording(split)}” The answer is no. How many cards are left?",
        no,
        [f"{hand.size} cards − {yes} that would say yes = {no} left"],
        "Count the cards that have no ✓.",
        [Mistake(yes, "Those cards would say yes, so they are the ones that you flip down.")],
    )


def probability_exercise(hand: Hand, split: Split) -> Exercise:
    """Ask for the probability that a question is answered yes."""
    (yes, no), total = split.sizes, hand.size
    return Exercise(
        "probability",
        f"{_situation(hand, split)} What is the probability of hearing yes?",
        yes / total,
        [
            f"probability of yes = {yes}/{total} = {yes / total:.3f}",
            f"probability of no  = {no}/{total} = {no / total:.3f}",
        ],
        "Divide the number of cards that say yes by the number of all the cards.",
        [
            Mistake(no / total, "That is the probability of no."),
            Mistake(yes / no, "You divided by the cards that say no. Divide by all the cards."),
            Mistake(yes, "That is the number of cards. Divide it by the number of all the cards."),
        ],
    )


def _average_left(split: Split) -> float:
    return sum(size * size for size in split.sizes) / sum(split.sizes)


def average_left_exercise(hand: Hand, split: Split) -> Exercise:
    """Ask for the weighted average of the number of cards that a question leaves."""
    (yes, no), total = split.sizes, hand.size
    return Exercise(
        "weighted_average",
        f"{_situation(hand, split)} How many cards are left after the answer, on average?",
        _average_left(split),
        [
            f"yes has probability {yes}/{total}, and leaves {counted(yes, 'card')}",
            f"no  has probability {no}/{total}, and leaves {counted(no, 'card')}",
            f"average = {yes}/{total} × {yes} + {no}/{total} × {no} = {_average_left(split):.3f}",
        ],
        f"Yes leaves {yes} with probability {yes}/{total}. Multiply, and add the same for no.",
        [
            Mistake(total / 2, f"{_NO_WEIGHTS} Multiply each size by its probability."),
            Mistake(2 * yes * no / total, "That is how many cards are flipped down, not left."),
        ],
    )


def best_question_exercise(hand: Hand, random: Random) -> Exercise:
    """Ask which of a few questions leaves the fewest cards on average."""
    splits = [*hand.splits[:-1][:2], hand.splits[-1]]
    labels = ["{} yes, {} no: ".format(*each.sizes) + hand.wording(each) for each in splits]
    rows = [
        [
            f"{yes} yes, {no} no:",
            f"{yes}/{hand.size} × {yes} + {no}/{hand.size} × {no}",
            f"= {_average_left(each):.2f} cards left",
            bar(_average_left(each) / hand.size, 16),
        ]
        for each in splits
        for yes, no in [each.sizes]
    ]
    return Exercise(
        "best_question",
        "Which question leaves the fewest cards, on average?",
        labels[0],
        aligned(rows).splitlines(),
        "Take the weighted average for each question, as in the last step.",
        choices=random.sample(labels, len(labels)),
    )


def bits_exercise(before: int, after: int) -> Exercise:
    """Ask how many bits an answer gave, from the number of cards before and after it."""
    bits, ratio = surprise(before, after), before / after
    return Exercise(
        "bits",
        f"An answer cuts {before} cards down to {after}. How many bits of information did it give?",
        bits,
        [
            f"bits = log₂({before}/{after})",
            f"     = ln({before}/{after}) / ln 2 = {log(ratio):.4f} / {log(2):.4f}",
            f"     = {bits:.4f} bits",
        ],
        f"Work out log₂({before}/{after}). You can type it as log2({before}/{after}).",
        [
            *_wrong_logarithms(bits),
            Mistake(
                log2(before) / after,
                f"The brackets are missing. Divide first, and then take the logarithm: "
                f"ln({before}/{after}) / ln 2.",
            ),
            Mistake(ratio, "That is cards before / cards after. Take log₂ of it."),
            Mistake(-bits, "The sign is wrong, because the fraction is upside down."),
            Mistake(before - after, "That is how many cards went down. Count the halvings."),
        ],
    )


def _entropy_mistakes(counts: Sequence[int]) -> list[Mistake]:
    total, bits = sum(counts), entropy(counts)
    surprises = [surprise(total, count) for count in counts if count]
    terms = [count / total * surprise(total, count) for count in counts if count]
    return [
        *_wrong_logarithms(bits),
        Mistake(-bits, "You lost the minus sign: log₂ p is negative, so −p × log₂ p is positive."),
        Mistake(sum(surprises), "You forgot the weights. Multiply each logarithm by its p."),
        Mistake(fmean(surprises), f"{_NO_WEIGHTS} Multiply each logarithm by its p."),
        *(Mistake(term, "That is only one term of the sum. Add the rest.") for term in terms),
        Mistake(gini(counts), "That is the Gini impurity, and not the entropy."),
    ]


def question_gain_exercise(hand: Hand, split: Split) -> Exercise:
    """Ask how many bits a question gives on average, which is the entropy of its answer."""
    (yes, no), total = split.sizes, hand.size
    terms = " + ".join(f"{size}/{total} × {surprise(total, size):.4f}" for size in split.sizes)
    return Exercise(
        "question",
        f"{_situation(hand, split)} How many bits does its answer give, on average?",
        split.bits,
        [
            *(
                f"{word} has probability {size}/{total}, and gives "
                f"log₂({total}/{size}) = {surprise(total, size):.4f} bits"
                for word, size in (("yes", yes), ("no ", no))
            ),
            f"entropy = {terms} = {split.bits:.4f} bits",
        ],
        f"Work out {yes}/{total} × log₂({total}/{yes}), and add the same for no.",
        [
            *_entropy_mistakes(split.sizes),
            *(
                Mistake(surprise(total, size), "That is what one answer gives. Average over both.")
                for size in split.sizes
            ),
            Mistake(log2(total) - split.bits, "That is the entropy that remains, not the gain."),
        ],
        data={"counts": [yes, no]},
    )


# Exercises about baskets of fruit


def random_basket(random: Random, classes: int) -> list[int]:
    """Return random counts for `classes` kinds of fruit in a basket, all different, from 1 to 7."""
    return random.sample(range(1, 8), classes)


def random_split(random: Random) -> list[list[int]]:
    """Return the class counts of a random two-way split for an exercise, such as [[4, 1], [2, 7]].

    Both branches hold both classes, and they differ in size and in their commonest class, so that
    every step of calculating the gain matters.
    """
    small = [random.randint(3, 5), 1]
    large = [random.randint(2, 3), random.randint(6, 9)]
    return random.sample([small, large], 2)


def _contents(counts: Sequence[int]) -> str:
    return listed([counted(count, fruit) for count, fruit in zip(counts, FRUITS, strict=False)])


def basket_picture(*baskets: Sequence[int], labels: Sequence[str] = ()) -> str:
    """Draw each basket as a row of symbols. Several are labelled as the branches of a split."""
    if not labels:
        numbered = [f"branch {place}" for place in range(1, len(baskets) + 1)]
        labels = numbered if len(baskets) > 1 else ["basket"]
    rows = []
    for label, counts in zip(labels, baskets, strict=True):
        symbols = (symbol * count for count, symbol in zip(counts, FRUITS.values(), strict=False))
        rows.append([label, " ".join("".join(symbols)), _contents(counts)])
    return aligned(rows)


def entropy_exercise(counts: Sequence[int]) -> Exercise:
    """Ask for the entropy of a basket of fruit."""
    return Exercise(
        "entropy",
        f"A basket holds {_contents(counts)}. What is its entropy, in bits?",
        entropy(counts),
        impurity_lines(counts),
        f"The first p is {counts[0]}/{sum(counts)}. Work out −p × log₂ p for each fruit, and add.",
        _entropy_mistakes(counts),
        data={"counts": list(counts)},
    )


def gini_exercise(counts: Sequence[int]) -> Exercise:
    """Ask for the Gini impurity of a basket of fruit."""
    return Exercise(
        "gini",
        f"A basket holds {_contents(counts)}. What is its Gini impurity?",
        gini(counts),
        impurity_lines(counts, GINI),
        f"The first p is {counts[0]}/{sum(counts)}. Square each p, and take them all from 1.",
        [
            Mistake(1 - gini(counts), "That is the sum of the squares. Take it from 1."),
            Mistake(0, "You forgot to square each p."),
            Mistake(1 - sum(n * n for n in counts), "You squared the counts. Square the shares."),
            Mistake(entropy(counts), "That is the entropy. The Gini impurity needs no logarithm."),
            Mistake(misclassification(counts), "That is the misclassification error."),
        ],
        data={"counts": list(counts)},
    )


def misclassification_exercise(counts: Sequence[int]) -> Exercise:
    """Ask for the misclassification error of a basket of fruit."""
    error = misclassification(counts)
    return Exercise(
        "misclassification",
        f"A basket holds {_contents(counts)}. What is its misclassification error?",
        error,
        impurity_lines(counts, MISCLASSIFICATION),
        "Find the commonest fruit. What share of the basket is some other fruit?",
        [
            Mistake(1 - error, "That is how often the guess is right. Take it from 1."),
            Mistake(
                min(counts) / sum(counts), "That is only the rarest fruit. Count the rest too."
            ),
            Mistake(gini(counts), "That is the Gini impurity."),
        ],
        data={"counts": list(counts)},
    )


def gain_exercise(
    branches: Sequence[Sequence[int]], measure: Measure = ENTROPY, text: str = ""
) -> Exercise:
    """Return an exercise that asks how much a split lowers the entropy or the Gini impurity.

    `branches` holds each branch's class counts. `text` introduces the split, which by default is
    described as a basket of fruit divided in two.
    """
    compute, is_entropy = measure.compute, measure is ENTROPY
    name = "entropy" if is_entropy else measure.name
    wanted = "information gain, in bits" if is_entropy else "Gini gain"
    before, after = compute(parent_counts(branches)), remainder(branches, compute)
    gained, impurities = gain(branches, compute), list(map(compute, branches))
    held = ", and the other has ".join(map(_contents, branches))
    text = text or f"A basket is split in two. One branch has {held}."
    mistakes = [
        Mistake(after, f"That is the {name} that remains. Take it from the {name} before."),
        Mistake(before, f"That is the {name} before the split. Take away what remains after it."),
        Mistake(before - fmean(impurities), f"{_NO_WEIGHTS} Weight each branch by its share."),
        Mistake(
            before - sum(impurities), "You forgot the weights. Weight each branch by its share."
        ),
        Mistake(-gained, "The sign is wrong. The gain is before − after."),
    ]
    if is_entropy:
        mistakes += _wrong_logarithms(gained)
    else:
        mistakes.append(Mistake(gain(branches), "You used entropy. Use the Gini impurity."))
    return Exercise(
        "gain" if is_entropy else "gini_gain",
        f"{text} What is the {wanted}?",
        gained,
        gain_lines(branches, measure),
        f"The {name} before is {before:.3f}, and in the branches it is "
        f"{listed([f'{each:.3f}' for each in impurities])}. Weight each branch by its share.",
        mistakes,
        data={"branches": [list(each) for each in branches]},
    )


# Exercises about the duel


def chance_when_waiting(mine: int, theirs: int) -> Fraction:
    """Return my probability of winning a two-player game when it is the opponent's turn.

    I have `mine` cards left to choose among, and they have `theirs`. Both sides play perfectly.
    """
    return 1 - odds(small_table(Rules.OFFICIAL), theirs, mine).chance


def chance_when_moving(mine: int, theirs: int) -> Fraction:
    """Return my probability of winning a two-player game when it is my turn.

    I have `mine` cards left to choose among, and the opponent has `theirs`. Both play perfectly.
    """
    return 1 - chance_when_waiting(theirs, mine)


def chance_with_split(sizes: Sequence[int], theirs: int) -> Fraction:
    """Return my probability of winning a two-player game if I now ask a certain question.

    `sizes` holds how many cards each answer would leave me, and the opponent has `theirs` left.
    """
    wins = sum(size * chance_when_waiting(size, theirs) for size in sizes)
    return Fraction(wins) / sum(sizes)


def duel_exercise(sizes: Sequence[int], theirs: int) -> Exercise:
    """Return an exercise that asks for the chance of winning a two-player game after a question.

    `sizes` holds how many cards a yes and a no would leave, and the opponent has `theirs` left. The
    student is given the chance after each answer, and must take their weighted average.
    """
    (yes, no), total = sizes, sum(sizes)
    if_yes, if_no = (chance_when_waiting(size, theirs) for size in sizes)
    chance = chance_with_split(sizes, theirs)
    swapped = (no * if_yes + yes * if_no) / total
    return Exercise(
        "duel",
        f"In a duel, you have {total} cards left and your opponent has {theirs}. Your question "
        f"splits yours into {yes} and {no}. Left with {yes}, you win with probability {if_yes}. "
        f"Left with {no}, you win with probability {if_no}. What is your probability of winning?",
        float(chance),
        [f"{yes}/{total} × {if_yes} + {no}/{total} × {if_no} = {chance} = {float(chance):.4f}"],
        f"Take a weighted average. You are left with {yes} with probability {yes}/{total}.",
        [
            Mistake(float(if_yes + if_no) / 2, f"{_NO_WEIGHTS} One answer is likelier."),
            Mistake(float(if_yes + if_no), "You forgot the weights. One answer is likelier."),
            Mistake(float(swapped), "You swapped the weights. The larger group is the likelier."),
            Mistake(float(1 - chance), "That is your opponent's probability of winning."),
            Mistake(entropy(sizes), "That is the question's information gain."),
        ],
    )


# Exercises about testing a model


def accuracy_exercise(wrong: int, rows: int) -> Exercise:
    """Ask for a tree's validation accuracy, from its number of errors."""
    right = rows - wrong
    return Exercise(
        "accuracy",
        f"A tree gets {wrong} of {rows} validation rows wrong. What is its accuracy on them?",
        right / rows,
        [f"accuracy = ({rows} − {wrong})/{rows} = {right}/{rows} = {right / rows:.1%}"],
        "Divide the number of rows that it gets right by the number of all the rows.",
        [Mistake(wrong / rows, "That is the share that it gets wrong. Take it from 1.")],
    )


def pruning_exercise(random: Random) -> Exercise:
    """Ask whether a split should be pruned, from its results on validation rows."""
    rows = random.randint(16, 30)
    with_split, with_leaf = random.sample(range(rows // 2 + 1, rows - 2), 2)
    choices = ("Keep the split", "Prune it")
    is_pruned = with_leaf >= with_split
    return Exercise(
        "pruning",
        f"A split gets all of its training rows right, and {with_split} of its {rows} validation "
        f"rows. A single leaf in its place would be wrong about {rows - with_leaf} of those "
        f"{rows}. Should you keep the split, or prune it?",
        choices[is_pruned],
        [
            f"with the split: {with_split} of {rows} validation rows are right",
            f"with a leaf:    {rows} − {rows - with_leaf} = {with_leaf} of {rows} are right",
            f"The {'leaf' if is_pruned else 'split'} does better. Training rows do not count.",
        ],
        "Count the validation rows that the leaf gets right, and compare the split.",
        choices=choices,
    )


def vote_exercise(votes: Sequence[str]) -> Exercise:
    """Ask what share of a forest's trees vote for its prediction. There must be a majority."""
    winner = max(("yes", "no"), key=votes.count)
    count, total = votes.count(winner), len(votes)
    return Exercise(
        "forest",
        f"The {total} trees of a forest vote: {', '.join(votes)}. What share of them vote for the "
        "class that the forest predicts?",
        count / total,
        [
            f"{votes.count('yes')} vote yes and {votes.count('no')} vote no, "
            f"so the forest predicts {winner}.",
            f"share = {count}/{total} = {count / total:.3f}",
        ],
        "Count the commoner vote, and divide by the number of trees.",
        [
            Mistake(1 - count / total, "That is the share of the class that loses the vote."),
            Mistake(count, "That is the number of votes. Divide it by the number of trees."),
        ],
    )
