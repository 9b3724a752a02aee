"""Writing and rewriting posts."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns import timeline
from campaigns.appearances import appear_in
from campaigns.bookmarks import announce_new_whispers
from campaigns.locking import needs_lock
from campaigns.models import Character, Entry, Member, Scene
from campaigns.writing import markup, passages
from campaigns.writing.names import Names
from campaigns.writing.written import Written as Written
from campaigns.writing.written import prepare as prepare
from quotas import kinds, limits
from rules_core.audience import EVERYONE, Audience
from rules_core.telling import THE_GM

MAX_POST_LENGTH = 50_000
MAX_ALIAS_LENGTH = 60
MAX_POSTS_A_MINUTE = 60


def check_listeners(written: Written, recipients: Sequence[str], speaker: Sequence[str]) -> None:
    """Raises `ValidationError` if a whisper block is for someone who could not open the post."""
    if recipients and written.listeners.difference(recipients, speaker):
        raise ValidationError({"recipients": _("A whisper in the text is for someone who is not ticked here.")})


def voice(author: Member, character: Character | None) -> list[str]:
    return [author.uid, *([character.uid] if character else [])]


def recipient_ids(author: Member, ticked: Iterable[str]) -> list[str]:
    """The ids of those ticked for a whisper. Every audience holds the GM, so one to the GM needs only its writer."""
    return [author.uid if uid == THE_GM else uid for uid in ticked]


def audience_for(written: Written, recipients: Iterable[str], speaker: Sequence[str]) -> Audience:
    """Who may open a post. One that is nothing but whispers does not show others an empty frame."""
    readers = set(recipients)
    if not (readers or written.html or written.notes_html):
        readers = written.listeners
    return Audience.of([*readers, *speaker]) if readers else EVERYONE


@needs_lock
def write_post(
    scene: Scene,
    author: Member,
    character: Character | None,
    written: Written,
    recipients: Iterable[str] = (),
    **more: Any,
) -> Entry:
    audience = audience_for(written, recipients, voice(author, character))
    fields: dict[str, Any] = written.fields | {"mentions": _mentions(scene, written), "needs_mail": True} | more
    entry = timeline.append(scene, Entry.Kind.POST, audience, author=author, character=character, **fields)
    passages.index(entry, is_new=True)
    if character:
        appear_in(character, scene, audience)
    return entry


@needs_lock
def rewrite_post(entry: Entry, written: Written, audience: Audience) -> None:
    """Replaces a post's text, and keeps the old as a revision. Its action and its dice stay as they are."""
    limits.spend(entry.author.user_id if entry.author else None, kinds.EDITS)
    entry.revisions.create(audience=entry.audience, html=entry.html, parts=entry.parts, notes_html=entry.notes_html)
    parts_before = entry.parts
    for name, value in written.fields.items():
        setattr(entry, name, value)
    entry.audience, entry.edited_at, entry.mentions = str(audience), timezone.now(), _mentions(entry.scene, written)
    # It may now whisper to someone new, or name them.
    entry.needs_mail = True
    entry.save()
    passages.index(entry)
    announce_new_whispers(entry, parts_before)
    if entry.character:
        appear_in(entry.character, entry.scene, audience)


@needs_lock
def set_audience(entry: Entry, audience: str) -> None:
    entry.audience = audience
    entry.save(update_fields=["audience"])


@needs_lock
def set_hidden(entry: Entry, hidden: bool) -> None:
    """Hides a post's text from players, or shows it again."""
    entry.is_hidden = hidden
    entry.save(update_fields=["is_hidden"])
    entry.scene.entries.filter(kind=Entry.Kind.NOTICE, reply_to=entry).update(is_hidden=hidden)


def is_posting_too_fast(author: Member) -> bool:
    # In SQL for the same reason as `timeline.last_entry`.
    sql = (
        "SELECT id FROM campaigns_entry WHERE author_id = %s AND created_at > %s AND created_at < %s LIMIT 1 OFFSET %s"
    )
    # Posts from further ahead were written before the clock was set back.
    now, minute = timezone.now(), timedelta(minutes=1)
    return bool(Entry.objects.raw(sql, [author.pk, now - minute, now + minute, MAX_POSTS_A_MINUTE - 1]))


def _mentions(scene: Scene, written: Written) -> str:
    names = Names(scene=scene)
    named = set(markup.mentions_in(written.html + written.notes_html))
    return " ".join(sorted({uid for name in named for uid in names.mentioned(name)}))
