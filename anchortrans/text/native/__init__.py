"""Native names in Latin letters. Each language's romaniser is a module here, named in `data/mentions.toml`."""

from functools import lru_cache
from importlib import import_module

from anchortrans.text.mentions import customs
from anchortrans.text.native.romanised import Romanised as Romanised


@lru_cache(maxsize=1 << 14)
def romanisations(name: str, code: str, reading: str = "") -> tuple[Romanised, ...]:
    """Best first, and none for a name that cannot be native. `reading` is the text's own, as ruby gives it."""
    if not (romaniser := customs(code).romaniser):
        return ()
    return tuple(import_module(f"{__name__}.{romaniser}").romanisations(name, reading))
