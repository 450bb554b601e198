"""The text of DOCX files, Transitional or Strict."""

import io
import re
import zipfile
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from anchortrans.documents.readers.blocks import BREAK, Block, Ruby, is_note_mark, unreadable
from anchortrans.documents.readers.elements import local_name

_SIDE_PARTS = ("/footnotes", "/endnotes", "/header", "/footer")
_CHARACTERS = {"tab": BREAK, "ptab": BREAK, "br": BREAK, "cr": BREAK, "noBreakHyphen": "-"}
_UNREAD = ("{*}del", "{*}moveFrom", "{*}rt", "{*}Fallback")  # `rt` is furigana, and `Fallback` a second text box
_CODE_STYLE = re.compile(r"(?:source|html)?code(?:block|listing|sample)?\d*|verbatim|(?:html)?preformatted(?:text)?")
_OFF = ("0", "false", "off")
_DEEPEST_STYLE = 20  # styles may be based on each other in a circle


def read_docx(data: bytes, name: str, encoding: str | None) -> Iterator[Block]:
    """The body with its tables and text boxes, then notes, headers and footers. Tracked changes count as accepted."""
    from docx.opc.package import OpcPackage
    from docx.oxml import parse_xml
    from lxml import etree

    try:
        package: Any = OpcPackage.open(io.BytesIO(data))
        (main,) = _related(package, "/officeDocument")
        roots: list[Any] = [parse_xml(part.blob) for part in (main, *_related(main, *_SIDE_PARTS))]
        styles = _Styles([parse_xml(part.blob) for part in _related(main, "/styles")])
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError) as error:
        raise unreadable(name, "DOCX", error) from error
    ruby: dict[Any, list[Ruby]] = {}
    for root in roots:
        for one in root.iter("{*}ruby"):
            base, reading = (
                "".join(t.text or "" for t in one.iterfind(f"{{*}}{part}//{{*}}t")) for part in ("rubyBase", "rt")
            )
            ruby.setdefault(next(one.iterancestors("{*}p"), None), []).append((base, reading))
        etree.strip_elements(root, *_UNREAD)
    paragraphs = ((list(_runs(one, styles)), ruby.get(one, [])) for root in roots for one in root.iter("{*}p"))
    written = (own for own in paragraphs if any(text.strip() for text, _ in own[0]))
    return (_block(number, *own) for number, own in enumerate(written, 1))


def _block(number: int, runs: list[tuple[str, bool]], ruby: list[Ruby]) -> Block:
    stretches = [("".join(text for text, _ in own), is_italic) for is_italic, own in groupby(runs, lambda run: run[1])]
    italics = tuple(text for text, is_italic in stretches if is_italic)
    return Block(number, "".join(text for text, _ in runs), italics, tuple(ruby))


def _related(source: Any, *kinds: str) -> list[Any]:
    """The two kinds of OOXML differ in how the types of relationships begin."""
    return [link.target_part for link in source.rels.values() if link.reltype.endswith(kinds) and not link.is_external]


def _attribute(element: Any, name: str) -> str:
    return str(element.get(element.tag[: element.tag.find("}") + 1] + name, ""))


def _value(element: Any, path: str) -> str | None:
    found = element.find(path)
    return None if found is None else _attribute(found, "val")


class _Styles:
    def __init__(self, parts: list[Any]) -> None:
        self._by_id = {_attribute(style, "styleId"): style for part in parts for style in part.iter("{*}style")}
        self._inherited: dict[tuple[str, str], str | None] = {}

    def is_code(self, style_id: str) -> bool:
        """By the whole name, as `Code of Conduct` and `Postcode` are styles of prose."""
        name = _value(self._by_id[style_id], "{*}name") if style_id in self._by_id else None
        return _CODE_STYLE.fullmatch(re.sub(r"[\W_]", "", name or style_id).lower()) is not None

    def setting(self, run: Any, paragraph_style: str, name: str) -> str | None:
        """The run's own, or else that of its style or its paragraph's."""
        path = f"{{*}}rPr/{{*}}{name}"
        styles = (_value(run, "{*}rPr/{*}rStyle") or "", paragraph_style)
        values = (_value(run, path), *(self._of_style(style_id, path) for style_id in styles))
        return next((value for value in values if value is not None), None)

    def _of_style(self, style_id: str, path: str) -> str | None:
        if (style_id, path) not in self._inherited:
            value, style = None, self._by_id.get(style_id)
            for _ in range(_DEEPEST_STYLE):
                if style is not None and (value := _value(style, path)) is None:
                    style = self._by_id.get(_value(style, "{*}basedOn") or "")
            self._inherited[style_id, path] = value
        return self._inherited[style_id, path]


def _runs(paragraph: Any, styles: _Styles) -> Iterator[tuple[str, bool]]:
    """Each with whether it is in italics."""
    style = _value(paragraph, "{*}pPr/{*}pStyle") or ""
    if styles.is_code(style):
        return
    before = ""
    for run in paragraph.iter("{*}r"):
        is_own = next(run.iterancestors("{*}p")) is paragraph  # and not that of a text box in it
        text = "".join(_characters(run)) if is_own else ""
        if text and styles.setting(run, style, "vanish") in (None, *_OFF):
            is_raised = styles.setting(run, style, "vertAlign") == "superscript"
            if not (is_raised and is_note_mark(text, before)):
                yield (before := text).replace("\n", " "), styles.setting(run, style, "i") not in (None, *_OFF)


def _characters(run: Any) -> Iterator[str]:
    for child in run.iterchildren("{*}*"):
        kind = local_name(child.tag)
        if kind.endswith("noteReference") and _attribute(child, "customMarkFollows") not in ("", *_OFF):
            return
        yield (child.text or "") if kind == "t" else _CHARACTERS.get(kind, "")
