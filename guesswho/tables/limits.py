"""Limits on the size of a file. Each is far above real use, and lets a huge file be refused
quickly.
"""

MAX_BYTES = 64_000_000
MAX_ROWS = 100_000
MAX_COLUMNS = 2_000
MAX_CELLS = 5_000_000  # Rows times columns, or the number of values in a YAML or JSON file.
MAX_EXTRA_ROWS = 20  # Rows of titles above a table, or of notes below it.
MAX_DECOMPRESSED_BYTES = 256_000_000  # The decompressed size of a workbook, in bytes.
MAX_NESTING = 32  # Levels of lists and mappings inside one another.
MAX_LINE_LENGTH = 1_000_000  # The length of one line of a CSV file.
MAX_LABEL_LENGTH = 200  # The length of a board's name, trait or value, which a question must quote.
MAX_QUESTION_LENGTH = 500  # The length of a question that a board's author writes.
