"""A verdict as the `Result` that users read."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from anchortrans.compare import align, disagree, likeness
from anchortrans.gather.entities import FORMAL, title_in
from anchortrans.limits import MAX_CANDIDATES, MOST_CONFIDENCE
from anchortrans.model.proposals import finding_of, sightings
from anchortrans.model.ranker import Ranker
from anchortrans.model.scoring import Scored
from anchortrans.model.verdict import as_attested, confidences, is_tied, proposer_of, verdict
from anchortrans.propose.links import bare_key, is_address, wiki_title
from anchortrans.propose.option import Option
from anchortrans.propose.pool import Pool
from anchortrans.propose.senses import Sense
from anchortrans.records import Anchor, Candidate, Entity, Identity, Method, Proposal, Result, Variant
from anchortrans.text import name_key, strip_qualifier, sudachi
from anchortrans.text.mentions import is_lettered
from anchortrans.text.scripts import converted, with_separator

EVIDENCE_SHOWN = 5
DETAILED = 5  # candidates; the later ones are brief, which halves a results file
_QUOTED_SEGMENTS, _SENSES, _VARIANTS = 3, 4, 10
_LISTED_SENSE = 0.05
_ALIKE = 0.6
_WIDE_USE = 0.15  # of a page's votes


def result_of(ranking: Sequence[Scored], pool: Pool, ranker: Ranker) -> Result:
    mention, (status, answer, doubt) = pool.mention, (judged := verdict(ranking, pool, ranker))
    chances = confidences(judged, ranking, pool, ranker)
    shown = sorted(ranking, key=lambda one: one is not answer)[:MAX_CANDIDATES]
    tied = [
        one
        for one in shown
        if one is answer
        or pool.kinds[one.option] in ("bridge", "bearers", "paired")
        or is_tied(one, ranking, pool, ranker)
    ]
    guess = answer if status == "guessed" else None
    candidates = tuple(
        _candidate(one, chances[one.option], pool, one in tied, is_guess=one is guess, is_brief=place >= DETAILED)
        for place, one in enumerate(shown)
    )
    option = answer.option if answer and status != "guessed" else None
    entity, *senses = _identities(answer if option else None, tied, pool, ranker)
    return Result(
        mention.query.name,
        mention.source.tag,
        mention.target.tag,
        status,
        translation=answer.option.text if answer else None,
        confidence=candidates[0].confidence if answer else 0.0,
        candidates=candidates,
        variants=_variants(option, pool) if option else (),
        method=_method(answer.option, status != "guessed") if answer else None,
        notes=(*(_notes(answer, option, pool) if answer else _declined(ranking, pool)), *filter(None, [doubt])),
        entity=entity,
        senses=tuple(filter(None, senses)),
        kept=option is not None and (pool.is_the_name(option) or option.key == name_key(mention.bare.text)),
        proposal=_proposal(ranking, pool, ranker) if mention.proposal else None,
    )


def _proposal(ranking: Sequence[Scored], pool: Pool, ranker: Ranker) -> Proposal:
    finding, entity = finding_of(ranking, pool, ranker)
    own = _evidence(pool.proposal, pool, EVIDENCE_SHOWN) if pool.proposal else ()
    evidence = tuple(own or sightings(pool, entity))[:EVIDENCE_SHOWN]
    return Proposal(pool.mention.proposal, finding, _of_entity(entity, pool) if entity else None, evidence)


def _candidate(one: Scored, chance: float, pool: Pool, is_tied: bool, is_guess: bool, is_brief: bool) -> Candidate:
    return Candidate(
        one.option.text,
        round(one.score, 4),
        round(min(chance, MOST_CONFIDENCE), 4),
        rounded(one.features),
        {} if is_brief else rounded(one.shares),
        _analogies(one.option)[: 0 if is_brief else None]
        if is_guess or not one.option.is_attested
        else _evidence(one.option, pool, 1 if is_brief else EVIDENCE_SHOWN),
        proposer_of(one, pool, is_guess),
        is_tied or not one.option.is_attested,
    )


def _analogies(option: Option) -> tuple[Anchor, ...]:
    titles = option.analogy.titles if option.analogy else ()
    return tuple(Anchor(one.translation, "", source=one.source, kind="analogy", original=one.text) for one in titles)


def _evidence(option: Option, pool: Pool, most: int) -> tuple[Anchor, ...]:
    """A few of each kind. The first segment also counts those that are not quoted."""
    quoted = option.segments[: min(most, _QUOTED_SEGMENTS)]
    counts = [len(option.segments) - len(quoted) + 1, *[1] * len(quoted)]
    segments = [
        Anchor(
            option.text, "", count, count, 1, one.source, "segment", pool.mention.target.tag, one.translation, one.text
        )
        for one, count in zip(quoted, counts, strict=False)
    ]
    bridged = [*(anchor for name in option.names for anchor in name.evidence()), *option.bearers]
    anchors = sorted(dict.fromkeys(option.anchors), key=lambda one: (one not in option.whole, -pool.links.votes(one)))
    links = [one for one in anchors if one.kind == "anchor" and not option.names]
    others = [*(one for one in anchors if one.kind != "anchor"), *filter(None, [option.quote])]
    return tuple(dict.fromkeys((*segments, *bridged[:most], *links[:most], *others[:most])))


def _method(option: Option, is_attested: bool) -> Method:
    if not is_attested:
        return "romanisation" if option.romanised else "name_model"
    if option.segments:
        return "memory"
    if option.names and all(name.kind == "sitelink" for name in option.names[0].names):
        return "sitelink"
    return "bridge" if option.names or option.bearers else "evidence"


def _identities(answer: Scored | None, tied: Sequence[Scored], pool: Pool, ranker: Ranker) -> list[Identity | None]:
    """The entity meant, if one is known, and then the others that may be."""
    sure = (sense for sense in pool.senses[:1] if sense.chance >= ranker.threshold)
    meant = answer.option.names[0].naming.sense if answer and answer.option.names else next(sure, None)
    if meant and answer and answer.option.segments and not answer.option.names:
        # The user's own word for it may be another spelling of that entity's name, or mean something of their own.
        meant = meant if likeness(_of_entity(meant.entity, pool).title, answer.option.text) >= _ALIKE else None
    if meant and meant.chance < 1 - sum(sense.chance for sense in pool.senses):
        meant = None  # someone whom we do not know is likelier
    others = [_of_sense(one, pool) for one in pool.senses if one is not meant and one.chance >= _LISTED_SENSE]
    pages: dict[str, Identity] = {}
    for one in tied if answer and not meant else ():
        is_listed = one is answer or (one.option.titles and one.confidence >= _LISTED_SENSE)
        if is_listed and not one.option.names and (url := _page_of(one.option, pool)):
            title = converted(wiki_title(url), pool.mention.variety) if url in one.option.titled else ""
            pages.setdefault(url, Identity(url, title or one.option.text, confidence=round(one.confidence, 4)))
    own = pages.pop(_page_of(answer.option, pool), None) if answer else None
    return [_of_sense(meant, pool) if meant else own, *(others if answer else ()), *list(pages.values())[:_SENSES]]


def _of_sense(sense: Sense, pool: Pool) -> Identity:
    own, confidence = _of_entity(sense.entity, pool), round(min(sense.chance, MOST_CONFIDENCE), 4)
    return replace(own, label=own.label or sense.name.text, confidence=confidence, shares=rounded(sense.shares))


def _of_entity(entity: Entity, pool: Pool) -> Identity:
    title, label = (title_in(entity, one.tag) for one in (pool.mention.target, pool.mention.source))
    return Identity(
        entity.id,
        converted(title.text, pool.mention.variety) if title else "",
        entity.type,
        label.text if label else "",
    )


def _page_of(option: Option, pool: Pool) -> str:
    """The URL that the text names above all. One that the name links to as well comes first."""

    def weight(anchor: Anchor) -> tuple[float, bool, bool, float]:
        named, is_gloss = pool.links.pages[anchor.target].named, anchor.kind in ("gloss", "crosslink")
        return named, is_gloss, anchor.target in option.titled, pool.links.votes(anchor)

    best = max((anchor for anchor in option.whole if anchor.target), key=weight, default=None)
    return best.target if best else ""


def _variants(option: Option, pool: Pool) -> tuple[Variant, ...]:
    """Other names of the same thing that people use, with their links. A bare alias may be a code or a slur."""
    target, counts = pool.mention.target, Counter[str]()
    if option.names:
        names = option.names[0].naming.names
        least = max(2, sum(name.links for name in names) / 20)
        for name in names:
            is_used = name.links >= least or any(one.kind not in ("alias", "anchor") for one in name.names)
            if is_used and name_key(name.text) != option.key:
                counts[converted(with_separator(name.text, target), target)] += name.links
    elif url := _page_of(option, pool):
        for anchor in pool.evidence.anchors:
            text = with_separator(strip_qualifier(anchor.text), target)
            if (
                anchor.target == url
                and text.casefold() != option.text.casefold()
                and _names_the_page(anchor, option, pool)
            ):
                # Another alphabet is converted. The two Chinese scripts stay, as each shows a region's usage.
                counts[text if target.conversion else converted(text, target)] += anchor.count * (
                    anchor.kind == "anchor"
                )
    counts.pop(option.text, None)
    return tuple(Variant(text, max(count, 1)) for text, count in counts.most_common(_VARIANTS))


def _names_the_page(anchor: Anchor, option: Option, pool: Pool) -> bool:
    """ "The president" is no name of it, and a shared generic word is no likeness: OpenPOWER 基金会, Linux 基金会."""
    page, key = pool.links.pages[anchor.target], bare_key(pool.links.text_of(anchor))
    if (
        anchor.kind in ("aside", "url")
        or key not in page.kinds
        or key in pool.mention.target.stop_keys
        or is_address(anchor.text)
    ):
        return False
    if key in (option.key, pool.links.name_key, page.headword) or anchor.kind not in ("anchor", "title"):
        return True
    if disagree(option.text, anchor.text) and disagree(anchor.text, option.text):
        return False
    shorter, longer = sorted((option.text, anchor.text), key=len)
    is_alike = len(longer) <= 3 * len(shorter) and all(
        link and link.likeness > 0.7 for link in align(shorter, longer, lambda _: ()).links
    )
    return is_alike or (page.share(key) >= _WIDE_USE and page.links[key] >= 2)


def _notes(answer: Scored, option: Option | None, pool: Pool) -> Iterator[str]:
    """`option` is the answer's, if a source has it for this name."""
    own, mention = answer.option, pool.mention
    sense = own.names[0].naming.sense if own.names else None
    if public := _public_form(answer, pool):
        yield f"This is your own translation. Public sources have {public}."
    if sense and sense.antecedent:
        yield f"Read as {sense.antecedent}, which the document also has."
    elif (reading := sense.reading.text if sense else mention.name) != mention.query.name and own.key != name_key(
        mention.query.name
    ):
        yield f"Read as {reading}."
    if option and option.bearers and not (sense or option.segments):
        yield "No one bearer of this name stands out. It is written as in the titles of others."
    if own.is_converted:
        yield "The same Han characters, as this language writes them."
    elif (
        option
        and name_key(written := as_attested(answer)) == own.key
        and converted(written, mention.variety) != written
    ):
        yield f"Converted from {written}: no source has this name in the characters of {mention.variety.tag}."
    if option and not sense and pool.is_the_name(own):
        yield "The name is kept as it is."
    elif not option and is_lettered(mention.name):
        yield "No source has this acronym, so it is left as it is. Try the name in full."
    elif not option and own.romanised:
        others = [one.text for one in mention.romanisations if one.share < 1 and one.text != own.text]
        yield f"No source has this name. It is romanised{' as its ruby reads' * bool(mention.reading)}."
        yield from [f"Its characters can also be read {', '.join(others)}."] * bool(others)
    elif not option and own.analogy:
        yield "No source has this name. It is built from titles that share its words."
    elif not option and own.composed and any(pool.evidence.bearers.values()):
        yield "No source has this name. Its words follow the titles of others who bear them."


def _public_form(answer: Scored, pool: Pool) -> str:
    """The best-known entity's title, where the answer is the user's own and differs from it."""
    option = answer.option
    if not (option.segments or any(name.is_own for name in option.names)):
        return ""
    titled = ((one, name) for one in pool.options for name in one.names[:1])
    public = (one for one, name in titled if any(own.kind in FORMAL and not own.is_own for own in name.names))
    return next((one.text * (one is not option) for one in public), "")


def _declined(ranking: Sequence[Scored], pool: Pool) -> Iterator[str]:
    if pool.mention.is_work:
        yield "No source has this work. Its title cannot be told from its sound or its words."
    elif pool.mention.is_unread and not pool.mention.romanisations:
        yield "The reading of these characters is unknown, and no source gives it."
        yield from [sudachi.ADVICE] * (not sudachi.is_installed())
    elif pool.mention.is_pinyin:
        yield "This is a Chinese name in pinyin, which does not tell its characters, and no source gives them."
    elif any(one.option.is_ours for one in ranking):
        yield "No source has this name, and our best guess is more likely to mislead than to help."


def rounded(values: Mapping[str, float]) -> dict[str, float]:
    return {name: round(value, 4) for name, value in values.items()}
