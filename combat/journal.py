"""The one way that events enter a fight's log."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from django.utils import timezone

from campaigns import timeline
from campaigns.locking import needs_lock
from campaigns.models import Character, Entry
from combat import deadlines
from combat.fallen import call_off_rolls_if_fallen
from combat.models import Fight, LogEntry, OpenQuestion
from rules_core.audience import EVERYONE, GM_ONLY
from rules_core.cards import is_told
from rules_core.codec import dump
from rules_core.events import NARRATION, Answered, Event, Question, RoundOpened, TurnBegan
from rules_core.recording import apply, is_noticed
from rules_core.runner import turn_on_hold
from rules_core.storage import dump_event


@dataclass
class _Unsaved:
    row: LogEntry
    shown_as: Entry.Kind | None


class Journal:
    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.campaign = fight.campaign
        self.system = fight.campaign.system
        self.state = fight.state()
        self._unsaved: list[_Unsaved] = []

    @cached_property
    def characters(self) -> dict[str, Character]:
        """The characters who are still in the fight, by id."""
        engaged = self.campaign.characters.filter(engagement__fight=self.fight)
        return {c.uid: c for c in engaged.select_related("player__user", "stand_in__user")}

    def append(self, events: Iterable[Event]) -> None:
        for event in events:
            self._restore_turn(event)
            self.state = apply(self.system, self.state, event)
            row = LogEntry(
                fight=self.fight,
                number=self.fight.log_length + len(self._unsaved) + 1,
                round=self.state.round,
                event=dump_event(event),
                noticed=is_noticed(self.state, event),
            )
            told = Entry.Kind.RESULTS if is_told(self.system, event) else None
            self._unsaved.append(_Unsaved(row, Entry.Kind.ROUND if isinstance(event, RoundOpened) else told))

    def _restore_turn(self, event: Event) -> None:
        """Announces again a turn that a question of version 1 has lost, or answering it would only ask it anew."""
        is_answer = isinstance(event, Answered) and event.fighter is None
        if is_answer and self.state.turn is None and (who := turn_on_hold(self.system, self.state)):
            self.append([TurnBegan(who)])

    @needs_lock
    def save(self, *, due_now: bool) -> None:
        """Stores the events with all that follows from them."""
        fight = self.fight
        if any(unsaved.shown_as == Entry.Kind.ROUND for unsaved in self._unsaved):
            awaits_narration = self.state.narration is not None
            fight.round_deadline = deadlines.for_new_round(fight, timezone.now(), awaits_narration=awaits_narration)
        self._place_in_thread()
        LogEntry.objects.bulk_create(unsaved.row for unsaved in self._unsaved)
        self._index_questions()
        self._carry_back()
        if gone := [fighter.id for fighter in self.state.fighters if fighter.gone and fighter.id in self.characters]:
            fight.engagements.filter(character__uid__in=gone).delete()
        fight.log_length += len(self._unsaved)
        fight.stored_state, fight.is_over = dump(self.state), self.state.stage == "over"
        if fight.is_over:
            fight.engagements.all().delete()
            fight.due_at = None
        else:
            fight.due_at = timezone.now() if due_now else deadlines.next_deadline(fight)
        fight.save()
        self._unsaved = []

    def _place_in_thread(self) -> None:
        shown = [(unsaved.shown_as, unsaved.row) for unsaved in self._unsaved if unsaved.shown_as]
        for (kind, round_), group in groupby(shown, lambda item: (item[0], item[1].round)):
            rows = [row for _kind, row in group]
            audience = EVERYONE if any(row.noticed for row in rows) else GM_ONLY
            entry = timeline.append(self.fight.scene, kind, audience, round=round_)
            for row in rows:
                row.entry = entry

    def _index_questions(self) -> None:
        asked = {question.number: question for question in self.state.questions}
        indexed = {row.number: row for row in self.fight.questions.only("fight", "number", "kind", "opened_at")}
        if closed := indexed.keys() - asked.keys():
            self.fight.questions.filter(number__in=closed).delete()
        for row in (indexed[number] for number in closed):
            if row.kind == NARRATION:
                deadlines.follow_narration(self.fight, row.opened_at)
        new = sorted(asked.keys() - indexed.keys())
        OpenQuestion.objects.bulk_create(self._row_for(asked[number]) for number in new)

    def _row_for(self, question: Question) -> OpenQuestion:
        fight, character = self.fight, self.characters.get(question.fighter or "")
        deadline = deadlines.deadline_for(fight, question.kind, character, self.state.stage == "planning")
        return OpenQuestion(
            scene=fight.scene,
            fight=fight,
            number=question.number,
            kind=question.kind,
            character=character,
            deadline=deadline,
        )

    def _carry_back(self) -> None:
        for who, character in self.characters.items():
            sheet = dump(self.system.conditions.carry_back(character.sheet, self.state, who))
            if sheet != character.stored_sheet:
                character.stored_sheet = sheet
                character.death_confirmed &= character.is_dead
                character.save(update_fields=["stored_sheet", "death_confirmed"])
                call_off_rolls_if_fallen(character)
