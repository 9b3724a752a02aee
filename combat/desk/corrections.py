"""Changes that came into a fight from outside its play, and what becomes of them when it is rewound.

They are the GM's corrections, modifiers, conditions and maps, and what a check has spent. A rewind is about the
play, so it makes each of them again in the fight that it goes back to.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from combat.moments import Moment
from rules_core.cards import tell
from rules_core.events import (
    ClaimRefused,
    Event,
    FeatureDropped,
    FeatureSet,
    Mapped,
    Modified,
    Overruled,
    Rewound,
    Unmodified,
    WayOutSet,
)
from rules_core.recording import apply_all
from rules_core.system import AnyFight, System
from rules_core.telling import Lens

_Ruling = Modified | Unmodified | Mapped | WayOutSet | ClaimRefused


@dataclass(frozen=True)
class Correction:
    reason: Overruled | None
    parts: tuple[Moment, ...]
    first: Moment
    """Where it starts in the log: at its reason, or else at its one part."""

    @property
    def number(self) -> int:
        return self.first.number

    @property
    def is_the_gms(self) -> bool:
        """Whether the GM made it. The rest are a check's spending, which stands for as long as the check does."""
        return isinstance(self.first.event, Overruled | _Ruling) or _is_of_a_condition(self.first.event)

    def describe(self, system: System, lens: Lens) -> str:
        return tell(system, self.first.event, lens).sentence or _("The GM changes the map or the distances.")


@dataclass(frozen=True)
class Carried:
    """What a rewind to some moment does with the corrections made since."""

    state: AnyFight
    """The fight at that moment, with those that are kept."""
    events: tuple[Event, ...]
    kept: tuple[Correction, ...]
    lost: tuple[Correction, ...]
    """Those that cannot be kept, as they are about a result, a wound or a round that is undone."""


def carry(system: System, to: Moment, since: Sequence[Moment], undo: Collection[int] = ()) -> Carried:
    """Makes again, at an earlier moment, the corrections among `since`, but for those whose numbers are in `undo`."""
    state = to.before
    events: list[Event] = []
    kept, lost = [], []
    for correction in _corrections(system, since):
        if correction.is_the_gms and correction.number in undo:
            continue
        again = _make_again(system, correction, to, state)
        if again is None:
            lost.append(correction)
        else:
            kept.append(correction)
            events += again
            state = apply_all(system, state, again)
    return Carried(state, tuple(events), tuple(kept), tuple(lost))


def _corrections(system: System, moments: Sequence[Moment]) -> list[Correction]:
    found = []
    place = 0
    while place < len(moments):
        moment = moments[place]
        place += 1
        if isinstance(moment.event, Overruled):
            parts = tuple(moments[place : place + moment.event.changes])
            found.append(Correction(moment.event, parts, moment))
            place += len(parts)
        elif _stands_alone(system, moment.event):
            found.append(Correction(None, (moment,), moment))
    return found


def _stands_alone(system: System, event: Event) -> bool:
    """Whether an event is a whole correction, with no reason ahead of it."""
    if isinstance(event, Rewound):
        return event.overrules
    return isinstance(event, _Ruling) or system.overrules.is_adjustment(event)


def _is_of_a_condition(event: Event) -> bool:
    return isinstance(event, FeatureSet | FeatureDropped) and event.feature.is_condition


def _make_again(system: System, correction: Correction, to: Moment, state: AnyFight) -> list[Event] | None:
    reason = correction.reason
    if reason and reason.wound is not None and reason.wound >= to.number:
        return None
    events: list[Event] = []
    for part in correction.parts:
        again = _part_again(system, part, apply_all(system, state, events))
        if again is None:
            return None
        events += again
    return [replace(reason, changes=len(events)), *events] if reason else events


def _part_again(system: System, part: Moment, state: AnyFight) -> Sequence[Event] | None:
    # A condition that came or went after a round must not reach back into it.
    if _is_of_a_condition(part.event) and (part.before.round != state.round or part.before.stage == "between"):
        return None
    match part.event:
        case Rewound():
            return None
        case Modified():
            return [part.event] if part.before.round == state.round else None
        case Unmodified(words=words):
            return [part.event] if any(modifier.words == words for modifier in state.modifiers) else None
        case WayOutSet():
            return [part.event]
        case ClaimRefused(fighter=who, claim=claim):
            is_claimed = part.before.round == state.round and who in state.plans and state.plans[who].claim == claim
            return [part.event] if is_claimed else []
        case Mapped():
            return [_mapped_again(part.before, part.event, state)]
    return system.overrules.keep(part.before, part.event, state)


def _mapped_again(before: AnyFight, layout: Mapped, state: AnyFight) -> Mapped:
    """The GM's layout, with those whom the GM did not move back where they stood."""
    positions = {}
    for who, place in layout.positions.items():
        earlier = state.positions.get(who, place)
        goes_back = place == before.positions.get(who) and (layout.map is None or layout.map.holds(earlier))
        positions[who] = earlier if goes_back else place
    return Mapped(layout.map, positions)
