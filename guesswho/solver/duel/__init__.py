"""The move most likely to win against an opponent. `textbook/duel.py` is the plain version."""
