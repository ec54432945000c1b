"""The board, which is a table of characters and traits, and the questions that can be asked of
it.
"""
