"""`anchortrans lookup`."""

import json as json_module
from collections.abc import Iterator, Mapping
from urllib.parse import unquote

from anchortrans.cli.console import note, printable
from anchortrans.cli.options import TranslatorOptions
from anchortrans.errors import SourceError
from anchortrans.records import Anchor, Identity, Result

_EXPLAINED_CANDIDATES = 3
_MEANINGS = {
    "ambiguous": "attested, but check it",
    "guessed": "spelled by the name model; no source has it",
}


def lookup(
    name: str,
    /,
    *,
    options: TranslatorOptions,
    type: str | None = None,
    hint: str = "",
    context: str = "",
    proposal: str = "",
    json: bool = False,
    explain: bool = False,
) -> int:
    """Translate one name, and show the evidence.

    Example: `anchortrans lookup "Barack Obama" --to zh --sample`

    Parameters
    ----------
    name
        The name of a person, place, organisation or work.
    type
        PER, LOC, ORG, PRODUCT, WORK or EVENT, if you know it.
    hint
        Words that tell which entity is meant, such as "state" for Georgia.
    context
        The sentence in which the name stands.
    proposal
        A translation from elsewhere, to be tested against the sources.
    json
        Print the whole result as one JSON object.
    explain
        Show each feature's share of the best candidates' scores, and the anchors and pages behind them.
    """
    options.check_files(None)
    with options.translator() as translator:
        result = translator.lookup(name, type, hint, context, proposal)
    if json:
        print(json_module.dumps(result.to_dict(), ensure_ascii=False).translate(_JSON_ESCAPES))
    elif result.status != "failed":
        print(printable("\n".join([*(_explanation(result) if explain else _summary(result)), *_proposal(result)])))
    if result.status == "failed":
        note(f"Error: {result.error}")
        return SourceError.exit_status
    return 0 if result.translation else 1


# JSON leaves these raw, and a terminal would obey them.
_JSON_ESCAPES = {
    code: f"\\u{code:04x}" for code in (*range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A))
}


def _verdict(result: Result) -> Iterator[str]:
    if result.translation is None:
        yield "not_found: the sources hold nothing usable for this name"
        yield from (f"  {text}" for text in result.notes)
        return
    yield result.translation
    meaning = f" ({_MEANINGS[result.status]})" if result.status in _MEANINGS else ""
    yield f"  {result.status}{meaning}, confidence {result.confidence:.1%}"
    if result.entity and result.entity.label:
        yield f"  entity: {_sense(result.entity)}"
    yield from (f"  or: {_sense(sense)}" for sense in result.senses)
    yield from (f"  {text}" for text in result.notes)
    if result.variants:
        yield "  also written: " + ", ".join(f"{variant.text} ×{variant.count}" for variant in result.variants[:5])


def _proposal(result: Result) -> Iterator[str]:
    if own := result.proposal:
        yield f"Proposal {own.text}: {own.finding}. {own.summary()}"
        yield from (f"  {_evidence(anchor)}" for anchor in own.evidence[:3])


def _sense(sense: Identity) -> str:
    facts = ", ".join(filter(None, (sense.type, f"{sense.confidence:.0%}")))
    return f"{' → '.join(filter(None, (sense.label, sense.title)))} ({facts})"


def _summary(result: Result) -> Iterator[str]:
    yield from _verdict(result)
    if result.translation is None:
        return
    yield from (f"  {_evidence(anchor)}" for anchor in result.candidates[0].evidence[:3])
    if result.status != "found" and (others := result.candidates[1:4]):
        yield "  next: " + ", ".join(f"{other.text} ({other.confidence:.0%})" for other in others)


def _explanation(result: Result) -> Iterator[str]:
    yield from _verdict(result)
    if result.recogniser:
        yield f"  recogniser: {result.recogniser}"
    for sense in filter(None, (result.entity, *result.senses)):
        if sense.shares:
            yield from ("", f"Entity {_sense(sense)}")
            yield from _shares({}, sense.shares)
    for rank, candidate in enumerate(result.candidates[:_EXPLAINED_CANDIDATES], 1):
        yield ""
        yield f"{rank}. {candidate.text}  score {candidate.score:.3f}, confidence {candidate.confidence:.1%}"
        yield from _shares(candidate.features, candidate.shares)
        for anchor in candidate.evidence:
            yield f"   {_evidence(anchor)}"
            yield from (f'     "{text}"' for text in (anchor.original, anchor.quote) if text)
            if anchor.source:
                yield f"     on {_readable(anchor.source)}"


def _shares(features: Mapping[str, float], shares: Mapping[str, float]) -> Iterator[str]:
    yield f"   {'feature':<20}{'value':>8}{'share':>9}"
    for feature, share in sorted(shares.items(), key=lambda item: -item[1]):
        value = f"{features[feature]:.3f}" if feature in features else ""
        yield f"   {feature:<20}{value:>8}{share:>+9.3f}"


def _evidence(anchor: Anchor) -> str:
    count = f" ×{anchor.count}" if anchor.kind == "anchor" or anchor.count > 1 else ""
    place = f" → {_readable(anchor.target)}" if anchor.target else f" ({anchor.original})" * (anchor.kind == "analogy")
    return f"{anchor.kind}: {anchor.text}{count}{place}"


def _readable(url: str) -> str:
    """An entity's id, such as `en:Barack Obama`, is no URL."""
    return "%20".join(unquote(url).split()) if "//" in url else url
