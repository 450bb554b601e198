"""Listing an inflected name once, in its dictionary form."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from anchortrans.documents.mentions import Mention
from anchortrans.text import Language, russian
from anchortrans.text.mentions import customs, dictionary_forms, is_acronym

_SEEN = 20  # what a form's likelihood is multiplied by where the text has it too


def in_dictionary_forms(mentions: Sequence[Mention], language: Language) -> Iterator[Mention]:
    """Without a dictionary of the language, a name loses a listed ending only where the text has it without."""
    written = {word for one in mentions for word in (one.name, *one.name.split())}
    kinds: dict[str, Counter[bool]] = {}
    for one in mentions:
        kinds.setdefault(one.name, Counter())[one.type == "PER"] += bool(one.type)
    if customs(language.code).morphology:
        options = {name: russian.nominatives(name, own[True] > own[False]) for name, own in kinds.items()}
        shared = Counter(word for own in options.values() for word in {w for form in own for w in form.split()})

        def likelihood(name: str, form: str) -> float:
            """Other cases of the same word in the text speak for a form, and so does the form itself."""
            is_seen = form != name and form in written
            return options[name][form] * min(map(shared.__getitem__, form.split())) * (_SEEN if is_seen else 1)

        # What acts, or follows a title in the nominative, is in that case: Соколова is then no genitive of Соколов.
        acting = {one.name for one in mentions if one.use.address or one.use.sign in ("gesture", "speech")}
        plain = {name for name in acting if options[name].get(name, 0) * _SEEN**2 > max(options[name].values())}
        bases = {name: max(own, key=partial(likelihood, name)) for name, own in options.items() if name not in plain}
    else:
        inflected = (name for name in kinds if customs(language.code).endings and not is_acronym(name))
        bases = {
            name: next((one for one in dictionary_forms(name, language) if one in written), name) for name in inflected
        }
    for one in mentions:
        base = bases.get(one.name, one.name)
        if base == one.name or one.type == "WORK":
            yield one
        else:
            use = one.use._replace(dressed=one.use.dressed.replace(one.name, base))
            yield one._replace(name=base, written=base, use=use, form=one.name)
