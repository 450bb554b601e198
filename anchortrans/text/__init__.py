"""Comparison keys, scripts, tokens and what we know of each language."""

from anchortrans.text.keys import clean, fold, loose_key, name_key, strip_qualifier
from anchortrans.text.languages import Language, language

__all__ = ["Language", "clean", "fold", "language", "loose_key", "name_key", "strip_qualifier"]
