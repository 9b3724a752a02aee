"""What a member was writing. Several pages may write at once, and none erases a text that it has not shown."""

from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import blake2s
from typing import Any

from django.http import QueryDict

from campaigns.models import Bookmark, Entry, Scene
from campaigns.viewer import Viewer
from campaigns.writing import uploads, whispers
from campaigns.writing.names import Names
from campaigns.writing.posts import MAX_POST_LENGTH
from combat.models import Action
from polls.wording import POLL
from quotas import writing
from rules_core.audience import EVERYONE, Audience
from threads import readers
from threads.healing_form import HEAL
from threads.speakers import is_shared, speaker_for_whisper
from web.text import clean_prose

MAX_OFFERS = 20
PAGE_BOXES = ("draft_page", "draft_seen")
"""The hidden boxes by which a page names itself, and lists the versions that it has shown."""

_MAX_RULES_BOXES = 200
_MAX_BOX_LENGTH = 4000
_PROSE = ("text", "notes")
_SHORT_BOXES = (
    *("speaker", "alias", "attached", "reply_to", "quoted", "told", "turn", "action", "dice"),
    *("seen", "seen_before_clash", "draft_worded"),
)

Draft = dict[str, Any]
"""A form's boxes by name. `rules` holds those of its plan or check, and `token` names the page that sent them."""


def read_draft(sent: Any) -> Draft:
    """All that a form holds. Recipients go with the text, or a whisper would come back public."""

    def clean(value: str, most: int = _MAX_BOX_LENGTH) -> str:
        return value.replace("\0", "").replace("\r\n", "\n")[:most]

    rules = [name for name in sent if name.startswith(("plan-", "check-", f"{HEAL}-", f"{POLL}-"))][:_MAX_RULES_BOXES]
    return {
        **{name: clean(sent.get(name, ""), 2 * MAX_POST_LENGTH) for name in _PROSE},
        **{name: clean(sent[name]) for name in _SHORT_BOXES if name in sent},
        "recipients": [clean(uid, 32) for uid in sent.getlist("recipients")[:100]],
        "rules": {clean(name, 100): [clean(value) for value in sent.getlist(name)[:20]] for name in rules},
        "token": clean(sent.get("draft_page") or sent.get("token", ""), 100),
    }


def has_writing(draft: Mapping[str, Any]) -> bool:
    return any(draft.get(name, "").strip() for name in (*_PROSE, "attached"))


def plan_words(draft: Draft) -> str:
    """What is typed in the free words of a draft's plan. `draft_worded` names those boxes."""
    if draft.get("action") != Action.Kind.PLAN:
        return ""
    boxes = (draft.get("rules", {}).get(name, ()) for name in draft.get("draft_worded", "").split())
    return "\n".join(words.strip() for box in boxes for words in box if words.strip())


def _is_worth_keeping(draft: Draft) -> bool:
    return has_writing(draft) or bool(plan_words(draft))


def _has_action(draft: Draft) -> bool:
    action = draft.get("action")
    has_boxes = action in (Action.Kind.PLAN, Action.Kind.CHECK, HEAL, POLL)
    return has_boxes or (action == Action.Kind.ROLL and bool(draft.get("dice")))


def version_of(draft: Draft) -> str:
    """A short name for a draft's writing and readers."""
    content = [*(draft.get(name, "") for name in (*_PROSE, "attached")), sorted(draft.get("recipients", ()))]
    if words := plan_words(draft):
        content.append(words)
    return blake2s(ascii(content).encode(), digest_size=6).hexdigest()


def _goes_on_from(new: Draft, old: Draft) -> bool:
    """Whether `new` has all of `old`'s writing, for no more readers."""
    return (
        all(clean_prose(new[name]).startswith(clean_prose(old.get(name, ""))) for name in _PROSE)
        and plan_words(new).startswith(plan_words(old))
        and old.get("attached", "") in ("", new.get("attached"))
        and not readers.widens(old.get("recipients", ()), new["recipients"])
    )


@dataclass(frozen=True)
class Drafts:
    """A member's drafts of one post."""

    current: Draft
    """The one that a new page opens with. It may be empty."""
    others: list[Draft]
    """Those that it displaced. Each is offered until it is added or discarded."""

    @staticmethod
    def load(stored: Mapping[str, Any] | None) -> "Drafts":
        current = dict(stored or {})
        return Drafts(others=current.pop("others", []), current=current)

    def dump(self) -> dict[str, Any]:
        return self.current | ({"others": self.others} if self.others else {})

    def without(self, sent: Any) -> "Drafts":
        """The drafts that a page does not answer for: those that it neither wrote, nor showed, nor goes on from."""
        new, shown = read_draft(sent), sent.get("draft_seen", "").split()

        def is_foreign(old: Draft) -> bool:
            is_known = old.get("token", "") == new["token"] or version_of(old) in shown
            return _is_worth_keeping(old) and not (is_known or _goes_on_from(new, old))

        return Drafts(self.current if is_foreign(self.current) else {}, list(filter(is_foreign, self.others)))

    def with_saved(self, sent: Any) -> "Drafts":
        """The drafts once a page has saved its own."""
        new, rest = read_draft(sent), self.without(sent)
        if _is_worth_keeping(new) or (_has_action(new) and not rest.current):
            return Drafts(new, rest.all[:MAX_OFFERS])
        return rest

    @property
    def all(self) -> list[Draft]:
        return [self.current, *self.others] if self.current else self.others


@dataclass(frozen=True)
class DraftPage:
    """What a form's page says of drafts."""

    drafts: Drafts
    sent: Any = None
    """What the form sent, if this page answers it."""

    @property
    def name(self) -> str:
        """The page keeps the name of the one that sent it. Otherwise its script gives it one."""
        return str(self.sent.get("draft_page", "")) if self.sent else ""

    @property
    def seen(self) -> str:
        if self.sent:
            return str(self.sent.get("draft_seen", ""))
        return version_of(self.drafts.current) if self.drafts.current else ""

    @property
    def offers(self) -> list[tuple[str, Draft]]:
        """The texts from other pages, each with its version."""
        others = self.drafts.without(self.sent).all if self.sent else self.drafts.others
        return [(version_of(draft), draft | {"plan_words": plan_words(draft)}) for draft in others]


def answer_offer(viewer: Viewer, drafts: Drafts, sent: QueryDict) -> QueryDict:
    """A form's data after its button to add or discard another page's text. Its next save or post drops that draft."""
    choice, _colon, version = sent.get("redraw", "").partition(":")
    other = dict(DraftPage(drafts, sent).offers).get(version)
    if other is None:
        return sent
    data = sent.copy()
    data["draft_seen"] = f"{sent.get('draft_seen', '')} {version}".strip()
    if choice == "add":
        _add(viewer, data, other)
    return data


def _add(viewer: Viewer, data: QueryDict, other: Draft) -> None:
    """Adds another page's draft to a form's data. No part of either gains a reader."""
    own, other = with_picture_kept_secret(viewer, read_draft(data)), with_picture_kept_secret(viewer, other)
    if own.get("attached"):
        # A form holds one attached picture.
        other = _with_picture_in_text(viewer, other)
    data["attached"] = own.get("attached") or other.get("attached", "")

    if words := plan_words(other):
        if other.get("turn") == own.get("turn") and not plan_words(own):
            data["action"] = other["action"]
            for name in own["rules"] | other["rules"]:
                data.setlist(name, other["rules"].get(name, []))
        else:
            other = other | {"text": whispers.with_ending(other["text"], words, _names(viewer))}

    for name in _PROSE:
        data[name] = f"{own[name].rstrip()}\n\n{other.get(name, '')}".strip("\n")
    data.setlist("recipients", readers.narrowed(own["recipients"], other.get("recipients", [])))
    if own.get("speaker"):
        data["speaker"] = _speaker_of_both(viewer, own, other)


def _speaker_of_both(viewer: Viewer, own: Draft, other: Draft) -> str:
    """Who speaks two drafts that are joined. Whoever else plays the form's speaker would read the other's whispers."""
    voices = {voice.uid: voice for voice in viewer.voices}
    speaker, insiders = voices.get(own["speaker"]), _insiders(viewer, other)
    if speaker is None or insiders.is_everyone or speaker.uid in insiders.ids or not is_shared(viewer, speaker):
        return str(own["speaker"])
    theirs = voices.get(other.get("speaker", ""))
    if theirs is None and viewer.is_gm:
        return ""
    if theirs and not is_shared(viewer, theirs):
        return theirs.uid
    of_both = Audience(insiders.ids & _insiders(viewer, own).within(insiders).ids)
    return (speaker_for_whisper(viewer, speaker, of_both) or speaker).uid


def _names(viewer: Viewer) -> Names:
    return Names(campaign=viewer.campaign)


def _insiders(viewer: Viewer, draft: Draft) -> Audience:
    """Those who are sure to read all of a draft."""
    speaker, ticks = draft.get("speaker", ""), draft.get("recipients", [])
    if whispers.has_any(draft.get("text", ""), _names(viewer)):
        return Audience.of([speaker])
    return Audience.of([speaker, *ticks]) if ticks else EVERYONE


def with_picture_kept_secret(viewer: Viewer, draft: Draft) -> Draft:
    """A draft that other text can join. If it is only whispers its picture goes inside them, not after that text."""
    is_secret = whispers.is_only_whispers(draft.get("text", ""), _names(viewer))
    return _with_picture_in_text(viewer, draft) if is_secret else draft


def _with_picture_in_text(viewer: Viewer, draft: Draft) -> Draft:
    if not uploads.is_own(viewer.member, draft.get("attached", "")):
        return draft
    tag = uploads.tag(viewer.campaign, draft["attached"])
    return draft | {"text": whispers.with_ending(draft["text"], tag, _names(viewer)), "attached": ""}


def stored_drafts(bookmark: Bookmark, edited: Entry | None = None) -> Drafts:
    """The drafts of a new post in the bookmark's scene, or of an edit there."""
    return Drafts.load(bookmark.edit_drafts.get(edited.uid) if edited else bookmark.draft)


def store_drafts(viewer: Viewer, bookmark: Bookmark, drafts: Drafts, edited: Entry | None = None) -> None:
    """Replaces what `stored_drafts` gave. Read the bookmark under the campaign's lock, or a save may be lost."""
    if viewer.is_passive or drafts == stored_drafts(bookmark, edited):
        return
    fields: dict[str, Any] = {"draft": drafts.dump()}
    if edited:
        edits = bookmark.edit_drafts | {edited.uid: drafts.dump()}
        fields = {"edit_drafts": {uid: stored for uid, stored in edits.items() if stored}}
    growth = len(str(drafts.dump())) - len(str(stored_drafts(bookmark, edited).dump()))
    if growth > 0 and viewer.member.user_id:
        writing.note(viewer.member.user_id, growth)
    row = Bookmark(member=viewer.member, scene=bookmark.scene, **fields)
    Bookmark.objects.bulk_create(
        [row], update_conflicts=True, unique_fields=["member", "scene"], update_fields=list(fields)
    )


def bookmark_in(viewer: Viewer, scene: Scene) -> Bookmark:
    found = None if viewer.is_passive else Bookmark.objects.filter(member=viewer.member, scene=scene).first()
    return found or Bookmark(member=viewer.member, scene=scene)


def add_draft(viewer: Viewer, scene: Scene, draft: Draft) -> None:
    """Stores a draft that no page wrote. The next page opens with it, and offers any that it displaced."""
    bookmark = bookmark_in(viewer, scene)
    earlier = list(filter(_is_worth_keeping, stored_drafts(bookmark).all))
    store_drafts(viewer, bookmark, Drafts(draft, earlier[:MAX_OFFERS]))


def keep_draft(viewer: Viewer, scene: Scene, sent: Any = None) -> None:
    """Stores the draft of a new post, or with nothing sent, clears it."""
    bookmark = bookmark_in(viewer, scene)
    drafts = stored_drafts(bookmark)
    store_drafts(viewer, bookmark, drafts.with_saved(sent) if sent else Drafts({}, drafts.others))
