"""Short news that is no turn and no post: a vote, a revealed page, a table gone public, an application.

Like all else in the outbox, a bulletin is worded when it is sent, and only if its reader may still see it.
"""

from dataclasses import dataclass

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from campaigns import notices
from campaigns.models import Campaign, Entry, Member
from campaigns.viewer import Viewer
from campaigns.viewers import seats_of
from campaigns.writing import markup
from lore.reading import pages_for
from notifications.models import Mail
from polls import voting
from polls.models import Poll
from recruiting import games, wording
from recruiting.applying import offered_character
from recruiting.models import Message
from threads.drafts import bookmark_in
from threads.reading import is_unread

KINDS = (Mail.Kind.POLL, Mail.Kind.RESULT, Mail.Kind.REVEAL, Mail.Kind.OPENING, Mail.Kind.APPLYING)


@dataclass(frozen=True)
class Bulletin:
    title: str
    summary: str
    """What an alert may show on a locked screen."""
    lines: list[str]
    """What a mail adds."""
    path: str
    seat: Member | None
    """The reader's, whose preferences apply. An applicant has none."""


def find(user: User, row: Mail) -> Bulletin | None:
    """The bulletin for an outbox row as things now stand, or None if it is no longer wanted."""
    if row.kind == Mail.Kind.POLL:
        return _about_poll(user, row)
    if "ended" in row.about:
        return _about_ending(row.about["ended"])
    return _about_application(user, row) if row.kind == Mail.Kind.APPLYING else _about_notice(user, row)


def _seat_in(campaign: Campaign, user: User) -> Member | None:
    return seats_of(user).filter(campaign=campaign).first()


def _about_poll(user: User, row: Mail) -> Bulletin | None:
    poll = Poll.objects.filter(pk=row.about["poll"]).select_related("entry__scene__campaign").first()
    seat = _seat_in(poll.entry.scene.campaign, user) if poll else None
    if not (poll and seat and voting.is_awaited(Viewer(seat), poll)) or poll.is_paused:
        return None
    title = _("Reminder: a vote in %(campaigns)s") if row.about["is_reminder"] else _("A vote in %(campaigns)s")
    lines = [poll.question, *(f"• {option}" for option in poll.options)]
    path = poll.entry.get_absolute_url()
    return Bulletin(title % {"campaigns": seat.campaign.title}, poll.deadline_note, lines, path, seat)


def _about_notice(user: User, row: Mail) -> Bulletin | None:
    notice = Entry.objects.filter(pk=row.about["entry"]).select_related("scene__campaign").first()
    seat = _seat_in(notice.scene.campaign, user) if notice else None
    if notice is None or seat is None:
        return None
    viewer, named = Viewer(seat), {"campaigns": seat.campaign.title}
    if not (viewer.may_enter(notice.scene) and viewer.may_read(notice.audience)):
        return None
    facts, said = notice.notice or {}, notices.sentence(notice, viewer.lens().name)
    if facts["code"] in games.openings(seat.campaign):
        return Bulletin(_("%(campaigns)s is more public now") % named, said, [], notice.get_absolute_url(), seat)
    if facts["code"] in notices.POLL_RESULTS and is_unread(viewer, bookmark_in(viewer, notice.scene), notice):
        return Bulletin(_("A vote is over in %(campaigns)s") % named, "", [said], notice.get_absolute_url(), seat)
    if facts["code"] in notices.REVEALS and pages_for(viewer).filter(uid=facts["page"]).exists():
        return Bulletin(_("A page for you in %(campaigns)s") % named, "", [said], notices.link_of(notice), seat)
    return None


def _about_ending(title: str) -> Bulletin:
    heading = _("News of your application to %(campaigns)s") % {"campaigns": title}
    return Bulletin(
        heading, _("The campaign has been deleted, so your application is closed."), [], reverse("games"), None
    )


def _about_application(user: User, row: Mail) -> Bulletin | None:
    message = Message.objects.filter(pk=row.about["message"]).select_related("application__campaign").first()
    if message is None or (message.event == "offered" and not message.application.offer):
        return None
    if message.application.campaign.taken_down_at:
        return None
    application, seat = message.application, _seat_in(message.application.campaign, user)
    named = {"campaigns": application.campaign.title, "name": application.user.public_name}
    said = [wording.event_in(application, message.event)]
    if message.event == "offered" and (character := offered_character(application)):
        said.append(_("You would play %(name)s.") % {"name": character.name})
    said.append(markup.text_for_mail(markup.render_or_escape(message.text), settings.SITE_URL))
    lines = list(filter(None, said))
    if message.is_from_gm:
        title = _("News of your application to %(campaigns)s") % named
        return Bulletin(title, "", lines, f"{application.get_absolute_url()}#latest", None)
    if not (seat and seat.is_gm):
        return None
    title = _("The application of %(name)s to %(campaigns)s") % named
    return Bulletin(title, "", lines, f"{application.url_for_gm}#latest", seat)
