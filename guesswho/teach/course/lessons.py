"""The list of the course's lessons, and the text of those about cards, fruit and the duel.

A lesson is a function that yields its steps. Each term is explained before it is used, and each
step fits a window of 80 by 24. The two lessons on decision trees are in `tree_lessons`.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import log, log2
from typing import NamedTuple

from guesswho.board.load import load_board
from guesswho.board.question import Split
from guesswho.drawing.charts import bar
from guesswho.errors import GuessWhoError
from guesswho.information import entropy, gain, gini, misclassification, remainder
from guesswho.language.parsing import parse_question
from guesswho.teach.calculation import one_vs_rest_calculation
from guesswho.teach.course import exercises, tree_lessons
from guesswho.teach.course.exercises import basket_picture, chance_when_waiting, chance_with_split
from guesswho.teach.course.steps import Cards, Curve, Exercise, Materials, Mistake, Step, aligned
from guesswho.teach.figures import figures
from guesswho.teach.impurity import GINI, IMPURITY_MEASURES, entropy_formula, gain_lines
from guesswho.teach.one_vs_rest import impurities
from guesswho.text import fold


def _splits(materials: Materials) -> Iterator[Step]:
    """Yield the lesson on splits, probability and the weighted average."""
    random = materials.random
    hand = materials.dealer.deal(random)
    split = hand.uneven_split(random)
    ticked = Cards(hand.cards, split.yes)
    yield Step(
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
    yield Step(
        "A *probability* says how likely something is, from 0 (never) to 1 (always). In this "
        "course every card is equally likely to be the secret, so you only need to count. If 2 of "
        "10 cards would say yes, the probability of yes is 2/10. You can type that as 2/10, 0.2 "
        "or 20%.",
        ticked,
        exercises.probability_exercise(hand, split),
        moral="The two probabilities add up to 1, because one of the answers must come.",
    )
    yield Step(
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
    yield Step(
        "Here is a new deal. A question about one card might find the secret at once. A question "
        "about half of the cards is never that lucky, but it is never unlucky either. Make a "
        "prediction.",
        Cards(hand.cards),
        exercises.best_question_exercise(hand, random),
        Cards(hand.cards, hand.splits[0].yes),
        "*The more even the split, the better the question.* The next lesson measures how much "
        "better.",
    )


def _entropy(materials: Materials) -> Iterator[Step]:
    """Yield the lesson on bits, logarithms and entropy."""
    random = materials.random
    halvings = random.randint(4, 6)
    chain = " → ".join(str(2**power) for power in range(halvings, -1, -1))
    yield Step(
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
    yield Step(
        "The logarithm works between whole halvings too. An answer gives "
        "*log₂(cards before / cards after)* bits. Cutting 12 cards to 4 gives log₂ 3 = "
        f"{log2(3):.3f} bits.\n\n"
        "Most calculators have no log₂ key. Their ln key (the *natural logarithm*) and their log "
        "key (base 10) count in other units, so divide: *log₂ x = ln x / ln 2*. For example, "
        f"ln 3 / ln 2 = {log(3):.4f} / {log(2):.4f} = {log2(3):.3f}. Here you can simply type "
        "log2(12/4). Two decimal places are enough for an answer.",
        aligned([["x", *sizes], ["log₂ x", *(f"{log2(size):.4g}" for size in sizes)]]),
        exercises.bits_exercise(24, random.choice([5, 7, 9, 10, 14, 19])),
        moral="The fewer cards an answer leaves, the more surprising it is, and the more it tells.",
    )
    hand = materials.dealer.deal(random)
    split = hand.uneven_split(random)
    yield Step(
        "Before you ask, you do not know which answer will come. So take the weighted average of "
        "the bits that each would give. This is the *entropy* of the answer. For 10 cards that "
        "split into 2 and 8, it is:\n"
        f"  2/10 × log₂(10/2) + 8/10 × log₂(10/8) = {entropy([2, 8]):.3f} bits",
        Cards(hand.cards, split.yes),
        exercises.question_gain_exercise(hand, split),
        Curve(split.sizes[0] / hand.size),
        "The curve shows the entropy for every probability of yes, and ▲ marks this question. An "
        "even split gives the most, 1 bit. An answer that is certain gives nothing.",
    )
    basket = exercises.random_basket(random, 3)
    yield Step(
        "Entropy also measures how mixed a set is. Draw a fruit from a basket without looking. "
        "Each kind of fruit is a *class*, and its probability p is its share of the basket. "
        "Learning the class gives log₂(1/p) bits, which is the same as −log₂ p. The entropy, H, "
        "is the weighted average of that:\n"
        "  *H = −Σ p log₂ p*    where Σ means: add up over the classes\n"
        "For 1 apple, 1 orange and 2 pears:\n"
        f"  H = −1/4 × log₂(1/4) − 1/4 × log₂(1/4) − 2/4 × log₂(2/4) = {entropy([1, 1, 2]):g} bits",
        basket_picture(basket),
        exercises.entropy_exercise(basket),
        moral="With more than two classes, the entropy can be above 1 bit.",
    )
    baskets = {"Basket A": [8, 0], "Basket B": [6, 2], "Basket C": [4, 4]}
    yield Step(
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
            choices=list(baskets),
        ),
        moral="A set with only one class is *pure*, and its entropy is 0. *Entropy is "
        "uncertainty*: it is highest when the classes are equally likely.",
    )


def _information_gain(materials: Materials) -> Iterator[Step]:
    """Yield the lesson on information gain, which ends with the two published examples."""
    random = materials.random
    example = [[3, 0], [1, 4]]
    yield Step(
        "A split sorts a set into groups, called *branches*. Its *information gain* is how far it "
        "lowers the entropy. Work it out in three steps:\n"
        "1. *Before*: the entropy of all the items together, here 4 apples and 4 oranges.\n"
        "2. *After*: each branch's entropy, weighted by its share of the items.\n"
        "3. *Gain* = before − after.\n\n" + "\n".join(gain_lines(example)),
        basket_picture(*example),
    )
    branches = exercises.random_split(random)
    yield Step(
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
    yield Step(
        "In Guess Who, every card is a class of its own, so n cards have an entropy of log₂ n "
        "bits. A split of 10 cards into 2 and 8 therefore gains:\n"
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


def _published_examples() -> Iterator[Step]:
    """Yield the steps that work through the blog post's question and the lecture's fruit."""
    classic = load_board()
    bill = classic.character("Bill")
    man = Split.of(classic, parse_question(classic, "gender=male"), classic.everyone)
    nats, (men, women), total = impurities(man, bill), man.sizes, len(classic)
    printed = {each.name: each.printed for each in figures(classic)}
    blog_gain = printed["Gain of “man or woman?”, secret Bill"]
    yield Step(
        "The blog post “Entropy, Information, and Guess Who” uses the same three steps, with two "
        "changes. It supposes that the secret is Bill, and has only two classes: Bill, and not "
        "Bill. It also uses ln in place of log₂, which gives a unit called the *nat*. One bit is "
        f"{log(2):.3f} nats.",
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
        moral=f"The post prints {blog_gain}, because it rounds first. Its measure only asks “is it "
        "Bill?”, so it needs the secret. A player does not know the secret, and can expect "
        f"{man.bits:.3f} bits about who it is from this question.",
    )
    splits = {"Colour": [[4, 0], [0, 3]], "Size": [[1, 1], [3, 2]]}
    before = entropy([4, 3])
    yield Step(
        "The lecture “Decision Trees” sorts a basket of 4 apples and 3 oranges, either by colour "
        "or by size. Its pictures are lost, so this basket is reconstructed from its numbers.",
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
            choices=list(splits),
        ),
        moral="Colour makes both branches pure, so it gains all that there is. Size leaves them "
        f"almost as mixed as before. The lecture prints {printed['Gain of size']} for size, "
        "because it rounds first. To check every number in both sources, run: guesswho figures",
    )


def _weighted_entropies(branches: list[list[int]]) -> str:
    """Return the sum for the entropy that a split leaves, with its result."""
    total = sum(map(sum, branches))
    terms = " + ".join(f"{sum(each)}/{total} × {entropy(each):.3g}" for each in branches)
    return f"{terms} = {remainder(branches):.4f}"


def _impurity(materials: Materials) -> Iterator[Step]:
    """Yield the lesson on Gini impurity and misclassification error."""
    random = materials.random
    basket = exercises.random_basket(random, 3)
    yield Step(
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
    yield Step(
        "Draw a fruit, put it back, and draw again. If an apple has probability p, then two "
        "apples have p × p, or p². "
        "The *Gini impurity* is the probability that the two fruits differ:\n"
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
    yield Step(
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
    yield Step(
        "This split is useful, because it makes one branch pure. But apples are still the "
        "commonest fruit in both branches. Make a prediction.",
        basket_picture(*branches),
        Exercise(
            "measures",
            "Which measure gives this split no gain at all?",
            min(gains, key=gains.__getitem__),
            aligned(rows).splitlines(),
            choices=list(gains),
        ),
        moral="You would guess apple in both branches, and be wrong about the same 3 oranges as "
        "before. Entropy and Gini impurity notice the progress, which is why they are the ones "
        "used to grow the decision trees of the next lesson.",
    )


def _duel(materials: Materials) -> Iterator[Step]:
    """Yield the lesson in which the most informative question is not the best move."""
    even, uneven = (2, 2), (1, 3)
    names = {sizes: "Split them into {} and {}".format(*sizes) for sizes in (even, uneven)}
    table = "you       ■ ■ ■ ■\nopponent  ■ ■ ■ ■"
    yield Step(
        "In a *duel*, two players race to find each other's secret card. On your turn you either "
        "ask a question or guess, but not both. A right guess wins, and a wrong guess loses.\n\n"
        "Each of you has 4 cards left, and it is your turn. You may ask about any group of cards.",
        table,
        Exercise(
            "most_bits",
            "Which question about your 4 cards has the higher information gain?",
            names[max(names, key=entropy)],
            [
                f"{yes} and {no}: {yes}/4 × log₂(4/{yes}) + {no}/4 × log₂(4/{no}) = "
                f"{entropy([yes, no]):.3f} bits"
                for yes, no in names
            ],
            choices=list(names.values()),
        ),
        moral="The even split tells you more. But does it win more often?",
    )
    lucky = chance_when_waiting(1, 4)
    yield Step(
        "Suppose that you ask about one card, and are lucky: the answer is yes. You will win on "
        "your next turn. A question would come too late for your opponent, so they must guess "
        "now, among their 4 cards.",
        "you       ■\nopponent  ■ ■ ■ ■",
        Exercise(
            "forced_guess",
            "What is your probability of winning?",
            float(lucky),
            [f"They guess right {1 - lucky} of the time, so you win 1 − {1 - lucky} = {lucky}."],
            "You win unless their guess is right.",
            [
                Mistake(float(1 - lucky), "That is your opponent's probability of winning."),
                Mistake(1, "They still have one turn, and their guess may be right."),
            ],
        ),
    )
    waiting = [(left, chance_when_waiting(left, 4)) for left in (1, 2, 3)]
    rows = [[left, chance, bar(float(chance), 24)] for left, chance in waiting]
    half = chance_when_waiting(2, 4)
    yield Step(
        "The program has tried every way in which the game can go on, with both players at their "
        "best. The table shows its results.\n\n"
        "A question's value is the weighted average over its answers, as in lesson 1. The split "
        f"into 2 and 2 wins 2/4 × {half} + 2/4 × {half} = {chance_with_split(even, 4)}.",
        aligned([["cards that you are left with", "you win", ""], *rows]),
        exercises.duel_exercise(uneven, 4),
        aligned(
            [
                ["split", "information gain", "you win"],
                *(
                    [f"{yes} and {no}", f"{entropy([yes, no]):.3f} bits", f"{float(chance):.2%}"]
                    for yes, no in names
                    for chance in [chance_with_split((yes, no), 4)]
                ),
            ]
        ),
        "*The question that tells you less wins more often.* Being left with 3 cards is no worse "
        "here than being left with 2, so the chance of being left with 1 costs nothing. Bits "
        "measure what you learn, but a duel only rewards finishing first.",
    )
    mine = materials.random.randint(5, 8)
    splits = {f"Split them into {few} and {mine - few}": few for few in (1, mine // 2)}
    chances = {name: chance_with_split((few, mine - few), 1) for name, few in splits.items()}
    chances["Guess now"] = 1 - chance_when_waiting(1, mine)
    yield Step(
        "The further behind you are, the less information is worth. This time your opponent has "
        f"only 1 card left, and you have {mine}.",
        f"you       {'■ ' * mine}\nopponent  ■",
        Exercise(
            "gamble",
            "It is your turn. Which move gives you the best chance of winning?",
            max(chances, key=chances.__getitem__),
            aligned([[name, f"wins {chance}"] for name, chance in chances.items()]).splitlines(),
            choices=list(chances),
        ),
        moral="They will win on their next turn, so you could never use an answer. *A player who "
        "is behind must gamble.* For more positions like these, choose Practise in the menu.",
    )


class Lesson(NamedTuple):
    """One lesson of the course, with the function that yields its steps."""

    number: int
    name: str  # The word that selects it on the command line.
    title: str
    summary: str
    steps: Callable[[Materials], Iterator[Step]]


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
        _duel,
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
