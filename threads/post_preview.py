"""A post before it is sent: each of its parts, and who would read it."""

from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.html import format_html
from django.utils.translation import gettext as _

from campaigns.models import Character, Scene
from campaigns.viewer import Viewer
from campaigns.writing.posts import Written
from campaigns.writing.roll_slots import Slot, around_slots
from rules_core import free_roll
from rules_core.audience import EVERYONE, Audience
from threads import readers
from web.phrases import listed


@dataclass(frozen=True)
class Part:
    html: str
    readers: str
    """The sentence that says who reads it."""
    is_secret: bool
    is_notes: bool = False


@dataclass(frozen=True)
class PostPreview:
    viewer: Viewer
    scene: Scene
    speaker: Character | None
    written: Written
    audience: Audience
    """Who may open the post."""

    @cached_property
    def parts(self) -> list[Part]:
        """The story's stretches in order, and then the notes."""
        stretches = self.written.parts or [{"audience": str(EVERYONE), "html": self.written.html}]
        parts = [self._part(each["html"], Audience.parse(each["audience"])) for each in stretches]
        parts.append(self._part(self.written.notes_html, EVERYONE, is_notes=True))
        return [part for part in parts if part.html]

    @property
    def readers(self) -> str:
        """The sentence that says who may open the post."""
        return self._sentence(self.audience)

    @property
    def block_readers(self) -> list[str]:
        """A sentence for each set of readers that a whisper block has, if it is not the whole post's."""
        audiences = (Audience.parse(part["audience"]) for part in self.written.parts)
        blocks = [each for each in audiences if not each.is_everyone and self._names(each) != self._whole]
        sentence = _("A whisper in it is only for %(names)s.")
        return list(dict.fromkeys(sentence % {"names": self._names(block)} for block in blocks))

    @property
    def dice(self) -> str:
        """The sentence that says what the text will roll. Empty if nothing."""
        rolls = [roll.label or roll.dice for roll in self.written.rolls]
        return _("It rolls: %(rolls)s.") % {"rolls": "; ".join(rolls)} if rolls else ""

    @property
    def _whole(self) -> str:
        return "" if self.audience.is_everyone else self._names(self.audience)

    def _part(self, html: str, audience: Audience, is_notes: bool = False) -> Part:
        audience = audience.within(self.audience)
        html = "".join(self._meaning(each) if isinstance(each, Slot) else each for each in around_slots(html))
        return Part(html, self._sentence(audience), not audience.is_everyone, is_notes)

    def _meaning(self, slot: Slot) -> str:
        """A roll's slot, with what it will do. No die falls for a preview."""
        remark = _("not rolled") if slot.place is None else _("already rolled")
        for roll in self.written.rolls:
            if roll.place == slot.place:
                notations = roll.notations(self.viewer.campaign.system.adjust_roll)
                remark = free_roll.meanings([replace(notation, label="") for notation in notations])
        return format_html('<span class="roll">{} <span class="remark">{}</span></span>', slot.typed, remark)

    def _sentence(self, audience: Audience) -> str:
        if not audience.is_everyone:
            return _("Only for %(names)s.") % {"names": self._names(audience)}
        has_spectators = self.viewer.campaign.is_open and Audience.parse(self.scene.audience).is_everyone
        if has_spectators and not self.scene.is_off_topic:
            return _("For everyone, spectators too.")
        return _("For everyone in this scene.")

    def _names(self, audience: Audience) -> str:
        return listed([*readers.names_in(self.viewer, audience, self.speaker), _("the GM")])
