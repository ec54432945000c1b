"""Limits on the size of a file. Each is far above real use, and lets a huge file be refused
quickly.
"""

MOST_BYTES = 64_000_000
MOST_ROWS = 100_000
MOST_COLUMNS = 2_000
MOST_CELLS = 5_000_000  # Rows times columns, or the number of values in a YAML or JSON file.
MOST_EXTRA_ROWS = 20  # Rows of titles above a table, or of notes below it.
MOST_UNZIPPED = 256_000_000  # The decompressed size of a workbook, in bytes.
MOST_NESTING = 32  # Levels of lists and mappings inside one another.
LONGEST_LINE = 1_000_000  # The length of one line of a CSV file.
LONGEST_LABEL = 200  # The length of a board's name, trait or value, which a question must quote.
LONGEST_QUESTION = 500  # The length of a question that a board's author writes.
