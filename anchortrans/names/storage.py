"""Model files: a zip archive of JSON and plain little-endian arrays. Nothing in one is ever executed."""

import dataclasses
import zipfile
import zlib
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

import numpy as np
import orjson

from anchortrans.errors import InputError, check_format
from anchortrans.files import StrPath, atomic_path
from anchortrans.limits import MAX_NAME_MODEL_BYTES

FORMAT = 1
_Stored = TypeVar("_Stored")


def write(path: StrPath, value: object) -> None:
    """Store nested dataclasses and named tuples. Equal values give equal files."""
    members = {"format": orjson.dumps(FORMAT)}
    _flatten(value, type(value).__name__, members)
    with atomic_path(path) as scratch, zipfile.ZipFile(scratch, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)


def _is_record(kind: Any) -> bool:
    return dataclasses.is_dataclass(kind) or hasattr(kind, "_fields")


def _flatten(value: Any, name: str, members: dict[str, bytes]) -> None:
    if _is_record(type(value)):
        for field in get_type_hints(type(value)):
            _flatten(getattr(value, field), f"{name}.{field}", members)
    elif isinstance(value, np.ndarray):
        # All the lowest bytes first, then the next: the high ones are nearly all 0, and compress to nothing.
        members[name] = value.astype("<i4").view(np.uint8).reshape(-1, 4).T.tobytes()
    elif isinstance(value, dict):
        members[name] = orjson.dumps([sorted(value), [value[key] for key in sorted(value)]])
    else:
        members[name] = orjson.dumps(value, default=list)


def read(path: StrPath, kind: type[_Stored]) -> _Stored:
    if not Path(path).is_file():
        raise InputError(f"There is no name model at {path}. Check the path, or make one with `names train`.")
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_NAME_MODEL_BYTES:
                raise ValueError(f"it unpacks to more than {MAX_NAME_MODEL_BYTES >> 20} MB")
            check_format(orjson.loads(archive.read("format")), FORMAT, path)
            stored: _Stored = _restore(archive, kind.__name__, kind)
    except (zipfile.BadZipFile, zlib.error, EOFError, LookupError, RuntimeError, TypeError, ValueError) as error:
        raise unusable(path, error) from error
    return stored


def unusable(path: StrPath, cause: Exception) -> InputError:
    return InputError(f"{path} is damaged, or is not a name model ({cause}). Make one with `names train`.")


def _restore(archive: zipfile.ZipFile, name: str, kind: Any) -> Any:
    if _is_record(kind):
        return kind(*(_restore(archive, f"{name}.{field}", part) for field, part in get_type_hints(kind).items()))
    content, container, items = archive.read(name), get_origin(kind), get_args(kind)
    if container is np.ndarray:
        return np.frombuffer(content, np.uint8).reshape(4, -1).T.copy().view("<i4")[:, 0].astype(np.int32, copy=False)
    value = orjson.loads(content)
    if container is dict:
        return dict(zip(_checked(value[0], items[0]), _checked(value[1], items[1]), strict=True))
    if container is list and _is_record(items[0]):
        for column, part in zip(zip(*value, strict=True), get_type_hints(items[0]).values(), strict=True):
            _checked(column, part)
        return list(map(items[0]._make, value))
    return _checked(value, items[0]) if container is list else _checked([value], kind)[0]


def _checked(values: Any, kind: type) -> Any:
    if not isinstance(values, list | tuple) or not set(map(type, values)) <= {kind}:
        raise TypeError(f"a value is not of the type {kind.__name__}")
    return values
