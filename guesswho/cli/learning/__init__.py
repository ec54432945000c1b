"""What `learn` and `predict` share."""
