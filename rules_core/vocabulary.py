"""Things that a game system knows by key, and that people name in their own language."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from rules_core.forms import folded
from rules_core.i18n import gettext

# The rules ask for the same few names at every roll.
_folded = lru_cache(maxsize=1024)(folded)


class Vocabulary:
    """Keys, each with its names: first the message that the catalogue translates, then the others.

    The names are written out because a sheet may hold any of them, whatever language its reader has.
    """

    def __init__(self, names: Mapping[str, tuple[str, ...]]) -> None:
        self.names = names
        self._keys = {folded(name): key for key, spellings in names.items() for name in (key, *spellings)}

    def key(self, name: str) -> str:
        """The key of a name in any language, with any case or accents. A name that is not known is its own key."""
        return self._keys.get(_folded(name), name)

    def label(self, name: str) -> str:
        """What the reader calls it."""
        known = self.names.get(self.key(name))
        return gettext(known[0]) if known else name

    def spellings(self, name: str) -> tuple[str, ...]:
        key = self.key(name)
        return (key, *self.names.get(key, ()))

    def find(self, name: str, among: Iterable[str]) -> str | None:
        """The one of some names that people would take for this one."""
        wanted = _folded(self.key(name))
        return next((other for other in among if _folded(self.key(other)) == wanted), None)

    def distinct(self, names: Iterable[str]) -> list[str]:
        """The keys of some names, leaving out any that people would take for an earlier one."""
        keys: dict[str, str] = {}
        for key in map(self.key, names):
            keys.setdefault(_folded(key), key)
        return list(keys.values())

    def number(self, name: str, numbers: Mapping[str, int]) -> int:
        """The number that is kept under this name or another for the same key, or else 0."""
        if name in numbers:
            return numbers[name]
        key = self.key(name)
        return max((number for other, number in numbers.items() if self.key(other) == key), default=0)
