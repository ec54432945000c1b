"""Decides what each card shows: a photo, a drawn face, or its traits in words."""
