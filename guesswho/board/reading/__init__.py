"""From a table to a board: which column names the characters, and which describe them."""
