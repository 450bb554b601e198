"""Mr for Mrs: the family name is right, and the person is wrong."""

from collections.abc import Iterable, Sequence

from anchortrans.documents.checking.expected import Expected
from anchortrans.text import Language, name_key
from anchortrans.text.address import addressed


class Relatives:
    """The terms that differ only in their form of address."""

    def __init__(self, terms: Iterable[Expected], source: Language) -> None:
        self._code, self._by_name = source.code, dict[str, list[Expected]]()
        for term in terms:
            address, name = addressed(term.name, self._code)
            if address and term.translations:
                self._by_name.setdefault(name, []).append(term)

    def in_place_of(self, term: Expected, meant: Sequence[Expected], translated: str) -> str:
        """A relative's translation, if the text has it and lacks the term's, and its source does not name them."""
        address, name = addressed(term.name, self._code)
        if not address or any(name_key(text) in name_key(translated) for text in term.translations):
            return ""
        others = (one.translations[0] for one in self._by_name.get(name, ()) if one not in meant)
        return next((text for text in others if name_key(text) in name_key(translated)), "")
