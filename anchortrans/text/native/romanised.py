"""What every romaniser gives."""

from collections.abc import Sequence
from typing import NamedTuple


class Romanised(NamedTuple):
    parts: Sequence[tuple[str, str]]  # each word as written and in Latin letters, in the order that English has
    share: float = 1.0  # among the readings that are parted alike
    is_full: bool = False  # it has a known family name

    @property
    def text(self) -> str:
        return " ".join(latin for _, latin in self.parts)
