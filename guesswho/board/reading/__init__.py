"""Turns a table into a board, by deciding which column names the characters and which are traits.

`build.py` runs the steps. `names.py` finds the names and the identifiers, `columns.py` converts the
other columns, and `declarations.py` reads what a YAML or JSON board says about its traits.
"""
