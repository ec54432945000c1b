"""Mixed strategies for the duel, against an opponent who chooses their card and knows your habits.

Start with `master.py`, which explains how the other modules fit together.
"""
