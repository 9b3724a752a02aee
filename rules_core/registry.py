"""The game systems of this site, which only its settings name."""

from collections.abc import Iterable
from pkgutil import resolve_name

from rules_core.system import System

_systems: dict[str, System] = {}


def install(paths: Iterable[str]) -> None:
    for path in paths:
        system: System = resolve_name(path)
        _systems[system.key] = system


def systems() -> dict[str, System]:
    return dict(_systems)


def get(key: str) -> System:
    return _systems[key]
