"""Everyday English -> a question. `sentences.read` is the way in."""
