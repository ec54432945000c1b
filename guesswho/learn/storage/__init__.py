"""Fitted models as JSON files. The format is in docs/learner-methods.md."""
