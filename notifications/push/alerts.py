"""What an alert says. It shows on a locked screen, so it holds no post's text, and no secret from any member."""

from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import get_language, gettext_noop
from django.utils.translation import gettext as _

from accounts.models import User
from campaigns import notices
from campaigns.models import Entry, Member, Scene
from campaigns.viewer import Viewer, public_name
from campaigns.viewers import seats_of
from combat.models import OpenQuestion
from combat.presence import waiting_on
from notifications import bulletins, new_posts
from notifications.models import Mail
from notifications.offers import Offer, link_to, offer_for
from rules_core.audience import Audience
from rules_core.forms import Option

_A_DAY = timedelta(days=1)
# With these limits an alert fits in the 4,096 bytes that every push service takes.
_MAX_BUTTONS, _MAX_LABEL, _MAX_BODY = 4, 60, 300
_TITLES: dict[str, str] = {
    Mail.Kind.TURN: gettext_noop("Your turn in %(campaigns)s"),
    Mail.Kind.REMINDER: gettext_noop("Reminder: your turn in %(campaigns)s"),
    Mail.Kind.NUDGE: gettext_noop("The table is waiting for you in %(campaigns)s"),
    Mail.Kind.NOTICE: gettext_noop("Paused: %(campaigns)s"),
    Mail.Kind.WHISPER: gettext_noop("A whisper for you in %(campaigns)s"),
    Mail.Kind.MENTION: gettext_noop("You are mentioned in %(campaigns)s"),
    Mail.Kind.POST: gettext_noop("A new post in %(campaigns)s"),
}


@dataclass(frozen=True)
class Alert:
    title: str
    body: str
    path: str
    tag: str
    """An alert replaces the last with the same tag."""
    lasts: timedelta = _A_DAY
    """How long it is worth keeping for a device that is off."""
    buttons: list[tuple[str, str]] = field(default_factory=list)
    """The label and the link of each answer. A browser that has room for few shows the first."""
    fighter: str = ""
    """Whose question it is. Their earlier ones are closed by now, so the device takes those alerts away."""

    @property
    def payload(self) -> dict[str, Any]:
        """What `static/js/service_worker.js` reads."""
        return {
            "title": self.title,
            "body": Truncator(self.body).chars(_MAX_BODY),
            "url": self.path,
            "tag": self.tag,
            "fighter": self.fighter,
            "buttons": [{"title": Truncator(label).chars(_MAX_LABEL), "url": link} for label, link in self.buttons],
            "more": _("Open it for the other choices."),
            "failed": _("The site did not answer, so nothing was chosen. Open it to try again."),
            "lang": get_language(),
            "icon": static("icons/192.png"),
            "badge": static("icons/badge.png"),
        }


def write(user: User, row: Mail) -> Alert | None:
    """The alert for an outbox row as things now stand, or None if it is no longer wanted."""
    if not user.is_active:
        return None
    if row.kind == Mail.Kind.TEST:
        body = _("This device will tell you when it is your turn.")
        return Alert(_("Alerts are on"), body, reverse("alerts"), "test", timedelta(hours=1))
    if row.kind == Mail.Kind.NOTICE:
        return _about_notice(user, row)
    if row.kind in bulletins.KINDS:
        return _of_bulletin(bulletins.find(user, row))
    return _about_question(user, row) if "question" in row.about else _about_post(user, row)


def _of_bulletin(bulletin: bulletins.Bulletin | None) -> Alert | None:
    if bulletin is None or (bulletin.seat and bulletin.seat.alerts == Member.Alerts.OFF):
        return None
    return Alert(bulletin.title, bulletin.summary, bulletin.path, tag=bulletin.path)


def _seats(user: User) -> list[Member]:
    return list(seats_of(user).exclude(alerts=Member.Alerts.OFF))


def _title(row: Mail, scene: Scene) -> str:
    return _(_TITLES[row.kind]) % {"campaigns": scene.campaign.title}


def _is_for_all(scene: Scene) -> bool:
    return Audience.parse(scene.audience).is_everyone


def _place(scene: Scene) -> str:
    """A scene's title, unless some member may not know it."""
    return str(scene) if _is_for_all(scene) else ""


def _lines(*lines: str) -> str:
    return "\n".join(filter(None, lines))


def _about_question(user: User, row: Mail) -> Alert | None:
    seats = {member.campaign_id: member for member in _seats(user) if not member.is_away}
    question = waiting_on(list(seats.values())).filter(pk=row.about["question"]).first()
    if question is None or question.is_paused:
        return None
    viewer, scene, character = Viewer(seats[question.scene.campaign_id]), question.scene, question.character
    is_known = character is not None and (not character.is_npc or _is_for_all(scene))
    what = question.title_naming(public_name(character) if character and is_known else _("an NPC"))
    offer = _offer(viewer, question)
    asks = offer.asks if offer and _is_for_all(scene) else ""
    options = _in_order_of_use(offer)[:_MAX_BUTTONS] if offer else []
    lines = [asks] if asks else []
    return Alert(
        _title(row, scene),
        _lines(asks or " · ".join(filter(None, (what, _place(scene)))), question.deadline_note),
        f"{scene.get_absolute_url()}#act",
        f"question-{question.uid}",
        max(question.deadline - timezone.now(), timedelta(hours=1)),
        [(option.label, link_to(viewer, offer, option, what, lines)) for option in options if offer],
        character.uid if character and question.fight else "",
    )


def _offer(viewer: Viewer, question: OpenQuestion) -> Offer | None:
    """What buttons can answer. An alert does not show a plan, so it offers only the one that its reader last made."""
    fight, character = question.fight, question.character
    if fight is None or character is None or character.hidden or character.veiled:
        return None
    offer = offer_for(question, viewer.public_lens(fight.words))
    return offer if offer and (offer.plan is None or offer.is_same_plan) else None


def _in_order_of_use(offer: Offer) -> list[Option]:
    """Chrome has two buttons. They go to the best answer and to declining, which comes last."""
    *others, last = offer.options
    others.sort(key=lambda option: option.value != offer.default)
    return [*others[:1], last, *others[1:]]


def _about_notice(user: User, row: Mail) -> Alert | None:
    notice = Entry.objects.filter(pk=row.about["entry"]).select_related("scene__campaign").first()
    member = next((m for m in _seats(user) if notice and m.campaign_id == notice.scene.campaign_id), None)
    if notice is None or member is None:
        return None
    viewer, scene = Viewer(member), notice.scene
    is_still_paused = scene.is_stopped or scene.fights.filter(is_abandoned=True, is_over=False).exists()
    if not (is_still_paused and viewer.may_enter(scene) and viewer.may_read(notice.audience)):
        return None
    said = notices.sentence(notice, viewer.public_lens({}).name)
    return Alert(_title(row, scene), _lines(said, _place(scene)), notice.get_absolute_url(), f"pause-{scene.uid}")


def _about_post(user: User, row: Mail) -> Alert | None:
    found = new_posts.unread_post(user, row)
    wanted = (Member.Alerts.ALL,) if row.kind == Mail.Kind.POST else (Member.Alerts.ALL, Member.Alerts.MINE)
    if found is None or found[0].member.alerts not in wanted:
        return None
    post = found[1]
    # Later posts replace its alert, so it leads to the first of them.
    path = f"{post.scene.get_absolute_url()}?unread#unread" if row.kind == Mail.Kind.POST else post.get_absolute_url()
    return Alert(_title(row, post.scene), _place(post.scene), path, f"{row.kind}-{post.scene.uid}")
