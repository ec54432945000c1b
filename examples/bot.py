"""A bot to copy and change. Measure it with: guesswho match examples/bot.py hard

It asks the most even question, but guesses when the opponent is about to win.
"""


def policy(view):
    questions = view.questions()  # The most even question comes first.
    about_to_lose = view.their_count == 1 and view.rules != "race"
    if about_to_lose or not questions:
        return {f"name={name}": 1 / len(view.candidates) for name in view.candidates}
    return questions[0]
