"""What a check does besides being rolled, as its action stores it."""

from dataclasses import dataclass

from combat.models import Action
from rules_core.codec import dump, load
from rules_core.growth.features import Feature
from rules_core.versions import Versioned


@dataclass(frozen=True)
class Consequence(Versioned):
    """What failing a requested roll brings: a condition, a change of a counter, or both."""

    reason: str
    condition: Feature | None = None
    counter: str = ""
    amount: int = 0


@dataclass(frozen=True)
class Suffered(Versioned):
    """What a failure really changed, so that a second chance can take it back."""

    amount: int = 0
    earlier_condition: Feature | None = None


@dataclass(frozen=True)
class Effects(Versioned):
    patient: str = ""
    """The id of the character whom it treats."""
    patient_mark: str = ""
    """A mark of the patient's sheet as the treatment left it."""
    on_failure: Consequence | None = None
    suffered: Suffered | None = None


def effects_of(action: Action) -> Effects:
    return load(Effects, action.effects) if action.effects else Effects()


def set_effects(action: Action, effects: Effects) -> None:
    """Leaves the saving to the caller."""
    action.effects = dump(effects)
