"""The anchors, titles and glosses that are tied to the name or like it, and their n-grams."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from anchortrans.compare import likeness
from anchortrans.compare.marks import own_bracket
from anchortrans.gather.evidence import Evidence
from anchortrans.propose.links import TITLE_KINDS, Links, bare_key, is_address, local_share, wiki_title
from anchortrans.propose.option import Option
from anchortrans.records import Anchor
from anchortrans.text import Language, name_key, strip_qualifier
from anchortrans.text.mentions import is_acronym, is_lettered
from anchortrans.text.ngrams import ngrams, unquoted
from anchortrans.text.scripts import converted, script_share, with_separator

# The name model's scores cost most of a lookup, so only a shortlist is offered.
_LIKEST = {"title": 9, "anchor": 3, "fragment": 3}
_REGIONAL = 0.75
_HOPELESS = 0.35  # so far behind the closest text
_GLOSSED, _SHARED_PAGES, _CUT_ANCHORS = 6, 4, 40
_FOLLOWED_TEXTS, _FOLLOWED_PAGES = 4, 2  # the likest, and the first of the search, whose pages' names are offered too


@dataclass(slots=True)
class _Uses:
    """Of one key."""

    writings: list[str] = field(default_factory=list)
    anchors: list[Anchor] = field(default_factory=list)
    whole: list[Anchor] = field(default_factory=list)


def anchor_texts(evidence: Evidence, links: Links) -> Iterator[Option]:
    if not evidence.anchors:
        return
    mention, uses = evidence.mention, _uses(evidence, links)
    options = {
        key: Option(own.writings[0], anchors=own.anchors, whole=own.whole, titles=[*filter(links.is_title, own.whole)])
        for key, own in uses.items()
    }
    is_foreign = not script_share(mention.name, mention.target)
    options = {key: one for key, one in options.items() if key == links.name_key or _is_name(one, evidence, is_foreign)}
    closeness = dict(zip(options, evidence.closeness([one.text for one in options.values()]), strict=True))
    alike = [] if is_lettered(mention.name) or mention.is_unread else _likest(options, closeness, links)
    followed = [url for key in alike[:_FOLLOWED_TEXTS] for url in options[key].targets[:3]]
    ours = [mention.query.name, mention.in_other_characters, mention.proposal]
    keys = [*alike, *_paired(options, closeness, evidence, links), *_usual(followed, links), *map(name_key, ours)]
    offered = {key: options[key] for key in keys if key in options}
    for key, option in offered.items():
        if not _is_another_regions(option, offered.values(), mention.target):
            yield replace(option, text=_writing(uses[key], bool(option.titles), evidence, links))


def _is_another_regions(option: Option, others: Iterable[Option], target: Language) -> bool:
    """Where a script is asked for, a page's like name in it is that region's own: 歐巴馬, and not 奥巴马 converted."""

    def is_converted(one: Option) -> bool:
        return all(converted(anchor.text, target) != anchor.text for anchor in one.anchors)

    if target.tag == target.code or not is_converted(option):
        return False
    own = (one for one in others if set(one.targets) & set(option.targets) and not is_converted(one))
    return any(len(one.key) == len(option.key) and likeness(one.text, option.text) >= _REGIONAL for one in own)


def _uses(evidence: Evidence, links: Links) -> dict[str, _Uses]:
    target, found = evidence.mention.target, dict[str, _Uses]()

    def add(text: str, anchor: Anchor, is_whole: bool = False) -> None:
        key = name_key(text)
        if key and (key != links.name_key or text.isupper() or not is_lettered(evidence.mention.name)):  # EU is not Eu
            uses = found.get(key) or found.setdefault(key, _Uses())
            uses.writings.append(text)
            uses.anchors.append(anchor)
            uses.whole += [anchor] * is_whole

    has_bracket = own_bracket(evidence.mention.name)  # Frankfurt (Oder): then a title's may be part of the name too
    for anchor in evidence.anchors:
        if anchor.kind == "aside":
            for gram in ngrams(anchor.text, replace(target, segmenter=None)):
                if gram.last:
                    add(gram.text, anchor)
        elif not is_address(anchor.text) or bare_key(anchor.text) == links.name_key:
            text = wiki_title(anchor.target) if has_bracket and anchor.kind in TITLE_KINDS else anchor.text
            is_kept = has_bracket and text != strip_qualifier(text)
            add(text if is_kept else unquoted(strip_qualifier(links.text_of(anchor))), anchor, is_whole=True)
    # On the open web a name is often only part of an anchor, but only pages found for the name are worth cutting up.
    urls = {page.url for page in evidence.pages if not wiki_title(page.url)}
    longer = [one for one in evidence.anchors if one.target in urls and one.kind in ("anchor", "title")]
    worded = (one for one in longer if local_share(one.text, target) and not is_address(one.text))
    for anchor in sorted(worded, key=links.votes, reverse=True)[:_CUT_ANCHORS]:
        for gram in ngrams(strip_qualifier(anchor.text), target)[1:]:
            add(gram.text, anchor)
    return found


def _is_name(option: Option, evidence: Evidence, is_foreign: bool) -> bool:
    """Not a stop anchor, a footnote's mark, a phrase around the name (下载 Firefox), or a wording in its language."""
    key, target = option.key, evidence.mention.target
    if key in target.stop_keys or option.titles:
        return key not in target.stop_keys
    is_odd = len(key) == 1 or key.isdigit() or (is_foreign and not local_share(option.text, target))
    is_phrase = is_foreign and name_key(evidence.mention.name) in key
    return not is_phrase and (not is_odd or option.has("gloss", "crosslink"))


def _likest(options: dict[str, Option], closeness: dict[str, float], links: Links) -> list[str]:
    def worth(key: str) -> float:
        return closeness[key] + 0.1 * any(sum(links.pages[url].links.values()) > 1 for url in options[key].titled)

    worths, room, likest = {key: worth(key) for key in options}, Counter(_LIKEST), list[str]()
    # The untranslated name is as close as can be, and must not rule out its translation.
    best = max((worths[key] for key in worths if key != links.name_key), default=0)
    for key in sorted(worths, key=worths.__getitem__, reverse=True):
        kind = "title" if options[key].titles else "anchor" if options[key].whole else "fragment"
        if room[kind] and worths[key] >= best - _HOPELESS:
            room[kind] -= 1
            likest.append(key)
    return likest


def _paired(options: dict[str, Option], closeness: dict[str, float], evidence: Evidence, links: Links) -> Iterator[str]:
    """What more than likeness connects with the name: itself, its glosses, and the names of its pages."""

    def likest(keys: Iterable[str]) -> list[str]:
        return sorted(keys, key=closeness.__getitem__, reverse=True)[:_GLOSSED]

    glossed = likest(key for key, one in options.items() if key == links.name_key or one.has("gloss", "crosslink"))
    yield from glossed
    for page in sorted(links.shared.values(), key=lambda page: -page.named * page.aboutness)[:_SHARED_PAGES]:
        yield from sorted(page.local, key=page.local.__getitem__, reverse=True)[:2]
    endings = [key for key, one in options.items() if any(anchor.kind == "aside" for anchor in one.anchors)]
    repeated = [key for key in endings if len(options[key].anchors) > 1 and len(key) > 1]
    yield from (*sorted(repeated, key=lambda key: (-len(options[key].anchors), -len(key)))[:3], *likest(endings))
    followed = [url for key in glossed for url in options[key].targets[:3]]
    yield from _usual([*followed, *(page.url for page in evidence.pages[:_FOLLOWED_PAGES])], links)
    if is_lettered(evidence.mention.name):
        keys = (key for url in (*links.shared, *followed) for key in links.pages[url].links)
        yield from (key for key in keys if key in options and is_acronym(options[key].text))


def _usual(urls: Iterable[str], links: Links) -> Iterator[str]:
    """The titles and the most used anchors of these pages."""
    for url in urls:
        if page := links.pages.get(url):
            titles = (key for key, kinds in page.kinds.items() if not kinds.isdisjoint(TITLE_KINDS))
            yield from (key for key in titles if wiki_title(url) or len(page.kinds[key]) > 1)
            yield from sorted(page.links, key=page.links.__getitem__, reverse=True)[: 1 if page.headword else 3]


def _writing(uses: _Uses, is_title: bool, evidence: Evidence, links: Links) -> str:
    """The one that most people use, preferring the wanted script and capitals."""
    name, variety, votes = evidence.mention.name, evidence.mention.variety, defaultdict[str, float](float)
    for text, anchor in zip(uses.writings, uses.anchors, strict=True):
        votes[with_separator(text, variety)] += links.votes(anchor)
    if name_key(uses.writings[0]) == links.name_key and not is_title and (name in votes or not name.islower()):
        return name  # links write NGINX or Digital Ocean too, but a kept name stays as it was given
    best = max(votes, key=lambda text: (converted(text, variety) == text, not text.islower(), votes[text]))
    return converted(best, variety)
