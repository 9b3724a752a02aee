"""The form under a thread, as it is drawn. Whether what it sends may be posted is for `play.commands` to say."""

from collections.abc import Hashable, Mapping
from functools import cached_property
from typing import Any

from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _

from campaigns.models import Character, Entry, Scene
from campaigns.viewer import Viewer
from combat import narration
from combat.healing import patients_in
from combat.models import Action, Fight
from combat.tracker import Tracker
from combat.turns import Turn, turn_to_narrate, turn_to_plan
from polls.wording import POLL, poll_form
from rules_core import free_roll
from rules_core.forms import Refusal, Values, starting_with
from rules_core.roll_lists import parse_rolls
from rules_core.runner import may_plan
from rules_core.shortcuts import check_meant
from threads import drafts, readers, replies
from threads.blocks import readable_html
from threads.composer_key import composer_key
from threads.healing_form import HEAL, healing_form
from threads.planner import Planner
from threads.post_form import PostForm
from threads.post_preview import PostPreview
from threads.preview import Preview, preview
from threads.speakers import choose_speaker, is_shared, speaker_for_whisper, voices_in
from web.rules_form import RulesForm, clear_errors

NARRATE = "narrate"
REST = "rest"
WITHOUT_DICE = ("", NARRATE, POLL)
"""The actions that need no seal."""


class Composer:
    """The speakers, actions and boxes that one member is offered under one scene.

    `data` is what was sent, if anything. `query` holds the page's `as`, `reply`, `quote`, `check` and `draft`;
    `wishes` is its released name. `draft` is what the member was writing there.
    """

    def __init__(
        self,
        viewer: Viewer,
        scene: Scene,
        fight: Fight | None,
        data: Any = None,
        files: Any = None,
        wishes: Mapping[str, str] | None = None,
        draft: dict[str, Any] | None = None,
        *,
        query: Mapping[str, str] | None = None,
    ) -> None:
        self.viewer = viewer
        self.scene = scene
        self.fight = fight
        self.system = viewer.campaign.system
        self.state = fight.state() if fight else None
        self.voices = voices_in(viewer, scene)
        self._query = query or wishes or {}
        self.draft_page = drafts.DraftPage(drafts.Drafts.load(draft), data)
        self._draft = self._draft_to_resume() if data is None else {}
        self.draft_token = self.draft_page.drafts.current.get("token", "")
        """The name of the page on which the server's draft was typed."""
        self.quotation = ""
        self.inherited: list[str] = []
        """The recipients that a reply takes over from what it answers."""
        self.is_narrowed = False
        """Whether some of those recipients were left out, because they may not read the rest of the draft."""
        self.previewing = False
        self.writing_faults: list[Any] = []

        if data is None:
            speaker = self._query.get("as", self._draft.get("speaker"))
            reply = self._query.get("reply", self._draft.get("reply_to"))
        else:
            speaker, reply = data.get("speaker", ""), data.get("reply_to")
        self.speaker = choose_speaker(viewer, scene, self.state, speaker)
        self.reply_to: Entry | None = replies.find(viewer, scene, reply)
        if self.reply_to and "reply" in self._query and "as" not in self._query:
            audience = replies.audience(viewer, self.reply_to, quoting="quote" in self._query)
            self.speaker = speaker_for_whisper(viewer, self.speaker, audience)
        self.round_to_narrate = self._round_to_narrate()
        self._read_turn(data)

        sent_action = None if data is None else data.get("action", "")
        action = self._drafted_action() if data is None else sent_action
        if "check" in self._query:
            action = Action.Kind.CHECK
        # A plain reply skips `actions`, which reads every sheet in the scene to look for wounds.
        is_offered = action == "" or action in self.actions
        self.chosen = action if is_offered else self._suggested_action("draft" in self._query)
        self.form = self._post_form(data, files)
        self.planner = self._planner(data if sent_action == Action.Kind.PLAN else None)
        self.plan_form = self.planner.form if self.planner else None
        self.check_data = data if sent_action == Action.Kind.CHECK else None
        self.heal_data = data if sent_action == HEAL else None
        self.poll_data = data if sent_action == POLL else None

    def _draft_to_resume(self) -> drafts.Draft:
        """The stored draft, less what no longer applies."""
        draft = dict(self.draft_page.drafts.current)
        if not draft:
            return {}
        speaker = choose_speaker(self.viewer, self.scene, self.state, draft.get("speaker"))
        if speaker is None and draft.get("speaker"):
            del draft["speaker"]
        return draft if drafts.has_writing(draft) or draft.get("turn") == self._turn_box(speaker) else {}

    def _drafted_action(self) -> str | None:
        """The action that the draft had chosen. A plan or a narration lasts only for the turn that it was chosen in."""
        action = self._draft.get("action")
        still_applies = action not in (Action.Kind.PLAN, NARRATE, "") or self._draft.get("turn") == self.turn
        return action if still_applies and "draft" not in self._query else None

    def _drafted_boxes(self, action: str) -> MultiValueDict[str, str] | None:
        """The boxes of the draft's plan or check, if that is its action and they are this speaker's."""
        is_same_speaker = self._draft.get("speaker") == (self.speaker.uid if self.speaker else "")
        if self._drafted_action() == action and is_same_speaker and self._draft.get("rules"):
            return MultiValueDict(self._draft["rules"])
        return None

    def _round_to_narrate(self) -> int | None:
        if self.fight and self.state and self.viewer.is_gm:
            return narration.round_to_narrate(self.fight, self.state)
        return None

    @property
    def untold(self) -> int | None:
        """The released name of `round_to_narrate`."""
        return self.round_to_narrate

    def _read_turn(self, data: Any) -> None:
        """Sets the hidden `turn` box, as in `SPEAKER/TURN`, and compares it with the one that was sent."""
        speaker, turn = self.speaker.uid if self.speaker else "", self._turn_of(self.speaker)
        self.turn = self._turn_box(self.speaker)
        sent_speaker, _slash, sent_turn = (self.turn if data is None else data.get("turn", "")).partition("/")
        self.sent_turn = Turn.parse(sent_turn)
        self._has_changed_speaker = sent_speaker != speaker
        self.is_stale = self._has_changed_speaker or (turn is not None and not turn.is_answered_by(self.sent_turn))
        """Whether the options that were sent were those of another speaker or turn."""

    def _turn_box(self, speaker: Character | None) -> str:
        return f"{speaker.uid if speaker else ''}/{self._turn_of(speaker) or ''}"

    def _turn_of(self, speaker: Character | None) -> Turn | None:
        if self.fight and speaker:
            return turn_to_plan(self.fight, speaker.uid, self.state)
        if self.fight and self.viewer.is_gm:
            return turn_to_narrate(self.fight, self.state)
        return None

    def changed_speaker(self) -> bool:
        """Whether the form was sent with one speaker chosen and another's options, as it is without JavaScript."""
        return self._has_changed_speaker

    @cached_property
    def actions(self) -> dict[str, str]:
        """What the post may carry, each with its label."""
        actions = {"": _("Story only")}
        if self.speaker and self.state and self._may_plan:
            label = _("Change my plan") if self.speaker.uid in self.state.plans else _("Plan round %(round)d")
            actions[Action.Kind.PLAN] = label % {"round": self.state.round}
        if self.round_to_narrate and not self.speaker:
            actions[NARRATE] = _("Narrate round %(round)d") % {"round": self.round_to_narrate}
        if self.speaker and self.speaker.has_sheet and not self.speaker.is_dead:
            actions[Action.Kind.CHECK] = _("Check")
        if self._patients:
            actions[HEAL] = _("Heal")
        if self._is_at_ease:
            actions[REST] = _("Rest")
        return actions | {Action.Kind.ROLL: _("Free roll"), POLL: _("Vote")}

    @cached_property
    def _is_at_ease(self) -> bool:
        """Whether the speaker could rest or treat someone."""
        if not (self.system.growth and self.speaker and self.speaker.has_sheet):
            return False
        return not (self.is_speaker_in_fight or self.speaker.is_dead)

    @cached_property
    def _patients(self) -> list[Character]:
        return patients_in(self.viewer, self.scene, self.speaker) if self.speaker and self._is_at_ease else []

    def _suggested_action(self, wants_draft: bool) -> str:
        if self.state is None or self.reply_to:
            return ""
        if NARRATE in self.actions and (wants_draft or self.state.narration or self.state.stage in ("between", "over")):
            return NARRATE
        if self.speaker and Action.Kind.PLAN in self.actions:
            unplanned = self.state.owes_plan(self.speaker.uid) or self.speaker.uid not in self.state.plans
            return Action.Kind.PLAN if unplanned else ""
        return ""

    def _post_form(self, data: Any, files: Any) -> PostForm:
        initial = self._draft | {
            "speaker": self.speaker.uid if self.speaker else "",
            "reply_to": self.reply_to.uid if self.reply_to else "",
        }
        if self.reply_to and "reply" in self._query:
            initial |= self._start_reply(self.reply_to)
        wants_draft = "draft" in self._query or not drafts.has_writing(self._draft)
        if data is None and self.chosen == NARRATE and wants_draft and self.fight and self.round_to_narrate:
            prose = narration.draft(self.viewer, self.fight, self.round_to_narrate)
            # The picture of a whisper goes with the text that is replaced.
            attached = drafts.with_picture_kept_secret(self.viewer, self._draft).get("attached", "")
            initial |= {"text": prose, "told": self.results_to_tell, "attached": attached}
        form = PostForm(self.viewer, self.scene, self.speaker, data, files=files, initial=initial)
        form.offer("speaker", self._speaker_choices())
        sent = self.viewer.everyone.get(data.get("speaker", "")) if data and self.viewer.is_gm else None
        if sent and sent.is_spent:
            form.fields["speaker"].error_messages["invalid_choice"] = _(
                "That creature left the lists when its fight ended. Keep it in the cast, or use a one-off name."
            )
        return form

    @cached_property
    def results_to_tell(self) -> str:
        """The fingerprint of the round to narrate."""
        return narration.fingerprint(self.fight, self.state) if self.fight and self.state and self.viewer.is_gm else ""

    @property
    def tells_old_results(self) -> bool:
        """Whether the text is a narration of results that have changed since."""
        told = self.form["told"].value()
        return bool(told and self.viewer.is_gm and told != self.results_to_tell)

    def _start_reply(self, answered: Entry) -> dict[str, Any]:
        """What a reply does to the draft: it narrows its readers, and may add a quotation."""
        is_quoting = "quote" in self._query
        audience = replies.audience(self.viewer, answered, quoting=is_quoting)
        self.inherited = readers.ticks_to_reach(self.viewer, answered, audience)
        ticks = readers.narrowed(self._draft.get("recipients", []), self.inherited)
        own_voice = [self.speaker.uid] if self.speaker else []
        self.is_narrowed = bool(self.inherited) and readers.widens([*ticks, *own_voice], self.inherited)
        start: dict[str, Any] = {"recipients": ticks}
        if is_quoting and not answered.is_hidden:
            self.quotation = replies.quotation(self.viewer, answered)
            draft = drafts.with_picture_kept_secret(self.viewer, self._draft)
            start |= replies.with_quotation(draft, answered, self.quotation) | {"attached": draft.get("attached", "")}
        return start

    def _speaker_choices(self) -> list[tuple[str, str]]:
        voices = [(voice.uid, voice.name) for voice in self.voices]
        if voices and not self.viewer.is_gm:
            return voices
        narrates = self.viewer.is_gm and not self.scene.is_off_topic
        return [("", _("Narrator") if narrates else str(self.viewer.member)), *voices]

    def _planner(self, data: Any) -> Planner | None:
        if not (self.speaker and self._may_plan and self.tracker):
            return None
        planner = Planner(self.tracker, self.speaker.uid)
        if drafted := self._drafted_boxes(Action.Kind.PLAN):
            planner.resume(drafted)
        elif data is not None and not self.changed_speaker():
            planner.take(data, is_stale=self.is_stale)
        return planner

    @cached_property
    def _may_plan(self) -> bool:
        return bool(self.speaker and self.state and may_plan(self.system, self.state, self.speaker.uid))

    @cached_property
    def tracker(self) -> Tracker | None:
        """The tracker of the scene's fight, while that lasts."""
        return Tracker(self.viewer, self.fight, self.state) if self.fight and not self.fight.is_over else None

    @cached_property
    def check_form(self) -> RulesForm | None:
        if self.speaker is None:
            return None
        sheet = self.speaker.sheet
        spec = self.system.checks.check_form(sheet, self.is_speaker_in_fight)
        if "check" in self._query:
            tapped = (each for each in self.system.shortcuts.quick_checks(sheet) if each.key == self._query["check"])
            return RulesForm(starting_with(spec, next((each.values for each in tapped), {})), None, "check")
        if drafted := self._drafted_boxes(Action.Kind.CHECK):
            return _unfinished(RulesForm(spec, drafted, "check"))
        return RulesForm(spec, None if self.changed_speaker() else self.check_data, "check")

    @cached_property
    def heal_form(self) -> RulesForm | None:
        if not (self.system.growth and self.speaker and self._patients):
            return None
        spec = healing_form(self.system.growth.care, self.speaker, self._patients)
        if drafted := self._drafted_boxes(HEAL):
            return _unfinished(RulesForm(spec, drafted, HEAL))
        return RulesForm(spec, None if self.changed_speaker() else self.heal_data, HEAL)

    @cached_property
    def poll_form(self) -> RulesForm:
        if drafted := self._drafted_boxes(POLL):
            return _unfinished(RulesForm(poll_form(), drafted, POLL))
        # Its boxes are the same for every speaker and turn, so they keep what was typed under any other action too.
        if self.poll_data is None and self.form.is_bound and f"{POLL}-days" in self.form.data:
            return _unfinished(RulesForm(poll_form(), self.form.data, POLL))
        return RulesForm(poll_form(), self.poll_data, POLL)

    @property
    def is_speaker_in_fight(self) -> bool:
        return hasattr(self.speaker, "engagement")

    @property
    def is_open(self) -> bool:
        """Whether the form is shown. A refused one is, even in a closed scene, so that its text is not lost."""
        return self.may_post() or self.form.is_bound

    def may_post(self) -> bool:
        return self.viewer.may_post_in(self.scene)

    @property
    def key(self) -> Hashable:
        """A released name."""
        return composer_key(self)

    @property
    def has_speakers(self) -> bool:
        """Whether there is more than one to choose from."""
        return len(self.voices) + self.viewer.is_gm > 1

    @property
    def shared_voices(self) -> list[str]:
        """The ids of the speakers that someone else plays too."""
        return [voice.uid for voice in self.voices if is_shared(self.viewer, voice)]

    @property
    def worded_boxes(self) -> list[str]:
        """The names of the plan's boxes for free words."""
        form = self.plan_form
        return [form.add_prefix(name) for name, spec in form.specs.items() if spec.kind == "words"] if form else []

    @property
    def dice_meaning(self) -> str:
        """The typed dice in words, or why they cannot be rolled."""
        typed = self.form["dice"].value()
        if not typed or self.form["dice"].errors:
            return ""
        parsed = parse_rolls(typed, self.system.adjust_roll)
        return parsed.message if isinstance(parsed, Refusal) else free_roll.meanings(parsed)

    @cached_property
    def preview(self) -> Preview:
        """The odds of the chosen action."""
        odds, speaker = self.system.odds, self.speaker
        if self.chosen in (Action.Kind.CHECK, HEAL) and speaker:
            form, read = (
                (self.heal_form, self.read_healing) if self.chosen == HEAL else (self.check_form, self.read_check)
            )
            assert form
            return preview(form, read, lambda check: odds.of_check(speaker.sheet, check, self.viewer.campaign.rules))
        return self.planner.preview if self.chosen == Action.Kind.PLAN and self.planner else Preview()

    @property
    def headline(self) -> str:
        """What posting will do besides tell the story. Empty if nothing."""
        if self.chosen == Action.Kind.PLAN and self.planner:
            return self.planner.headline
        if self.chosen == Action.Kind.CHECK and self.speaker and self.preview.values:
            checks = self.system.shortcuts.quick_checks(self.speaker.sheet)
            if rolled := check_meant(checks, self.preview.values):
                return _("Check: %(trait)s") % {"trait": rolled.label}
        return self.actions.get(self.chosen, "") if self.chosen else ""

    def read_check(self, values: Values) -> Any:
        assert self.speaker
        return self.system.checks.read_check(self.speaker.sheet, values, self.viewer.campaign.rules)

    def read_healing(self, values: Values) -> Any:
        assert self.speaker and self.system.growth
        return self.system.growth.care.read_healing(self.speaker.sheet, values, self.viewer.campaign.rules)

    def read_plan(self, values: Values) -> Any:
        assert self.speaker and self.state
        return self.system.planning.read_plan(self.state, self.speaker.uid, values)

    def redraw(self, why: str) -> None:
        """Readies a form that was sent only for a preview, another speaker's options, or the odds."""
        self.previewing = why == "preview"
        self.form.is_valid()
        self.form.unstored_pictures = self.form.cleaned_data.get("picture") or []
        self.form.check_writing()
        self.writing_faults = [fault for box in ("text", "notes", "picture") for fault in self.form[box].errors]
        clear_errors(*filter(None, (self.form, self.plan_form, self.check_form, self.heal_form, self.poll_form)))
        if self.form.unstored_pictures:
            # A page cannot fill a file box in again, and a preview stores nothing.
            self.form.add_error("picture", _("A preview keeps no picture. Choose it again before you post."))
        # The fight has moved on under a form that declares nothing, so it turns to what a reload would choose.
        has_new_turn = self.is_stale and not self.chosen and not self.previewing
        if (self.changed_speaker() and self.chosen != POLL) or has_new_turn:
            self.chosen = self._suggested_action(wants_draft=False)

    @property
    def preview_html(self) -> str:
        return readable_html(self.viewer, self.form.written.html, self.form.written.parts, self.speaker)

    @cached_property
    def post_preview(self) -> PostPreview:
        return PostPreview(self.viewer, self.scene, self.speaker, self.form.shown, self.form.audience)


def _unfinished(form: RulesForm) -> RulesForm:
    clear_errors(form)
    return form
