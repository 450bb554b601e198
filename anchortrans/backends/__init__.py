"""Where the evidence comes from. `docs/sources.md` describes the backends, `docs/writing-a-backend.md` adding one."""

from anchortrans.backends.joined import Backends
from anchortrans.backends.source import Source

__all__ = ["Backends", "Source"]
