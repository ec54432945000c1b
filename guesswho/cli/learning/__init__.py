"""The options and the reports of the `learn` and `predict` commands."""
