"""A class as the translated code sees it: its tag, where its fields lie, and what else its names mean."""

from __future__ import annotations

import dataclasses
import dis
import inspect
from dataclasses import dataclass
from functools import cache, cached_property
from types import FunctionType
from typing import Any, Literal, NamedTuple

from tablerules._wasm import layout
from tablerules._wasm.sources import is_translated

_STORE = dis.opmap["STORE_ATTR"]


class ClassMember(NamedTuple):
    """`at` is the number of a field. `what` is a function, or a constant's value."""

    kind: Literal["field", "cached", "property", "method", "constant"]
    at: int = 0
    what: Any = None


@dataclass(eq=False)
class ClassShape:
    """`tag` is None for whole numbers, which have none."""

    cls: type
    tag: int | None

    @property
    def fields(self) -> tuple[str, ...]:
        return fields_of(self.cls)

    def member(self, name: str) -> ClassMember | None:
        return member_of(self.cls, name)


@cache
def fields_of(cls: type) -> tuple[str, ...]:
    """Those of a base come first, so that they lie in the same places in every class that inherits them."""
    if issubclass(cls, tuple):
        return tuple(getattr(cls, "_fields", ()))
    found: list[str] = []
    for each in filter(is_translated, reversed(cls.__mro__)):
        found += [field.name for field in dataclasses.fields(each)] if dataclasses.is_dataclass(each) else []
        found += vars(each).get("__slots__", ())
        for name, value in vars(each).items():
            if isinstance(value, cached_property):
                found.append(name)
            elif isinstance(value, FunctionType) and name in ("__init__", "__post_init__"):
                found += [op.argval for op in dis.get_instructions(value) if op.opcode == _STORE]
    return tuple(dict.fromkeys(found))


@cache
def member_of(cls: type, name: str) -> ClassMember | None:
    found = inspect.getattr_static(cls, name, None)
    if name in (fields := fields_of(cls)):
        if isinstance(found, cached_property):
            return ClassMember("cached", fields.index(name), found.func)
        return ClassMember("field", fields.index(name))
    if isinstance(found, property):
        return ClassMember("property", what=found.fget)
    if isinstance(found, FunctionType):
        return ClassMember("method", what=found) if is_translated(found) else None
    return ClassMember("constant", what=found) if isinstance(found, int | str) else None


def is_frozen(cls: type) -> bool:
    """Equal instances of such a class are laid out only once, and so can be compared by their bits."""
    return dataclasses.is_dataclass(cls) and cls.__dataclass_params__.frozen  # type: ignore[attr-defined]


def tag_for(cls: type, number: int) -> int:
    if issubclass(cls, tuple):
        return layout.tag(number, layout.SEQUENCE) | layout.OWN_EQUALITY * (member_of(cls, "__eq__") is not None)
    by_bits = inspect.getattr_static(cls, "__eq__") is vars(object)["__eq__"] or is_frozen(cls)
    return layout.tag(number, layout.OBJECT if by_bits else layout.DEEP)


def is_final(cls: type, name: str) -> bool:
    """Whether the name means the same in every class that inherits from this one."""
    heirs: list[type] = cls.__subclasses__()
    return all(
        member_of(each, name) == member_of(cls, name) and is_final(each, name) for each in heirs if is_translated(each)
    )
