"""Shows a fitted model to people: its tree, how its splits were chosen, and its regions."""
