"""Writing and rewriting posts. The caller holds the campaign's lock."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from datetime import timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns import timeline
from campaigns.models import Character, Entry, Member, Scene
from campaigns.writing import markup, passages, whispers
from rules_core.audience import EVERYONE, Audience
from rules_core.forms import folded
from web.compiled import fetch

MAX_POST_LENGTH = 50_000
MAX_POSTS_A_MINUTE = 60


@dataclass(frozen=True)
class Written:
    """A post's text in every form that is stored."""

    text: str = ""
    html: str = ""
    """Only what is outside whisper blocks."""
    parts: list[dict[str, str]] = field(default_factory=list)
    notes: str = ""
    notes_html: str = ""

    @property
    def listeners(self) -> set[str]:
        """Everyone that a whisper block is for."""
        return {who for part in self.parts for who in part["audience"].split()} - EVERYONE.ids


def prepare(text: str, notes: str, party: Sequence[Character], speaker: Sequence[str]) -> Written:
    """Raises `ValidationError`, keyed by the field at fault."""
    box = "text"
    try:
        markup.limit_brackets(text)
        whispers.refuse_lookalikes(text, party)
        parts = [
            {
                "audience": str(
                    EVERYONE if s.to is None else Audience.of([*whispers.listeners(s.to, party), *speaker])
                ),
                "html": markup.render(s.text),
            }
            for s in whispers.split(text)
        ]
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


def voice(author: Member, character: Character | None) -> list[str]:
    return [author.uid, *([character.uid] if character else [])]


def audience_for(written: Written, recipients: Iterable[str], speaker: Sequence[str]) -> Audience:
    """A post that is nothing but whispers does not show others an empty frame."""
    readers = set(recipients)
    if not (readers or written.html or written.notes_html):
        readers = written.listeners
    return Audience.of([*readers, *speaker]) if readers else EVERYONE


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
    return entry


def rewrite_post(entry: Entry, written: Written, audience: Audience) -> None:
    """Its action and its dice are elsewhere, and stay as they are."""
    entry.revisions.create(audience=entry.audience, html=entry.html, parts=entry.parts, notes_html=entry.notes_html)
    for name, value in asdict(written).items():
        setattr(entry, name, value)
    entry.audience, entry.edited_at, entry.mentions = str(audience), timezone.now(), _mentions(entry.scene, written)
    entry.save()
    passages.index(entry)


def is_posting_too_fast(author: Member) -> bool:
    return bool(fetch(_post_at_the_limit, author.pk, timezone.now() - timedelta(minutes=1)))


def _post_at_the_limit(author: Any, since: Any) -> QuerySet[Entry]:
    return Entry.objects.filter(author=author, created_at__gt=since).only("pk")[
        MAX_POSTS_A_MINUTE - 1 : MAX_POSTS_A_MINUTE
    ]


def _mentions(scene: Scene, written: Written) -> str:
    named = set(map(folded, markup.mentions_in(written.html + written.notes_html)))
    if not named:
        return ""
    members = [
        m.uid for m in scene.campaign.members.select_related("user") if m.user and folded(m.user.username) in named
    ]
    characters = [c.uid for c in scene.campaign.characters.exclude(player=None) if whispers.first_name(c) in named]
    return " ".join((*members, *characters))
