"""A round's results as prose, for the GM to rewrite. It tells what stands after any overrule or correction."""

from hashlib import sha256
from typing import Any

from django.db.models import Max, Q

from campaigns.models import Entry
from campaigns.viewer import Viewer
from combat import checks
from combat.effects import effects_of
from combat.models import Action, Fight
from combat.moments import Moment, moments
from combat.prose import as_prose
from rules_core.cards import ALL_SEEING, Card, cards
from rules_core.events import Event, RoundBegan
from rules_core.system import AnyFight
from rules_core.telling import Lens
from web.translating import in_language


def round_to_narrate(fight: Fight, state: AnyFight) -> int | None:
    """The latest finished round, unless the GM has told it."""
    finished = state.round - (state.stage in ("planning", "running"))
    if state.stage == "over" and finished - 1 > fight.narrated_round and not _has_begun(fight, finished):
        # The fight was ended while its next round was being planned.
        finished -= 1
    return finished if finished > fight.narrated_round else None


def _has_begun(fight: Fight, round_: int) -> bool:
    beginnings = fight.log.filter(round=round_, event__kind=RoundBegan.kind).values_list("number", flat=True)
    return not all(map(fight.is_void, beginnings))


def draft(viewer: Viewer, fight: Fight, round_: int) -> str:
    lens = viewer.public_lens(fight.words)
    return as_prose(_cards(fight, round_, lens), lens)


def fingerprint(fight: Fight, state: AnyFight) -> str:
    """A digest of what there is to narrate, by which a saved draft knows that it is out of date."""
    round_ = round_to_narrate(fight, state)
    if round_ is None:
        return ""
    # In one language, so that changing the page's does not look like a change in the results.
    with in_language("en"):
        story = "\n\n".join(card.story for card in _cards(fight, round_, ALL_SEEING) if card.story)
    return sha256(f"{fight.uid} {round_} {story}".encode()).hexdigest()[:16]


def _cards(fight: Fight, round_: int, lens: Lens) -> list[Card]:
    system = fight.campaign.system
    shown = set(fight.log.filter(round__gte=round_, noticed=True, entry__isnull=False).values_list("number", flat=True))
    standing = list(moments(fight))
    # What happens before the next round runs, such as a surrender, is told with this one.
    shown -= {moment.number for moment in standing if moment.before.round > round_ and moment.before.stage == "running"}
    wounds = _wounds_as_they_stand(fight, [moment for moment in standing if moment.before.round >= round_])
    told = (wounds.get(moment.number, moment.event) for moment in standing if moment.number in shown)
    events = system.overrules.without_overruled([event for event in told if event])
    return cards(system, events, lens)


def _wounds_as_they_stand(fight: Fight, latest: list[Moment]) -> dict[int, Event | None]:
    """What is left of each wound, by its number in the log.

    It works back from today's sheets, so that each wound is held against the sheet as the next one found it.
    """
    system = fight.campaign.system
    sheets = _last_sheets(fight)
    wounds: dict[int, Event | None] = {}
    for moment in reversed(latest):
        if system.overrules.is_wound(moment.event):
            who = moment.event.concerns[0]
            wounds[moment.number] = system.overrules.wound_as_it_stands(moment.before, moment.event, sheets[who])
            if wounds[moment.number]:
                sheets[who] = system.conditions.carry_back(sheets[who], moment.before, who)
    return wounds


def _changed_by_a_check(fight: Fight) -> set[str]:
    """Those whose sheet a check, a treatment or a rest has changed since the fight's last result."""
    campaign = fight.campaign
    last_result = fight.log.aggregate(last=Max("entry"))["last"] or 0
    since = Action.objects.filter(kind=Action.Kind.CHECK, entry__scene__campaign=campaign, entry__gt=last_result)
    rests = Entry.objects.filter(scene__campaign=campaign, pk__gt=last_result, notice__code="rested")
    cared_for = {who for rest in rests for who in (rest.notice or {})["about"]}
    cared_for |= {effects_of(action).patient for action in since}
    return cared_for | {
        character.uid
        for action in since.select_related("entry__character")
        if (character := action.entry.character)
        for event in checks.events_of(campaign, action)
        if campaign.system.checks.after_check(character.sheet, event) != character.sheet
    }


def _last_sheets(fight: Fight) -> dict[str, Any]:
    """Each fighter's sheet, with any correction since they left the fight, unless other play has changed it since."""
    state, carry_back = fight.state(), fight.campaign.system.conditions.carry_back
    others = fight.campaign.fights.exclude(pk=fight.pk).filter(Q(pk__gt=fight.pk) | Q(is_over=False))
    elsewhere = {who for other in others for who in other.state().ids} | _changed_by_a_check(fight)
    return {
        character.uid: carry_back(character.sheet, state, character.uid)
        if character.uid in elsewhere
        else character.sheet
        for character in fight.campaign.characters.filter(uid__in=state.ids)
    }
