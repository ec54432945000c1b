"""A bot of your own. Try: guesswho match examples/bot.py optimal"""


def policy(view):
    questions = view.questions()  # the most even first
    about_to_lose = view.their_count == 1 and view.rules != "race"
    if about_to_lose or not questions:
        return {f"name={name}": 1 / len(view.candidates) for name in view.candidates}
    return questions[0]
