"""Sending the form under a thread. The caller holds the campaign's lock."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from django.db.models import QuerySet, Subquery
from django.utils.translation import gettext as _

from campaigns import timeline
from campaigns.locking import locked
from campaigns.models import Entry, Member, Scene
from campaigns.viewer import Viewer, holding_any, keys_of
from campaigns.writing import posts
from combat import answers, checks, presence
from combat.models import Action
from dice.seals import Mix
from rules_core import notation
from rules_core.forms import Refusal
from threads.composer import NARRATE, Composer
from threads.stage import questions_in
from web.compiled import fetch

Declaration = Callable[[Entry, Mix | None], object]


class Sent(NamedTuple):
    post: Entry
    was_overtaken: bool


def _story_by_others(scene: Any, member: Any, *keys: Any) -> QuerySet[Entry]:
    visible = Entry.objects.filter(holding_any(keys), scene=scene)
    return visible.filter(kind=Entry.Kind.POST).exclude(author=member).exclude(text="")


def _story_after(seen: Any, scene: Any, member: Any, *keys: Any) -> QuerySet[Entry]:
    number = Subquery(Entry.objects.filter(holding_any(keys), scene=scene, uid=seen).values("number"))
    # Ordered, so that the database walks the scene's index instead of scanning for a first match.
    return _story_by_others(scene, member, *keys).filter(number__gt=number).only("pk").order_by("number")[:1]


def send(composer: Composer) -> Sent | None:
    """Stores the post and its action, or nothing."""
    form, member = composer.form, composer.viewer.member
    if not composer.may_post():
        form.add_error(None, _("This scene is closed to new posts."))
    if posts.is_posting_too_fast(member):
        form.add_error(
            None, _("That is %(most)d posts in a minute. Wait a moment.") % {"most": posts.MAX_POSTS_A_MINUTE}
        )
    declaration = _declaration(composer) if form.is_valid() else None
    mix = form.mix(composer.viewer, composer.scene) if declaration and composer.chosen != NARRATE else None
    sent = (composer.plan_form, composer.check_form if composer.check_data is not None else None)
    if not form.is_valid() or any(sub.errors for sub in sent if sub):
        return None
    is_blank, recipients = not (form.written.text or form.written.notes), form.recipient_ids()
    if is_blank and (declaration is None or composer.chosen == NARRATE):
        form.add_error("text", _("Write something, or declare an action."))
        return None
    last = timeline.last_entry(composer.scene)
    was_overtaken = not is_blank and _others_posted(composer, last)
    # An action goes through regardless: everyone plans at once, and must not trip over each other.
    if was_overtaken and not declaration:
        form.add_error(None, _("Others posted while you were writing. Read them above, and send again."))
        return None
    alias = form.cleaned_data["alias"] if composer.viewer.is_gm and not composer.speaker else ""
    details = {"reply_to": composer.reply_to, "alias": alias, "after": last}
    post = posts.write_post(composer.scene, member, composer.speaker, form.written, recipients, **details)
    presence.note_activity(member, composer.fight)
    if composer.speaker and any(question.kind == presence.POST for question in questions_in(composer.scene)):
        composer.scene.questions.filter(kind=presence.POST, character=composer.speaker).delete()
    if declaration:
        declaration(post, mix)
    if is_blank and not recipients:
        # With no story, there is nothing in it for those who may not see its action.
        post.audience = Action.objects.get(entry=post).audience
        post.save(update_fields=["audience"])
    return Sent(post, was_overtaken)


def _others_posted(composer: Composer, last: Entry | None) -> bool:
    seen = composer.form.data.get("seen")
    if seen is None or last is None or seen == last.uid or not (seen == "" or seen.isalnum()):
        return False
    scene, member, keys = composer.scene.pk, composer.viewer.member.pk, keys_of(composer.viewer.reader)
    if seen:
        return bool(fetch(_story_after, seen, scene, member, *keys))
    return _story_by_others(scene, member, *keys).exists()


def _declaration(composer: Composer) -> Declaration | None:
    sent = composer.form.cleaned_data["action"]
    if sent == Action.Kind.ROLL:
        return _free_roll(composer)
    if not sent:
        return None
    if composer.changed_speaker():
        composer.form.add_error(
            "action",
            _("These are now the options of the speaker you chose. Look them over and send again."),
        )
    elif sent not in composer.actions or (composer.is_stale and sent != Action.Kind.CHECK):
        composer.form.add_error(
            "action",
            _("The fight moved on while you wrote. Your text is kept: look it over and send again."),
        )
    elif sent == NARRATE and composer.form.cleaned_data["recipients"]:
        composer.form.add_error("recipients", _("A round's narration is for everyone. To whisper, choose Story only."))
    elif sent == NARRATE:
        return _narration(composer)
    else:
        return _plan(composer) if sent == Action.Kind.PLAN else _check(composer)
    return None


def _free_roll(composer: Composer) -> Declaration | None:
    parsed = notation.parse(composer.form.cleaned_data["dice"], composer.system.adjust_roll)
    if isinstance(parsed, Refusal):
        composer.form.add_error("dice", parsed.message)
        return None
    return lambda post, mix: checks.declare_action(post, Action.Kind.ROLL, parsed, mix)


def _check(composer: Composer) -> Declaration | None:
    assert composer.check_form
    check = composer.check_form.read(composer.read_check)
    return check and (lambda post, mix: checks.declare_action(post, Action.Kind.CHECK, check, mix))


def _plan(composer: Composer) -> Declaration | None:
    form, fight, speaker = composer.plan_form, composer.fight, composer.speaker
    assert form and fight and speaker and composer.state
    plan = form.read(partial(composer.system.planning.read_plan, composer.state, speaker.uid))
    member = composer.viewer.member
    return plan and (lambda post, mix: answers.submit_plan(fight, member, speaker, plan, form.words, mix, post))


def _narration(composer: Composer) -> Declaration:
    fight, round_ = composer.fight, composer.untold
    assert fight and round_
    return lambda post, mix: answers.mark_narrated(fight, round_)


class NotPosted(Exception):
    pass


def post(member: Member, scene: Scene, fields: Mapping[str, Any]) -> Entry:
    """`fields` are changes to the form as the page would first show it."""
    with locked(member.campaign_id) as campaign:
        viewer = Viewer(campaign.members.get(pk=member.pk))
        scene = viewer.scene(scene.uid)
        fight = campaign.fights.filter(scene=scene).order_by("pk").last()
        shown = Composer(viewer, scene, fight, wishes={"as": fields.get("speaker", "")})
        data = {"turn": shown.turn}
        for form in (shown.plan_form, shown.check_form):
            data |= form.as_submitted() if form else {}
        composer = Composer(viewer, scene, fight, data | dict(fields))
        if sent := send(composer):
            return sent.post
        forms = (composer.form, composer.plan_form, composer.check_form)
        raise NotPosted([form.errors.get_json_data() for form in forms if form and form.errors])
