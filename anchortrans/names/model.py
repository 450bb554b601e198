"""A trained name model."""

from collections.abc import Iterable, Sequence
from functools import cache
from importlib.util import find_spec

from anchortrans.errors import MissingExtraError
from anchortrans.files import StrPath
from anchortrans.names import storage
from anchortrans.names.learning.pairs import NamePair
from anchortrans.names.older import WHOLE_NAMES, OlderParts, Remembering
from anchortrans.names.parts.learned import Parts
from anchortrans.names.settings import Settings
from anchortrans.names.shipped import MODELS, SUFFIX, shipped_languages
from anchortrans.names.spelling.direction import Direction
from anchortrans.names.spelling.scoring import Scorer
from anchortrans.progress import Progress, no_progress

_DEFAULTS = Settings()


class NameModel:
    """Translates and scores names between one language and English."""

    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        scorer = cache(lambda: Scorer(parts.pieces, parts.words))
        self.language = parts.language
        self.to_english, self.from_english = (
            Remembering(parts, way, scorer) if isinstance(parts, OlderParts) else Direction(parts, way, scorer)
            for way in (True, False)
        )

    @classmethod
    def load(cls, path: StrPath) -> "NameModel":
        parts = storage.read(path, Parts, (WHOLE_NAMES, OlderParts))
        try:
            parts.check()
        except storage.DamageError as error:
            raise storage.unusable(path, error) from error
        return cls(parts)

    @staticmethod
    @cache
    def shipped(language: str) -> "NameModel | None":
        """The model that comes with anchortrans for a language code such as `zh`, if there is one."""
        if language not in shipped_languages():
            return None
        return NameModel(storage.read(MODELS / f"{language}{SUFFIX}", Parts))

    def save(self, path: StrPath) -> None:
        storage.write(path, self._parts, Parts.__name__)


def train_name_model(
    pairs: Iterable[NamePair],
    language: str,
    settings: Settings = _DEFAULTS,
    *,
    held_out: Sequence[NamePair] = (),
    progress: Progress = no_progress,
) -> NameModel:
    """Learn both directions from pairs of names, which may be noisy and untyped.

    The weights of the features are fitted to `held_out`, which must be other pairs. Without it they have defaults.
    """
    from anchortrans.names.learning.training import train_parts

    if held_out and find_spec("scipy") is None:
        raise MissingExtraError.of("train", "Fitting a name model's weights to other pairs")
    parts = train_parts(pairs, language, settings, progress)
    if held_out:
        from anchortrans.names.learning.tuning import tuned_parts

        parts = tuned_parts(parts, held_out)
    return NameModel(parts)
