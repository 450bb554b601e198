"""Wikimedia's monthly content exports, which hold a wiki's articles where it has no classic dump of them."""

import re
from collections.abc import Callable
from datetime import date
from typing import NamedTuple

_MONTHS_BACK = 4
_MONTH = re.compile(r"\b\d{4}-\d\d-01\b")
_SHARD = re.compile(r"^([0-9a-f]{64})\s+\*?(?:\S*/)?(\w[\w.-]*\.xml\.bz2)\s*$", re.MULTILINE | re.IGNORECASE)


class Shard(NamedTuple):
    path: str  # on the server
    checksum: str


def newest_export(database: str, text_at: Callable[[str], str]) -> list[Shard]:
    """An export is complete once it has its checksums. `text_at` gives a file of the server, or nothing."""
    root, today = f"other/mediawiki_content_current/{database}/", date.today()
    months = (divmod(today.year * 12 + today.month - 1 - back, 12) for back in range(_MONTHS_BACK))
    listed = sorted(set(_MONTH.findall(text_at(root))), reverse=True)[:_MONTHS_BACK]
    for month in listed or (f"{year}-{number + 1:02}-01" for year, number in months):  # a mirror may list no folder
        folder = f"{root}{month}/xml/bzip2/"
        if lines := _SHARD.findall(text_at(f"{folder}SHA256SUMS")):
            return [Shard(folder + name, checksum.lower()) for checksum, name in lines]
    return []
