"""Language tags, and what `data/languages.toml` says of each language."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from anchortrans.errors import InputError
from anchortrans.text.keys import name_key

SAME_CODES = {"no": "nb"}


@dataclass(frozen=True, slots=True)
class Language:
    """A language as the user asked for it. One that has no entry in the data file gets the defaults."""

    tag: str  # normalised: `zh-TW`
    code: str  # the language alone: `zh`
    script: str  # ISO 15924, as given or as is likely: `Hant`
    region: str | None = None
    # The data file explains the rest.
    separator: str | None = None
    segmenter: str | None = None
    tagger: str | None = None
    conversion: str | None = None
    contrast: str | None = None
    unconverted: str = ""
    stop_keys: frozenset[str] = frozenset()

    def __hash__(self) -> int:
        return hash(self.tag)  # many caches have it in their keys


@cache
def knowledge(subject: str = "languages") -> dict[str, dict[str, Any]]:
    return tomllib.loads(files("anchortrans.text").joinpath(f"data/{subject}.toml").read_text(encoding="utf-8"))


@lru_cache(maxsize=256)
def language(tag: str) -> Language:
    """Read a BCP 47 tag in any letter case, with `-` or `_`."""
    import langcodes

    written = tag.strip().replace("_", "-")
    written = knowledge()["tags"].get(written.lower(), written)
    if not re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8}){0,6}", written) or not langcodes.tag_is_valid(written):
        raise InputError(f"{tag!r} is not a language tag. Use a BCP 47 tag, such as pt, ja or zh-TW.")
    parsed = langcodes.Language.get(written)
    script = parsed.maximize().script or "Zzzz"
    if written.partition("-")[0].lower() in knowledge()["codes"]:
        parsed = langcodes.Language.get(written.lower(), normalize=False)
    standard = parsed.language or "und"
    code = knowledge()["codes"].get(standard, standard)
    normalised = parsed.update_dict({"language": code}).to_tag()
    facts = dict(knowledge().get(code, {}))
    if parsed.script or parsed.territory:
        facts |= knowledge().get(f"{code}-{script}", {})
        facts |= knowledge().get(f"{code}-{script}-{parsed.territory}", {})
    stop_anchors = (*facts.pop("stop_anchors", ()), *knowledge()["everywhere"]["stop_anchors"])
    stop_keys = frozenset(map(name_key, stop_anchors))
    return Language(normalised, code, script, parsed.territory, stop_keys=stop_keys, **facts)


@lru_cache(maxsize=1024)
def code_of(tag: str) -> str:
    """The language of a normalised tag. Its varieties share their names."""
    code = tag.partition("-")[0]
    return SAME_CODES.get(code, code)
