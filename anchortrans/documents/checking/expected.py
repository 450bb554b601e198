"""What a translation is checked against."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from anchortrans.records import EntityType

Fault = Literal["missing", "untranslated", "variant"]


@dataclass(slots=True)
class Expected:
    """What the glossary says of one name."""

    name: str
    type: EntityType | None
    translations: list[str] = field(default_factory=list)  # any of these is right
    variants: list[str] = field(default_factory=list)  # other spellings that are known
    faults: Sequence[Fault] = get_args(Fault)  # those that are reported
    whole: "Expected | None" = None  # the person, if this is a part of a name
    lines: set[int] | None = None  # on which it is a name, if not on all


class KnownPlace(NamedTuple):
    """It is not checked, but its name may hold one that is."""

    names: Sequence[str]
    translations: Sequence[str]
    is_everyday: bool  # False where the names are official ones: Beijing Shi, 北京市
