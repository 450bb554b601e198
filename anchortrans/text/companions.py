"""Making entries ready: checking each, and giving it the other names of its document that help to identify it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from anchortrans.limits import MAX_COMPANIONS, MAX_HINT_CHARS, MAX_NAME_CHARS
from anchortrans.records import Entry
from anchortrans.text.keys import clean, fold, name_key
from anchortrans.text.tokens import tokens

_FULLER_NAMES = 4
_LONGEST_PART = 4  # tokens


def fault_of(entry: Entry) -> str | None:
    """Why the entry cannot be looked up, if so."""
    for what, text, limit in (
        ("name", entry.name, MAX_NAME_CHARS),
        ("hint", entry.hint, MAX_HINT_CHARS),
        ("proposal", entry.proposal, MAX_NAME_CHARS),
    ):
        if len(text) > limit:
            return f"The {what} has {len(text):,} characters, and the limit is {limit}. Shorten it."
    return None if clean(entry.name) else "The name is empty. Give a name to translate."


def with_companions(entries: Sequence[Entry], *, across_documents: bool = False) -> list[Entry]:
    """Each entry of a document, with the fuller names that hold it and then its neighbours.

    With `across_documents`, a name that its own document never gives in full takes the fuller names of the others.
    """
    documents: dict[str, dict[str, int]] = {}
    for entry in entries:
        if entry.document and len(entry.name) <= MAX_NAME_CHARS:
            places = documents.setdefault(entry.document, {})
            places.setdefault(entry.name, len(places))
    names = {document: list(places) for document, places in documents.items()}
    fuller = {document: _fuller_names(listed) for document, listed in names.items()}
    anywhere = _fuller_names(name for listed in names.values() for name in listed) if across_documents else {}

    def accompanied(entry: Entry) -> Entry:
        if entry.companions or (place := documents.get(entry.document, {}).get(entry.name)) is None:
            return entry
        keys = dict.fromkeys([name_key(entry.name), *_keys_of_last_word(entry.name)])
        holders = [name for key in keys for name in fuller[entry.document].get(key) or anywhere.get(key, [])]
        start = max(0, min(place - MAX_COMPANIONS // 2, len(names[entry.document]) - MAX_COMPANIONS - 1))
        chosen = dict.fromkeys([*holders, *names[entry.document][start : start + MAX_COMPANIONS + 1]])
        return replace(entry, companions=tuple(name for name in chosen if name != entry.name)[:MAX_COMPANIONS])

    return list(map(accompanied, entries))


def _keys_of_last_word(name: str) -> list[str]:
    """`Ms Merkel's` is `Angela Merkel` too, and so is an inflected `Меркеля`."""
    word = name_key(" ".join(name.replace("’", "'").split()[-1:]).partition("'")[0] if len(name) > 3 else "")
    return [word[: len(word) - cut] for cut in range(3) if len(word) - cut > 3]


def _fuller_names(names: Iterable[str]) -> dict[str, list[str]]:
    """For the key of each part or acronym of a name, the first few names that have it."""
    found: dict[str, list[str]] = {}
    for name in dict.fromkeys(names):
        for key in dict.fromkeys(_short_keys(name)):
            if len(holders := found.setdefault(key, [])) < _FULLER_NAMES:
                holders.append(name)
    return found


def _short_keys(name: str) -> Iterator[str]:
    words = tokens(fold(name))
    for size in range(1, min(len(words), _LONGEST_PART + 1)):
        yield from ("".join(words[:size]), "".join(words[-size:]))
    if len(words) > 1 and len(initials := [word[0] for word in tokens(name) if word[0].isupper()]) > 1:
        yield name_key("".join(initials))
