"""Translating a name that describes, by analogy with the known titles that share its words."""

from anchortrans.analogy.composer import Composition, compose
from anchortrans.analogy.wording import phrases_to_ask, wording_of

__all__ = ["Composition", "compose", "phrases_to_ask", "wording_of"]
