"""The form under a thread: a post, and the action that it may declare."""

import zlib
from collections.abc import Callable, Mapping
from functools import cached_property, partial
from typing import Any

from django import forms
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns import posts
from campaigns.fields import LONGEST_POST, Line, Prose
from campaigns.models import Character, Entry, Scene
from campaigns.rules_form import RulesForm, keep_quiet
from campaigns.viewer import Viewer
from combat import answers, checks, narration, presence
from combat.forms import SealedForm
from combat.models import Action, Fight
from combat.sheets import fight_of
from dice.seals import Mix
from play.preview import Preview, preview
from rules_core import free_roll, notation
from rules_core.audience import Audience
from rules_core.forms import Form, Refusal, Values
from rules_core.runner import may_plan

ONLY_GM = "gm"
NARRATE = "narrate"

Declaration = Callable[[Entry, Mix | None], object]


class PostForm(SealedForm):
    speaker = forms.ChoiceField(label=gettext_lazy("Post as"), required=False)
    text = Prose(label=gettext_lazy("Story"), rows=6, max_length=LONGEST_POST, required=False)
    notes = Prose(label=gettext_lazy("Out-of-character notes"), rows=2, max_length=LONGEST_POST, required=False)
    recipients = forms.MultipleChoiceField(
        label=gettext_lazy("Whisper to"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=gettext_lazy("Tick nobody for everyone to read it. The GM reads everything."),
    )
    action = forms.CharField(required=False)
    dice = Line(label=gettext_lazy("Dice"), required=False, help_text=gettext_lazy("Such as 1d20+2, 4d6kh3 or 5k3."))
    reply_to = forms.CharField(required=False, widget=forms.HiddenInput)
    turn = forms.CharField(required=False, widget=forms.HiddenInput)
    """Whose options the form showed, and for which round."""


class Composer:
    """`data` is what was sent, if anything; `wishes` are the page's `as`, `reply` and `draft`."""

    def __init__(
        self,
        viewer: Viewer,
        scene: Scene,
        fight: Fight | None,
        data: Any = None,
        wishes: Mapping[str, str] | None = None,
    ) -> None:
        self.viewer, self.scene, self.fight = viewer, scene, fight
        self.system = viewer.campaign.system
        self.state = fight.state() if fight else None
        wishes = wishes or {}
        self.speaker = self._speaker(data.get("speaker", "") if data is not None else wishes.get("as"))
        self.reply_to = self._replied(data.get("reply_to") if data is not None else wishes.get("reply"))
        self.untold = narration.round_to_narrate(fight, self.state) if fight and self.state and viewer.is_gm else None
        self.actions = self._actions()
        self._plan_spec = self._describe_plan_form()
        self.turn = self._turn()
        self.is_stale = data is not None and data.get("turn") != self.turn
        sent = data.get("action", "") if data is not None else None
        self.chosen = sent if sent in self.actions else self._suggested_action("draft" in wishes)
        self.form = self._post_form(data)
        self.plan_form = self._plan_form(data if sent == Action.Kind.PLAN else None)
        self.check_form = self._check_form(data if sent == Action.Kind.CHECK else None)

    def _speaker(self, uid: str | None) -> Character | None:
        voices = self.viewer.voices
        if uid is not None:
            return next((voice for voice in voices if voice.uid == uid), None)
        awaited = [voice for voice in voices if self.state and self.state.owes_plan(voice.uid)]
        living = [] if self.viewer.is_gm else sorted(self.viewer.own, key=lambda own: own.death_confirmed)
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

    def _post_form(self, data: Any) -> PostForm:
        initial = {
            "speaker": self.speaker.uid if self.speaker else "",
            "reply_to": self.reply_to.uid if self.reply_to else "",
            "recipients": self._inherited_recipients(),
        }
        if data is None and self.chosen == NARRATE and self.fight and self.untold:
            initial["text"] = narration.draft(self.viewer, self.fight, self.untold)
        form = PostForm(data, initial=initial, use_required_attribute=False)
        own_voice = [("", _("Narrator") if self.viewer.is_gm else str(self.viewer.member))]
        voices = [(voice.uid, voice.name) for voice in self.viewer.voices]
        listeners = [(c.uid, c.name) for c in self.viewer.party_in(self.scene) if c != self.speaker]
        choices = {
            "speaker": own_voice + voices if self.viewer.is_gm or not voices else voices,
            "recipients": [*listeners, (ONLY_GM, _("The GM"))],
        }
        for name, options in choices.items():
            field = form.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = options
        return form

    def _inherited_recipients(self) -> list[str]:
        audience = Audience.parse(self.reply_to.audience) if self.reply_to else None
        return [*audience.ids, ONLY_GM] if audience and not audience.is_everyone else []

    def _describe_plan_form(self) -> Form | None:
        if not (self.fight and self.state and self.speaker and Action.Kind.PLAN in self.actions):
            return None
        return self.system.planning.plan_form(self.state, self.speaker.uid, self.viewer.lens(self.fight.words))

    def _plan_form(self, data: Any) -> RulesForm | None:
        if self._plan_spec is None or self.fight is None:
            return None
        form = partial(RulesForm, self._plan_spec, prefix="plan", words=self.fight.words)
        if data is None or self._changed_speaker():
            return form()
        # A stale form keeps the choices that still apply.
        return form(MultiValueDict(form().as_lists() | dict(data.lists())) if self.is_stale else data)

    def _check_form(self, data: Any) -> RulesForm | None:
        if self.speaker is None:
            return None
        return RulesForm(
            self.system.checks.check_form(self.speaker.sheet, fight_of(self.speaker) is not None),
            None if self._changed_speaker() else data,
            "check",
        )

    def _changed_speaker(self) -> bool:
        return self.is_stale and self.form.data.get("turn", "").split("/")[0] != self.turn.split("/")[0]

    @property
    def is_open(self) -> bool:
        """A refused form is shown even in a closed scene, so that its text is not lost."""
        return self._may_post() or self.form.is_bound

    def _may_post(self) -> bool:
        return self.viewer.is_gm or not (self.scene.is_locked or self.scene.is_archived)

    @property
    def has_speakers(self) -> bool:
        return len(self.viewer.voices) + self.viewer.is_gm > 1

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
            return preview(self.check_form, self._read_check, lambda check: odds.of_check(speaker.sheet, check, rules))
        if self.chosen == Action.Kind.PLAN and self.plan_form and speaker and state:
            read = partial(self.system.planning.read_plan, state, speaker.uid)
            return preview(
                self.plan_form, read, lambda plan: odds.of_plan(state, speaker.uid, plan, self.viewer.lens())
            )
        return Preview()

    def _read_check(self, values: Values) -> Any:
        assert self.speaker
        return self.system.checks.read_check(self.speaker.sheet, values, self.viewer.campaign.rules)

    def redraw(self) -> None:
        """The form was sent only to see the options of another speaker, or what some dice mean."""
        keep_quiet(*(form for form in (self.form, self.plan_form, self.check_form) if form))
        if self._changed_speaker():
            self.chosen = self._suggested_action(False)

    def submit(self) -> Entry | None:
        """Stores the post and its action, or nothing. The caller holds the campaign's lock."""
        form = self.form
        if not self._may_post():
            form.add_error(None, _("This scene is closed to new posts."))
        declaration = self._declaration() if form.is_valid() else None
        mix = form.mix(self.viewer, self.scene) if declaration and self.chosen != NARRATE else None
        if not form.is_valid() or any(sub.errors for sub in (self.plan_form, self.check_form) if sub):
            return None
        text, notes = form.cleaned_data["text"], form.cleaned_data["notes"]
        if not (text or notes) and (declaration is None or self.chosen == NARRATE):
            form.add_error("text", _("Write something, or declare an action."))
            return None
        recipients = [self.viewer.member.uid if uid == ONLY_GM else uid for uid in form.cleaned_data["recipients"]]
        post = posts.write_post(
            self.scene,
            self.viewer.member,
            self.speaker,
            posts.prepare(text, notes, self.viewer.party_in(self.scene), posts.voice(self.viewer.member, self.speaker)),
            recipients,
            reply_to=self.reply_to,
        )
        presence.note_activity(self.viewer.member, self.fight)
        if self.speaker:
            self.scene.questions.filter(kind=presence.POST, character=self.speaker).delete()
        if declaration:
            declaration(post, mix)
        if not (text or notes or recipients):
            # With no story, there is nothing in it for those who may not see its action.
            post.audience = Action.objects.get(entry=post).audience
            post.save(update_fields=["audience"])
        return post

    def _declaration(self) -> Declaration | None:
        sent = self.form.cleaned_data["action"]
        if sent == Action.Kind.ROLL:
            return self._free_roll()
        if not sent:
            return None
        if self._changed_speaker():
            self.form.add_error(
                "action",
                _("These are now the options of the speaker you chose. Look them over and send again."),
            )
        elif sent not in self.actions or (self.is_stale and sent != Action.Kind.CHECK):
            self.form.add_error(
                "action",
                _("The fight moved on while you wrote. Your text is kept: look it over and send again."),
            )
        elif sent == NARRATE and self.form.cleaned_data["recipients"]:
            self.form.add_error("recipients", _("A round's narration is for everyone. To whisper, choose Story only."))
        elif sent == NARRATE:
            return self._narration()
        else:
            return self._plan() if sent == Action.Kind.PLAN else self._check()
        return None

    def _free_roll(self) -> Declaration | None:
        parsed = notation.parse(self.form.cleaned_data["dice"], self.system.adjust_roll)
        if isinstance(parsed, Refusal):
            self.form.add_error("dice", parsed.message)
            return None
        return lambda post, mix: checks.declare_action(post, Action.Kind.ROLL, parsed, mix)

    def _check(self) -> Declaration | None:
        assert self.check_form
        check = self.check_form.read(self._read_check)
        return check and (lambda post, mix: checks.declare_action(post, Action.Kind.CHECK, check, mix))

    def _plan(self) -> Declaration | None:
        form, fight, speaker = self.plan_form, self.fight, self.speaker
        assert form and fight and speaker and self.state
        plan = form.read(partial(self.system.planning.read_plan, self.state, speaker.uid))
        member = self.viewer.member
        return plan and (lambda post, mix: answers.submit_plan(fight, member, speaker, plan, form.words, mix, post))

    def _narration(self) -> Declaration:
        fight, round_ = self.fight, self.untold
        assert fight and round_
        return lambda post, mix: answers.mark_narrated(fight, round_)
