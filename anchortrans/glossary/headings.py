"""Which columns of a table of terms hold the names, and which their translations."""

from collections.abc import Sequence

from anchortrans.errors import InputError
from anchortrans.tables.languages import TAG, fit, rarer_tag, tag_of
from anchortrans.text import language, name_key

_RATHER_WORDS = ("id", "no", "to")  # as headings, seldom Indonesian, Norwegian and Tongan
_WORDS = ("name", "term", "source", "translation", "target")


class LanguageMissingError(InputError):
    """A file of terms has none in the language that is asked for."""


class UntaggedError(InputError):
    """A file of terms does not say its languages, where several are possible."""


def term_columns(cells: Sequence[str], source: str | None, target: str | None) -> dict[str, int] | None:
    """The places of `name`, `translation` and its `status`, if these cells are a header that gives them."""
    keys = [name_key(cell) for cell in cells]
    tags = _languages(cells, [tag for tag in (source, target) if tag])
    words = {word: keys.index(word) for word in _WORDS if word in keys}
    named, translated = words.keys() & {"name", "term", "source"}, words.keys() & {"translation", "target"}
    if len(set(tags.values())) + bool(named) + bool(translated) < 2 or not (tags or (named and translated)):
        return None
    name, translation = _column_in(source, tags, cells, target), _column_in(target, tags, cells, source)
    if name is None or translation is None:
        # Words outrank one tag. Beside two tags, "source" is where a term came from.
        translation = words.get("translation", words.get("target", translation))
        if "translation" not in words and {"source", "target"} < words.keys():
            raise InputError("the names could be under 'source' or under another heading. Rename one of the two.")
        if name is None and source is None and "source" in words and len(tags) > 1:
            del words["source"]
        name = words.get("name", words.get("term", words.get("source") if name is None else name))
    free = [place for place in tags if place not in (name, translation)]
    if name is None and source is None and len(free) == 1 + (translation is None):
        name = free.pop(0)
    if translation is None and target is None and len(free) == 1:
        translation = free.pop()
    if name is None or translation is None:
        wanted = f"from {source} to {target}" if source and target else "whose direction is clear"
        has = ", ".join(cells[place].strip() for place in tags)
        raise LanguageMissingError(f"there are no terms {wanted}. The languages are: {has}. Check --from and --to.")
    for place in (name, translation):
        if keys.count(keys[place]) > 1:
            raise InputError(f"two columns are called {cells[place].strip()!r}. Rename or remove one.")
    status = next((key for key in (f"{keys[translation]}status", "status") if key in keys), None)
    return {"name": name, "translation": translation} | ({"status": keys.index(status)} if status else {})


def _column_in(wanted: str | None, tags: dict[int, str], cells: Sequence[str], other: str | None) -> int | None:
    """The column that fits the language best, and does not fit the `other` better."""
    if wanted is None:
        return None
    fits = {place: fit(tag, wanted) for place, tag in tags.items() if not other or fit(tag, other) <= fit(tag, wanted)}
    best = [place for place, value in fits.items() if value == max(fits.values()) > 0]
    if len(best) > 1:
        both = " and ".join(repr(cells[place].strip()) for place in best)
        raise InputError(f"{both} are both {wanted}. Give the exact tag with --from or --to, or remove one.")
    return best[0] if best else None


def _languages(cells: Sequence[str], wanted: list[str]) -> dict[int, str]:
    """The tag of each heading that names a language. `UK,RU` is a row of terms, unless one of the two is wanted."""
    tags = {place: tag for place, cell in enumerate(cells) if (tag := tag_of(cell.strip(), tuple(wanted)))}
    asked = {place for place, tag in tags.items() if any(language(tag).code == language(one).code for one in wanted)}
    beside_a_word = any(name_key(cell) in ("name", "term") for cell in cells)

    if len(tags) == len(asked) == 1 and not any(name_key(cell) in _WORDS for cell in cells):
        tags |= {place: tag for place, cell in enumerate(cells) if place not in tags and (tag := rarer_tag(cell))}

    def counts(cell: str) -> bool:
        if cell.lower() in _RATHER_WORDS:
            return len(tags) == 2 == sum(bool(cell.strip()) for cell in cells) and bool(asked or cell.islower())
        return bool(asked or beside_a_word or (TAG.fullmatch(cell) and (cell.islower() or len(cell) > 3)))

    return {place: tag for place, tag in tags.items() if place in asked or counts(cells[place].strip())}
