"""The form that edits a post. An edit gives its words new readers only if its writer asks for that."""

from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _

from campaigns.models import Entry
from campaigns.viewer import Viewer
from campaigns.writing import posts, whispers
from combat import story_rolls
from combat.models import Action
from rules_core.audience import Audience
from threads import drafts, readers
from threads.post_form import WritingForm
from web.edits import guard
from web.text import clean_prose


class EditForm(WritingForm):
    def __init__(self, viewer: Viewer, post: Entry, data: Any) -> None:
        ticks = readers.ticks_to_reach(viewer, post, Audience.parse(post.audience))
        initial = {"text": post.text, "notes": post.notes, "recipients": ticks}
        super().__init__(viewer, post.scene, post.character, data, initial=initial)
        self.post = post
        # It stays in the name of the seat that wrote it, which its user may have given up for another.
        self.member = post.author or viewer.member
        self.voice = posts.voice(self.member, post.character)
        self._stored_ticks = self.fields["recipients"].prepare_value(ticks)
        self._rolled = story_rolls.rolled_in(post)
        self.is_fixed = bool(self._rolled) or Action.objects.filter(entry=post).exists() or hasattr(post, "poll")
        """Whether it has dice or a poll, which fix its readers."""
        if self.is_fixed:
            del self.fields["recipients"]

    def _prepare(self) -> posts.Written:
        """A whisper that names the same people keeps its readers, even if they have since retired or been renamed."""
        settled = whispers.settled_in(self.post.text, self.post.parts)
        text, notes = self.story, self._typed("notes")
        return posts.prepare(text, notes, self.party, self.voice, settled, scene=self.scene, rolled=self._rolled)

    def recipient_ids(self) -> list[str]:
        ticked = [] if self._blocks_decide() else super().recipient_ids()
        if ticked and not self._has_new_ticks(self.data):
            # Those whom its blocks name stay among its readers, even if they can no longer be ticked.
            return [*ticked, *self._stored_listeners]
        return ticked

    def _blocks_decide(self) -> bool:
        """Whether the ticks merely repeat whom the blocks name, in a post that is still nothing but blocks."""
        post, written = self.post, self.written
        were_implied = not (post.html or post.notes_html) and self._stored_listeners == set(post.audience.split())
        is_only_blocks = written.parts and not (written.html or written.notes_html)
        return bool(were_implied and is_only_blocks and not self._has_new_ticks(self.data))

    @property
    def _stored_listeners(self) -> set[str]:
        return posts.Written(parts=self.post.parts).listeners

    def _has_new_ticks(self, data: Any) -> bool:
        return self.is_bound and not self.is_fixed and set(data.getlist("recipients")) != set(self._stored_ticks)

    @property
    def seen_before_clash(self) -> str:
        """The marks from before a refusal. A draft keeps them, so that resuming it shows the clash again."""
        return str(self.data.get("seen_before_clash") or (self.data.get("seen", "") if self.errors else ""))

    def differs_from_post(self, data: Any) -> bool:
        """Whether saving this data would change the post."""
        return self._has_new_ticks(data) or _writing(data) != _writing(self.initial)

    @property
    def audience(self) -> Audience:
        """Ticks that are left alone keep the stored readers exactly, even those who can no longer be ticked."""
        stored = Audience.parse(self.post.audience)
        is_left_alone = not (stored.is_everyone or self._has_new_ticks(self.data) or self._blocks_decide())
        return stored if self.is_fixed or is_left_alone else super().audience

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        if not (self.is_fixed or self.written.text or self.written.notes):
            self.add_error("text", _("Write something, or declare an action."))
        if self.is_fixed and self.post.parts and self.written.listeners - self._stored_listeners:
            self.add_error("text", _("This post has a roll, so its whispers cannot gain readers."))


def _writing(data: Any) -> list[str]:
    return [clean_prose(data.get(name, "")) for name in ("text", "notes")]


def guarded_form(viewer: Viewer, post: Entry, sent: QueryDict | None) -> EditForm:
    """The form, merged with any edit made since its page was drawn.

    It is refused if the merge would show one page's words to readers whom only the other page added.
    """
    form = guard(EditForm(viewer, post, sent))
    if sent is None or form.is_fixed:
        return form
    ticked, merged, stored = sent.getlist("recipients"), form["recipients"].data, form.initial["recipients"]
    exposes_mine = readers.widens(ticked, merged) and _writing(form.data) != _writing(form.initial)
    exposes_theirs = readers.widens(stored, merged) and _writing(form.data) != _writing(sent)
    if exposes_mine:
        form.data.setlist("recipients", ticked)  # type: ignore[attr-defined]
    if exposes_mine or exposes_theirs:
        message = _("This post was edited while you had the page open. Check its text and its readers, and save again.")
        form.add_error("recipients", message)
    return form


def as_sent(draft: drafts.Draft) -> QueryDict:
    """The draft of an edit, as the data of its form."""
    data = QueryDict(mutable=True)
    for name in ("text", "notes"):
        data[name] = draft.get(name, "")
    data["seen"] = draft.get("seen_before_clash") or draft.get("seen", "")
    data.setlist("recipients", draft.get("recipients", []))
    return data
