"""Forms of address, which tell Mr Bennet from Mrs Bennet in any language: see `data/address.toml`."""

import re
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from anchortrans.text.chinese import converter
from anchortrans.text.languages import knowledge

Gender = Literal["male", "female"]

_SHORT = 3  # characters. In a longer name, one character that looks like a form of address only spells a sound


class Address(NamedTuple):
    word: str
    gender: Gender | None
    goes_with_given: bool
    sets_apart: bool
    is_elder: bool

    def around(self, name: str, code: str) -> str:
        """A language that has no form of its own keeps the English one."""
        forms = knowledge("address")[self.word]
        return str(forms.get(code, forms["en"])[0]).replace("{}", name)


@lru_cache(maxsize=1 << 14)
def addressed(name: str, code: str) -> tuple[Address | None, str]:
    """The name's form of address, if it has one, and the name without it."""
    for address, pattern in _patterns(code):
        if (match := pattern.fullmatch(name)) and (len(name) - len(match[1]) > 1 or len(name) <= _SHORT):
            return address, match[1]
    return None, name


@cache
def words_of_address(code: str) -> tuple[frozenset[str], frozenset[str]]:
    """Those that stand before a name and those that stand after it, in lower case."""
    parts = [form.lower().split("{}") for _, form in _forms(code)]
    return frozenset(one[0].strip(" .") for one in parts if one[0]), frozenset(one[1] for one in parts if one[1])


@cache
def _forms(code: str) -> list[tuple[Address, str]]:
    """The longest first."""
    found = []
    for word, own in knowledge("address").items():
        address = Address(word, own.get("gender"), *(own.get(flag, False) for flag in ("given", "apart", "elder")))
        forms = own.get(code, [])
        found += [(address, form) for form in (*forms, *(map(converter("s2t"), forms) if code == "zh" else ()))]
    return sorted(dict.fromkeys(found), key=lambda pair: -len(pair[1]))


@cache
def _patterns(code: str) -> list[tuple[Address, re.Pattern[str]]]:
    def pattern(form: str) -> str:
        before, after = form.split("{}")
        head = re.escape(before.rstrip(" .")) + r"\.? " * before.endswith(" ")
        return rf"{head}(\w.*?){re.escape(after)}"

    return [(address, re.compile(pattern(form), re.IGNORECASE)) for address, form in _forms(code)]
