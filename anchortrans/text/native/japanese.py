"""Japanese names in Hepburn, from the text's own reading or from Sudachi's dictionary."""

import re
from collections.abc import Iterator, Sequence
from itertools import product

import jaconv
import regex

from anchortrans.text import sudachi
from anchortrans.text.native.romanised import Romanised

_NATIVE = regex.compile(r"(?=.*[\p{Han}\p{Hiragana}])[\p{Han}\p{Hiragana}\p{Katakana}ー]{1,8}")
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}ー]+")
_FAMILY, _GIVEN = "姓", "名"  # Sudachi's parts of speech
_OTHER_READING = 0.25  # beside the dictionary's first
_MOST_READINGS = 5
# A character that starts with "u" makes no long vowel with the one before it: Inoue, Matsuura, Horinouchi.
_OWN_U = {"うえ": "上植", "うら": "浦", "うち": "内", "うみ": "海", "うじ": "氏"}


def romanisations(name: str, reading: str) -> Iterator[Romanised]:
    given_parts = name.split()
    if not 0 < len(given_parts) <= 2 or not _NATIVE.fullmatch("".join(given_parts)):
        return
    parts, is_full = _parted(given_parts)
    options = [_readings(part, role) for part, role in zip(parts, _roles(parts), strict=True)]
    if own := _as_ruby_reads(reading, options):
        parts, options = parts if len(own) == len(parts) else [name], [{one: 1.0} for one in own]
    weighed: dict[tuple[str, ...], float] = {}
    for choice in product(*(one.items() for one in options)):
        latin = tuple(_hepburn(kana, part) for (kana, _), part in zip(choice, parts, strict=True))
        weighed.setdefault(latin, choice[0][1] * (choice[1][1] if choice[1:] else 1))
    for latin in sorted(weighed, key=lambda one: -weighed[one])[:_MOST_READINGS]:
        if all(one.isascii() and one for one in latin):
            pairs = list(zip(parts, latin, strict=True))[::-1]
            yield Romanised(pairs, weighed[latin] / sum(weighed.values()), is_full or bool(own))


def _roles(parts: Sequence[str]) -> list[str]:
    return [_FAMILY, _GIVEN] if parts[1:] else [""]


def _parted(parts: list[str]) -> tuple[list[str], bool]:
    """The family name and the given name, and whether the dictionary knows either as a name."""
    if len(parts) > 1 or not sudachi.is_installed():
        return parts, len(parts) > 1
    (name,), found = parts, sudachi.morphemes(parts[0], "A")
    if len(found) == 1 and found[0].part_of_speech()[1] == "固有名詞":
        return parts, True

    def listed(cut: int) -> int:
        """The characters in listed parts. One character alone is listed as almost anything."""
        own = ((name[:cut], _FAMILY), (name[cut:], _GIVEN))
        return sum(2 * len(part) - 1 for part, role in own if _listed(part, role))

    cut = max(range(1, len(name)), key=lambda cut: (listed(cut), cut == found[0].end(), cut), default=0)
    is_parted = cut and listed(cut) > 1 and not _KANA.fullmatch(name) and (len(name) > 2 or len(found) > 1)
    return ([name[:cut], name[cut:]], True) if is_parted else (parts, False)


def _listed(part: str, role: str) -> list[str]:
    """Its readings as a family name, as a given name, or with no role as any name."""
    entries = ((one.part_of_speech(), one.reading_form()) for one in sudachi.dictionary().lookup(part))
    return [jaconv.kata2hira(kana) for tags, kana in entries if tags[1] == "固有名詞" and role in ("", tags[3])]


def _readings(part: str, role: str) -> dict[str, float]:
    """In hiragana, with weights. A neighbour makes Sudachi choose the likeliest reading for the role."""
    if _KANA.fullmatch(part):
        return {jaconv.kata2hira(part): 1.0}
    if not sudachi.is_installed():
        return {}
    before, after = {_FAMILY: ("", "太郎"), _GIVEN: ("山田", "")}.get(role, ("", ""))
    found = [one for one in sudachi.morphemes(before + part + after) if len(before) <= one.begin() < len(before + part)]
    chosen = jaconv.kata2hira("".join(one.reading_form() for one in found))
    if "".join(one.surface() for one in found) != part:
        chosen = jaconv.kata2hira("".join(one.reading_form() for one in sudachi.morphemes(part)))
    listed = _listed(part, role)
    return dict.fromkeys(listed, _OTHER_READING) | {chosen if chosen in listed or not listed else listed[0]: 1.0}


def _as_ruby_reads(reading: str, options: Sequence[dict[str, float]]) -> list[str]:
    """The reading of each part. Ruby may have no gap between them, and then a listed reading shows where it is."""
    own = jaconv.kata2hira(reading).replace("・", " ").split()
    if not own or not _KANA.fullmatch(whole := "".join(own)):
        return []
    if len(options) == 1 or len(own) == len(options):
        return own if options[1:] else [whole]
    cuts = [len(one) for one in options[0] if whole.startswith(one)]
    cuts += [len(whole) - len(one) for one in options[1] if whole.endswith(one)]
    return next(([whole[:cut], whole[cut:]] for cut in cuts if 0 < cut < len(whole)), [whole])


def _hepburn(kana: str, written: str) -> str:
    """Long vowels are not marked, as in passports and most English text."""
    starts = [start for start, characters in _OWN_U.items() if any(one in written for one in characters)]
    pieces = re.split(f"(?={'|'.join(starts)})", kana) if starts else [kana]
    latin = (jaconv.kana2alphabet(piece.replace("ー", "").replace("づ", "ず").replace("ぢ", "じ")) for piece in pieces)
    return "".join(re.sub("(?<=o)[ou]|(?<=u)u", "", one).replace("cch", "tch") for one in latin).capitalize()
