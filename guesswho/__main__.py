"""Runs the command line for `python -m guesswho`."""

from guesswho.cli import main

if __name__ == "__main__":
    main()
