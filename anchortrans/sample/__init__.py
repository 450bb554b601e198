"""A small wiki written for this project, in MediaWiki's export format, one file a language."""

from pathlib import Path


def dumps() -> dict[str, Path]:
    """The sample's files, by language."""
    return {path.stem: path for path in sorted(Path(__file__).parent.glob("*.xml"))}
