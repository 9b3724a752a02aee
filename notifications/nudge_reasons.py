"""What whoever nudges is told: who was spared and why, and whose mail will not come at once."""

from collections.abc import Iterable, Iterator

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.models import Member, Scene
from combat.awaited import Absence, absence_of
from combat.presence import awaited_members
from notifications import mailboxes
from notifications.nudges import was_nudged_lately
from notifications.queue import devices_for


def why_spared(scene: Scene, by: Member) -> list[str]:
    """A sentence for each reason why someone whom the scene awaits cannot be nudged at this moment."""
    return list(dict.fromkeys(_reasons(scene, by)))


def _reasons(scene: Scene, by: Member) -> Iterator[str]:
    for question in scene.questions.select_related("fight", "character").order_by("pk"):
        members = awaited_members(question)
        if question.is_paused:
            yield _("The game is paused, and nobody is nudged in a pause.")
        elif not members:
            yield _("Nobody plays a character that is awaited.")
        else:
            yield from filter(None, (_reason(member) for member in members if member != by))


def _reason(member: Member) -> str | None:
    if absence_of(member) == Absence.MISSING:
        return _("%(name)s has missed two rounds.") % {"name": member}
    if member.is_away:
        return _("%(name)s is away.") % {"name": member}
    if was_nudged_lately(member):
        return _("%(name)s was already nudged in the last day.") % {"name": member}
    return None


def why_no_mail(nudged: Iterable[Member]) -> Iterator[str]:
    """A sentence for each member who gets no mail at once. Whether by choice or by a bad address is their affair."""
    for member in nudged:
        gets_mail, is_quiet = _gets_turn_mail(member), member.user and member.user.is_quiet_at(timezone.now())
        if not (gets_mail or devices_for(member)):
            yield _("No mail reaches %(name)s, who will see it on their home page.") % {"name": member}
        elif is_quiet and gets_mail:
            yield _("The mail to %(name)s waits until their quiet hours end.") % {"name": member}
        elif is_quiet:
            yield _("The alert to %(name)s waits until their quiet hours end.") % {"name": member}


def _gets_turn_mail(member: Member) -> bool:
    user = member.user
    if user is None or settings.EMAIL_BACKEND == "notifications.mail_folder.MailFolder":
        return False
    wants_it = member.wants_turn_mail and user.wants_turn_mail
    return wants_it and mailboxes.is_confirmed(user) and not mailboxes.is_refused(user)
