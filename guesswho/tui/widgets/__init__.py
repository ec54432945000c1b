"""The widgets that the terminal's screens are built from."""
