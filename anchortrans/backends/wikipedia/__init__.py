"""Wikipedia by the MediaWiki Action API, with Wikidata's labels."""

from anchortrans.backends.wikipedia.backend import Wikipedia

__all__ = ["Wikipedia"]
