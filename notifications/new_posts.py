"""Who should hear of a post at once: those whom it whispers to or names, and those who want every post."""

from django.conf import settings
from django.db.models import QuerySet

from accounts.models import User
from campaigns.models import Campaign, Entry, Member
from campaigns.viewer import Viewer
from campaigns.viewers import seats_of
from notifications.models import Mail
from notifications.queue import devices_for, queue_alerts, queue_mail
from rules_core.audience import Audience
from threads import drafts, reading


def queue_for(campaign: Campaign, posts: QuerySet[Entry]) -> None:
    seats = campaign.members.filter(removed=False, user__isnull=False).select_related("user")
    listeners = [Viewer(m) for m in seats.prefetch_related("user__devices") if wants_whisper_mail(m) or devices_for(m)]
    if not listeners:
        return
    for post in posts.select_related("scene", "author", "character"):
        for viewer in listeners:
            kind, member = kind_of_news(viewer, post), viewer.member
            if kind == Mail.Kind.WHISPER and wants_whisper_mail(member):
                queue_mail(kind, post.uid, [member], entry=post.pk)
            if kind and (kind != Mail.Kind.POST or member.alerts == Member.Alerts.ALL):
                queue_alerts(kind, post.uid, [member], entry=post.pk)


def wants_whisper_mail(member: Member) -> bool:
    """Whispers are mailed one by one only where they can be answered. Elsewhere they wait for the digest."""
    return bool(settings.REPLY_ADDRESS and member.wants_turn_mail and member.user and member.user.wants_whisper_mail)


def unread_post(user: User, row: Mail) -> tuple[Viewer, Entry] | None:
    """The post that an outbox row is about, with its reader, if it is still that kind of news to them."""
    post = Entry.objects.filter(pk=row.about["entry"]).select_related("scene__campaign", "author", "character").first()
    member = seats_of(user).filter(campaign=post.scene.campaign).first() if post else None
    if post is None or member is None:
        return None
    viewer = Viewer(member)
    is_unread = reading.is_unread(viewer, drafts.bookmark_in(viewer, post.scene), post)
    return (viewer, post) if is_unread and kind_of_news(viewer, post) == row.kind else None


def kind_of_news(viewer: Viewer, post: Entry) -> Mail.Kind | None:
    """What a post is to a member. None if it is their own, or has no text that they may read."""
    if viewer.wrote(post) or post.is_hidden or not (viewer.may_enter(post.scene) and viewer.may_read(post.audience)):
        return None
    has_text = bool(post.html or post.notes_html)
    audiences = [post.audience] * has_text + [part["audience"] for part in post.parts]
    readable = [Audience.parse(audience) for audience in audiences if viewer.may_read(audience)]
    if any(audience.is_whisper and _is_addressed(viewer, post, audience) for audience in readable):
        return Mail.Kind.WHISPER
    if not viewer.reader.ids.isdisjoint(post.mentions.split()):
        return Mail.Kind.MENTION
    return Mail.Kind.POST if readable else None


def _is_addressed(viewer: Viewer, post: Entry, whisper: Audience) -> bool:
    """A GM reads every whisper, but is addressed only by one that has no other listener."""
    voices = {post.author.uid if post.author else "", post.character.uid if post.character else ""}
    listeners = whisper.ids - voices
    return not listeners.isdisjoint(viewer.reader.ids) or (viewer.is_gm and not listeners)
