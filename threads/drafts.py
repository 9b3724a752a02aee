"""What a member was writing."""

from typing import Any

from campaigns.models import Bookmark, Scene
from campaigns.viewer import Viewer
from campaigns.writing.posts import MAX_POST_LENGTH


def _store(viewer: Viewer, scene: Scene, **fields: Any) -> None:
    if not viewer.is_passive:
        row = Bookmark(member=viewer.member, scene=scene, **fields)
        Bookmark.objects.bulk_create(
            [row], update_conflicts=True, unique_fields=["member", "scene"], update_fields=list(fields)
        )


def keep_draft(viewer: Viewer, scene: Scene, sent: Any = None) -> None:
    """Stores a draft, or with nothing sent, clears it. Recipients go with it, or a whisper would come back public."""

    def clean(value: str) -> str:
        return value.replace("\0", "")[: 2 * MAX_POST_LENGTH]

    draft: dict[str, Any] = {}
    if sent and (sent.get("text", "").strip() or sent.get("notes", "").strip()):
        draft = {name: clean(sent.get(name, "")) for name in ("text", "notes", "speaker", "alias", "token")}
        draft["recipients"] = [clean(uid)[:32] for uid in sent.getlist("recipients")[:100]]
    _store(viewer, scene, draft=draft)
