"""Who a post is for: the ticks that give it its readers, and their names.

A tick is the id of a character, of a member who wrote as no character, or `THE_GM`. No ticks means everyone.
"""

from collections.abc import Collection, Iterable, Sequence

from campaigns.models import Character, Entry, Member
from campaigns.viewer import Viewer
from rules_core.audience import Audience
from rules_core.telling import THE_GM
from threads.speakers import is_shared


def narrowed(first: Sequence[str], second: Sequence[str]) -> list[str]:
    """The ticks for a text made of two others: only those who may read both."""
    if not (first and second):
        return list(first or second)
    return [*(tick for tick in first if tick in second and tick != THE_GM), THE_GM]


def widens(before: Collection[str], after: Collection[str]) -> bool:
    """Whether changing the ticks lets anyone read who could not."""
    return bool(before) and (not after or not {*before, THE_GM}.issuperset(after))


def ticks_to_reach(viewer: Viewer, post: Entry, audience: Audience) -> list[str]:
    """The ticks with which this member writes to some of a post's readers, its writer among them."""
    if audience.is_everyone:
        return []
    needless = set(viewer.member.seat_ids)
    if post.author and (post.author.is_gm or post.character):
        needless.add(post.author.uid)
    if post.scene.is_off_topic and not viewer.wrote(post):
        needless |= viewer.reader.ids
    needless |= {character.uid for character in viewer.everyone.values() if character.is_npc}
    return [*sorted(uid for uid in audience.ids - needless if uid.isalnum()), THE_GM]


def members_among(viewer: Viewer, ids: Iterable[str]) -> list[Member]:
    """The other players whom some ids name in person. It makes no query if all of them are characters."""
    unknown = {uid for uid in ids if uid.isalnum()} - {THE_GM, viewer.member.uid, *viewer.everyone}
    if not unknown:
        return []
    players = viewer.campaign.members.filter(removed=False, is_gm=False).select_related("user").order_by("pk")
    return [member for member in players if member.uid in unknown]


def names_in(viewer: Viewer, audience: Audience, speaker: Character | None) -> list[str]:
    """Those who would read what this member writes for an audience, besides the GM.

    The speaker is among them if someone else plays it too, as when it is lent.
    """
    characters = [c.name for c in viewer.cast if c.uid in audience.ids and (c != speaker or is_shared(viewer, c))]
    return [*characters, *map(str, members_among(viewer, audience.ids))]
