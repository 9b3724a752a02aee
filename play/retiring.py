"""Taking a character out of the story, or out of the campaign if it was never in the story."""

from django.db.models import Q, TextField
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from campaigns.locking import needs_lock
from campaigns.models import Character, Entry, Member, Passage, PrivateNote, Revision
from combat.models import Action, LogEntry
from combat.sheets import fight_of
from rules_core.audience import Audience


def why_it_must_stay(character: Character) -> str:
    """Why a character cannot be retired now. Empty if it can."""
    if fight_of(character):
        return _("%(name)s is in a fight. Wait until it ends.") % {"name": character.name}
    if character.questions.exists():
        return _("The GM is waiting on %(name)s. Answer first.") % {"name": character.name}
    return ""


@needs_lock
def set_retired(character: Character, is_retired: bool) -> None:
    character.is_retired = is_retired
    character.save(update_fields=["is_retired"])


def is_used(character: Character) -> bool:
    """Whether any post, whisper, notice, page, offer, roll or fight refers to a character."""
    uid, campaign = character.uid, character.campaign
    entries = Entry.objects.filter(scene__campaign=campaign).annotate(facts=Cast("notice", TextField()))
    actions = Action.objects.filter(entry__scene__campaign=campaign).annotate(
        other=Cast("against", TextField()), treated=Cast("effects", TextField())
    )
    log = LogEntry.objects.filter(fight__campaign=campaign).annotate(facts=Cast("event", TextField()))
    uses = (
        entries.filter(Q(character=character) | Q(audience__contains=uid) | Q(facts__contains=uid)),
        Passage.objects.filter(entry__scene__campaign=campaign, audience__contains=uid),
        Revision.objects.filter(entry__scene__campaign=campaign, audience__contains=uid),
        actions.filter(Q(other__contains=uid) | Q(treated__contains=uid)),
        log.filter(facts__contains=uid),
        character.questions.all(),
        campaign.applications.filter(character=character),
        campaign.pages.filter(Q(audience__contains=uid) | Q(versions__audience__contains=uid)),
    )
    return any(rows.exists() for rows in uses)


def may_delete(member: Member, character: Character) -> bool:
    """Whether deleting a character would harm neither the story nor anyone else's private note."""
    notes = PrivateNote.objects.filter(character=character).exclude(member=member).exclude(text="")
    return not (notes.exists() or is_used(character))


@needs_lock
def delete_character(character: Character) -> None:
    """Deletes a character that `may_delete` has cleared."""
    for scene in character.campaign.scenes.filter(audience__contains=character.uid):
        scene.audience = str(Audience(Audience.parse(scene.audience).ids - {character.uid}))
        scene.save(update_fields=["audience"])
    character.delete()
