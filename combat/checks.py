"""Checks and free rolls, which resolve at once, in the same two halves as a fight's writes."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.utils import timezone

from campaigns.locking import locked, needs_lock
from campaigns.models import Campaign, Character, Entry
from combat import failures, free_rolls, healing
from combat.effects import Effects
from combat.models import Action
from combat.sheets import change_character
from dice import seals
from dice.chain import Chain
from dice.seals import Mix, OneSeal
from rules_core.audience import GM_ONLY, Audience
from rules_core.codec import dump, load
from rules_core.dice import Secret
from rules_core.events import ClaimRefused, Event, FeatureDropped, FeatureSet, Opposed
from rules_core.forms import Option
from rules_core.free_roll import roll_freely
from rules_core.storage import dump_event, load_event


@needs_lock
def declare_action(
    post: Entry,
    kind: Action.Kind,
    declared: Any,
    mix: Mix | None,
    against: tuple[Character, Any] | None = None,
    conceal: bool = False,
    effects: Effects | None = None,
) -> Action:
    assert post.author is not None
    campaign, character = post.scene.campaign, post.character
    roller = character.uid if character else post.author.uid
    readers = Audience.parse(post.audience).within(Audience.parse(post.scene.audience))
    audience = GM_ONLY if character and character.hidden else readers
    concealed = conceal or bool(character and character.veiled)
    terms: dict[str, object] = {"actor": roller, "post": post.uid}
    if kind == Action.Kind.ROLL:
        terms |= free_rolls.terms(free_rolls.rolls_in(dump(declared)), concealed)
    else:
        terms[kind.value] = Secret(dump(declared)) if concealed else dump(declared)
    if effects and effects.patient:
        terms["patient"] = effects.patient
    seal = seals.declare(
        campaign.ledger,
        mix,
        holder=post.author.uid,
        scope=post.uid,
        roller=roller,
        audience=audience,
        terms=terms,
    )
    action = Action.objects.create(
        entry=post,
        kind=kind,
        declared=dump(declared),
        against=against and [against[0].uid, dump(against[1])],
        audience=str(audience),
        seal=seal,
        due_at=timezone.now(),
        effects=dump(effects) if effects else {},
    )
    transaction.on_commit(lambda: resolve(campaign.pk, action.pk), robust=True)
    return action


def resolve(campaign_id: int, action_id: int) -> None:
    # The campaign may have been deleted since the check fell due.
    with suppress(Campaign.DoesNotExist), locked(campaign_id) as campaign:
        action = Action.objects.select_related("entry", "seal").filter(pk=action_id, due_at__isnull=False).first()
        if action is None:
            return
        character = campaign.characters.filter(uid=action.seal.roller).first()
        veiled = campaign.characters.filter(veiled=True).values_list("uid", flat=True)
        with Chain(campaign.ledger) as chain:
            dice = OneSeal(chain, action.seal, frozenset(veiled))
            events = _decide(campaign, action, character, dice)
            events = [*events, *healing.treat(action, events, dice)]
            seals.close(chain, [action.seal])
        action.due_at = None
        _record(action, character, events)


def second_chances(action: Action, character: Character) -> Mapping[Option, Event]:
    campaign = character.campaign
    if action.kind != Action.Kind.CHECK or not action.events or character.is_dead:
        return {}
    chances = campaign.system.checks.second_chances(character.sheet, _as_rolled(campaign, action), campaign.rules)
    return {} if chances and healing.has_patient_moved_on(action) else chances


@needs_lock
def take_second_chance(action: Action, character: Character, choice: str) -> bool:
    """Works a check out again on the same dice. False if that choice is not on offer."""
    chosen = [event for option, event in second_chances(action, character).items() if option.value == choice]
    if chosen:
        check = [*_as_rolled(character.campaign, action), *chosen]
        _record(action, character, [*chosen, *healing.treat_again(action, check)])
    return bool(chosen)


def standing_claim(action: Action) -> bool:
    """Whether a check was rolled with a claimed modifier that the GM has not refused."""
    is_refused = any(event["kind"] == ClaimRefused.kind for event in action.events)
    return action.kind == Action.Kind.CHECK and bool(action.events and action.declared.get("claim")) and not is_refused


@needs_lock
def refuse_claim(action: Action, character: Character) -> None:
    """Says under a check that it does not count. Its dice stay in sight."""
    claim = load(character.campaign.system.types.check, action.declared).claim
    _record(action, character, [ClaimRefused(character.uid, claim, in_a_check=True)])


def events_of(campaign: Campaign, action: Action) -> list[Event]:
    return [load_event(campaign.system, stored) for stored in action.events]


def _as_rolled(campaign: Campaign, action: Action) -> list[Event]:
    """A check's events, without the conditions that it brought or took back."""
    return [event for event in events_of(campaign, action) if not isinstance(event, FeatureSet | FeatureDropped)]


def _decide(campaign: Campaign, action: Action, character: Character | None, dice: OneSeal) -> Sequence[Event]:
    if action.kind == Action.Kind.CHECK and character:
        sides = {character: action.declared}
        if action.against:
            sides[campaign.characters.get(uid=action.against[0])] = action.against[1]
        return _make_checks(campaign, sides, dice)
    return [roll_freely(action.seal.roller, notation, dice) for notation in free_rolls.rolls_in(action.declared)]


def _make_checks(campaign: Campaign, sides: Mapping[Character, Any], dice: OneSeal) -> Sequence[Event]:
    """The events of one check, or of two opposed ones, rolled again for as long as they tie."""
    system = campaign.system
    events: list[Event] = []
    while True:
        scores = {}
        for character, stored in sides.items():
            made = system.checks.make_check(
                character.sheet, character.uid, load(system.types.check, stored), dice, campaign.rules
            )
            events += list(made)
            if len(sides) == 1:
                return events
            scores[system.checks.score(made)] = character.uid
        if len(scores) == 2:
            return [*events, Opposed(scores[max(scores)], scores[min(scores)])]


def _record(action: Action, character: Character | None, events: Sequence[Event]) -> None:
    action.events += [dump_event(event) for event in events]
    if character:
        sheet = character.sheet
        for event in events:
            sheet = character.campaign.system.checks.after_check(sheet, event)
        if sheet != character.sheet:
            change_character(character, sheet)
        if action.effects:
            action.events += map(dump_event, failures.settle(action, character, _as_rolled(character.campaign, action)))
    action.save(update_fields=["events", "due_at", "effects"])
