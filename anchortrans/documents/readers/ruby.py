"""Ruby, the small kana beside a word that give its reading."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import regex

from anchortrans.documents.readers.blocks import Block, Ruby

_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}ー・ ]+")
# Plain text has it as Aozora Bunko writes it: 星野《ほしの》, or ｜星の王子《ほしのおうじ》.
# Its editors' notes are ［＃…］.
_TYPED = regex.compile(
    rf"(?:[｜|]([^｜|《\n]{{1,30}})|(?<![\p{{Han}}々ヶ])([\p{{Han}}々ヶ]{{1,30}}))《({_KANA.pattern})》"
    r"|［＃[^］\n]{0,200}］"
)


def with_typed_ruby(block: Block) -> Block:
    if "《" not in block.text and "［＃" not in block.text:
        return block
    ruby = tuple((match[1] or match[2], match[3]) for match in _TYPED.finditer(block.text) if match[3])
    return replace(block, text=_TYPED.sub(lambda match: match[1] or match[2] or "", block.text), ruby=ruby)


def html_ruby(element: Any) -> Iterator[Ruby]:
    """The bases of a `<ruby>` and their readings may alternate, or come as two rows."""
    bases, readings = [element.text or ""], []
    for child in element:
        if child.tag == "rt":
            readings.append("".join(child.itertext()))
        elif child.tag not in ("rp", "rtc"):
            bases.append("".join(child.itertext()))
        bases.append(child.tail or "")
    bases = [base.strip() for base in bases if base.strip()]
    yield from (
        zip(bases, readings, strict=True) if len(bases) == len(readings) else [("".join(bases), "".join(readings))]
    )


def reading_of(name: str, ruby: Mapping[str, str]) -> str:
    """With a space between its pieces. It is empty unless ruby covers all of the name but its own kana."""
    pieces, rest, is_read = [], name.replace(" ", ""), False
    while rest:
        base = next((rest[:size] for size in range(len(rest), 0, -1) if rest[:size] in ruby), "")
        if not (piece := _KANA.fullmatch(ruby[base].strip()) if base else _KANA.match(rest)):
            return ""
        pieces.append(piece[0])
        rest, is_read = rest[len(base or piece[0]) :], is_read or bool(base)
    return " ".join(pieces) * is_read
