"""A trained name model."""

from collections.abc import Iterable
from functools import cache

from anchortrans.files import StrPath
from anchortrans.names import storage
from anchortrans.names.direction import Direction
from anchortrans.names.english import MODELS
from anchortrans.names.parts import Parts
from anchortrans.names.scoring import Scorer
from anchortrans.names.settings import NamePair, Settings
from anchortrans.progress import Progress, no_progress

_SUFFIX = ".names"


class NameModel:
    """Translates and scores names between one language and English."""

    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        scorer = cache(lambda: Scorer(parts.pieces, parts.words))
        self.language = parts.language
        self.to_english = Direction(parts, True, scorer)
        self.from_english = Direction(parts, False, scorer)

    @classmethod
    def load(cls, path: StrPath) -> "NameModel":
        return cls(storage.read(path, Parts))

    @staticmethod
    @cache
    def shipped(language: str) -> "NameModel | None":
        """The model that comes with anchortrans for a language code such as `zh`, if there is one."""
        return NameModel.load(MODELS / f"{language}{_SUFFIX}") if language in shipped_languages() else None

    def save(self, path: StrPath) -> None:
        storage.write(path, self._parts)


def shipped_languages() -> list[str]:
    return sorted(path.stem for path in MODELS.glob(f"*{_SUFFIX}"))


def train_name_model(
    pairs: Iterable[NamePair], language: str, settings: Settings = Settings(), *, progress: Progress = no_progress
) -> NameModel:
    """Learn both directions from pairs of names, which may be noisy and untyped."""
    from anchortrans.names.training import train_parts

    return NameModel(train_parts(pairs, language, settings, progress))
