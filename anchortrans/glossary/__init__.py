"""Name lists in; dictionaries and markup for machine translation out."""

from anchortrans.glossary.gold import GoldRow, read_gold

__all__ = ["GoldRow", "read_gold"]
