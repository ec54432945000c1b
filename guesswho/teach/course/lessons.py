"""The list of the course's lessons, and the text of those about cards and fruit.

A lesson is a function that yields its steps. Each term is explained before it is used, and each
step fits a window of 80 by 24. The other lessons are in `tree_lessons` and `duel_lesson`.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import log, log2
from random import Random
from typing import NamedTuple

from guesswho.board.load import load_board
from guesswho.board.question import Split
from guesswho.drawing.charts import bar
from guesswho.errors import GuessWhoError
from guesswho.information import entropy, gain, gini, misclassification, remainder
from guesswho.language.parsing import parse_question
from guesswho.teach.calculation import one_vs_rest_calculation
from guesswho.teach.course import duel_lesson, exercises, tree_lessons
from guesswho.teach.course.exercises import basket_picture
from guesswho.teach.course.steps import (
    Cards,
    Curve,
    Exercise,
    LessonStep,
    Materials,
    Mistake,
    aligned,
)
from guesswho.teach.figures import figures
from guesswho.teach.impurity import GINI, IMPURITY_MEASURES, entropy_formula, gain_lines
from guesswho.teach.one_vs_rest import impurities
from guesswho.text import fold


def _splits(materials: Materials) -> Iterator[LessonStep]:
    """Yield the lesson on splits, probability and the weighted average."""
    random = materials.random
    hand = materials.dealer.deal(random)
    split = hand.uneven_split(random)
    ticked = Cards(hand.cards, split.yes)
    yield LessonStep(
        "One of these cards is the secret, and you may ask yes-or-no questions to find it. A "
        "question *splits* the cards into two groups: those that would answer yes, which have a ✓ "
        "here, and those that would answer no. When you hear the answer, you keep that group and "
        "flip the other one down.",
        ticked,
        exercises.cards_left_exercise(hand, split),
        Cards(hand.cards, down=split.yes),
        "The answer decides which group you keep. But you must choose your question before you "
        "know the answer.",
    )
    yield LessonStep(
        "A *probability* says how likely something is, from 0 (never) to 1 (always). In this "
        "course every card is equally likely to be the secret, so you only need to count. If 2 of "
        "10 cards would say yes, the probability of yes is 2/10. You can type that as 2/10, 0.2 "
        "or 20%.",
        ticked,
        exercises.probability_exercise(hand, split),
        moral="The two probabilities add up to 1, because one of the answers must come.",
    )
    yield LessonStep(
        "To judge a question, average over its answers, and let the likelier one count for more. "
        "This is a *weighted average*: multiply each result by its probability, which is its "
        "*weight*, and add. A split of 10 cards into 2 and 8 leaves 2/10 × 2 + 8/10 × 8 = "
        f"{2 / 10 * 2 + 8 / 10 * 8:.1f} cards on average.\n\n"
        "The answer line is also a calculator, so you can type 2/10*2 + 8/10*8.",
        ticked,
        exercises.average_left_exercise(hand, split),
        moral="A small group is the lucky result, but the secret is usually in the large one.",
    )
    hand = materials.dealer.deal(random)
    yield LessonStep(
        "Here is a new deal. A question about one card might find the secret at once. A question "
        "about half of the cards is never that lucky, but it is never unlucky either. Make a "
        "prediction.",
        Cards(hand.cards),
        exercises.best_question_exercise(hand, random),
        Cards(hand.cards, hand.splits[0].yes),
        "*The more even the split, the better the question.* The next lesson measures how much "
        "better.",
    )


def _entropy(materials: Materials) -> Iterator[LessonStep]:
    """Yield the lesson on bits, logarithms and entropy."""
    random = materials.random
    halvings = random.randint(4, 6)
    chain = " → ".join(str(2**power) for power in range(halvings, -1, -1))
    yield LessonStep(
        "Information is measured in bits. One *bit* is what you learn from an answer that halves "
        "the cards. Three halvings take 8 cards down to 1, so finding one card among 8 takes 3 "
        "bits.",
        aligned([[f"{size} left", "■ " * size] for size in (8, 4, 2, 1)]),
        Exercise(
            "halvings",
            f"How many bits does it take to find one card among {2**halvings}?",
            halvings,
            [f"{chain} is {halvings} halvings, so it takes {halvings} bits."],
            "Halve the number until you reach 1, and count the halvings.",
            [
                Mistake(2**halvings / 2, "That is the number left after one halving. Keep going."),
                Mistake(halvings + 1, "You counted the numbers. Count the halvings between them."),
            ],
        ),
        moral="The number of halvings is called the *logarithm* to base 2, and is written log₂. "
        f"So log₂ 8 = 3, and log₂ {2**halvings} = {halvings}.",
    )
    sizes = (1, 2, 3, 4, 6, 8, 24)
    yield LessonStep(
        "The logarithm works between whole halvings too. An answer gives "
        "*log₂(cards before / cards after)* bits. Cutting 12 cards to 4 gives log₂ 3 = "
        f"{log2(3):.3f} bits.\n\n"
        "Most calculators have no log₂ key. Their ln key (the *natural logarithm*) and their log "
        "key (base 10) count in other units, so divide: *log₂ x = ln x / ln 2*. For example, "
        f"ln(12/4) / ln 2 = {log(3):.4f} / {log(2):.4f} = {log2(3):.3f}. A fraction needs its "
        "brackets. Here you can also type log2(12/4). Two decimal places are enough.",
        aligned([["x", *sizes], ["log₂ x", *(f"{log2(size):.4g}" for size in sizes)]]),
        exercises.bits_exercise(24, random.choice([5, 7, 9, 10, 14, 19])),
        moral="The fewer cards an answer leaves, the more surprising it is, and the more it tells.",
    )
    hand = materials.dealer.deal(random)
    split = hand.uneven_split(random)
    yield LessonStep(
        "Before you ask, you do not know which answer will come. So take the weighted average of "
        "the bits that each would give. This is the *entropy* of the answer. For 10 cards that "
        "split into 2 and 8, it is:\n"
        f"  2/10 × log₂(10/2) + 8/10 × log₂(10/8) = {entropy([2, 8]):.3f} bits",
        Cards(hand.cards, split.yes),
        exercises.question_gain_exercise(hand, split),
        Curve(split.sizes[0] / hand.size),
        "The curve shows the entropy for every probability of yes, which it calls P(yes), and ▲ "
        "marks this question. An even split gives the most, 1 bit. A certain answer gives 0.",
    )
    yield from _logarithms_of_fractions(random)
    basket = exercises.random_basket(random, 3)
    yield LessonStep(
        "Entropy also measures how mixed a set is. Draw a fruit from a basket without looking. "
        "Each kind of fruit is a *class*, and its probability p is its share of the basket. "
        "Learning the class gives −log₂ p bits, as in the last step. The entropy, H, weights "
        "each of those by its p, and adds them:\n"
        "  *H = −Σ p log₂ p*    where Σ means: add up over the classes\n"
        "For 1 apple, 1 orange and 2 pears:\n"
        f"  H = −1/4 × log₂(1/4) − 1/4 × log₂(1/4) − 2/4 × log₂(2/4) = {entropy([1, 1, 2]):g} bits",
        basket_picture(basket),
        exercises.entropy_exercise(basket),
        moral="With more than two classes, the entropy can be above 1 bit.",
    )
    baskets = {"Basket A": [8, 0], "Basket B": [6, 2], "Basket C": [4, 4]}
    yield LessonStep(
        "You can often compare entropies without a calculator. Ask yourself how unsure you would "
        "be about a fruit that is drawn at random. A class with no items adds nothing to the sum.",
        basket_picture(*baskets.values(), labels=list(baskets)),
        Exercise(
            "least_entropy",
            "Which basket has the lowest entropy?",
            min(baskets, key=lambda name: entropy(baskets[name])),
            [
                f"{name}: {entropy(counts):.3f} bits  {bar(entropy(counts), 24)}"
                for name, counts in baskets.items()
            ],
            "In which basket could you be sure of the fruit before you look?",
            choices=list(baskets),
        ),
        moral="A set with only one class is *pure*, and its entropy is 0. *Entropy is "
        "uncertainty*: it is highest when the classes are equally likely.",
    )


def _logarithms_of_fractions(random: Random) -> Iterator[LessonStep]:
    """Yield the steps that lead from log₂(cards before / cards after) to −log₂ p."""
    sizes, rarity = (8, 4, 2, 1), 2 ** random.randint(4, 6)
    yield LessonStep(
        "Books write the bits in terms of the answer's probability, which they call *p*. If 2 of "
        "8 cards would give an answer, then p = 2/8: the cards after, over the cards before.\n\n"
        "Dividing 1 by a fraction turns it upside down, so 1/p = 8/2: the cards before, over the "
        "cards after. An answer therefore gives *log₂(1/p)* bits.",
        aligned(
            [
                ["cards before → after", *(f"8 → {size}" for size in sizes)],
                ["p = after/before", *(f"{size}/8" for size in sizes)],
                ["1/p = before/after", *(8 // size for size in sizes)],
                ["bits = log₂(1/p)", *(f"{log2(8 / size):g}" for size in sizes)],
            ]
        ),
        Exercise(
            "surprise",
            f"An answer has probability p = 1/{rarity}. How many bits does it give?",
            round(log2(rarity)),
            [f"1/p = {rarity}, so it gives log₂ {rarity} = {log2(rarity):g} bits."],
            f"Turn 1/{rarity} upside down, and count the halvings down to 1.",
            [Mistake(rarity, "That is 1/p. Take log₂ of it.")],
        ),
    )
    powers = {"8": 8, "4": 4, "2": 2, "1": 1, "1/2": 1 / 2, "1/4": 1 / 4, "1/8": 1 / 8}
    yield LessonStep(
        "A fraction has a logarithm too. Read the table from left to right: each time x is "
        "halved, log₂ x falls by 1. That carries on past x = 1, so *the logarithm of a number "
        "below 1 is negative*.\n\n"
        f"Compare log₂ 4 = {log2(4):g} with log₂(1/4) = −{-log2(1 / 4):g}. Turning a fraction "
        "upside down only changes the sign of its logarithm. So log₂(1/p) can be written "
        "*−log₂ p*, in which the minus sign makes the bits positive again.",
        aligned(
            [
                ["x", *powers],
                ["log₂ x", *(f"{log2(x):g}".replace("-", "−") for x in powers.values())],
            ]
        ),
        Exercise(
            "negative_logarithm",
            "What is −log₂(1/16)?",
            round(-log2(1 / 16)),
            [f"log₂(1/16) = −{log2(16):g}, so −log₂(1/16) = {log2(16):g}, the same as log₂ 16."],
            "Take the table one halving further, and then change the sign.",
            [
                Mistake(
                    log2(1 / 16), "That is log₂(1/16). The minus sign in front makes it positive."
                )
            ],
        ),
    )


def _information_gain(materials: Materials) -> Iterator[LessonStep]:
    """Yield the pages of the lesson on information gain.

    It ends by checking worked examples from a blog post and from a lecture.
    """
    random = materials.random
    example = [[3, 0], [1, 4]]
    yield LessonStep(
        "A split sorts a set into groups, called *branches*. Its *information gain* is how far it "
        "lowers the entropy. Work it out in three steps:\n"
        "1. *Before*: the entropy of all the items together, here 4 apples and 4 oranges.\n"
        "2. *After*: each branch's entropy, weighted by its share of the items.\n"
        "3. *Gain* = before − after.\n\n" + "\n".join(gain_lines(example)),
        basket_picture(*example),
    )
    branches = exercises.random_split(random)
    yield LessonStep(
        "It is your turn. First add the branches together, and find the entropy before the split. "
        "Then find each branch's entropy, and take their weighted average. The gain is before − "
        "after.\n\nKeep three decimal places as you go. To use the answer line as a calculator, "
        "type a sum and read its value without pressing Enter.",
        basket_picture(*branches),
        exercises.gain_exercise(branches),
    )
    hand = materials.dealer.deal(random)
    split = hand.uneven_split(random)
    (yes, no), total = split.sizes, hand.size
    question = exercises.question_gain_exercise(hand, split)
    after = log2(total) - split.bits
    yield LessonStep(
        "In Guess Who you want to know which card it is, so every card is a class of its own. "
        "Among 4 cards, each has p = 1/4, and finding it gives log₂(1/p) = log₂ 4 bits. The "
        "entropy has four equal terms:\n"
        "  H = 1/4 × log₂ 4 + 1/4 × log₂ 4 + 1/4 × log₂ 4 + 1/4 × log₂ 4\n"
        f"    = log₂ 4 = {entropy([1] * 4):g} bits\n\n"
        "With any number of cards, n, there are n terms of 1/n × log₂ n. So *n cards have an "
        "entropy of log₂ n bits*, which is the number of halvings from lesson 2.",
        aligned([["card", *"ABCD"], ["p", *["1/4"] * 4], ["bits", *["log₂ 4"] * 4]]),
    )
    yield LessonStep(
        "So a group of n cards has an entropy of log₂ n, both before a question and in each "
        "branch. A split of 10 cards into 2 and 8 gains before − after:\n"
        f"  log₂ 10 − (2/10 × log₂ 2 + 8/10 × log₂ 8) = {entropy([2, 8]):.3f} bits",
        Cards(hand.cards, split.yes),
        replace(
            question,
            text=f"“{hand.wording(split)}” splits these {total} cards into {yes} and {no}. What "
            "is its information gain, in bits?",
            hint=f"Take {yes}/{total} × log₂ {yes}, and the same for no, from log₂ {total}.",
            working=[
                f"before = log₂ {total} = {log2(total):.4f}",
                f"after  = {yes}/{total} × log₂ {yes} + {no}/{total} × log₂ {no} = {after:.4f}",
                f"gain   = {log2(total):.4f} − {after:.4f} = {split.bits:.4f} bits",
            ],
        ),
        moral="Lesson 2's method gives the same number: *a question's information gain is the "
        "entropy of its answer*. So ask the question with the highest gain.",
    )
    yield from _published_examples()


def _published_examples() -> Iterator[LessonStep]:
    """Yield the lesson pages that check two published calculations of information gain.

    One is a blog post's score for "Is it a man?", and the other is from a lecture that splits a
    basket of fruit.
    """
    classic = load_board()
    bill = classic.character("Bill")
    man = Split.of(classic, parse_question(classic, "gender=male"), classic.everyone)
    nats, (men, women), total = impurities(man, bill), man.sizes, len(classic)
    printed = {each.name: each.printed for each in figures(classic)}
    blog_gain = printed["Gain of “man or woman?”, secret Bill"]
    yield LessonStep(
        "You can now check a published calculation. A blog post called “Entropy, Information, and "
        "Guess Who” scores questions on the classic board. You do not need to have read it.\n\n"
        "It uses the same three steps, with two changes. It supposes that the secret is Bill, and "
        "has only two classes: Bill, and not Bill. It also uses ln in place of log₂, which gives "
        f"a unit called the *nat*. One bit is {log(2):.3f} nats.",
        aligned(
            [
                ["", "cards", "Bill", "not Bill", "entropy"],
                ["everyone", total, 1, total - 1, f"{nats.before:.3f} nats"],
                ["men", men, 1, men - 1, f"{nats.yes:.3f} nats"],
                ["women", women, 0, women, f"{nats.no:.3f} nats"],
            ]
        ),
        Exercise(
            "blog",
            "From the table, what is the gain of “Is it a man?”, in nats?",
            nats.gain,
            one_vs_rest_calculation(classic, man, bill)[0].lines,
            f"The men's weight is {men}/{total}. Take the weighted average from {nats.before:.3f}.",
            [
                Mistake(nats.before - nats.yes, "You forgot the weights. Not every card is a man."),
                Mistake(
                    nats.before - nats.yes / 2, "You forgot the weights, and took half of each."
                ),
                Mistake(nats.before - nats.gain, "That is the entropy that remains, not the gain."),
                Mistake(nats.gain / log(2), "That is in bits. Stay in nats here."),
            ],
        ),
        moral=f"The post prints {blog_gain}, because it rounds first. This gain is tiny, and the "
        "next step shows why.",
    )
    yield LessonStep(
        "The same question has two gains, because they measure different things.\n\n"
        "The post measures what you learn about *whether it is Bill*. That is very little: it "
        "was probably not Bill before the answer, and it is probably not Bill after it.\n\n"
        "A player wants to learn *who it is*, so every card is a class. With "
        f"{men} men and {women} women, the gain is:\n"
        f"  log₂ {total} − ({men}/{total} × log₂ {men} + {women}/{total} × log₂ {women})\n"
        f"  = {log2(total):.3f} − {log2(total) - man.bits:.3f} = {man.bits:.3f} bits\n"
        "This is the gain to use in a game, where you do not know the secret.",
        aligned(
            [
                ["“Is it a man?” tells you", "classes", "in nats", "in bits"],
                ["whether it is Bill", 2, f"{nats.gain:.5f}", f"{nats.gain / log(2):.3f}"],
                ["who it is", total, f"{man.bits * log(2):.5f}", f"{man.bits:.3f}"],
            ]
        ),
    )
    splits = {"Colour": [[4, 0], [0, 3]], "Size": [[1, 1], [3, 2]]}
    before = entropy([4, 3])
    yield LessonStep(
        "The last example comes from a published lecture on machine learning, called “Decision "
        "Trees”. Again, all that you need is here. It sorts a basket of 4 apples and 3 oranges, "
        "either by colour or by size. (The basket is reconstructed from the lecture's numbers.)",
        basket_picture(
            *splits["Colour"],
            *splits["Size"],
            labels=["colour: green", "colour: orange", "size: large", "size: medium"],
        ),
        Exercise(
            "lecture",
            "Which split has the higher information gain?",
            max(splits, key=lambda name: gain(splits[name])),
            [
                f"before: {entropy_formula([4, 3])} = {before:.4f} bits",
                *(
                    f"{name.lower() + ':':<7} after = {_weighted_entropies(branches)}, so gain = "
                    f"{gain(branches):.4f} bits"
                    for name, branches in splits.items()
                ),
            ],
            "The purer the branches are, the more the split gains.",
            choices=list(splits),
        ),
        moral="Colour makes both branches pure, so it gains all that there is. Size leaves them "
        f"almost as mixed as before. The lecture prints {printed['Gain of size']} for size, "
        "because it rounds first. To check every number in both sources, run: guesswho figures",
    )


def _weighted_entropies(branches: list[list[int]]) -> str:
    """Write out the weighted average of the entropies of a split's branches, from class counts.

    For [[2, 0], [1, 1]], the text is "2/4 × 0 + 2/4 × 1 = 0.5000".
    """
    total = sum(map(sum, branches))
    terms = " + ".join(f"{sum(each)}/{total} × {entropy(each):.3g}" for each in branches)
    return f"{terms} = {remainder(branches):.4f}"


def _two_draws(counts: list[int]) -> str:
    """Return a table of every way to draw twice from a basket, saying whether the fruits match."""
    kinds = zip(exercises.FRUITS.items(), counts, strict=False)
    fruits = [f"{symbol} {name}" for (name, symbol), count in kinds for _ in range(count)]
    rows = [[one, *("same" if one == other else "differ" for other in fruits)] for one in fruits]
    return aligned([["first ↓  second →", *fruits], *rows])


def _impurity(materials: Materials) -> Iterator[LessonStep]:
    """Yield the lesson on Gini impurity and misclassification error."""
    random = materials.random
    basket = exercises.random_basket(random, 3)
    yield LessonStep(
        "An *impurity* is any measure of how mixed a set is. Entropy is one, and there are two "
        "others that need no logarithms.\n\n"
        "Suppose that you always guess the commonest class. The *misclassification error* is how "
        "often you are wrong:\n"
        "  *E = 1 − the largest p*\n"
        f"For 4 apples, 3 oranges and 3 pears, E = 1 − 4/10 = {misclassification([4, 3, 3]):.1f}.",
        basket_picture(basket),
        exercises.misclassification_exercise(basket),
        moral="This measure looks only at the commonest class, and ignores how the rest are mixed.",
    )
    basket = exercises.random_basket(random, 3)
    yield LessonStep(
        "Draw a fruit, put it back, and draw again. With 2 apples and 1 orange, the table shows "
        "all 3 × 3 = 9 ways in which that can go. They are equally likely.\n\n"
        "The first fruit is an apple 2/3 of the time, and in 2/3 of those cases so is the second. "
        "So two apples have probability 2/3 × 2/3 = 4/9. For any class, that is *p × p*, or *p²*. "
        "Two oranges have 1/3 × 1/3 = 1/9.",
        _two_draws([2, 1]),
        Exercise(
            "two_draws",
            "What is the probability that the two fruits are of different kinds?",
            gini([2, 1]),
            [
                "same   = (2/3)² + (1/3)² = 4/9 + 1/9 = 5/9",
                f"differ = 1 − 5/9 = 4/9 = {gini([2, 1]):.3f}",
            ],
            "Count the cells that say “differ”, and divide by the number of all the cells.",
            [Mistake(1 - gini([2, 1]), "That is the probability that they are the same kind.")],
        ),
        moral="The fruits are either the same or different, so the two probabilities add up to "
        "1. That is why *1 − the probability of the same* is the probability that they differ.",
    )
    yield LessonStep(
        "The *Gini impurity* is the probability that two such draws differ. Adding p² over the "
        "classes gives the probability that they are the same, so take that from 1:\n"
        "  *G = 1 − Σ p²*\n"
        "For 4 apples, 3 oranges and 3 pears:\n"
        f"  G = 1 − (4/10)² − (3/10)² − (3/10)² = {gini([4, 3, 3]):.2f}\n"
        "You can type a square as (4/10)^2.",
        basket_picture(basket),
        exercises.gini_exercise(basket),
        moral=f"A pure set has G = 0. Two classes can reach {gini([1, 1]):g}, and three can reach "
        f"{gini([1, 1, 1]):.3f}.",
    )
    branches = exercises.random_split(random)
    yield LessonStep(
        "Any impurity can score a split, by the same three steps as in lesson 3. For the "
        "*Gini gain*, find G before the split. Then find each branch's G, and weight it by the "
        "branch's share of the items. The gain is before − after.",
        basket_picture(*branches),
        exercises.gain_exercise(branches, GINI),
    )
    branches = [[4, 0], [4, 3]]
    gains = {each.name: gain(branches, each.compute) for each in IMPURITY_MEASURES.values()}
    rows = [
        [
            each.name,
            f"{each.compute([8, 3]):.3f} before",
            f"− {remainder(branches, each.compute):.3f} after",
            f"= {gains[each.name]:.3f}",
        ]
        for each in IMPURITY_MEASURES.values()
    ]
    yield LessonStep(
        "This split is useful, because it makes one branch pure. But apples are still the "
        "commonest fruit in both branches. Make a prediction.",
        basket_picture(*branches),
        Exercise(
            "measures",
            "Which measure gives this split no gain at all?",
            min(gains, key=gains.__getitem__),
            aligned(rows).splitlines(),
            "Which measure looks only at the commonest class?",
            choices=list(gains),
        ),
        moral="You would guess apple in both branches, and be wrong about the same 3 oranges as "
        "before. Entropy and Gini impurity notice the progress, which is why they are the ones "
        "used to grow the decision trees of the next lesson.",
    )


class Lesson(NamedTuple):
    """One lesson of the course, with the function that yields its steps."""

    number: int
    name: str  # The word that selects it on the command line.
    title: str
    summary: str
    steps: Callable[[Materials], Iterator[LessonStep]]


LESSONS = (
    Lesson(
        1, "splits", "A question is a split", "Probability, and why an even split is best.", _splits
    ),
    Lesson(2, "entropy", "Entropy", "Bits, logarithms, and how to measure uncertainty.", _entropy),
    Lesson(
        3,
        "gain",
        "Information gain",
        "How to score any split, with two published examples.",
        _information_gain,
    ),
    Lesson(
        4,
        "gini",
        "Gini impurity and misclassification error",
        "Two more ways to measure how mixed a set is.",
        _impurity,
    ),
    Lesson(
        5,
        "trees",
        "Growing a tree",
        "Choose each split yourself, and compare with ID3 and CART.",
        tree_lessons.growing,
    ),
    Lesson(
        6,
        "duel",
        "Why the most informative question can lose",
        "A duel of 4 cards against 4.",
        duel_lesson.duel,
    ),
    Lesson(
        7,
        "overfitting",
        "Overfitting, pruning and forests",
        "Why a tree that is never wrong can still predict badly.",
        tree_lessons.overfitting,
    ),
)


def find_lesson(text: str) -> Lesson:
    """Return the lesson with this number, name or title, or raise an error that lists them."""
    wanted = fold(text).removeprefix("lesson").strip()
    for lesson in LESSONS:
        if wanted in (str(lesson.number), lesson.name, fold(lesson.title)):
            return lesson
    names = ", ".join(lesson.name for lesson in LESSONS)
    raise GuessWhoError(
        f"There is no lesson {text!r}. Type a number from 1 to {len(LESSONS)}, or one of: {names}."
    )
