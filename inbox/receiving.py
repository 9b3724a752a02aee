"""One message from the mailbox: it becomes a post, or a draft, or nothing."""

from enum import StrEnum

from allauth.account.models import EmailAddress
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import site
from accounts.models import User
from campaigns import repeats
from campaigns.viewer import Viewer
from campaigns.writing.posts import MAX_POST_LENGTH
from inbox import body, carrying, cutting, tickets
from inbox.envelope import Envelope
from notifications import unposted
from notifications.letters import as_read_by
from notifications.models import ReplyAddress
from notifications.reply_addresses import recipients_now
from play import commands
from play.commands import Refusal, Story, guards
from threads import drafts
from web.text import clean_prose


class Outcome(StrEnum):
    POSTED = "Posted."
    KEPT = "Not posted. The text is kept as a draft, and its sender is told."
    REFUSED = "Not posted. Its sender is told."
    REPEAT = "Already received."
    AUTOMATIC = "Ignored: it is an automatic reply or a bounce."
    UNKNOWN_ADDRESS = "Ignored: it is not to a reply address that works."
    WRONG_SENDER = "Ignored: it is not from its member's confirmed address."


def receive(raw: bytes) -> Outcome:
    """Deals with one message, once. Only an account's own address is ever written to, whatever the message claims."""
    envelope = Envelope(raw)
    if envelope.is_automatic:
        return Outcome.AUTOMATIC
    senders = EmailAddress.objects.filter(email__iexact=envelope.sender, verified=True).select_related("user")
    known = ReplyAddress.objects.filter(token__in=envelope.tokens[:10]).select_related("user", "member", "scene")
    sender, ticket = senders.first(), known.order_by("pk").last()
    if ticket is None:
        if sender and envelope.tokens:
            with as_read_by(sender.user):
                why = _("The mail that it answers is over 30 days old, or its scene is gone.")
                _tell_once(sender.user, f"{timezone.now():%Y-%m-%d}", [why], reverse("home"))
        return Outcome.UNKNOWN_ADDRESS
    with as_read_by(ticket.user):
        if sender is None or sender.user != ticket.user:
            why = _("It did not come from this address. If it was yours, send it again from here.")
            _tell_once(ticket.user, f"sender-{ticket.pk}", [why], ticket.scene.get_absolute_url())
            return Outcome.WRONG_SENDER
        return _receive_reply(ticket, envelope, raw)


def _receive_reply(ticket: ReplyAddress, envelope: Envelope, raw: bytes) -> Outcome:
    # Read before the lock is taken, since a long message takes a while.
    try:
        read = body.read(raw)
        cut = cutting.cut(read.text, ticket.words.split(), site.name())
    except body.Unreadable as why:
        read, cut = body.Body("", has_files=False, is_reaction=False), cutting.Cut("", str(why))
    if read.is_reaction:
        return Outcome.AUTOMATIC
    key = repeats.key_of("mail", ticket.user_id, envelope.identity or (ticket.pk, envelope.date, read.text))
    with tickets.seated(ticket) as viewer:
        if viewer is None:
            _tell_once(ticket.user, key, [guards.no_access().message], reverse("home"))
            return Outcome.REFUSED
        if repeats.first_result(key) is not None:
            return Outcome.REPEAT
        repeats.remember(key, "")
        return _post_or_keep(viewer, ticket, cut, key, has_files=read.has_files)


def _post_or_keep(viewer: Viewer, ticket: ReplyAddress, cut: cutting.Cut, key: str, *, has_files: bool) -> Outcome:
    text, scene = clean_prose(cut.text), ticket.scene
    story = Story(text, speaker=ticket.speaker, recipients=recipients_now(viewer, ticket), reply_to=ticket.reply_to)
    why_not = cut.doubt or (_post(viewer, ticket, story) if text else _("It has no text above the quoted mail."))
    files = [_("Attachments cannot be posted by mail. Add a picture on the site.")] if has_files else []
    if not why_not:
        if files:
            subject = _("Your reply was posted without its attachments")
            unposted.tell(ticket.user, key, subject, [f"{subject}.", *files], f"{scene.get_absolute_url()}#latest")
        return Outcome.POSTED
    # A page's draft has the same limit.
    is_kept = 0 < len(text) <= 2 * MAX_POST_LENGTH
    if is_kept:
        draft = {"speaker": story.speaker, "recipients": story.recipients, "reply_to": story.reply_to}
        drafts.add_draft(viewer, scene, draft | {"text": text, "notes": "", "rules": {}, "token": f"mail-{key[:16]}"})
    kept = [_("Your text is kept as a draft in the scene. Look it over and post it there.")] if is_kept else []
    _tell_once(ticket.user, key, [why_not, *kept, *files], f"{scene.get_absolute_url()}#act")
    return Outcome.KEPT if is_kept else Outcome.REFUSED


def _post(viewer: Viewer, ticket: ReplyAddress, story: Story) -> str:
    """Posts the story, or says why it cannot be."""
    action = carrying.action_of(viewer, ticket)
    if isinstance(action, Refusal):
        return action.message
    result = commands.post(viewer.member, ticket.scene, story, action)
    if not isinstance(result, Refusal):
        return ""
    if result.field == "recipients":
        return _("It answers a whisper, and could not be given the same readers.")
    if result.field.startswith("plan"):
        return _("The plan that it was to carry is no longer possible.")
    return result.message


def _tell_once(user: User, cause: str, sentences: list[str], path: str) -> None:
    subject = _("Your reply was not posted")
    unposted.tell(user, cause, subject, [f"{subject}.", *sentences], path)
