"""The actions that a post can declare. Each says why it cannot be declared, and then declares itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from campaigns.models import Character, Entry, Scene
from campaigns.viewer import Viewer
from combat import answers, checks, free_rolls, healing, legality, refusals
from combat.conditions import refusal_if_fighting, refusal_if_stopped
from combat.effects import Effects
from combat.fallen import refusal_if_fallen
from combat.models import Action, Fight
from combat.turns import Turn, turn_to_narrate, turn_to_plan
from dice.seals import Mix
from play.commands.story import CheckedStory
from rules_core.forms import Refusal
from rules_core.notation import Notation
from rules_core.roll_lists import parse_rolls
from rules_core.runner import may_plan
from rules_core.system import AnyFight
from web.text import clean_line


@dataclass(frozen=True)
class Setting:
    """All that a declaration is judged by, as read under the lock."""

    viewer: Viewer
    fight: Fight | None
    """The scene's latest, which may be over."""
    story: CheckedStory
    scene: Scene | None = None


@dataclass(frozen=True)
class DeclarePlan:
    """A plan for a round. A refusal names its field as in `plan-target1`."""

    plan: Any
    """The game system's own `Plan`."""
    turn: Turn
    """The turn that it was made for, from `turn_to_plan`."""
    words: Mapping[str, str] = field(default_factory=dict)
    """Any prose that the plan refers to, under ids that are new to the fight."""

    def refusal_for(self, fight: Fight, who: str, state: AnyFight | None = None) -> Refusal | None:
        state = state or fight.state()
        is_current = turn_to_plan(fight, who, state).is_answered_by(self.turn)
        if not (is_current and may_plan(fight.campaign.system, state, who)):
            return refusals.moved_on("action")
        return _within("plan", legality.refusal_of_plan(fight, who, self.plan, self.words, state))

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
        growth = setting.viewer.campaign.system.growth
        is_rest = growth is not None and self.check == growth.care.resting_check()
        if not is_rest and (stopped := refusal_if_stopped(setting.story.speaker, "action")):
            return stopped
        return _within("check", legality.refusal_of_check(setting.story.speaker, self.check))

    def declare(self, setting: Setting, post: Entry, mix: Mix | None) -> None:
        checks.declare_action(post, Action.Kind.CHECK, self.check, mix)


@dataclass(frozen=True)
class DeclareHealing:
    """A check that treats another character, rolled and applied at once. A refusal names `heal-patient`, and so on."""

    patient: str
    """The patient's id."""
    check: Any
    """The check that the game system's `Care.read_healing` gives."""

    def refusal(self, setting: Setting) -> Refusal | None:
        healer = _free_speaker(setting)
        if isinstance(healer, Refusal):
            return healer
        if stopped := refusal_if_stopped(healer, "action"):
            return stopped
        patients = healing.patients_in(setting.viewer, setting.scene, healer) if setting.scene else []
        patient = next((each for each in patients if each.uid == self.patient), None)
        if why_not := healing.why_untreatable(patient) if patient else healing.nobody_to_treat():
            return Refusal("heal-patient", why_not)
        return _within("heal", legality.refusal_of_healing(healer, self.check))

    def declare(self, setting: Setting, post: Entry, mix: Mix | None) -> None:
        checks.declare_action(post, Action.Kind.CHECK, self.check, mix, effects=Effects(patient=self.patient))


@dataclass(frozen=True)
class DeclareRest:
    """A rest, which needs no roll."""

    def refusal(self, setting: Setting) -> Refusal | None:
        speaker = _free_speaker(setting)
        return speaker if isinstance(speaker, Refusal) else None

    def declare(self, setting: Setting, post: Entry, mix: Mix | None) -> None:
        growth = setting.viewer.campaign.system.growth
        assert growth
        checks.declare_action(post, Action.Kind.CHECK, growth.care.resting_check(), mix)


def _free_speaker(setting: Setting) -> Character | Refusal:
    """The speaker, if it is a living character outside any fight, in a game that has healing and rest."""
    speaker = setting.story.speaker
    if speaker is None:
        return Refusal("speaker", _("Only a character can make a check."))
    if setting.viewer.campaign.system.growth is None:
        return refusals.option_gone("action")
    return refusal_if_fallen(speaker, "action") or refusal_if_fighting(speaker, "action") or speaker


@dataclass(frozen=True)
class DeclareRoll:
    """A free roll, rolled at once."""

    dice: str
    """The dice as typed, such as `1d20+2`, or `1d20 attack, 1d4 damage`."""

    def refusal(self, setting: Setting) -> Refusal | None:
        parsed = self._parse(setting)
        return parsed if isinstance(parsed, Refusal) else None

    def declare(self, setting: Setting, post: Entry, mix: Mix | None) -> None:
        rolls = self._parse(setting)
        assert not isinstance(rolls, Refusal)
        checks.declare_action(post, Action.Kind.ROLL, free_rolls.declaration(rolls), mix)

    def _parse(self, setting: Setting) -> tuple[Notation, ...] | Refusal:
        return parse_rolls(clean_line(self.dice), setting.viewer.campaign.system.adjust_roll)


@dataclass(frozen=True)
class Narrate:
    """The GM's telling of a finished round, which ends the wait for it."""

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


Declaration = DeclarePlan | DeclareCheck | DeclareHealing | DeclareRest | DeclareRoll | Narrate


def _within(part: str, refusal: Refusal | None) -> Refusal | None:
    """A refusal by the rules, with its field named so that it cannot be taken for one of the post's."""
    if refusal is None:
        return None
    return Refusal(f"{part}-{refusal.field}" if refusal.field else part, refusal.message)
