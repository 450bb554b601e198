"""One spelling for a person throughout a document: the full name, and each part of it alone."""

from dataclasses import replace

from anchortrans.compare import cut, is_at_an_end
from anchortrans.records import Candidate, Result
from anchortrans.text import language, name_key
from anchortrans.text.address import addressed
from anchortrans.text.mentions import bare_name
from anchortrans.text.scripts import converted


def name_in(result: Result) -> str:
    """Without honorific and possessive."""
    return bare_name(result.name, language(result.source_language), result.type).text


def is_part_of(part: Result, whole: Result) -> bool:
    """Whether both may be people, and the one name is the surname or the given name of the other."""
    types = (one.type or (one.status == "found" and one.entity and one.entity.type) for one in (part, whole))
    return is_at_an_end(name_in(part), name_in(whole)) and all(type == "PER" or not type for type in types)


def agreed(result: Result, leader: Result) -> Result:
    """The result, spelled as a fuller or shorter name of the same person is. The user's own answers never follow."""
    if not leader.translation or result.status == "failed" or result.is_users:
        return result
    if is_part_of(result, leader):
        return _as_part(result, leader)
    piece = cut(name_in(leader), name_in(result), result.translation or "")
    # A source's own spelling of the whole outweighs that of a part, even the user's.
    if not piece or not result.translation or result.status != "guessed" or leader.status != "found":
        return result
    head, _, tail = result.translation.rpartition(piece)
    text = head + leader.translation + tail
    return result if text == result.translation else respelled(result, text, leader)


def _as_part(part: Result, whole: Result) -> Result:
    text = cut(name_in(part), name_in(whole), whole.translation or "")
    if text is None or (part.method == "memory" and part.status == "found" and not whole.is_users):
        return part
    is_same = name_key(text) == name_key(part.translation or "")
    if is_same and part.status == "found":  # other bearers attest the spelling, but they are not meant
        is_meant = whole.is_users and not whole.entity
        return part if is_meant else replace(part, entity=whole.entity, senses=(), variants=(), notes=(_note(whole),))
    evidence = next((one.evidence for one in whole.candidates if one.text == whole.translation), ())
    followed = replace(part, status=whole.status, confidence=whole.confidence, entity=whole.entity, senses=())
    return respelled(followed, text, whole, Candidate(text, 0.0, whole.confidence, evidence=evidence, tied=True))


def respelled(result: Result, text: str, leader: Result, chosen: Candidate | None = None) -> Result:
    chosen = chosen or Candidate(text, 0.0, result.confidence, tied=True)
    return replace(
        result,
        translation=text,
        candidates=(replace(chosen, proposer="agreement"), *(one for one in result.candidates if one.text != text)),
        variants=(),
        method="agreement",
        kept=result.status == "found" and name_key(text) == name_key(name_in(result)),
        notes=(_note(leader),),
    )


def dressed(result: Result) -> Result:
    """A character's answer with the name's form of address, which is all that tells Mr Bennet from Mrs Bennet."""
    if (
        not (result.is_character and result.translation)
        or (text := dressed_text(result.translation, result)) == result.translation
    ):
        return result
    candidates = tuple(replace(one, text=dressed_text(one.text, result)) for one in result.candidates)
    notes = tuple(note for note in result.notes if note != f"Read as {name_in(result)}.")
    return replace(result, translation=text, candidates=candidates, variants=(), notes=notes, kept=text == result.name)


def dressed_text(text: str, result: Result) -> str:
    address, target = addressed(result.name, language(result.source_language).code)[0], language(result.target_language)
    if address is None or addressed(text, target.code)[0] == address:
        return text
    return converted(address.around(text, target.code), target)


def _note(leader: Result) -> str:
    return f"Spelled to agree with {leader.name}."
