"""The duel against someone who chooses their card, knows it, and has learnt your habits."""
