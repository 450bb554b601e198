"""An entity's names in one language, as a sentence would write them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from anchortrans.compare import likeness, words
from anchortrans.records import Entity, Name
from anchortrans.text import loose_key, strip_qualifier
from anchortrans.text.languages import code_of

FORMAL = ("title", "label", "sitelink")
EDITED = (*FORMAL, "alias", "redirect")
TITLE_LINKS = 3  # that must use a text for it to stand in for a title


def names_in(entity: Entity, tag: str) -> list[Name]:
    code = code_of(tag)
    return [name for name in entity.names if code_of(name.language) == code]


def title_in(entity: Entity, tag: str) -> Name | None:
    """The formal name, with its qualifier."""
    code = code_of(tag)
    return next((name for name in entity.names if name.kind in FORMAL and code_of(name.language) == code), None)


def is_own(entity: Entity, tag: str) -> bool:
    """Whether the user's own table names it in this language."""
    return any(name.is_own for name in names_in(entity, tag))


def qualifier(title: str) -> str:
    """What sets a title apart from its namesakes: the bracket, and all after a comma."""
    bare = strip_qualifier(title)
    return f"{bare.partition(', ')[2]} {title[len(bare) :].strip(' ()（）')}".strip()


def spoken(name: Name, entity: Entity) -> str:
    """Without the qualifier, and with `Диккенс, Чарльз` in the order of speech."""
    bare = strip_qualifier(name.text)
    head, comma, tail = bare.partition(", ")
    return f"{tail} {head}" if comma and entity.type in ("PER", None) and _is_inverted(head, name, entity) else bare


def _is_inverted(head: str, name: Name, entity: Entity) -> bool:
    """Another language's title tells whether the part before the comma is the surname."""
    titles = (other for other in entity.names if other.kind in FORMAL and other.language != name.language)
    other = min(titles, key=lambda other: ", " in other.text, default=None)
    theirs = words(strip_qualifier(other.text).partition(", ")[0]) if other else []
    if not 0 < len(words(head)) < len(theirs):
        return False
    is_plain_person = entity.type == "PER" and other is not None and ", " not in other.text
    last, first = (likeness(words(head)[-1], word) for word in (theirs[-1], theirs[0]))
    return (is_plain_person and name.text.partition(", ")[2][:1].isupper()) or last > max(first, 0.6)


def merged(entities: Iterable[Entity], source: str, target: str) -> list[Entity]:
    """One entity for each that several sources know: by its id, or by a name shared in both languages."""
    found: list[Entity] = []
    for entity in entities:
        same = [one for one in found if one.id == entity.id or _are_one(one, entity, (source, target))]
        if not same:
            found += [entity] if entity.names else []
            continue
        # New York's city and state have each other's names as aliases, so a title decides between the well known.
        title = _bare_title(entity, target) if same[1:] else ""
        titled = (one for one in same if title and _bare_title(one, target) == title and one.fame >= same[0].fame / 2)
        known = next((one for one in same if one.id == entity.id), None) or next(titled, same[0])
        names = tuple(sorted(dict.fromkeys((*known.names, *entity.names)), key=lambda name: not name.is_own))
        # The built-in types come last, and are surer than a table's.
        typed = max((entity, known), key=lambda one: (bool(one.type), not one.is_type_guessed))
        found[found.index(known)] = replace(typed, id=known.id, names=names, fame=known.fame or entity.fame)
    return found


def _bare_title(entity: Entity, tag: str) -> str:
    return loose_key(strip_qualifier(title.text)) if (title := title_in(entity, tag)) else ""


def _are_one(one: Entity, other: Entity, tags: Sequence[str]) -> bool:
    # Ids of one kind come from one source, which has told them apart already.
    if one.id.partition(":")[0].rstrip("0123456789") == other.id.partition(":")[0].rstrip("0123456789"):
        return False
    if "PER" in (one.type, other.type) and one.type != other.type:
        return False
    ours, theirs = (
        [{loose_key(strip_qualifier(name.text)) for name in names_in(entity, tag)} for tag in tags]
        for entity in (one, other)
    )
    is_untranslated = not theirs[1] and one.type in (None, other.type)  # apart, it would only weaken the other
    return bool(ours[0] & theirs[0]) and (is_untranslated or bool(ours[1] & theirs[1]))
