"""Bytes -> rows of cells, or a document. Nothing here guesses at what they mean."""
