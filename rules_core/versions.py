"""Versions of stored dataclasses, and the steps that bring old data up to date.

A version belongs to a class, not to the column that holds it. So one step on a sheet's `Stats` upgrades them on every
character, in every event that copied them, and in every fight state, a rewind's included.
"""

from collections.abc import Callable, Mapping
from dataclasses import is_dataclass
from functools import cache, partial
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
    """Plain data as today's version of `kind` would have written it, without its version marks. `data` is not changed.

    What does not fit the shape of `kind` is left for the loader to refuse.
    """
    upgrade = _upgrader_of(kind)
    return upgrade(data) if upgrade else data


_Upgrader = Callable[[Any], Any]


@cache
def _upgrader_of(kind: Any) -> _Upgrader | None:
    return _upgrader(inspect.type_info(kind))


def _upgrader(shape: inspect.Type) -> _Upgrader | None:
    """The function that upgrades data of a shape, or None if the shape holds no object. Pages load many of each."""
    match shape:
        case inspect.DataclassType(cls=cls, fields=fields):
            inner = [(field.name, upgrade) for field in fields if (upgrade := _upgrader(field.type))]
            return partial(_upgrade_object, get_origin(cls) or cls, inner)
        case inspect.DictType(value_type=value_shape) if upgrade := _upgrader(value_shape):
            return partial(_upgrade_values, upgrade)
        case inspect.CollectionType(item_type=item_shape) if upgrade := _upgrader(item_shape):
            return partial(_upgrade_items, upgrade)
        case inspect.TupleType(item_types=shapes) if any(upgrades := [_upgrader(each) for each in shapes]):
            return partial(_upgrade_places, upgrades)
        case inspect.UnionType(types=shapes) if choices := [upgrade for each in shapes if (upgrade := _upgrader(each))]:
            return choices[0] if len(choices) == 1 else partial(_upgrade_union, choices)
    return None


def _upgrade_object(cls: type, inner: list[tuple[str, _Upgrader]], data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    current = _upgrade_fields(cls, dict(data))
    for name, upgrade in inner:
        if (value := current.get(name)) is not None:
            current[name] = upgrade(value)
    return current


def _upgrade_values(upgrade: _Upgrader, data: Any) -> Any:
    return {key: upgrade(item) for key, item in data.items()} if isinstance(data, dict) else data


def _upgrade_items(upgrade: _Upgrader, data: Any) -> Any:
    return [upgrade(item) for item in data] if isinstance(data, list) else data


def _upgrade_places(upgrades: list[_Upgrader | None], data: Any) -> Any:
    if not isinstance(data, list) or len(data) != len(upgrades):
        return data
    return [upgrade(item) if upgrade else item for upgrade, item in zip(upgrades, data, strict=True)]


def _upgrade_union(choices: list[_Upgrader], data: Any) -> Any:
    # msgspec lets a union hold one kind of object and one of list, so at most one of these changes it.
    for upgrade in choices:
        data = upgrade(data)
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
