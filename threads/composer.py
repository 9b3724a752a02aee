"""The form under a thread: who speaks, and the action that the post may declare."""

import zlib
from collections.abc import Hashable, Mapping
from functools import cached_property, partial
from hashlib import sha256
from typing import Any

from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _

from campaigns.models import Character, Entry, Scene
from campaigns.viewer import Viewer
from combat import narration
from combat.models import Action, Fight
from rules_core import free_roll, notation
from rules_core.forms import Form, Refusal, Values
from rules_core.runner import may_plan
from threads import replies
from threads.blocks import readable_html
from threads.post_form import PostForm, ticks_for
from threads.preview import Preview, preview
from web.rules_form import RulesForm, clear_errors

NARRATE = "narrate"


class Composer:
    """`data` is what was sent, if anything; `wishes` are the page's `as`, `reply`, `quote` and `draft`."""

    def __init__(
        self,
        viewer: Viewer,
        scene: Scene,
        fight: Fight | None,
        data: Any = None,
        files: Any = None,
        wishes: Mapping[str, str] | None = None,
        draft: dict[str, Any] | None = None,
    ) -> None:
        self.viewer, self.scene, self.fight = viewer, scene, fight
        self.system = viewer.campaign.system
        self.state = fight.state() if fight else None
        wishes, self._draft = wishes or {}, dict(draft or {})
        self.draft_token = self._draft.pop("token", "")
        """Names the page on which the server's draft was typed."""
        self.quotation = ""
        self.inherited: list[str] = []
        self.voices = [] if scene.is_off_topic else viewer.voices
        self.previewing = False
        self.speaker = self._speaker(
            data.get("speaker", "") if data is not None else wishes.get("as", self._draft.get("speaker"))
        )
        self.reply_to = self._replied(data.get("reply_to") if data is not None else wishes.get("reply"))
        self.untold = narration.round_to_narrate(fight, self.state) if fight and self.state and viewer.is_gm else None
        self.actions = self._actions()
        self._plan_spec = self._describe_plan_form()
        self.turn = self._turn()
        self.is_stale = data is not None and data.get("turn") != self.turn
        sent = data.get("action", "") if data is not None else None
        self.chosen = sent if sent in self.actions else self._suggested_action("draft" in wishes)
        self.form = self._post_form(data, files, wishes)
        self.plan_form = self._plan_form(data if sent == Action.Kind.PLAN else None)
        self.check_data = data if sent == Action.Kind.CHECK else None

    def _speaker(self, uid: str | None) -> Character | None:
        voices = self.voices
        if uid or (uid is not None and self.viewer.is_gm):
            return next((voice for voice in voices if voice.uid == uid), None)
        awaited = [voice for voice in voices if self.state and self.state.owes_plan(voice.uid)]
        living = [] if self.viewer.is_gm else sorted(voices, key=lambda own: own.death_confirmed)
        return next(iter(awaited or living), None)

    def _replied(self, uid: str | None) -> Entry | None:
        if not (uid and uid.isalnum()):
            return None
        return self.viewer.entries(self.scene).filter(uid=uid, kind=Entry.Kind.POST).first()

    def _turn(self) -> str:
        """Changes when the form's options would mean something else: another speaker, round or part of one."""
        round_ = (self.state.round if self.state else 0) if self.speaker else self.untold
        asked = [field.name for section in self._plan_spec or () for field in section.fields]
        moment = repr((self.fight and self.fight.uid, round_, asked))
        return f"{self.speaker.uid if self.speaker else ''}/{zlib.crc32(moment.encode())}"

    def _actions(self) -> dict[str, str]:
        actions = {"": _("Story only")}
        if self.speaker and self.state and may_plan(self.system, self.state, self.speaker.uid):
            label = _("Change my plan") if self.speaker.uid in self.state.plans else _("Plan round %(round)d")
            actions[Action.Kind.PLAN] = label % {"round": self.state.round}
        if self.untold and not self.speaker:
            actions[NARRATE] = _("Narrate round %(round)d") % {"round": self.untold}
        if self.speaker:
            actions[Action.Kind.CHECK] = _("Check")
        return actions | {Action.Kind.ROLL: _("Free roll")}

    def _suggested_action(self, wants_draft: bool) -> str:
        if self.state is None or self.reply_to:
            return ""
        if NARRATE in self.actions and (wants_draft or self.state.stage in ("between", "over")):
            return NARRATE
        if self.speaker and Action.Kind.PLAN in self.actions:
            unplanned = self.state.owes_plan(self.speaker.uid) or self.speaker.uid not in self.state.plans
            return Action.Kind.PLAN if unplanned else ""
        return ""

    def _post_form(self, data: Any, files: Any, wishes: Mapping[str, str]) -> PostForm:
        initial = self._draft | {"speaker": self.speaker.uid if self.speaker else ""}
        if replied := self.reply_to:
            initial["reply_to"] = replied.uid
            self.inherited = ticks_for(str(replies.audience(self.viewer, replied, quoting="quote" in wishes)))
            initial["recipients"] = self.inherited or initial.get("recipients")
            self.quotation = (
                replies.quotation(self.viewer, replied) if "quote" in wishes and not replied.is_hidden else ""
            )
            if self.quotation not in initial.get("text", ""):
                initial["text"] = f"{initial.get('text', '')}\n\n{self.quotation}\n\n".lstrip()
        if (
            data is None
            and self.chosen == NARRATE
            and self.fight
            and self.untold
            and ("draft" in wishes or not self._draft)
        ):
            initial["text"] = narration.draft(self.viewer, self.fight, self.untold)
        form = PostForm(self.viewer, self.scene, self.speaker, data, files=files, initial=initial)
        narrates = self.viewer.is_gm and not self.scene.is_off_topic
        own_voice = [("", _("Narrator") if narrates else str(self.viewer.member))]
        voices = [(voice.uid, voice.name) for voice in self.voices]
        form.offer("speaker", own_voice + voices if self.viewer.is_gm or not voices else voices)
        return form

    def _describe_plan_form(self) -> Form | None:
        if not (self.fight and self.state and self.speaker and Action.Kind.PLAN in self.actions):
            return None
        return self.system.planning.plan_form(self.state, self.speaker.uid, self.viewer.lens(self.fight.words))

    def _plan_form(self, data: Any) -> RulesForm | None:
        if self._plan_spec is None or self.fight is None:
            return None
        form = partial(RulesForm, self._plan_spec, prefix="plan", words=self.fight.words)
        if data is None or self.changed_speaker():
            return form()
        # A stale form keeps the choices that still apply.
        return form(MultiValueDict(form().as_lists() | dict(data.lists())) if self.is_stale else data)

    @cached_property
    def check_form(self) -> RulesForm | None:
        if self.speaker is None:
            return None
        return RulesForm(
            self.system.checks.check_form(*self._check_basis(self.speaker)),
            None if self.changed_speaker() else self.check_data,
            "check",
        )

    @staticmethod
    def _check_basis(speaker: Character) -> tuple[Any, bool]:
        return speaker.sheet, hasattr(speaker, "engagement")

    def changed_speaker(self) -> bool:
        return self.is_stale and self.form.data.get("turn", "").split("/")[0] != self.turn.split("/")[0]

    @property
    def is_open(self) -> bool:
        """A refused form is shown even in a closed scene, so that its text is not lost."""
        return self.may_post() or self.form.is_bound

    def may_post(self) -> bool:
        return self.viewer.is_gm or not (self.scene.is_closed or self.viewer.is_spectator)

    @cached_property
    def key(self) -> Hashable:
        """All that the form's boxes and options show. None once it has been sent, as it may then hold errors."""
        if self.form.is_bound:
            return None
        speaker = self.speaker and (self.speaker.uid, self.speaker.hidden, self._check_basis(self.speaker))
        party = [(character.uid, character.name) for character in self.form.party]
        plan = self.plan_form and (self.plan_form.spec, self.plan_form.as_submitted())
        shown = (speaker, party, plan, self.form.initial, self.turn, self.actions, self.chosen, self.preview)
        return self.viewer.campaign.slug, self.scene.uid, sha256(repr(shown).encode()).digest()

    @property
    def has_speakers(self) -> bool:
        return len(self.voices) + self.viewer.is_gm > 1

    @property
    def dice_meaning(self) -> str:
        typed = self.form["dice"].value()
        parsed = notation.parse(typed, self.system.adjust_roll) if typed and not self.form["dice"].errors else None
        if parsed is None:
            return ""
        return parsed.message if isinstance(parsed, Refusal) else free_roll.meaning(parsed)

    @cached_property
    def preview(self) -> Preview:
        odds, speaker, state = self.system.odds, self.speaker, self.state
        if self.chosen == Action.Kind.CHECK and self.check_form and speaker:
            rules = self.viewer.campaign.rules
            return preview(self.check_form, self.read_check, lambda check: odds.of_check(speaker.sheet, check, rules))
        if self.chosen == Action.Kind.PLAN and self.plan_form and speaker and state:
            read = partial(self.system.planning.read_plan, state, speaker.uid)
            return preview(
                self.plan_form, read, lambda plan: odds.of_plan(state, speaker.uid, plan, self.viewer.lens())
            )
        return Preview()

    def read_check(self, values: Values) -> Any:
        assert self.speaker
        return self.system.checks.read_check(self.speaker.sheet, values, self.viewer.campaign.rules)

    def redraw(self, why: str) -> None:
        """The form was sent only for a preview, another speaker's options, or the odds."""
        self.previewing = why == "preview"
        self.writing_faults = [*self.form["text"].errors, *self.form["picture"].errors]
        clear_errors(*(form for form in (self.form, self.plan_form, self.check_form) if form))
        if self.changed_speaker():
            self.chosen = self._suggested_action(False)

    @property
    def preview_html(self) -> str:
        return readable_html(self.viewer, self.form.written.html, self.form.written.parts, self.speaker)
