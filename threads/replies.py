"""What a reply starts with: never more readers than what it answers had."""

from collections.abc import Iterable, Mapping
from typing import Any

from campaigns.models import Entry, Scene
from campaigns.viewer import Viewer, public_name
from campaigns.writing import markup
from rules_core.audience import EVERYONE, Audience

_MAX_QUOTED = 100


def find(viewer: Viewer, scene: Scene, uid: str | None) -> Entry | None:
    """The post with that id, if this member may answer it there."""
    if not (uid and uid.isalnum()):
        return None
    return viewer.entries(scene).filter(uid=uid, kind=Entry.Kind.POST).first()


def audience(viewer: Viewer, post: Entry, *, quoting: bool) -> Audience:
    """Those who can read all that is answered. A quotation leaves whisper blocks out, if there is other text."""
    answered = [] if quoting and post.html else [part["audience"] for part in post.parts]
    readers = Audience.parse(post.audience)
    # A post from before someone joined is no whisper. Only its own words are kept from them.
    if readers.is_all_present and not (quoting and _has_outsiders(viewer, post, EVERYONE)):
        readers = EVERYONE
    for block in (Audience.parse(each) for each in answered if viewer.may_read(each)):
        if not block.is_everyone:
            readers = block if readers.is_everyone else Audience(readers.ids & block.ids)
    return readers


def _has_outsiders(viewer: Viewer, post: Entry, readers: Audience) -> bool:
    """Whether these readers include someone in the post's scene who cannot read it."""
    people = [Viewer(member) for member in viewer.campaign.members.filter(removed=False, is_gm=False)]
    if viewer.campaign.is_open:
        people.append(Viewer.spectator(viewer.campaign))
    return any(
        person.may_enter(post.scene) and person.reader.is_in(readers) and not person.may_read(post.audience)
        for person in people
    )


def quoted_from_the_past(viewer: Viewer, scene: Scene, quoted: str, text: str) -> list[Entry]:
    """The posts from before someone joined that a text still quotes. `quoted` is the form's box of that name."""
    uids = [uid for uid in quoted.split() if uid.isalnum()][:_MAX_QUOTED]
    if not (uids and "[quote" in text.lower()):
        return []
    posts = viewer.entries(scene).filter(uid__in=uids)
    return [post for post in posts if Audience.parse(post.audience).is_all_present]


def reaches_newcomers(viewer: Viewer, quoted: Iterable[Entry], readers: Audience) -> bool:
    """Whether quoting these posts to these readers would show one to someone who cannot read it."""
    return any(_has_outsiders(viewer, post, readers) for post in quoted)


def quotation(viewer: Viewer, post: Entry) -> str:
    """A post as a quotation. It never has a hidden NPC's name, since the quotation may have other readers."""
    readable = post.html or "".join(part["html"] for part in post.parts if viewer.may_read(part["audience"]))
    return markup.quotation(readable, public_name(post.character) if post.character else post.alias or str(post.author))


def with_quotation(draft: Mapping[str, Any], post: Entry, quotation: str) -> dict[str, str]:
    """A draft's `text` and `quoted` boxes with a quotation added, unless they have it, whole or trimmed."""
    text, quoted = draft.get("text", "").replace("\r\n", "\n"), draft.get("quoted", "").split()
    opening_tag = quotation.partition("]")[0]
    if quotation not in text and not (post.uid in quoted and opening_tag in text):
        text = f"{text.rstrip()}\n\n{quotation}\n\n".lstrip()
    return {"text": text, "quoted": " ".join(dict.fromkeys([*quoted, post.uid]))}
