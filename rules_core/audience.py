"""Who may see something. Hidden unless stated; the GM is in every audience."""

from collections.abc import Iterable
from dataclasses import dataclass

_EVERYONE = "*"
_ALL_PRESENT = "~"


@dataclass(frozen=True)
class Audience:
    ids: frozenset[str] = frozenset()
    """The ids of members and characters. Whoever plays a character reads what is addressed to it."""

    @staticmethod
    def of(ids: Iterable[str]) -> "Audience":
        return Audience(frozenset(ids))

    @staticmethod
    def parse(text: str) -> "Audience":
        return Audience(frozenset(text.split()))

    def __str__(self) -> str:
        return " ".join(sorted(self.ids))

    @property
    def is_everyone(self) -> bool:
        return _EVERYONE in self.ids

    @property
    def is_all_present(self) -> bool:
        """Whether it is everyone who was in a scene before someone joined it. That is no whisper."""
        return _ALL_PRESENT in self.ids

    @property
    def is_whisper(self) -> bool:
        return not (self.is_everyone or self.is_all_present)

    def joined_by(self, others: "Audience") -> "Audience":
        return EVERYONE if self.is_everyone or others.is_everyone else Audience(self.ids | others.ids)

    def as_it_was(self) -> "Audience":
        """A scene's audience, to keep what was said there for those who were present."""
        return Audience(self.ids | {_ALL_PRESENT})

    def within(self, outer: "Audience") -> "Audience":
        """This audience for something placed where only `outer` can look."""
        return outer if self.is_everyone else self


EVERYONE = Audience.of([_EVERYONE])
GM_ONLY = Audience()


@dataclass(frozen=True)
class Reader:
    ids: frozenset[str] = frozenset()
    """The reader's own member id, and those of the characters they play."""
    gm: bool = False

    @property
    def keys(self) -> frozenset[str]:
        """The ids that admit the reader to an audience that holds any of them."""
        return self.ids | EVERYONE.ids

    def is_in(self, audience: Audience) -> bool:
        return self.gm or not self.keys.isdisjoint(audience.ids)
