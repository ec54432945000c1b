"""The lesson on the two-player game, in which the most informative question is not the best.

The student works out the chance of winning when each player has 4 cards left, starting from
positions with fewer cards.
"""

from collections.abc import Iterator

from guesswho.drawing.charts import bar
from guesswho.information import entropy
from guesswho.teach.course import exercises
from guesswho.teach.course.exercises import (
    chance_when_moving,
    chance_when_waiting,
    chance_with_split,
)
from guesswho.teach.course.steps import Exercise, LessonStep, Materials, Mistake, aligned


def duel(materials: Materials) -> Iterator[LessonStep]:
    """Yield the lesson in which the most informative question is not the best move."""
    even, uneven = (2, 2), (1, 3)
    names = {sizes: "Split them into {} and {}".format(*sizes) for sizes in (even, uneven)}
    yield LessonStep(
        "In a *duel*, two players race to find each other's secret card. On your turn you either "
        "ask a question or guess, but not both. A right guess wins, and a wrong guess loses.\n\n"
        "Each of you has 4 cards left, and it is your turn. You may ask about any group of cards.",
        _position(4, 4),
        Exercise(
            "most_bits",
            "Which question about your 4 cards has the higher information gain?",
            names[max(names, key=entropy)],
            [
                f"{yes} and {no}: {yes}/4 × log₂(4/{yes}) + {no}/4 × log₂(4/{no}) = "
                f"{entropy([yes, no]):.3f} bits"
                for yes, no in names
            ],
            "The more even the split, the more it gains.",
            choices=list(names.values()),
        ),
        moral="The even split tells you more. But does it win more often?",
    )
    lucky = chance_when_waiting(1, 4)
    yield LessonStep(
        "Suppose that you ask about one card, and are lucky: the answer is yes. You will win on "
        "your next turn. A question would come too late for your opponent, so they must guess "
        "now, among their 4 cards.",
        _position(1, 4),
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
    yield from _against_two_cards()
    yield _opponents_replies()
    waiting = [(left, chance_when_waiting(left, 4)) for left in (1, 2, 3)]
    rows = [[left, chance, bar(float(chance), 24)] for left, chance in waiting]
    half = chance_when_waiting(2, 4)
    yield LessonStep(
        "Those chances are all that you need to compare your two questions.\n\n"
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
    chances["Guess now"] = chance_when_moving(mine, 1)
    yield LessonStep(
        "The further behind you are, the less information is worth. This time your opponent has "
        f"only 1 card left, and you have {mine}.",
        _position(mine, 1),
        Exercise(
            "gamble",
            "It is your turn. Which move gives you the best chance of winning?",
            max(chances, key=chances.__getitem__),
            aligned([[name, f"wins {chance}"] for name, chance in chances.items()]).splitlines(),
            "What will your opponent do on their next turn?",
            choices=list(chances),
        ),
        moral="They will win on their next turn, so you could never use an answer. *A player who "
        "is behind must gamble.* For more positions like these, choose Practise in the menu.",
    )


def _position(mine: int, theirs: int) -> str:
    """Return a two-line text picture with a ■ for each card that each player has left."""
    return aligned([["you", "■ " * mine], ["opponent", "■ " * theirs]])


def _against_two_cards() -> Iterator[LessonStep]:
    """Yield the lesson pages about playing against an opponent who has 2 cards left.

    They show that the player to move wins as often with 3 cards left as with 2.
    """
    if_one, if_two = chance_when_waiting(1, 2), chance_when_waiting(2, 2)
    yield LessonStep(
        "If the answer leaves you 2 or 3 cards, the game goes on. To value those results, start "
        "from the end of the game.\n\n"
        "Here each of you has 2 cards, and it is your turn. A guess would win half of the time. "
        "Suppose that you ask instead, which is sure to leave you with 1 card.",
        _position(2, 2),
        Exercise(
            "two_against_two",
            "What is your probability of winning if you ask?",
            float(if_one),
            [f"They must guess between 2 cards, so you win 1 − {1 - if_one} = {if_one}."],
            "As in the last step, your opponent must then guess.",
            [Mistake(1, "They still have one turn, and their guess may be right.")],
        ),
        moral="Asking and guessing come to the same. *With 2 cards against 2, each player wins "
        f"{if_two} of the time*, whoever is to move.",
    )
    chance = chance_with_split((1, 2), 2)
    yield LessonStep(
        "This time you have 3 cards against 2, and you ask about one of them.\n\n"
        "One time in 3, you are left with 1 card, and your opponent must guess between 2. Two "
        "times in 3, you are left with 2 cards against 2, as in the last step.",
        _position(3, 2),
        Exercise(
            "three_against_two",
            "What is your probability of winning?",
            float(chance),
            [f"1/3 × {if_one} + 2/3 × {if_two} = {chance}"],
            "Find your chance after each answer, and take the weighted average.",
            [Mistake(1 / 3, "That is your chance if you guess now. Asking does better.")],
        ),
        moral="*Against 2 cards, having 3 is as good as having 2.* Your question brings you down "
        f"to 2 or to 1, and either wins {chance} of the time.",
    )


def _opponents_replies() -> LessonStep:
    """Return the lesson page on the replies open to an opponent who has 4 cards left.

    Its table gives the student's chance of winning after each reply, with 1, 2 or 3 cards left.
    """
    rows = [
        [
            left,
            chance_when_waiting(1, 4),  # A guess among 4 cards is the same gamble in every row.
            *(1 - chance_with_split(sizes, left) for sizes in ((1, 3), (2, 2))),
            chance_when_waiting(left, 4),
        ]
        for left in (1, 2, 3)
    ]
    headings = ["your cards", "they guess", "they split 1 and 3", "they split 2 and 2", "lowest"]
    return LessonStep(
        "Go back to the duel of 4 against 4. You have asked your question, and your opponent is "
        "to move. They pick the move that makes your chance lowest.\n\n"
        "If they split 2 and 2, they are left with 2 cards, and you have just worked out those "
        f"positions: you win {chance_when_moving(2, 2)} with 2 cards, and "
        f"{chance_when_moving(3, 2)} with 3. The column for 1 and 3 is worked out in the same "
        "way, and is never lower.\n\n"
        "So *being left with 3 cards is as good as being left with 2*.",
        "Your probability of winning after each of their moves\n" + aligned([headings, *rows]),
    )
