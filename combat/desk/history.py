"""Looking back along a fight's log: rewinds, overruled results, and second looks at a wound."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from campaigns import timeline
from campaigns.locking import needs_lock
from campaigns.models import Character, Entry
from combat.advance import save_and_advance
from combat.desk.rulings import keep_words
from combat.fight_dice import close_seals
from combat.journal import Journal
from combat.models import Engagement, Fight
from dice import seals
from rules_core.audience import EVERYONE
from rules_core.cards import cards, tell
from rules_core.codec import dump
from rules_core.events import Event, Joined, Left, Rewound, RoundBegan, TurnBegan
from rules_core.forms import Option
from rules_core.recording import apply, rebuild
from rules_core.storage import dump_event, load_event
from rules_core.system import AnyFight
from rules_core.telling import Lens

ROUNDS_BACK = 2


@dataclass(frozen=True)
class Moment:
    number: int
    before: AnyFight
    event: Event


def moments(fight: Fight) -> Iterator[Moment]:
    """Every event that still stands, with the state before it."""
    system = fight.campaign.system
    state = rebuild(system, ())
    for number, stored in fight.log.order_by("number").values_list("number", "event"):
        event = load_event(system, stored)
        if not fight.is_void(number):
            yield Moment(number, state, event)
        state = apply(system, state, event)


def rewind_points(fight: Fight) -> list[Moment]:
    return [moment for moment in _recent(fight) if isinstance(moment.event, RoundBegan | TurnBegan)]


def results(fight: Fight, lens: Lens) -> list[tuple[Moment, str]]:
    """The results that can be overruled, each with the story of its action."""
    system = fight.campaign.system
    actions: list[list[Moment]] = [[]]
    for moment in _recent(fight):
        if tell(system, moment.event, lens).opens_card:
            actions.append([])
        actions[-1].append(moment)
    return [
        (moment, " ".join(card.text for card in cards(system, (each.event for each in action), lens)))
        for action in actions
        for moment in action
        if system.overrules.is_result(moment.event)
    ]


def _recent(fight: Fight) -> list[Moment]:
    """What can still be undone: the last rounds, since anyone joined or left."""
    state = fight.state()
    recent: list[Moment] = []
    for moment in moments(fight):
        if isinstance(moment.event, Joined | Left):
            recent.clear()
        elif moment.before.round > state.round - ROUNDS_BACK:
            recent.append(moment)
    if not fight.is_over:
        return recent
    busy = Engagement.objects.filter(character__uid__in=state.ids).exists() or fight.scene.fights.latest("pk") != fight
    carry_back = fight.campaign.system.conditions.carry_back
    characters = fight.campaign.characters.filter(uid__in=[f.id for f in state.fighters if not f.gone])
    # Once a sheet has moved on from a finished fight, going back would undo more than the fight.
    changed = any(carry_back(c.sheet, state, c.uid) != c.sheet for c in characters)
    return [] if busy or changed else recent


@needs_lock
def rewind(fight: Fight, to: Moment, reason: str, instead: Sequence[Event] = ()) -> None:
    """Takes a fight back to a moment.

    It then waits for the GM, who may change things before it is played again on new dice.

    `instead` takes the place of that moment's event, and the dice that it rests on stand.
    """
    journal = Journal(fight)
    now = journal.state
    surprised = {fighter.id for fighter in to.before.fighters if fighter.surprised}
    fighters = tuple(replace(fighter, surprised=fighter.id in surprised) for fighter in now.fighters)
    state = replace(to.before, fighters=fighters, questions=(), asked=now.asked, review="wanted", turn=None)
    close_seals(fight)
    undone = fight.log.filter(number__gte=to.number).exclude(event__kind=Rewound.kind).values_list("event", flat=True)
    standing = set(_roll_refs([dump(state), *map(dump_event, instead)]))
    seals.void(fight.campaign.ledger, set(_roll_refs(list(undone))) - standing)
    for character in fight.campaign.characters.filter(uid__in=[f.id for f in fighters if not f.gone]):
        Engagement.objects.get_or_create(character=character, fight=fight)
    fight.voided.append([to.number, fight.log_length])
    fight.narrated_round, fight.last_human_round = min(fight.narrated_round, state.round - 1), state.round
    if state.round != now.round:
        timeline.append(fight.scene, Entry.Kind.ROUND, EVERYONE, round=state.round)
    journal.append([Rewound(keep_words(fight, reason), dump(state), overrules=bool(instead)), *instead])
    save_and_advance(journal)


def _roll_refs(stored: Any) -> Iterator[str]:
    if isinstance(stored, dict) and "faces" in stored:
        yield stored["ref"]
    elif isinstance(stored, dict | list):
        for item in stored.values() if isinstance(stored, dict) else stored:
            yield from _roll_refs(item)


def second_looks(character: Character) -> Mapping[Option, Any]:
    """The other outcomes of the character's latest wound, if nothing has changed it since."""
    overrules = character.campaign.system.overrules
    fights = character.campaign.fights.order_by("-pk")[:5]
    fight = next((fight for fight in fights if character.uid in fight.state().ids), None)
    wounds = (
        [m for m in moments(fight) if overrules.is_wound(m.event) and character.uid in m.event.concerns]
        if fight
        else []
    )
    return overrules.second_looks(wounds[-1].before, wounds[-1].event, character.sheet) if wounds else {}
