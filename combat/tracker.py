"""The tracker beside a fight's thread, as one member may see it."""

import math
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.models import Character
from campaigns.viewer import Viewer
from combat import ground
from combat.models import Fight
from rules_core.cards import tell
from rules_core.events import NARRATION, PLAN, REVIEW, RULING, Question
from rules_core.runner import may_plan
from rules_core.system import AnyFight
from rules_core.telling import Prompt

SIDES = {"a": gettext_lazy("Party"), "b": gettext_lazy("Enemies"), "c": gettext_lazy("Third side")}


@dataclass(frozen=True)
class Row:
    uid: str
    name: str
    side: str
    score: int | None
    facts: tuple[str, ...]
    distance: int | None
    plan: tuple[str, ...]
    is_own: bool
    is_hidden: bool
    is_out: bool
    is_dying: bool
    is_awaited: bool
    has_planned: bool
    has_page: bool
    can_plan: bool
    is_npc: bool
    is_surprised: bool
    is_missing: bool
    modifiers: tuple[str, ...]

    @property
    def side_name(self) -> str:
        return str(SIDES.get(self.side, self.side))


@dataclass(frozen=True)
class Asking:
    """A reaction that this member may answer."""

    question: Question
    character: Character
    prompt: Prompt
    is_mine: bool


class Tracker:
    def __init__(self, viewer: Viewer, fight: Fight) -> None:
        self.viewer, self.fight = viewer, fight
        self.system = viewer.campaign.system
        self.state: AnyFight = fight.state()
        self.lens = viewer.lens(fight.words)

    def rows(self) -> list[Row]:
        state = self.state
        known = (who for who in self.system.rounds.order(state) if self.viewer.is_gm or state.fighter(who).noticed)
        rows = [self._row(self.viewer.everyone[who]) for who in known if not state.fighter(who).gone]
        # A place in the order would tell a secret score.
        return sorted(rows, key=lambda row: not row.has_page)

    def _row(self, character: Character) -> Row:
        state, viewer, who = self.state, self.viewer, character.uid
        fighter = state.fighter(who)
        standing = self.system.standing(state, who, self.lens)
        knows = self.lens.knows(who)
        is_ally = any(f.side == fighter.side and f.id in viewer.reader.ids for f in state.fighters)
        plan = state.plans.get(who) if state.stage in ("planning", "running") else None
        sees_plan = plan is not None and (viewer.is_gm or (is_ally and not fighter.hidden))
        return Row(
            uid=who,
            name=viewer.name_of(character),
            side=fighter.side,
            score=standing.score if knows else None,
            facts=(*standing.numbers, *standing.marks)
            if knows
            else (standing.word, *(standing.marks if viewer.sees(character) else ())),
            distance=self._distance(who),
            plan=self.system.planning.describe_plan(plan, self.lens) if sees_plan else (),
            is_own=character in viewer.own,
            is_hidden=viewer.is_gm and character.hidden,
            is_out=not self.system.rounds.can_act(state, who),
            is_dying=character.is_dying,
            is_awaited=any(question.fighter == who for question in state.questions),
            has_planned=plan is not None and state.stage == "planning" and (sees_plan or not character.is_npc),
            has_page=viewer.sees(character),
            can_plan=viewer.is_gm and may_plan(self.system, state, who),
            is_npc=character.is_npc,
            is_surprised=fighter.surprised,
            is_missing=viewer.is_gm and character.pk in self.missing,
            modifiers=tuple(tell(self.system, modifier, self.lens).sentence for modifier in state.modifiers_of(who)),
        )

    def _distance(self, who: str) -> int | None:
        """The feet to a fighter from the reader's own; for the GM, from the first."""
        ids = self.state.ids
        origin = next((own for own in ids if own in self.viewer.reader.ids), ids[0] if self.viewer.is_gm else who)
        feet = self.state.distance(origin, who)
        return None if feet is None or origin == who else math.ceil(feet)

    @cached_property
    def missing(self) -> set[int]:
        """Characters whose players have stopped posting, or are gone."""
        silent = (c for c in self.viewer.everyone.values() if c.uid in self.state.ids and not c.stand_in_id)
        return {c.pk for c in silent if c.player and (c.player.is_missing or c.player.removed or not c.player.user_id)}

    def picture(self) -> ground.Picture | None:
        state = self.state
        return ground.picture(self.viewer, state, state.map, state.positions) if state.map else None

    def _character(self, question: Question) -> Character | None:
        return self.viewer.everyone.get(question.fighter or "")

    def waits_on_me(self, question: Question) -> bool:
        character = self._character(question)
        return character in self.viewer.voices if character else self.viewer.is_gm

    def awaited(self) -> list[str]:
        characters = (self._character(question) for question in self.state.questions)
        return list(dict.fromkeys(c.name if c and not c.is_npc else _("the GM") for c in characters))

    @property
    def is_my_turn(self) -> bool:
        return any(map(self.waits_on_me, self.state.questions))

    @property
    def awaits_narration(self) -> bool:
        return any(question.kind == NARRATION for question in self.state.questions)

    @property
    def awaits_decision(self) -> bool:
        return any(question.kind in (REVIEW, RULING) for question in self.state.questions)

    @property
    def up_next(self) -> str:
        return self.lens.name(self.state.turn or "")

    @property
    def free_words(self) -> str:
        return self.lens.name(self.system.rounds.free_words(self.state, self.state.turn or "") or "")

    def asking(self) -> list[Asking]:
        return [
            Asking(
                question,
                character,
                self.system.prompt(self.state, question, self.lens),
                self.waits_on_me(question),
            )
            for question in self.state.questions
            if question.kind != PLAN and (character := self._character(question)) and self.viewer.controls(character)
        ]
