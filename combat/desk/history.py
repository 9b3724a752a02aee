"""Looking back along a fight's log: rewinds, overruled results, and second looks at a wound."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.db.models import Min
from django.utils.translation import gettext as _

from campaigns import timeline
from campaigns.locking import needs_lock
from campaigns.models import Character, Entry
from combat import refusals
from combat.advance import save_and_advance
from combat.desk.corrections import Carried, carry
from combat.desk.rulings import correct_in, keep_words
from combat.fight_dice import close_seals
from combat.journal import Journal
from combat.models import Engagement, Fight
from combat.moments import Moment, moments
from combat.sheets import fight_of, recast
from dice import seals
from rules_core.audience import EVERYONE
from rules_core.cards import cards, tell
from rules_core.codec import dump
from rules_core.events import Event, Joined, Left, Overruled, Rewound, RoundBegan, TurnBegan
from rules_core.forms import Option, Refusal
from rules_core.storage import dump_event
from rules_core.system import AnyFight
from rules_core.telling import Lens

ROUNDS_BACK = 2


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
    """What can still be undone: the last rounds, since anyone joined, or left for good."""
    if why_final(fight):
        return []
    state = fight.state()
    # A round that only waits for the narration of the last does not count yet.
    latest_round = state.narrated if state.narration else state.round
    recent: list[Moment] = []
    for moment in moments(fight):
        event = moment.event
        if isinstance(event, Joined) or (isinstance(event, Left) and not _can_come_back(fight, state, event)):
            recent.clear()
        elif moment.before.round > latest_round - ROUNDS_BACK:
            recent.append(moment)
    return recent


def _can_come_back(fight: Fight, state: AnyFight, left: Left) -> bool:
    """Whether someone fled by their plan, and has done nothing since that going back would undo."""
    character = fight.campaign.characters.filter(uid=left.fighter).first() if left.by_plan else None
    if character is None or character.is_retired or fight_of(character):
        return False
    return not _has_moved_on(fight, state, character)


def _has_moved_on(fight: Fight, state: AnyFight, character: Character) -> bool:
    """Whether a sheet has changed since its character left a fight, so that going back would undo more than that."""
    if fight.campaign.system.conditions.carry_back(character.sheet, state, character.uid) != character.sheet:
        return True
    # The fight still has the weapons and armour that they brought to it.
    joined = fight.log.filter(event__kind=Joined.kind, event__data__fighter=character.uid).latest("number")
    since = fight.log.filter(number__gte=joined.number).aggregate(first=Min("entry__created_at"))["first"]
    return since is not None and character.history.filter(facts__has_key="gear", created_at__gte=since).exists()


def why_final(fight: Fight) -> str:
    """Why nothing of a finished fight can be undone any more, or an empty string."""
    if not fight.is_over:
        return ""
    state = fight.state()
    if Engagement.objects.filter(character__uid__in=state.ids).exists() or fight.scene.fights.latest("pk") != fight:
        return _("This fight cannot be reopened, because another has started since.")
    if fight.scene.is_shut:
        return refusals.scene_shut().message
    for character in fight.campaign.characters.filter(uid__in=[f.id for f in state.fighters if not f.gone]):
        if character.is_retired:
            return _("This fight cannot be reopened, because %(name)s is retired.") % {"name": character.name}
        if _has_moved_on(fight, state, character):
            changed = _(
                "This fight cannot be reopened, because the wounds, points, bonuses or arms of %(name)s have changed."
            )
            return changed % {"name": character.name}
    return ""


def carried_back(fight: Fight, to: Moment, undo: Collection[int] = ()) -> Carried:
    """What going back to a moment would do with the corrections made since."""
    since = [moment for moment in moments(fight) if moment.number > to.number]
    return carry(fight.campaign.system, to, since, undo)


def other_outcomes(fight: Fight, result: Moment, undo: Collection[int] = ()) -> Mapping[Option, Sequence[Event]]:
    """What could take a result's place. It counts the corrections since, so no point is spent that is gone by now."""
    return fight.campaign.system.overrules.other_outcomes(carried_back(fight, result, undo).state, result.event)


@needs_lock
def rewind(fight: Fight, to: Moment, reason: str, instead: Sequence[Event] = (), undo: Collection[int] = ()) -> None:
    """Takes a fight back to a moment.

    It then waits for the GM, who may change things before it is played again on new dice.

    `instead` takes the place of that moment's event, and the dice that it rests on stand. Corrections made since are
    kept, but for those whose numbers are in `undo`.
    """
    kept = carried_back(fight, to, undo).events
    journal = Journal(fight)
    now = journal.state
    then = {fighter.id: fighter for fighter in to.before.fighters}
    fighters = tuple(replace(each, surprised=then[each.id].surprised, gone=then[each.id].gone) for each in now.fighters)
    state = replace(to.before, fighters=fighters, questions=(), asked=now.asked, review="wanted", turn=None)
    close_seals(fight)
    undone = fight.log.filter(number__gte=to.number).exclude(event__kind=Rewound.kind).values_list("event", flat=True)
    standing = set(_roll_refs([dump(state), *map(dump_event, instead)]))
    seals.void(fight.campaign.ledger, set(_roll_refs(list(undone))) - standing)
    present = fight.campaign.characters.filter(uid__in=[f.id for f in fighters if not f.gone]).order_by("pk")
    for character in present:
        Engagement.objects.get_or_create(character=character, fight=fight)
    fight.voided.append([to.number, fight.log_length])
    fight.narrated_round, fight.last_human_round = min(fight.narrated_round, state.round - 1), state.round
    if state.round != now.round:
        timeline.append(fight.scene, Entry.Kind.ROUND, EVERYONE, round=state.round)
    # A finished fight has not heard who plays whom, or who is hidden, since it ended.
    cast = [event for character in present for event in recast(state, character)]
    journal.append([Rewound(keep_words(fight, reason), dump(state), overrules=bool(instead)), *cast, *kept, *instead])
    save_and_advance(journal)


def _roll_refs(stored: Any) -> Iterator[str]:
    if isinstance(stored, dict) and "faces" in stored:
        yield stored["ref"]
    elif isinstance(stored, dict | list):
        for item in stored.values() if isinstance(stored, dict) else stored:
            yield from _roll_refs(item)


def latest_wound(character: Character) -> tuple[Fight, Moment] | None:
    """The last wound of the character's last fight, unless it has had its second look."""
    overrules = character.campaign.system.overrules
    running = fight_of(character)
    fights = [running] if running else character.campaign.fights.order_by("-pk")[:5]
    fight = next((fight for fight in fights if character.uid in fight.state().ids), None)
    if fight is None:
        return None
    latest = None
    for moment in moments(fight):
        if overrules.is_wound(moment.event) and character.uid in moment.event.concerns:
            latest = moment
        elif latest and isinstance(moment.event, Overruled) and moment.event.wound == latest.number:
            latest = None
    return (fight, latest) if latest else None


def second_looks(character: Character) -> Mapping[Option, Any]:
    """The other outcomes of the character's latest wound, if nothing has changed it since."""
    found = latest_wound(character)
    if found is None:
        return {}
    _fight, wound = found
    return character.campaign.system.overrules.second_looks(wound.before, wound.event, character.sheet)


@needs_lock
def take_second_look(character: Character, choice: str, reason: str) -> Refusal | None:
    """Gives the character's latest wound another outcome. It is told in the fight of that wound, even if it is over."""
    found = latest_wound(character)
    sheets = {option.value: sheet for option, sheet in second_looks(character).items()}
    if found is None or choice not in sheets:
        return refusals.option_gone("choice")
    fight, wound = found
    overrules = character.campaign.system.overrules
    told = overrules.second_look_events(wound.before, wound.event, choice)
    is_running = fight == fight_of(character)
    more = overrules.second_look_changes(wound.before, wound.event, choice, fight.state()) if is_running else ()
    why = Overruled(character.uid, keep_words(fight, reason), wound=wound.number, outcome=tuple(map(dump_event, told)))
    correct_in(fight, character, sheets[choice], why, more)
    return None
