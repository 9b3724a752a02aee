"""An application's life: the pitch, the talk, the GM's answer, and offers to the waiting list."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from campaigns import actions
from campaigns.locking import needs_lock
from campaigns.models import Campaign, Character, Member, new_uid
from combat.sheets import reassign
from recruiting.games import open_seats
from recruiting.models import Application, Message

State = Application.State

MAX_TEXT_LENGTH = 3000
MAX_OPEN_FOR_A_PERSON = 10
MAX_OPEN_FOR_A_GAME = 100
MAX_MESSAGES = 200
MAX_MESSAGES_AN_HOUR = 20
"""From one applicant, in all their applications together."""
WAIT_AFTER_DECLINE = timedelta(days=30)


def open_applications() -> QuerySet[Application]:
    """Those still to be settled, oldest first."""
    unsettled = Application.objects.filter(state__in=Application.OPEN)
    return unsettled.select_related("campaign", "user", "character").order_by("applied_at", "pk")


def orphans(campaign: Campaign) -> list[Character]:
    """The living player characters whose players have left the table."""
    left_behind = campaign.characters.filter(player__removed=True, is_retired=False, death_confirmed=False)
    return list(left_behind.order_by("pk"))


def offered_character(application: Application) -> Character | None:
    """The character that an offer comes with, while it is still free. Otherwise its applicant may not know of it."""
    return application.character if application.character in orphans(application.campaign) else None


def is_seated(campaign: Campaign, user: User) -> bool:
    return campaign.members.filter(user=user, removed=False).exists()


def why_no_seat(campaign: Campaign, user: User) -> str:
    """Why someone can neither apply nor take an offer. Empty for a stranger, and for one who left by choice."""
    seat = campaign.members.filter(user=user, has_left=False).first()
    if seat is None:
        return ""
    if seat.removed:
        return _("You were removed from this campaign, so you cannot apply to it.")
    return _("You are already at this table.")


def why_not_apply(campaign: Campaign, user: User) -> str:
    """Why someone cannot send a new pitch. Empty if they can."""
    if refusal := why_no_seat(campaign, user):
        return refusal
    declined = campaign.applications.filter(user=user, state=State.DECLINED)
    if declined.filter(changed_at__gt=timezone.now() - WAIT_AFTER_DECLINE).exists():
        wait = _("Your application was declined. You can apply again %(days)d days after that.")
        return wait % {"days": WAIT_AFTER_DECLINE.days}
    if open_applications().filter(user=user).count() >= MAX_OPEN_FOR_A_PERSON:
        too_many = _("You can have at most %(most)d open applications. Withdraw one first.")
        return too_many % {"most": MAX_OPEN_FOR_A_PERSON}
    if open_applications().filter(campaign=campaign).count() >= MAX_OPEN_FOR_A_GAME:
        return _("This game has %(most)d open applications, and takes no more for now.") % {"most": MAX_OPEN_FOR_A_GAME}
    earlier = campaign.applications.filter(user=user).first()
    return why_not_write(earlier or Application(), user)


def why_not_write(application: Application, author: User) -> str:
    if application.pk and application.messages.count() >= MAX_MESSAGES:
        return _("An application can have at most %(most)d messages.") % {"most": MAX_MESSAGES}
    lately = Message.objects.filter(author=author, is_from_gm=False, created_at__gt=timezone.now() - timedelta(hours=1))
    if lately.count() >= MAX_MESSAGES_AN_HOUR:
        return _("That is %(most)d messages in an hour. Try again later.") % {"most": MAX_MESSAGES_AN_HOUR}
    return ""


@needs_lock
def apply(campaign: Campaign, user: User, pitch: str) -> Application:
    """Starts an application, or starts a settled one again. The caller has checked `why_not_apply`."""
    application = campaign.applications.update_or_create(user=user, defaults={"applied_at": timezone.now()})[0]
    _move(application, State.PENDING, user, "applied", pitch)
    return application


@needs_lock
def say(application: Application, author: User | None, text: str, event: str = "") -> None:
    """Adds to the talk. With no author, it is the site that tells the applicant."""
    is_from_gm = author != application.user
    application.messages.create(author=author, is_from_gm=is_from_gm, event=event, text=text)
    _mark(application, for_gm=not is_from_gm, is_new=True)


def _move(application: Application, state: str, author: User | None, event: str, text: str = "") -> None:
    application.state, application.changed_at = state, timezone.now()
    if state != State.OFFERED:
        application.offer, application.character = "", None
    application.save(update_fields=["state", "changed_at", "offer", "character"])
    say(application, author, text, event)


@needs_lock
def accept(application: Application, gm: User, text: str = "", character: Character | None = None) -> None:
    _move(application, State.ACCEPTED, gm, "accepted", text)
    _seat(application, character)


@needs_lock
def decline(application: Application, gm: User, text: str = "") -> None:
    _move(application, State.DECLINED, gm, "declined", text)


@needs_lock
def put_on_the_list(application: Application, gm: User, text: str = "") -> None:
    _move(application, State.WAITING, gm, "waiting", text)


@needs_lock
def withdraw(application: Application, text: str = "") -> None:
    _move(application, State.WITHDRAWN, application.user, "withdrawn", text)


@needs_lock
def offer(campaign: Campaign, gm: User, to: Sequence[Application], character: Character | None, text: str = "") -> None:
    """Offers one place to some of the waiting list. The first to take it has it."""
    shared = new_uid()
    for application in to:
        application.offer, application.character = shared, character
        _move(application, State.OFFERED, gm, "offered", text)


@needs_lock
def pass_offer(application: Application, text: str = "") -> None:
    """Turns an offer down, and keeps the place on the list."""
    _move(application, State.WAITING, application.user, "passed", text)


@needs_lock
def retract_offer(application: Application, gm: User, text: str = "") -> None:
    _move(application, State.WAITING, gm, "retracted", text)


@needs_lock
def take_offer(application: Application, text: str = "") -> bool:
    """Seats the applicant. It gives False, and puts them back on the list, if the character is no longer free."""
    character = offered_character(application)
    if application.character and character is None:
        _move(application, State.WAITING, None, "gone")
        return False
    _end_offers(application.campaign.applications.filter(offer=application.offer).exclude(pk=application.pk))
    _move(application, State.ACCEPTED, application.user, "taken", text)
    _seat(application, character)
    return True


def _seat(application: Application, character: Character | None) -> None:
    member = actions.join(application.campaign, application.user)
    if member.removed:
        actions.set_removed(member, False)
    if character:
        reassign(character, member)
        _end_offers(application.campaign.applications.filter(character=character))


def _end_offers(applications: QuerySet[Application]) -> None:
    for application in applications.filter(state=State.OFFERED):
        _move(application, State.WAITING, None, "gone")


def follow_seat(sender: object, member: Member, **_signal: object) -> None:
    """Settles the application of someone who is seated by any road, and ends the offers of a seat that was the last."""
    applications = member.campaign.applications.filter(state__in=Application.OPEN)
    if not applications:
        return
    for own in applications.filter(user=member.user_id):
        _move(own, State.ACCEPTED, member.user, "invited")
    if not open_seats(member.campaign):
        _end_offers(applications.filter(character=None))


def mark_seen(application: Application, *, by_gm: bool) -> None:
    """Like a read mark, it needs no lock."""
    _mark(application, for_gm=by_gm, is_new=False)


def _mark(application: Application, *, for_gm: bool, is_new: bool) -> None:
    mark = "is_new_to_gm" if for_gm else "is_new_to_applicant"
    Application.objects.filter(pk=application.pk).update(**{mark: is_new})
