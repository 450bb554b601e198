"""Which elements of a page its own style sheets hide."""

import re
from collections.abc import Iterator
from typing import Any

import cssselect2
import tinycss2

HIDING = re.compile(r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all)", re.IGNORECASE)
_SHOWING = re.compile(r"(?<![\w-])(?:display|visibility)\s*:", re.IGNORECASE)
_CLASS_OR_ID = re.compile(r"[.#][\w-]+")


def hidden_by_sheets(root: Any) -> set[Any]:
    """What another rule may show, as it does a tab or a menu, is text that readers see."""
    sheets = [sheet for sheet in root.iter("style") if sheet.get("media", "all").lower() in ("all", "screen")]
    rules = [rule for sheet in sheets for rule in _rules(sheet.text or "")]
    shown = {
        name
        for selector, body, _ in rules
        if _SHOWING.search(body) and not HIDING.search(body)
        for name in _CLASS_OR_ID.findall(selector)
    }
    hiding = [selector for selector, body, always in rules if always and HIDING.search(body)]
    if not hiding:
        return set()
    matcher = cssselect2.Matcher()
    for selector in hiding:
        for compiled in _compiled(selector):
            matcher.add_selector(compiled, None)
    return {
        element.etree_element
        for element in cssselect2.ElementWrapper.from_html_root(root).iter_subtree()
        if any(pseudo is None for _, _, pseudo, _ in matcher.match(element))
        and element.local_name not in ("html", "body")  # hidden only until a script has run
        and shown.isdisjoint([f"#{element.id}", *(f".{name}" for name in element.classes)])
        and not _SHOWING.search(element.etree_element.get("style", ""))
    }


def _rules(sheet: str) -> Iterator[tuple[str, str, bool]]:
    """Each one's selector and declarations, and whether it holds on every screen."""
    for rule in tinycss2.parse_stylesheet(sheet):
        always = rule.type == "qualified-rule"
        for inner in [rule] if always else tinycss2.parse_rule_list(getattr(rule, "content", None) or ()):
            if inner.type == "qualified-rule":
                yield tinycss2.serialize(inner.prelude), tinycss2.serialize(inner.content), always


def _compiled(selector: str) -> list[Any]:
    try:
        return list(cssselect2.compile_selector_list(selector))
    except cssselect2.SelectorError:  # a browser drops such a rule too
        return []
