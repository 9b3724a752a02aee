"""The actions that a post can declare. Each says why it cannot be declared, and then declares itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from campaigns.models import Entry
from campaigns.viewer import Viewer
from combat import answers, checks, legality, refusals
from combat.fallen import refusal_if_fallen
from combat.models import Action, Fight
from combat.turns import Turn, turn_to_narrate, turn_to_plan
from dice.seals import Mix
from play.commands.story import CheckedStory
from rules_core import notation
from rules_core.forms import Refusal
from rules_core.runner import may_plan
from web.text import clean_line


@dataclass(frozen=True)
class Setting:
    """All that a declaration is judged by, as read under the lock."""

    viewer: Viewer
    fight: Fight | None
    """The scene's latest, which may be over."""
    story: CheckedStory


@dataclass(frozen=True)
class DeclarePlan:
    """A plan for a round. A refusal names its field as in `plan-target1`."""

    plan: Any
    """The game system's own `Plan`."""
    turn: Turn
    """The turn that it was made for, from `turn_to_plan`."""
    words: Mapping[str, str] = field(default_factory=dict)
    """Any prose that the plan refers to, under ids that are new to the fight."""

    def refusal_for(self, fight: Fight, who: str) -> Refusal | None:
        state = fight.state()
        is_current = turn_to_plan(fight, who, state).is_answered_by(self.turn)
        if not (is_current and may_plan(fight.campaign.system, state, who)):
            return refusals.moved_on("action")
        return _within("plan", legality.refusal_of_plan(fight, who, self.plan, self.words))

    def refusal(self, setting: Setting) -> Refusal | None:
        if setting.fight is None or setting.story.speaker is None:
            return refusals.moved_on("action")
        return self.refusal_for(setting.fight, setting.story.speaker.uid)

    def declare(self, setting: Setting, post: Entry, mix: Mix | None) -> None:
        fight, speaker = setting.fight, setting.story.speaker
        assert fight and speaker
        answers.submit_plan(fight, setting.viewer.member, speaker, self.plan, self.words, mix, post)


@dataclass(frozen=True)
class DeclareCheck:
    """A check, rolled at once. A refusal names its field as in `check-trait`."""

    check: Any
    """The game system's own `Check`."""

    def refusal(self, setting: Setting) -> Refusal | None:
        if setting.story.speaker is None:
            return Refusal("speaker", _("Only a character can make a check."))
        if fallen := refusal_if_fallen(setting.story.speaker, "action"):
            return fallen
        return _within("check", legality.refusal_of_check(setting.story.speaker, self.check))

    def declare(self, setting: Setting, post: Entry, mix: Mix | None) -> None:
        checks.declare_action(post, Action.Kind.CHECK, self.check, mix)


@dataclass(frozen=True)
class DeclareRoll:
    """A free roll, rolled at once."""

    dice: str
    """The dice as typed, such as `1d20+2`."""

    def refusal(self, setting: Setting) -> Refusal | None:
        parsed = self._parse(setting)
        return parsed if isinstance(parsed, Refusal) else None

    def declare(self, setting: Setting, post: Entry, mix: Mix | None) -> None:
        checks.declare_action(post, Action.Kind.ROLL, self._parse(setting), mix)

    def _parse(self, setting: Setting) -> notation.Notation | Refusal:
        return notation.parse(clean_line(self.dice), setting.viewer.campaign.system.adjust_roll)


@dataclass(frozen=True)
class Narrate:
    """The GM's telling of a finished round, which lets the next one open."""

    turn: Turn | None
    """The round that it tells, from `turn_to_narrate`. None, which that gives when there is none, is refused."""

    def refusal(self, setting: Setting) -> Refusal | None:
        is_narrator = setting.viewer.is_gm and setting.story.speaker is None
        if not (is_narrator and setting.fight and self.turn and turn_to_narrate(setting.fight) == self.turn):
            return refusals.moved_on("action")
        if setting.story.recipients:
            return Refusal("recipients", _("A round's narration is for everyone. To whisper, choose Story only."))
        return None

    def declare(self, setting: Setting, post: Entry, mix: Mix | None) -> None:
        assert setting.fight and self.turn
        answers.mark_narrated(setting.fight, self.turn.round)


Declaration = DeclarePlan | DeclareCheck | DeclareRoll | Narrate


def _within(part: str, refusal: Refusal | None) -> Refusal | None:
    """A refusal by the rules, with its field named so that it cannot be taken for one of the post's."""
    if refusal is None:
        return None
    return Refusal(f"{part}-{refusal.field}" if refusal.field else part, refusal.message)
