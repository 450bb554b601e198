"""How each glossary file is laid out: a head, a piece of text for each pair, and a foot."""

from collections.abc import Callable
from dataclasses import dataclass
from html import escape

from anchortrans.glossary.formats import prompts
from anchortrans.glossary.formats.selection import Glossary, Pair
from anchortrans.text import language
from anchortrans.version import __version__

NEWS_RANKS = 10

_XML = '<?xml version="1.0" encoding="UTF-8"?>\n'
_AMAZON_VARIETIES = ("es-MX", "fa-AF", "fr-CA", "pt-PT")
_AMAZON_CODES = {"nb": "no", "prs": "fa-AF"}


@dataclass(frozen=True, slots=True)
class Layout:
    entry: Callable[[Pair, Glossary], str]
    head: Callable[[Glossary], str] = lambda _: ""
    foot: str = ""


def _quoted(term: str) -> str:
    return '"' + term.replace('"', '""') + '"'


def _csv_line(pair: Pair, _: Glossary) -> str:
    return ",".join(_quoted(term) if {",", '"'} & set(term) else term for term in (pair.source, pair.target)) + "\n"


def _tsv_line(pair: Pair, _: Glossary) -> str:
    # Only a leading quote mark needs quoting, so all other terms read the same whether the reader knows quoting or not.
    return "\t".join(_quoted(term) if term.startswith('"') else term for term in (pair.source, pair.target)) + "\n"


def _bare_line(pair: Pair, _: Glossary) -> str:
    return f"{pair.source}\t{pair.target}\n"


def _omegat_line(pair: Pair, glossary: Glossary) -> str:
    # OmegaT looks for a comment before it trims the line.
    return " " * pair.source.startswith("#") + _bare_line(pair, glossary)


def amazon_code(tag: str) -> str:
    """Amazon Translate names a language by its code alone, except for a few varieties."""
    asked = language(tag)
    variety = f"{asked.code}-{asked.region}"
    if asked.script == "Hant":
        return "zh-TW"
    return variety if variety in _AMAZON_VARIETIES else _AMAZON_CODES.get(asked.code, asked.code)


def _codes(separator: str) -> Callable[[Glossary], str]:
    return lambda glossary: f"{glossary.source_language}{separator}{glossary.target_language}\n"


def _tmx_head(glossary: Glossary) -> str:
    return (
        f'{_XML}<tmx version="1.4">\n'
        f'  <header creationtool="anchortrans" creationtoolversion="{__version__}" segtype="phrase" o-tmf="anchortrans"'
        f' adminlang="en" srclang="{escape(glossary.source_language)}" datatype="plaintext"/>\n  <body>\n'
    )


def _tmx_unit(pair: Pair, glossary: Glossary) -> str:
    sides = (glossary.source_language, pair.source), (glossary.target_language, pair.target)
    variants = (f'      <tuv xml:lang="{escape(tag)}"><seg>{_text(term)}</seg></tuv>\n' for tag, term in sides)
    return f"    <tu>\n{''.join(variants)}    </tu>\n"


def _tbx_head(glossary: Glossary) -> str:
    return (
        f'{_XML}<martif type="TBX" xml:lang="{escape(glossary.source_language)}">\n'
        f"  <martifHeader><fileDesc><sourceDesc><p>anchortrans {__version__}</p></sourceDesc></fileDesc>"
        "</martifHeader>\n  <text><body>\n"
    )


def _tbx_entry(pair: Pair, glossary: Glossary) -> str:
    terms = "".join(
        f'        <tig><term>{_text(term)}</term><termNote type="administrativeStatus">'
        f"{'admitted' if rank else 'preferred'}Term-admn-sts</termNote></tig>\n"
        for rank, term in enumerate(pair.targets)
    )
    return (
        f'    <termEntry id="c{pair.row}">\n'
        f'      <langSet xml:lang="{escape(glossary.source_language)}">\n'
        f"        <tig><term>{_text(pair.source)}</term></tig>\n      </langSet>\n"
        f'      <langSet xml:lang="{escape(glossary.target_language)}">\n{terms}      </langSet>\n    </termEntry>\n'
    )


def _news_head(glossary: Glossary) -> str:
    return (
        f'{_XML}<TransliterationTaskResults SourceLang="{escape(glossary.source_language)}"'
        f' TargetLang="{escape(glossary.target_language)}" GroupID="anchortrans" RunID="1" RunType="Non-standard"'
        f' Comments="anchortrans {__version__}">\n'
    )


def _news_name(pair: Pair, _: Glossary) -> str:
    ranked = enumerate(pair.targets[:NEWS_RANKS], 1)
    targets = "".join(f'    <TargetName ID="{rank}">{_text(term)}</TargetName>\n' for rank, term in ranked)
    return f'  <Name ID="{pair.row}">\n    <SourceName>{_text(pair.source)}</SourceName>\n{targets}  </Name>\n'


def _text(term: str) -> str:
    return escape(term, quote=False)


CSV = Layout(_csv_line)
TSV = Layout(_tsv_line)
BARE_TSV = Layout(_bare_line)
CSV_WITH_CODES = Layout(_csv_line, _codes(","))
TSV_WITH_CODES = Layout(_tsv_line, _codes("\t"))
OMEGAT_UTF8 = Layout(_omegat_line)
OMEGAT = Layout(_omegat_line, lambda _: "# -*- coding: utf-8 -*-\n")
TMX = Layout(_tmx_unit, _tmx_head, "  </body>\n</tmx>\n")
TBX = Layout(_tbx_entry, _tbx_head, "  </body></text>\n</martif>\n")
NEWS = Layout(_news_name, _news_head, "</TransliterationTaskResults>\n")
PROMPT = Layout(
    lambda pair, _: prompts.entry(pair.source, pair.target, pair.is_sure),
    lambda glossary: prompts.head(glossary.target_language),
    prompts.FOOT,
)
