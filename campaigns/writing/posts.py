"""Writing and rewriting posts."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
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
from campaigns.writing import markup, passages, whispers
from rules_core.audience import EVERYONE, Audience
from rules_core.forms import folded
from rules_core.telling import THE_GM

MAX_POST_LENGTH = 50_000
MAX_ALIAS_LENGTH = 60
MAX_POSTS_A_MINUTE = 60


@dataclass(frozen=True)
class Written:
    """A post's text in every form that is stored."""

    text: str = ""
    html: str = ""
    """The HTML of what is outside whisper blocks."""
    parts: list[dict[str, str]] = field(default_factory=list)
    notes: str = ""
    notes_html: str = ""

    @property
    def listeners(self) -> set[str]:
        """Everyone that a whisper block is for."""
        return {who for part in self.parts for who in part["audience"].split()} - EVERYONE.ids


def prepare(
    text: str, notes: str, party: Sequence[Character], speaker: Sequence[str], settled: Mapping[str, str] | None = None
) -> Written:
    """Typed text and notes, rendered for storing. Raises `ValidationError`, keyed by the field at fault.

    `settled` has the audiences of the whispers that the post already holds, by their names as typed.
    """

    def audience_of(names: str | None) -> str:
        if names is None:
            return str(EVERYONE)
        if settled and names in settled:
            return settled[names]
        return str(Audience.of([*whispers.listeners(names, party), *speaker]))

    box = "text"
    try:
        markup.limit_brackets(text)
        whispers.refuse_lookalikes(text, party)
        parts = [{"audience": audience_of(s.to), "html": markup.render(s.text)} for s in whispers.split(text)]
        box = "notes"
        markup.limit_brackets(notes)
        whispers.refuse_lookalikes(notes, party)
        if any(stretch.to is not None for stretch in whispers.split(notes)):
            raise ValidationError(_("Whispers go in the story, not in the notes."))
        notes_html = markup.render(notes)
    except ValidationError as error:
        raise ValidationError({box: error.messages}) from None
    shown = [part["html"] for part in parts if part["audience"] == str(EVERYONE)]
    return Written(text, "".join(shown), parts if len(shown) < len(parts) else [], notes, notes_html)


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
    fields: dict[str, Any] = asdict(written) | {"mentions": _mentions(scene, written)} | more
    entry = timeline.append(scene, Entry.Kind.POST, audience, author=author, character=character, **fields)
    passages.index(entry, is_new=True)
    if character:
        appear_in(character, scene, audience)
    return entry


@needs_lock
def rewrite_post(entry: Entry, written: Written, audience: Audience) -> None:
    """Replaces a post's text, and keeps the old as a revision. Its action and its dice stay as they are."""
    entry.revisions.create(audience=entry.audience, html=entry.html, parts=entry.parts, notes_html=entry.notes_html)
    parts_before = entry.parts
    for name, value in asdict(written).items():
        setattr(entry, name, value)
    entry.audience, entry.edited_at, entry.mentions = str(audience), timezone.now(), _mentions(entry.scene, written)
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


def is_posting_too_fast(author: Member) -> bool:
    # In SQL for the same reason as `timeline.last_entry`.
    sql = "SELECT id FROM campaigns_entry WHERE author_id = %s AND created_at > %s LIMIT 1 OFFSET %s"
    a_minute_ago = timezone.now() - timedelta(minutes=1)
    return bool(Entry.objects.raw(sql, [author.pk, a_minute_ago, MAX_POSTS_A_MINUTE - 1]))


def _mentions(scene: Scene, written: Written) -> str:
    named = set(map(folded, markup.mentions_in(written.html + written.notes_html)))
    if not named:
        return ""
    members = [
        m.uid for m in scene.campaign.members.select_related("user") if m.user and folded(m.user.username) in named
    ]
    characters = [c.uid for c in scene.campaign.characters.exclude(player=None) if whispers.first_name(c) in named]
    return " ".join((*members, *characters))
