"""A fitted model shown to people: its tree, the arithmetic of its splits, and its regions."""
