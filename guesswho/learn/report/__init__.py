"""Shows a fitted model to people: its tree, the calculation of its splits, and its decision
regions.
"""
