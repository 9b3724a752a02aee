"""Versions of stored dataclasses, and the steps that bring old data up to date.

A version belongs to a class, not to the column that holds it. So one step on a sheet's `Stats` upgrades them on every
character, in every event that copied them, and in every fight state, a rewind's included.
"""

from collections.abc import Callable, Mapping
from dataclasses import is_dataclass
from functools import cache
from typing import Any, ClassVar, get_origin

from msgspec import inspect

VERSION_KEY = "v"
"""The key of a stored object's version. Data without it is version 1."""

Step = Callable[[dict[str, Any]], dict[str, Any]]


class UnknownVersion(ValueError):
    """Data whose version this Asalto does not have."""


class Versioned:
    """The base of a stored dataclass that may change its shape.

    A new field with a default needs only a higher `version`, which keeps an earlier Asalto from dropping it unread.
    Any other change also needs a step. A subclass shares its base's version and steps until it sets its own.
    """

    version: ClassVar[int] = 1
    upgrades: ClassVar[Mapping[int, Step]] = {}
    """The step from each version to the next.

    It gets a copy of the fields, which may lack any that has a default. What they hold is upgraded after it.
    """

    @classmethod
    def upgrade(cls, data: dict[str, Any], version: int) -> dict[str, Any]:
        """Turns the fields of an earlier version into today's."""
        for earlier in range(version, cls.version):
            if earlier in cls.upgrades:
                data = cls.upgrades[earlier](data)
        return data


def write_versions(value: Any, data: Any) -> None:
    """Marks each object in `data`, the plain form of `value`, whose class is past version 1."""
    if is_dataclass(value):
        pairs = [(getattr(value, name), item) for name, item in data.items()]
    elif isinstance(value, dict):
        pairs = list(zip(value.values(), data.values(), strict=True))
    elif isinstance(value, tuple | list):
        pairs = list(zip(value, data, strict=True))
    else:
        return
    for inner_value, inner_data in pairs:
        if isinstance(inner_data, dict | list):
            write_versions(inner_value, inner_data)
    if isinstance(value, Versioned) and value.version > 1:
        data[VERSION_KEY] = value.version


def upgraded(kind: Any, data: Any) -> Any:
    """A copy of plain data, as today's version of `kind` would have written it, without its version marks."""
    return _upgraded(_shape_of(kind), data)


_shape_of = cache(inspect.type_info)


def _upgraded(shape: inspect.Type, data: Any) -> Any:
    """The data, upgraded by its declared shape. What does not fit that shape is left for the loader to refuse."""
    if not isinstance(data, dict | list):
        return data
    match shape, data:
        case inspect.DataclassType(cls=cls, fields=fields), dict():
            current = _upgrade_fields(get_origin(cls) or cls, dict(data))
            for field in fields:
                if field.name in current:
                    current[field.name] = _upgraded(field.type, current[field.name])
            return current
        case inspect.DictType(value_type=inner), dict():
            return {key: _upgraded(inner, item) for key, item in data.items()}
        case inspect.CollectionType(item_type=inner), list():
            return [_upgraded(inner, item) for item in data]
        case inspect.TupleType(item_types=inners), list() if len(inners) == len(data):
            return [_upgraded(inner, item) for inner, item in zip(inners, data, strict=True)]
        case inspect.UnionType(types=choices), _:
            # msgspec lets a union hold one kind of object and one of list, so at most one of these changes it.
            for choice in choices:
                data = _upgraded(choice, data)
    return data


def _upgrade_fields(cls: type, data: dict[str, Any]) -> dict[str, Any]:
    if not issubclass(cls, Versioned):
        return data
    version = data.pop(VERSION_KEY, 1)
    if type(version) is not int or version < 1:
        raise UnknownVersion(f"`{VERSION_KEY}` must be a version number")
    if version > cls.version:
        raise UnknownVersion(f"`{cls.__name__}` version {version} is from a later Asalto")
    return data if version == cls.version else cls.upgrade(data, version)
