"""What we would write with no source to go by."""

from collections.abc import Iterator

from anchortrans.compare import words
from anchortrans.gather.evidence import Evidence
from anchortrans.gather.mention import Mention
from anchortrans.propose.option import Option
from anchortrans.text.mentions import customs, is_acronym
from anchortrans.text.scripts import converted, is_in_scripts, script_share, with_separator

GUESSES = 4  # spellings that are offered even if no source has them


def spellings(evidence: Evidence) -> Iterator[Option]:
    if not evidence.is_searched or evidence.mention.is_work:
        return
    mention, expected = evidence.mention, evidence.expected
    name, variety = mention.name, mention.variety
    if characters := mention.in_other_characters:
        yield Option(converted(characters, variety), is_converted=True)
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
    yield from (Option(with_separator(one.text, variety), analogy=one) for one in evidence.compositions)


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
    return own[1] + own[0] if last else own[0] + own[1] if first else text
