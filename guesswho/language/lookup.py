"""Re-exports `Reading`, which is defined in `guesswho.language.parsing`."""

from guesswho.language.parsing import Reading

__all__ = ["Reading"]
