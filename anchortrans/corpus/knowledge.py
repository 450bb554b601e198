"""The data files of this package."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def knowledge(name: str) -> dict[str, Any]:
    return tomllib.loads(files("anchortrans.corpus").joinpath(f"data/{name}.toml").read_text(encoding="utf-8"))
