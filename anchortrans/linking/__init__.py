"""From a foreign mention to its English Wikipedia title: by anchors and language links, or else by the name model."""

from anchortrans.linking.langlinks import LangLinks
from anchortrans.linking.linker import Link, Linker

__all__ = ["LangLinks", "Link", "Linker"]
