"""Explanations for people: worked calculations, the reasons for advice, and reviews of games.

These modules only return text, so that a screen and a plain command can say the same thing.
"""
