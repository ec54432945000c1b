"""Reads a file, as people really save it, into named and typed columns.

The pipeline has four steps, and `read.py` joins them:

1. `source.py` reads the bytes, decodes them and enforces the size limit.
2. `formats/` parses the syntax. CSV and workbooks give a sheet, which is a list of rows of text.
   YAML, JSON and Python data give a document, which is nested lists and mappings of text.
3. `detect/` finds the table in the sheet or document. It skips titles and totals, finds the
   header, and works out how records are arranged. The result is a `Grid`: named columns of text.
4. `kinds.py` decides whether each column holds yes/no values, numbers, categories or lists, using
   the cell parsers in `cells.py`. The result is a `Table`.

`learn` uses the `Table`. `board/reading/` starts from the `Grid`, because it must first decide
which column holds the names.

Steps 3 and 4 are heuristics. A doubtful guess adds a warning that names the option or the edit that
overrules it. `layout.py` defines those warnings and options, and the record of the decisions that
`guesswho board` prints.

To add a file format:

1. Write a module in `formats/` that returns a list of `SheetRow`, a document (see
   `formats/document.py`), or a `Grid` if the format declares its own columns, as ARFF does.
   Pass each cell through `source.clean`, call `check_size` before building anything large, and
   raise `source.error` with the line number.
2. In `read.py`, add the extension to `SUFFIXES` and a case to `read_full_grid`. Import the module
   inside that case, so that other formats do not pay for it at start-up. A binary format is
   recognised by its first bytes before decoding, as workbooks are.
"""
