"""The tracker beside a fight's thread, as one member may see it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.models import Character
from campaigns.viewer import Viewer
from combat import ground
from combat.awaited import Attendance, attendance
from combat.models import Fight, OpenQuestion
from rules_core.cards import tell
from rules_core.events import CONFIRMATION, PLAN, REVIEW, RULING, Question
from rules_core.runner import may_plan, prompt, turn_on_hold
from rules_core.system import AnyFight
from rules_core.telling import Prompt, Vitals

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
    modifier_ids: tuple[str, ...] = ()
    attendance: Attendance | None = None
    """Why its player is absent, which only the GM is told."""
    portrait: str = ""
    """The address of its picture, if it has one that the reader may see."""
    state: str = ""
    """How it is, in a word or two."""
    vitals: Vitals | None = None
    """None unless the reader may know its numbers."""
    marks: tuple[str, ...] = ()
    troubles: tuple[str, ...] = ()

    @property
    def removable_modifiers(self) -> list[tuple[str, str]]:
        """Each modifier's id, with its sentence."""
        return list(zip(self.modifier_ids, self.modifiers, strict=True))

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
    def __init__(self, viewer: Viewer, fight: Fight, state: AnyFight | None = None) -> None:
        """`state` saves loading the fight's again."""
        self.viewer, self.fight = viewer, fight
        self.system = viewer.campaign.system
        self.state: AnyFight = state or fight.state()
        self.lens = viewer.lens(fight.words)

    def rows(self) -> list[Row]:
        return list(self._rows)

    @property
    def own_row(self) -> Row | None:
        """The row of the reader's character, if they play just one here."""
        own = [row for row in self._rows if row.is_own]
        return own[0] if len(own) == 1 else None

    @cached_property
    def _rows(self) -> list[Row]:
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
        is_seen = viewer.sees(character)
        marks = standing.marks if knows or is_seen else ()
        vitals = (standing.vitals or Vitals("", facts=standing.numbers)) if knows else None
        return Row(
            uid=who,
            name=self.lens.name(who),
            side=fighter.side,
            score=standing.score if knows else None,
            facts=(*(standing.numbers if knows else (standing.word,)), *marks),
            distance=self._distance(who),
            plan=self.system.planning.describe_plan(plan, self.lens) if sees_plan else (),
            is_own=character in viewer.own,
            is_hidden=viewer.is_gm and character.hidden,
            is_out=not self.system.rounds.can_act(state, who),
            is_dying=character.is_dying,
            is_awaited=self._is_asked(character),
            has_planned=plan is not None and state.stage == "planning" and (sees_plan or not character.is_npc),
            has_page=is_seen,
            can_plan=viewer.is_gm and may_plan(self.system, state, who),
            is_npc=character.is_npc,
            is_surprised=fighter.surprised,
            is_missing=viewer.is_gm and character.pk in self.missing,
            modifiers=tuple(tell(self.system, modifier, self.lens).sentence for modifier in state.modifiers_of(who)),
            modifier_ids=tuple(modifier.words for modifier in state.modifiers_of(who)),
            attendance=self._attendance(character) if viewer.is_gm else None,
            portrait=viewer.portrait_of(who),
            state=vitals.state if vitals else standing.word,
            vitals=vitals,
            marks=tuple(mark for mark in marks if mark not in standing.troubles),
            troubles=tuple(mark for mark in marks if mark in standing.troubles),
        )

    def plan_of(self, who: str) -> tuple[str, ...]:
        """A fighter's plan in words, if the reader may see it."""
        return next((row.plan for row in self._rows if row.uid == who), ())

    def _distance(self, who: str) -> int | None:
        """The feet to a fighter from the reader's own; for the GM, from the first."""
        ids = self.state.ids
        origin = next((own for own in ids if own in self.viewer.reader.ids), ids[0] if self.viewer.is_gm else who)
        feet = self.state.distance(origin, who)
        return None if feet is None or origin == who else math.ceil(feet)

    @cached_property
    def missing(self) -> set[int]:
        """Characters whose players have stopped posting, or are gone."""
        fighting = (c for c in self.viewer.everyone.values() if c.uid in self.state.ids)
        return {character.pk for character in fighting if self._attendance(character).needs_a_player}

    def _is_asked(self, character: Character) -> bool:
        return any(question.fighter == character.uid for question in self.state.questions)

    def _attendance(self, character: Character) -> Attendance:
        return attendance(character, is_asked=self._is_asked(character))

    def picture(self) -> ground.Picture | None:
        state = self.state
        return ground.picture(self.viewer, state, state.map, state.positions, self.fight.words) if state.map else None

    def _character(self, question: Question) -> Character | None:
        return self.viewer.everyone.get(question.fighter or "")

    def waits_on_me(self, question: Question) -> bool:
        character = self._character(question)
        if character is None or character.is_npc:
            return self.viewer.is_gm
        return self.viewer.member.pk == (character.stand_in_id or character.player_id)

    def awaited(self) -> list[str]:
        characters = [self._character(question) for question in self.state.questions]
        players = [character.name for character in characters if character and not character.is_npc]
        return [*dict.fromkeys(players), *([_("the GM")] if len(players) < len(characters) else [])]

    def most_pressing(self, soonest_first: Iterable[OpenQuestion]) -> OpenQuestion | None:
        """The question whose deadline to show: the reader's own, or else the round's."""
        mine = {question.number for question in self.state.questions if self.waits_on_me(question)}
        return min(soonest_first, key=lambda row: (row.number not in mine, row.kind != PLAN), default=None)

    @property
    def is_my_turn(self) -> bool:
        return any(map(self.waits_on_me, self.state.questions))

    @property
    def awaits_narration(self) -> bool:
        return self.state.narration is not None

    @property
    def awaits_decision(self) -> bool:
        return any(question.kind in (REVIEW, RULING) for question in self.state.questions)

    @property
    def turn(self) -> str:
        """The id of the fighter whose turn waits for the GM, or nothing."""
        return turn_on_hold(self.system, self.state) or ""

    @property
    def up_next(self) -> str:
        return self.lens.name(self.turn)

    @property
    def free_words(self) -> str:
        words = self.system.rounds.free_words(self.state, self.turn) if self.turn else None
        return self.lens.name(words) if words else ""

    def asking(self) -> list[Asking]:
        return [
            Asking(
                question,
                character,
                prompt(self.system, self.state, question, self.lens),
                self.waits_on_me(question),
            )
            for question in self.state.questions
            if (character := self._character(question)) and self._may_answer(question, character)
        ]

    def _may_answer(self, question: Question, character: Character) -> bool:
        # A GM can answer a player's reaction, but has nothing to add to a plan that stands by itself.
        if question.kind == CONFIRMATION:
            return self.waits_on_me(question)
        return question.kind != PLAN and self.viewer.controls(character)
