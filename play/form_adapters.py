"""Adapters from the thread's form to `commands.post`. They parse, call it, and put a refusal beside its box."""

from collections.abc import Mapping
from typing import Any, NamedTuple, cast

from django.http import QueryDict
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _

from campaigns.models import Entry, Member, Scene
from campaigns.viewer import Viewer
from campaigns.views.pictures import store_chosen
from campaigns.writing import uploads
from combat import refusals
from combat.models import Action
from play import commands
from play.commands import Declaration, Posted, Refusal, Story, guards
from polls.wording import POLL, options_in
from rules_core.forms import Values
from threads import drafts, replies
from threads.composer import NARRATE, REST, WITHOUT_DICE, Composer
from threads.healing_form import HEAL
from threads.post_form import with_pictures
from threads.stage import stage
from web.form_tokens import token_of

# What a page sends besides the boxes of its forms.
_HIDDEN_FIELDS = {"csrfmiddlewaretoken", "seen", "token", "draft_worded", *drafts.PAGE_BOXES}


class Sent(NamedTuple):
    post: Entry
    was_overtaken: bool


class NotPosted(Exception):
    """A post that was refused. Its argument lists the errors of each form."""


def token_of_post(data: Any, files: Any = None) -> str:
    """The name of one sending of the thread's form.

    It leaves out what a page changes by itself, such as the last entry seen, or Back and Post would post twice.
    """
    typed = data.copy()
    for name in ("seen", "picture", *drafts.PAGE_BOXES):
        typed.pop(name, None)
    return token_of(typed, files)


def stored_pictures(viewer: Viewer, files: Any) -> list[str]:
    """A released name for `store_chosen`."""
    return store_chosen(viewer, files)


def with_picture_stored(viewer: Viewer, data: Any, files: Any) -> Any:
    """The form's data, with the pictures that came with it stored. Raises `ValidationError` for a bad one.

    A form holds one attached picture, which goes last. So any others join its text.
    """
    stored = store_chosen(viewer, files)
    if not stored:
        return data
    data = data.copy()
    earlier = [uid for uid in (data.get("attached", ""), *stored[:-1]) if uploads.is_own(viewer.member, uid)]
    data["text"], data["attached"] = with_pictures(data.get("text", ""), earlier, viewer.campaign), stored[-1]
    return data


def submit(composer: Composer, token: str) -> Posted | None:
    """Posts what a composer was sent. With None nothing was stored, and its forms hold the reasons.

    The caller holds the campaign's lock, and made the composer under it.
    """
    viewer, scene, form = composer.viewer, composer.scene, composer.form
    action = None
    if form.is_valid():
        action = _read_action(composer)
        _warn_of_quoting_the_past(composer)
    # Most posts come with no seal, and their text is then parsed only once, by the command.
    mixes_its_story = not form.errors and form.cleaned_data["seal"] and form.written.rolls
    mixes = form.mixes(viewer, scene) if mixes_its_story or (action and composer.chosen not in WITHOUT_DICE) else []
    if _errors(composer):
        # A form that is sent twice no longer fits the fight that it has moved on, nor the dice that it has used.
        if earlier := commands.earlier_post(viewer.member, scene, token):
            return earlier
        if not composer.may_post():
            _show(composer, guards.scene_closed())
        return None
    story = _read_story(composer)
    mix = mixes[0] if mixes else None
    result = commands.post_under_lock(
        viewer, scene, composer.fight, story, action, mix=mix, token=token, more_mixes=mixes[1:]
    )
    if isinstance(result, Refusal):
        _show(composer, result)
        return None
    return result


def send(composer: Composer) -> Sent | None:
    """Does as `submit`, under the token that the form itself carries."""
    posted = submit(composer, token_of_post(composer.form.data))
    return Sent(posted.post, posted.was_overtaken) if posted else None


def post(member: Member, scene: Scene, fields: Mapping[str, Any]) -> Entry:
    """Posts as a browser would. `fields` are changes to the form as the page would first show it."""
    with guards.seated(member) as viewer:
        if viewer is None:
            raise NotPosted([{"__all__": [{"message": guards.no_access().message, "code": ""}]}])
        return _post_changes(viewer, scene, fields)


def _post_changes(viewer: Viewer, scene: Scene, fields: Mapping[str, Any]) -> Entry:
    scene, fights, _bookmark = stage(viewer, scene.uid)
    fight = fights[-1] if fights else None

    shown = Composer(viewer, scene, fight, query={"as": fields.get("speaker", "")})
    defaults: dict[str, Any] = {"turn": shown.turn}
    known = _HIDDEN_FIELDS | shown.form.fields.keys()
    for form in filter(None, (shown.plan_form, shown.check_form, shown.heal_form, shown.poll_form)):
        defaults |= form.as_submitted()
        known |= set(map(form.add_prefix, form.fields))

    composer = Composer(viewer, scene, fight, _as_sent(defaults | dict(fields)))
    # Left unread, a misspelt box would post its default instead, and that may be an attack.
    for name in sorted(fields.keys() - known):
        composer.form.add_error(None, _("The form has no box called “%(name)s”.") % {"name": name})
    if posted := submit(composer, token_of(fields)):
        return posted.post
    raise NotPosted(_errors(composer))


def _as_sent(fields: Mapping[str, Any]) -> MultiValueDict[str, Any]:
    return MultiValueDict({name: value if isinstance(value, list) else [value] for name, value in fields.items()})


def _read_story(composer: Composer) -> Story:
    given = composer.form.cleaned_data
    return Story(
        text=composer.form.story,
        notes=given["notes"],
        speaker=composer.speaker.uid if composer.speaker else "",
        recipients=given["recipients"],
        alias=given["alias"],
        reply_to=given["reply_to"],
        seen=composer.form.data.get("seen"),
    )


def _read_action(composer: Composer) -> Declaration | commands.DeclarePoll | None:
    """The action that was sent, if any. If its boxes cannot be read, the composer gains an error."""
    form, turn = composer.form, composer.sent_turn
    sent = form.cleaned_data["action"]
    if not sent:
        return None
    if sent == Action.Kind.ROLL:
        return commands.DeclareRoll(form.cleaned_data["dice"])
    if sent == POLL:
        return composer.poll_form.read(_read_poll)
    if composer.changed_speaker():
        form.add_error(
            "action", _("These are now the options of the speaker you chose. Look them over and send again.")
        )
        return None
    if sent == Action.Kind.CHECK and composer.check_form:
        check = composer.check_form.read(composer.read_check)
        return commands.DeclareCheck(check) if check else None
    if sent == REST:
        return commands.DeclareRest()
    if sent == HEAL:
        return _read_healing(composer)
    if sent == NARRATE and composer.round_to_narrate and not composer.is_stale and composer.tells_old_results:
        _warn_of_new_results(composer)
        return None
    if sent == NARRATE and turn:
        return commands.Narrate(turn)
    # The boxes of another turn are not those of this one, so they cannot be read.
    if sent == Action.Kind.PLAN and composer.plan_form and turn and not composer.is_stale:
        plan = composer.plan_form.read(composer.read_plan)
        return commands.DeclarePlan(plan, turn, composer.plan_form.words) if plan else None
    _show(composer, refusals.moved_on("action"))
    return None


def _read_poll(values: Values) -> commands.DeclarePoll:
    return commands.DeclarePoll(values["question"], options_in(values["options"]), 24 * int(values["days"]))


def _read_healing(composer: Composer) -> Declaration | None:
    form = composer.heal_form
    if form is None:
        # The command says why there is no treating anyone now.
        return commands.DeclareHealing("", None)
    check = form.read(composer.read_healing)
    return commands.DeclareHealing(form.cleaned_data["patient"], check) if check else None


def _warn_of_new_results(composer: Composer) -> None:
    """Refuses a narration once. The form comes back marked as telling the new results, so sending it again posts."""
    data = cast(QueryDict, composer.form.data).copy()
    data["told"] = composer.results_to_tell
    composer.form.data = data
    composer.form.add_error(
        "text", _("The results have changed since this draft was written. Check it before you post.")
    )


def _warn_of_quoting_the_past(composer: Composer) -> None:
    """Refuses once a quotation that a newcomer would read. The form comes back without its ids, so it then posts."""
    viewer, form = composer.viewer, composer.form
    quoted = replies.quoted_from_the_past(viewer, composer.scene, form.cleaned_data["quoted"], form.story)
    if not (quoted and replies.reaches_newcomers(viewer, quoted, form.audience)):
        return
    data = cast(QueryDict, form.data).copy()
    data["quoted"] = ""
    form.data = data
    message = _(
        "Someone joined this scene after the post that you quote, and cannot read it. "
        "Remove the quotation or make this a whisper, or post again to let them read it."
    )
    form.add_error("text", message)


def _show(composer: Composer, refusal: Refusal) -> None:
    part, _dash, box = refusal.field.partition("-")
    rules_forms = {
        "plan": composer.plan_form,
        "check": composer.check_form,
        HEAL: composer.heal_form,
        POLL: composer.poll_form,
    }
    if rules_form := rules_forms.get(part):
        rules_form.add_error(box if box in rules_form.fields else None, refusal.message)
    else:
        composer.form.add_error(part if part in composer.form.fields else None, refusal.message)


def _errors(composer: Composer) -> list[dict[str, Any]]:
    check_form = composer.check_form if composer.check_data is not None else None
    heal_form = composer.heal_form if composer.heal_data else None
    poll_form = composer.poll_form if composer.poll_data else None
    forms = (composer.form, composer.plan_form, check_form, heal_form, poll_form)
    return [form.errors.get_json_data() for form in forms if form and form.errors]
