"""What an index of an earlier format lacks is made from what it holds, once, in the cache folder."""

import hashlib
import logging
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from anchortrans.files import cache_folder

log = logging.getLogger(__name__)


def converted_folder(index: Path, identity: str, write: Callable[[Path], None]) -> Path:
    """`write` fills a folder. What it puts beside that is thrown away."""
    converted = cache_folder() / "converted" / hashlib.sha256(identity.encode()).hexdigest()[:24]
    if not converted.is_dir():
        log.info("Converting the words of %s, which an earlier version indexed. This is done once.", index)
        converted.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=converted.parent) as scratch:
            (draft := Path(scratch, "draft")).mkdir()
            write(draft)
            with suppress(OSError):  # another process was first
                draft.rename(converted)
    return converted
