"""The modifiers that players claim in their plans, and the GM's refusal of one."""

from dataclasses import dataclass, replace

from campaigns.locking import needs_lock
from combat.desk import history, rulings
from combat.models import Fight
from combat.moments import Moment, moments
from rules_core.cards import ALL_SEEING, tell
from rules_core.events import ClaimRefused, Planned, SentBack
from rules_core.growth.features import Claim
from rules_core.growth.kit import Applied
from rules_core.system import System


@dataclass(frozen=True)
class Claimed:
    number: int
    """The number of its plan in the log."""
    round: int
    fighter: str
    claim: Claim
    counted_at: int | None = None
    """The number of the first result that it counted in."""
    back_to: Moment | None = None
    """Where the fight must go back to for that result to be played without it."""


def refusable(fight: Fight) -> list[Claimed]:
    """The claims that are still to count, and those whose results can still be rewound."""
    state = fight.state()
    # Most fights have no claims, and are spared the replay.
    recent = fight.log.filter(round__gt=state.round - history.ROUNDS_BACK, event__kind=Planned.kind)
    if not recent.filter(event__data__plan__claim__has_key="reason").exists():
        return []
    points, found = history.rewind_points(fight), []
    for claimed in _standing(fight):
        if claimed.counted_at is None:
            if claimed.round == state.round and state.stage in ("planning", "running"):
                found.append(claimed)
        elif earlier := [point for point in points if point.number < claimed.counted_at]:
            found.append(replace(claimed, back_to=earlier[-1]))
    return found


def _standing(fight: Fight) -> list[Claimed]:
    system = fight.campaign.system
    standing: list[Claimed] = []
    for moment in moments(fight):
        event, round_ = moment.event, moment.before.round
        if isinstance(event, Planned | SentBack | ClaimRefused):
            standing = [each for each in standing if not _is_dropped(each, moment)]
            claim = event.plan.claim if isinstance(event, Planned) else None
            if claim and not any((c.round, c.fighter, c.claim) == (round_, event.fighter, claim) for c in standing):
                standing.append(Claimed(moment.number, round_, event.fighter, claim))
        else:
            standing = [
                replace(each, counted_at=moment.number) if _counts(system, each, moment) else each for each in standing
            ]
    return standing


def _is_dropped(claimed: Claimed, moment: Moment) -> bool:
    """Whether a refusal, or a change of plan before it counted, does away with a claim."""
    if (claimed.round, claimed.fighter) != (moment.before.round, moment.event.concerns[0]):
        return False
    return moment.event.claim == claimed.claim if isinstance(moment.event, ClaimRefused) else not claimed.counted_at


def _counts(system: System, claimed: Claimed, moment: Moment) -> bool:
    """Whether this is the first result that names a claim in its sum, as each one that it changes does."""
    if claimed.counted_at or claimed.round != moment.before.round or claimed.fighter not in moment.event.concerns:
        return False
    label = Applied(claimed.claim.reason, claimed.claim.amount, "claim").fact.label
    workings = tell(system, moment.event, ALL_SEEING).workings
    return any(part.label == label for working in workings for part in working.parts)


@needs_lock
def refuse(fight: Fight, claimed: Claimed, reason: str) -> None:
    """Takes a claim out of its plan. If it has counted, the fight first goes back, for the reason given."""
    if claimed.back_to:
        history.rewind(fight, claimed.back_to, reason)
    rulings.rule(fight, [ClaimRefused(claimed.fighter, claimed.claim)])
