"""Class shapes: the tag that a class has natively, the offsets of its fields, and its methods and properties."""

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
    """What a name means in a class. `at` is a field's index, and `what` is a function or a constant's value."""

    kind: Literal["field", "cached", "property", "method", "constant"]
    at: int = 0
    what: Any = None


@dataclass(eq=False)
class ClassShape:
    """A class and its tag, which is None for small integers."""

    cls: type
    tag: int | None

    @property
    def fields(self) -> tuple[str, ...]:
        return fields_of(self.cls)

    def member(self, name: str) -> ClassMember | None:
        return member_of(self.cls, name)


@cache
def fields_of(cls: type) -> tuple[str, ...]:
    """A class's fields in order. A base's come first, so they have the same offsets in every subclass."""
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
    """Whether it is a frozen dataclass. Equal instances of one are interned, and compared by address."""
    return dataclasses.is_dataclass(cls) and cls.__dataclass_params__.frozen  # type: ignore[attr-defined]


def tag_for(cls: type, number: int) -> int:
    if issubclass(cls, tuple):
        return layout.tag(number, layout.SEQUENCE) | layout.OWN_EQUALITY * (member_of(cls, "__eq__") is not None)
    by_bits = inspect.getattr_static(cls, "__eq__") is vars(object)["__eq__"] or is_frozen(cls)
    return layout.tag(number, layout.OBJECT if by_bits else layout.DEEP)


def is_final(cls: type, name: str) -> bool:
    """Whether no translated subclass overrides the name, so that it needs no dynamic dispatch."""
    heirs: list[type] = cls.__subclasses__()
    return all(
        member_of(each, name) == member_of(cls, name) and is_final(each, name) for each in heirs if is_translated(each)
    )
