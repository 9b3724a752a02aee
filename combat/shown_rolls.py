"""The dice in a post's text, as one reader sees them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from django.utils.html import format_html
from django.utils.translation import gettext as _

from campaigns.models import Entry
from campaigns.viewer import Viewer
from campaigns.writing.roll_slots import Slot, around_slots, has_slots
from combat.models import StoryRoll
from rules_core import free_roll
from rules_core.storage import load_event
from rules_core.telling import Working


@dataclass(frozen=True)
class Result:
    label: str
    formula: str
    workings: list[Working]
    outcome: str

    def __str__(self) -> str:
        faces = ", ".join(die for working in self.workings for die in working.shown_dice)
        return f"{self.label}{': ' * bool(self.label)}{self.formula} [{faces}] → {self.outcome}"


@dataclass(frozen=True)
class ShownRoll:
    typed: str
    results: Sequence[Result] = ()
    remark: str = ""
    """Why it has no results, or why it is not where it was typed."""

    def __str__(self) -> str:
        said = "; ".join(map(str, self.results)) or self.typed
        return f"{said} ({self.remark})" if self.remark else said


Story = Sequence[str | ShownRoll]
"""Stretches of safe HTML, with the rolls between them."""


def _may_have_rolls(post: Entry) -> bool:
    return has_slots("".join([post.html, post.notes_html, *[part["html"] for part in post.parts]]))


Rolls = Mapping[int, Mapping[int, StoryRoll]]
"""For each post that has dice in its text, its rolls by their places."""


def rolls_of(entries: Iterable[Entry]) -> Rolls:
    """It makes one query, and none unless one of the entries has dice in its text."""
    rolls: dict[int, dict[int, StoryRoll]] = {entry.pk: {} for entry in entries if _may_have_rolls(entry)}
    for roll in StoryRoll.objects.filter(entry__in=list(rolls)).order_by("place") if rolls else ():
        rolls[roll.entry_id][roll.place] = roll
    return rolls


class ShownRolls:
    """The rolls of some posts. `rolls` saves the query, for a caller that has read them with those of others."""

    def __init__(self, viewer: Viewer, entries: Iterable[Entry], rolls: Rolls | None = None) -> None:
        self._viewer = viewer
        self._rolls = rolls_of(entries) if rolls is None else rolls

    def story(self, post: Entry, html: str) -> Story:
        """Some of a post's HTML, with each slot filled."""
        rolls = self._rolls.get(post.pk, {})
        return [self._shown(each, rolls) if isinstance(each, Slot) else each for each in around_slots(html)]

    def in_post(self, post: Entry, html: str, notes_html: str, *, is_withheld: bool) -> tuple[Story, Story] | None:
        """A post's story and its notes. None if it has no dice in its text."""
        if post.pk not in self._rolls:
            return None
        return self._of_hidden_post(post) if is_withheld else self.story(post, html), self.story(post, notes_html)

    def in_words(self, post: Entry, html: str) -> str:
        """Some of a post's HTML, for a page that draws no dice."""
        return as_html(self.story(post, html))

    def _of_hidden_post(self, post: Entry) -> Story:
        """The dice alone, which stay in sight when the GM hides a post. Their labels are part of its text."""
        story: list[str | ShownRoll] = []
        for roll in self._rolls[post.pk].values():
            if roll.events and self._viewer.may_read(roll.audience):
                story += ["<p>", ShownRoll("", [replace(each, label="") for each in self._results(roll)]), "</p>"]
        return story

    def _shown(self, slot: Slot, rolls: Mapping[int, StoryRoll]) -> ShownRoll:
        roll = None if slot.place is None else rolls.get(slot.place)
        if roll is None:
            return ShownRoll(slot.typed, remark=_("not rolled"))
        if not self._viewer.may_read(roll.audience):
            return ShownRoll(slot.typed, remark=_("secret"))
        if roll.due_at:
            return ShownRoll(slot.typed, remark=_("The dice are about to fall. Reload in a moment."))
        return ShownRoll(slot.typed, self._results(roll), _("an edit took it out of the text") * slot.was_removed)

    def _results(self, roll: StoryRoll) -> list[Result]:
        results = []
        for stored in roll.events:
            event = load_event(self._viewer.campaign.system, stored)
            assert isinstance(event, free_roll.FreelyRolled)
            formula = free_roll.formula(event.notation)
            results.append(Result(event.label, formula, free_roll.workings_of(event), free_roll.outcome(event)))
        return results


def as_html(story: Story) -> str:
    """A story with its rolls in words, for wherever dice are not drawn."""
    in_words = '<span class="roll">{}</span>'
    return "".join(each if isinstance(each, str) else format_html(in_words, str(each)) for each in story)
