"""What a game system lets bonuses change, and the names that they may depend on."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules_core.forms import folded
from rules_core.vocabulary import Vocabulary

CHECK = "check"
"""The target that every system has: rolls outside a fight's order."""


@dataclass(frozen=True)
class Target:
    """Something that a bonus can change. Its texts are messages, which are translated where they are shown."""

    label: str
    effect: str
    """The effect in words, with `%(amount)s` in it."""
    takes_dice: bool = False
    most: int = 50
    """The largest number that one bonus may add or take off."""
    in_a_round: bool = True
    """Whether a claim or the GM's modifier, which last for one round, can change it."""
    in_a_check: bool = False


@dataclass(frozen=True, eq=False)
class Scope:
    targets: Mapping[str, Target]
    traits: Vocabulary
    skills: tuple[Vocabulary, ...]
    weapons: tuple[Vocabulary, ...]
    stances: Mapping[str, str] = field(default_factory=dict)
    has_pools: bool = False
    """Whether an amount may be dice or a trait, besides a number."""

    @property
    def vocabularies(self) -> tuple[Vocabulary, ...]:
        return (self.traits, *self.skills, *self.weapons)

    def knows(self, name: str) -> bool:
        return self._vocabulary_of(name) is not None

    def key(self, name: str) -> str:
        """The key of a skill, trait or weapon in any language. A name that is not known is its own key."""
        vocabulary = self._vocabulary_of(name)
        return vocabulary.key(name) if vocabulary else name

    def label(self, name: str) -> str:
        vocabulary = self._vocabulary_of(name)
        return vocabulary.label(name) if vocabulary else name

    def is_same(self, one: str, other: str) -> bool:
        return folded(self.key(one)) == folded(self.key(other))

    def _vocabulary_of(self, name: str) -> Vocabulary | None:
        return next((each for each in self.vocabularies if each.key(name) in each.names), None)
