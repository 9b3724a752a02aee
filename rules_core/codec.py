"""The edge where frozen dataclasses become plain data, and back."""

from typing import Any, TypeVar

import msgspec

from rules_core.versions import UnknownVersion, upgraded, write_versions

T = TypeVar("T")
Stored = dict[str, Any]


class Malformed(ValueError):
    """Plain data that does not have the expected shape."""


def dump(value: object) -> Any:
    # Through JSON, so that tuples come out as the lists that a database would give back.
    data = msgspec.json.decode(msgspec.json.encode(value))
    write_versions(value, data)
    return data


def load(kind: type[T], data: object) -> T:
    """A value from plain data of this version or any earlier one."""
    return _convert(kind, _up_to_date(kind, data))


def load_exactly(kind: type[T], data: object) -> T:
    """A value from data that a person typed, where a key that nothing reads is a mistake."""
    current = _up_to_date(kind, data)
    value = _convert(kind, current)
    _refuse_unread(current, msgspec.to_builtins(value), "")
    return value


def _up_to_date(kind: type[Any], data: object) -> object:
    try:
        return upgraded(kind, data)
    except UnknownVersion as error:
        raise Malformed(str(error)) from None


def _convert(kind: type[T], data: object) -> T:
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        raise Malformed(str(error).replace("`$.", "`").replace("`$", "`")) from None


def _refuse_unread(given: object, read: object, path: str) -> None:
    if isinstance(given, dict) and isinstance(read, dict):
        for key, value in given.items():
            if key not in read:
                raise Malformed(f"Unknown key `{path}{key}`")
            _refuse_unread(value, read[key], f"{path}{key}.")
    elif isinstance(given, list) and isinstance(read, list | tuple):
        for item, read_item in zip(given, read, strict=True):
            _refuse_unread(item, read_item, path)
