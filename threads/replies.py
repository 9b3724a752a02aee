"""What a reply starts with: never more readers than what it answers had."""

import re
from collections.abc import Mapping
from typing import Any

from campaigns.models import Entry, Scene
from campaigns.viewer import Viewer, public_name
from campaigns.writing import whispers
from rules_core.audience import Audience


def find(viewer: Viewer, scene: Scene, uid: str | None) -> Entry | None:
    """The post with that id, if this member may answer it there."""
    if not (uid and uid.isalnum()):
        return None
    return viewer.entries(scene).filter(uid=uid, kind=Entry.Kind.POST).first()


def audience(viewer: Viewer, post: Entry, *, quoting: bool) -> Audience:
    """Those who can read all that is answered. A quotation leaves whisper blocks out, if there is other text."""
    answered = [] if quoting and post.html else [part["audience"] for part in post.parts]
    readers = Audience.parse(post.audience)
    for block in (Audience.parse(each) for each in answered if viewer.may_read(each)):
        if not block.is_everyone:
            readers = block if readers.is_everyone else Audience(readers.ids & block.ids)
    return readers


def quotation(viewer: Viewer, post: Entry) -> str:
    """A post as a quotation. It never has a hidden NPC's name, since the quotation may have other readers."""
    stretches = whispers.split(post.text)
    if post.html:
        quoted = [stretch for stretch in stretches if stretch.to is None]
    else:
        quoted = [s for s, part in zip(stretches, post.parts, strict=False) if viewer.may_read(part["audience"])]
    name = public_name(post.character) if post.character else post.alias or str(post.author)
    text = "\n\n".join(stretch.text.strip() for stretch in quoted)
    return f"[quote={re.sub(r'[][]', '', name)}]{text}[/quote]" if text else ""


def with_quotation(draft: Mapping[str, Any], post: Entry, quotation: str) -> dict[str, str]:
    """A draft's `text` and `quoted` boxes with a quotation added, unless they have it, whole or trimmed."""
    text, quoted = draft.get("text", "").replace("\r\n", "\n"), draft.get("quoted", "").split()
    opening_tag = quotation.partition("]")[0]
    if quotation not in text and not (post.uid in quoted and opening_tag in text):
        text = f"{text.rstrip()}\n\n{quotation}\n\n".lstrip()
    return {"text": text, "quoted": " ".join(dict.fromkeys([*quoted, post.uid]))}
