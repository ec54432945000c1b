"""How much a file may hold. Each limit is far above real use, and keeps a refusal quick."""

MOST_BYTES = 64_000_000
MOST_ROWS = 100_000
MOST_COLUMNS = 2_000
MOST_CELLS = 5_000_000  # rows times columns, and the values in a YAML or JSON file
MOST_EXTRA_ROWS = 20  # of titles above a table, or of notes below it
MOST_UNZIPPED = 256_000_000  # bytes in a workbook
MOST_NESTING = 32
LONGEST_LINE = 1_000_000  # of a CSV file
LONGEST_LABEL = 200  # of a board: a name, a trait or a value, which a question has to quote
LONGEST_QUESTION = 500  # that a board's maker writes
