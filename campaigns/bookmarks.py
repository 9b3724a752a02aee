"""Making entries unread again for a member who has passed them."""

from collections.abc import Iterable

from campaigns.locking import needs_lock
from campaigns.models import Bookmark, Entry, Member, Scene
from campaigns.viewer import Viewer
from rules_core.audience import EVERYONE


@needs_lock
def mark_unread(member: Member, scene: Scene, numbers: Iterable[int]) -> None:
    # The row is locked too, since reading moves a bookmark without the campaign's lock.
    bookmark = Bookmark.objects.select_for_update().filter(member=member, scene=scene).first()
    if bookmark is None:
        return
    for number in numbers:
        if number <= bookmark.read_to and not any(first <= number <= last for first, last in bookmark.gaps):
            bookmark.gaps = sorted([*bookmark.gaps, [number, number]])
    bookmark.save(update_fields=["gaps"])


@needs_lock
def announce_new_whispers(post: Entry, parts_before: list[dict[str, str]]) -> None:
    """Makes an edited post unread for whoever has more whisper blocks in it than before."""
    if not post.parts:
        return
    for member in post.scene.campaign.members.filter(removed=False):
        viewer = Viewer(member)
        if member != post.author and _whispers_for(viewer, post.parts) > _whispers_for(viewer, parts_before):
            mark_unread(member, post.scene, [post.number])


def _whispers_for(viewer: Viewer, parts: list[dict[str, str]]) -> int:
    return sum(part["audience"] != str(EVERYONE) and viewer.may_read(part["audience"]) for part in parts)
