"""What we would write with no source to go by."""

from collections.abc import Iterator, Sequence

from anchortrans.compare import likeness, words
from anchortrans.gather.entities import names_in
from anchortrans.gather.evidence import Evidence
from anchortrans.gather.mention import Mention
from anchortrans.propose.option import Option
from anchortrans.text import name_key
from anchortrans.text.mentions import customs, is_acronym
from anchortrans.text.scripts import converted, is_in_scripts, script_share, with_separator

_BY_SOUND = 0.6  # of the best spelling's likeness to the name
GUESSES = 3  # spellings that are offered even if no source has them


def spellings(evidence: Evidence) -> Iterator[Option]:
    if not evidence.is_searched or evidence.mention.is_work:
        return
    mention, expected = evidence.mention, evidence.expected
    name, variety = mention.name, mention.variety
    if characters := mention.in_other_characters:
        yield Option(converted(characters, variety), is_converted=True)
    if mention.target.script == "Latn":
        yield from (Option(one.text, romanised=one) for one in mention.romanisations)
    # Any language may borrow an acronym's Latin letters, and a name may be in its script already: Ford in Russian.
    is_local = script_share(name, mention.target) == 1 and not mention.is_unread
    if (is_acronym(name) and name.isascii()) or (
        is_local and (expected.spellings or not script_share(name, mention.source))
    ):
        yield Option(name, is_given=True)
    if expected.spellings and not is_acronym(name):
        for text, chance in list(expected.spellings.items())[:GUESSES]:
            yield Option(converted(natively(with_separator(text, variety), mention), variety), spelled=chance)
        literal = natively(expected.literal.replace(" ", variety.separator or " "), mention)
        yield Option(converted(literal, variety), is_literal=True)
    if not mention.is_pinyin:
        yield from (Option(with_separator(one.text, variety), analogy=one) for one in evidence.compositions)


def fit_for_a_character(options: Sequence[Option], evidence: Evidence) -> list[Option]:
    """The name model knows Chad as the country and Price as a word. A character's name is spelled by its sound."""
    mention = evidence.mention
    others = (one for own in evidence.entities.values() for one in own if one.type in ("LOC", "ORG"))
    taken = {name_key(name.text) for one in others for name in names_in(one, mention.target.tag)} - {
        name_key(mention.name)
    }
    own = words(evidence.expected.pivot) if evidence.is_searched and not mention.romanisations else []

    def sound(option: Option) -> float:
        """That of its least alike word."""
        theirs = words(option.text)
        is_local = script_share(option.text, mention.target) > 0.5 and all(
            len(one) < 3 or script_share(one, mention.target) for one in theirs
        )
        return (
            min((max(likeness(word, one) for one in theirs) for word in own), default=1)
            * is_local
            * (len(theirs) <= len(own) or not own)
        )

    doubtful = {
        one: sound(one) for one in options if not (one.bearers or one.names or one.segments) and words(one.text)
    }
    least = _BY_SOUND * max((score for one, score in doubtful.items() if one.is_ours), default=0)
    return [
        one
        for one in options
        if one not in doubtful or (one.key not in taken and (doubtful[one] >= least or not one.is_ours))
    ] or list(options)


def natively(text: str, mention: Mention) -> str:
    """A name in a native script has no separator, and the family name first: 白瀬のぶ, not のぶ・白瀬."""
    own, scripts = words(text), customs(mention.target.code).native
    if (
        not scripts
        or len(own) != 2
        or mention.kind not in ("PER", None)
        or not is_in_scripts(own[0] + own[1], [*scripts, "Kana"])
    ):
        return text
    first, last = (is_in_scripts(word, scripts[:1]) for word in own)
    if first and last and " " in text:  # the name model has turned it already
        return own[0] + own[1]
    return own[1] + own[0] if last else own[0] + own[1] if first else text
