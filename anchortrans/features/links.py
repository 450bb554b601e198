"""Features of how the target language's pages use a candidate: as what, how widely, and for which page."""

import math
from urllib.parse import urlsplit

from anchortrans.compare import likenesses
from anchortrans.features.registry import Topic, several
from anchortrans.propose.links import wiki_title
from anchortrans.propose.option import Option
from anchortrans.propose.pool import Pool
from anchortrans.text import loose_key
from anchortrans.text.mentions import initials_of, is_acronym
from anchortrans.text.scripts import converted

_NEAR = 0.7

use = Topic("More pages use it in their titles and links.", lambda option, _: option.anchors)
titles = Topic("Its page stands out more among those of a like title.", lambda option, _: option.titles)
sharing = Topic("It and the name link to the same page more often.", lambda one, pool: one.whole and pool.links.shared)
glosses = Topic("Authors write it beside the name more.", lambda option, _: option.anchors)
leaving = Topic("The language's own pages write the name as it is.", lambda option, pool: option is pool.own)


@use
def used(option: Option, pool: Pool) -> float:
    """Several independent voices use it as a whole anchor."""
    return several(pool.votes(option), 3)


@use
def title(option: Option, pool: Pool) -> float:
    """It is a page's title, or the words of its URL."""
    return bool(option.titles)


@use
def has_page(option: Option, pool: Pool) -> float:
    """The source holds a page of this title, and not only links to one."""
    return any(anchor.kind == "title" for anchor in option.titles)


@use.either
def fragment(option: Option, pool: Pool) -> float:
    """It is only ever part of a longer anchor."""
    return not option.whole and not aside(option, pool)


@use.either
def alias(option: Option, pool: Pool) -> float:
    """Every page that it names has another title."""
    return bool(option.targets) and not option.titles and all(pool.links.pages[url].headword for url in option.targets)


@use.either
def web_only(option: Option, pool: Pool) -> float:
    """Only links to pages with no title to go by have it."""
    return bool(option.targets) and not option.titles and not any(map(wiki_title, option.targets))


@use.either
def page_share(option: Option, pool: Pool) -> float:
    """The share of the links to its page that use it."""
    return max((pool.links.pages[url].share(option.key) for url in option.titled or option.targets), default=0.0)


@use.against
def other_script(option: Option, pool: Pool) -> float:
    """Pages write it only in the language's other script, and so by another region's habits."""
    return all(converted(anchor.text, pool.mention.variety) != anchor.text for anchor in option.anchors)


@use
def short_form(option: Option, pool: Pool) -> float:
    """The name is an acronym, and so is this other text. It counts against one where the formal name is wanted."""
    is_short = is_acronym(pool.mention.name) and is_acronym(option.text) and not option.titles
    return is_short and (1 if pool.mention.form == "usage" else -1) * several(pool.votes(option))


@titles
def linked_page(option: Option, pool: Pool) -> float:
    return several(pool.page_votes[option])


@titles.against
def piped(option: Option, pool: Pool) -> float:
    """The share of its links that lead to a page of another title."""
    links = (anchor for anchor in option.whole if anchor.kind == "anchor" and anchor.target not in option.titled)
    return sum(map(pool.links.votes, links)) / (pool.votes(option) or 1)


@titles.against
def lesser_title(option: Option, pool: Pool) -> float:
    """The source lacks its page or hardly links to it, though it holds most others."""
    return not (has_page(option, pool) and pool.page_votes[option] > 1) and pool.held_share


@titles.against
def famous_neighbour(option: Option, pool: Pool) -> float:
    """It is the title of a much linked page, and lacks a word of the name."""
    return option in pool.nearness and several(pool.page_votes[option], 5) * pool.account(option).name_left


@titles
def sibling(option: Option, pool: Pool) -> float:
    """Another text for its page is closer to the name. One that lacks a word counts for little."""
    others = [one for url in option.titled for one in pool.by_page[url] if one in pool.nearness]
    if option not in others or not pool.is_local(option):
        return 0
    own, *theirs = pool.evidence.expected.closeness([one.text for one in (option, *others)])
    return max(
        (close**3 - own**3) * (1 - pool.account(one).name_left) for one, close in zip(others, theirs, strict=True)
    )


@titles
def sibling_association(option: Option, pool: Pool) -> float:
    """The same by the name model, in tens of nats."""
    others = [one for url in option.titled for one in pool.by_page[url] if one in pool.association]
    gains = {one: min(max(pool.association[one], 0.0), 30.0) / 10 for one in others}
    return option in gains and max((gains[one] - gains[option]) * (1 - pool.account(one).name_left) for one in others)


@titles.against
def outlinked(option: Option, pool: Pool) -> float:
    """How many times more links a much alike title has, as a logarithm. The rarer is often a redirect."""
    ours = pool.page_votes[option] + 1
    rivals = [one for one, votes in pool.page_votes.items() if votes >= ours]
    alike = likenesses([option.text], [one.text for one in rivals])[0, 0].tolist() if rivals else []
    leads = (
        math.log(min((pool.page_votes[one] + 1) / ours, 20)) * (like - _NEAR)
        for one, like in zip(rivals, alike, strict=True)
    )
    return max([0.0, *leads]) / (1 - _NEAR)


@titles.against
def beside_exact(option: Option, pool: Pool) -> float:
    """The name itself is the title of another page, with this share of their links."""
    own = pool.own
    if own is None or option is own or not own.titles or set(own.targets) & set(option.titled):
        return 0
    return (pool.page_votes[own] + 0.5) / (pool.page_votes[own] + pool.page_votes[option] + 1)


@titles.against
def stray_title(option: Option, pool: Pool) -> float:
    """It stands only in the URL of a link or two, and so may be a slip."""
    return not has_page(option, pool) and 1 / (1 + pool.page_votes[option])


@titles.either
def name_led_to(option: Option, pool: Pool) -> float:
    """The share of the links with the name itself that go to its page."""
    if pool.own is None or pool.own is option:
        return 0.0
    links = (one for one in pool.own.whole if one.kind == "anchor" and one.target in option.titled)
    return sum(map(pool.links.votes, links)) / (pool.votes(pool.own) + 0.5)


@titles.against
def around_exact(option: Option, pool: Pool) -> float:
    """The name itself is a title, and this adds to it."""
    return (pool.links.name_key in option.key) * beside_exact(option, pool)


@titles.against
def inside_exact(option: Option, pool: Pool) -> float:
    """The name itself is a title, and this is only a part of it: Compostela."""
    return bool(beside_exact(option, pool)) and option.key in pool.links.name_key


@titles
def fuller_title(option: Option, pool: Pool) -> float:
    """A shorter title with no other words links to its page, as Paul Flory does to Paul John Flory."""
    others = (one for url in option.titled for one in pool.by_page[url] if one.titles)
    return any(set(one.text.split()) < set(option.text.split()) for one in others)


@titles
def search_rank(option: Option, pool: Pool) -> float:
    return max((1 / at for at, page in enumerate(pool.evidence.pages, 1) if page.url in option.titled), default=0.0)


@titles
def mentions(option: Option, pool: Pool) -> float:
    """Its own page is one of few that hold the name, and the name accounts for its words."""
    is_hit = not pool.is_the_name(option) and has_page(option, pool) and search_rank(option, pool)
    return is_hit and option in pool.nearness and pool.account(option).of_text / math.sqrt(len(pool.evidence.pages))


def _ties(option: Option, pool: Pool) -> dict[str, float]:
    """By page: how far the name is its name in one language, and the candidate in the other.

    A title is tied by its own pages alone: Paramount is no translation because it also links to Paramount Pictures.
    """
    return {
        url: math.sqrt(page.aboutness * votes / sum(page.local.values())) * several(page.named, 1) * several(votes, 1)
        for url, page in pool.links.shared.items()
        if (votes := page.local.get(option.key)) and (url in option.titled or not (option.titles and wiki_title(url)))
    }


@sharing
def shared_page(option: Option, pool: Pool) -> float:
    """It and the name are each their language's usual text for one page."""
    return max(_ties(option, pool).values(), default=0.0)


@sharing
def shared_site(option: Option, pool: Pool) -> float:
    """The same where no title names the page, and the links are all there is to go by."""
    return web_only(option, pool) and shared_page(option, pool)


@sharing
def name_share(option: Option, pool: Pool) -> float:
    """How far it and the untranslated name share the links to one page."""
    pages = ((url, pool.links.pages[url]) for url in option.targets if not pool.is_the_name(option))
    shares = (page.share(pool.links.name_key) * (url in option.titled or page.share(option.key)) for url, page in pages)
    return math.sqrt(max(shares, default=0.0))


@sharing
def co_linked(option: Option, pool: Pool) -> float:
    """It is the usual local anchor of an untitled page that the name links to."""
    pages = (page for page in pool.links.shared.values() if option.key in page.local and not page.headword)
    usual = (page for page in pages if page.local[option.key] == max(page.local.values()))
    return max((min(1.0, 10 * page.share(pool.links.name_key)) for page in usual), default=0.0)


@sharing
def own_site(option: Option, pool: Pool) -> float:
    """Several link with it to the home page of a site whose host spells the name or its initials."""
    name = pool.mention.name
    hosts = {loose_key(name), initials_of(name) if len(initials_of(name)) > 2 else "/"}
    homes = (one for one in option.whole if one.kind == "anchor" and is_home_page(one.target))
    own = (one for one in homes if hosts & set(one.target.partition("//")[2].replace("-", "").split(".")[:-1]))
    return not pool.is_the_name(option) and several(sum(map(pool.links.votes, own)), 1)


@glosses
def gloss(option: Option, pool: Pool) -> float:
    return option.has("gloss")


@glosses
def crosslink(option: Option, pool: Pool) -> float:
    """An author linked it to the name's page in another language."""
    return option.has("crosslink")


@glosses.either
def aside(option: Option, pool: Pool) -> float:
    """Running text ends with it just before the name in brackets."""
    return any(anchor.kind == "aside" for anchor in option.anchors)


@leaving
def kept_links(option: Option, pool: Pool) -> float:
    """The language's own links to the name's pages leave it untranslated."""
    pages = pool.links.shared.values()
    kept, usual = sum(page.kept for page in pages), max([0, *(n for page in pages for n in page.local.values())])
    return pool.is_foreign and kept / (kept + 3 * usual + 2)


@leaving
def kept_linked(option: Option, pool: Pool) -> float:
    return pool.is_foreign and several(pool.votes(option), 3)


@leaving
def kept_alone(option: Option, pool: Pool) -> float:
    """The name itself is a title, and no other title comes near it."""
    rivals = (pool.account(one) for one in pool.nearness if one.titles and one is not option)
    return bool(option.titles) and 1 - max((one.of_name * one.of_text for one in rivals), default=0.0) ** 2


@leaving.against
def kept_glossed(option: Option, pool: Pool) -> float:
    """The share of its documents in which the name may only stand beside a translation."""
    beside = sum(anchor.pages for anchor in pool.evidence.anchors if anchor.kind == "gloss")
    return min(1.0, beside / option.quote.pages) if option.quote else 0.0


def is_home_page(url: str) -> bool:
    """Whether nothing follows the host but a language or `index.html`."""
    try:
        path = urlsplit(url).path.strip("/")
    except ValueError:
        return False
    return len(path) <= 2 or path.startswith("index.") or (len(path) == 5 and path[2] in "-_")
