"""Solvers for the duel, the two-player game in which each tries to find the other's secret first.

Read `textbook/duel.py` first, for the plain algorithm, and then `solver.py`, which says how the
other modules make it fast. These assume that both secrets are drawn at random. The package `mixed`
deals with an opponent who chooses their card and studies your habits. For secrets from one deck,
`public_play.py` keeps questions from revealing a card, and `one_deck_bounds.py` bounds the odds.
"""
