"""Draws trees, charts, faces and printable cards. It knows nothing of boards or games."""
