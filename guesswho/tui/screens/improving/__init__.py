"""Getting better: the history, the review of a game, and practice."""
