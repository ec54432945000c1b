"""Parsers for each file format. They return rows or a document, and do not guess at its meaning."""
