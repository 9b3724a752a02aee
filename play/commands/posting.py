"""The command that posts: a story, an action, or both."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Subquery
from django.http import Http404
from django.utils.translation import gettext as _

from campaigns import timeline
from campaigns.locking import needs_lock
from campaigns.models import Entry, Member, Scene
from campaigns.viewer import Viewer
from campaigns.writing import posts
from combat import presence, story_rolls
from combat.models import Action, Fight
from dice.seals import Mix
from play.commands import guards
from play.commands.declarations import Declaration, Narrate, Setting
from play.commands.polls import DeclarePoll
from play.commands.story import Story, check_story
from rules_core.audience import GM_ONLY
from rules_core.forms import Refusal
from threads import replies
from threads.stage import questions_in, stage


@dataclass(frozen=True)
class Posted:
    post: Entry
    was_overtaken: bool = False
    """Whether others posted story that its writer had not seen."""
    is_repeat: bool = False


def post(
    member: Member,
    scene: Scene,
    story: Story,
    action: Declaration | DeclarePoll | None = None,
    *,
    mix: Mix | None = None,
    token: str = "",
    more_mixes: Sequence[Mix] = (),
) -> Posted | Refusal:
    """Stores a post with the action that it declares. The dice fall once it is committed.

    The action takes the first mix, if it has dice. The story's dice take one more for each set of readers.
    """
    with guards.seated(member) as viewer:
        if viewer is None:
            return guards.no_access()
        try:
            scene, fights, _bookmark = stage(viewer, scene.uid)
        except Http404:
            return guards.no_access()
        fight = fights[-1] if fights else None
        return post_under_lock(viewer, scene, fight, story, action, mix=mix, token=token, more_mixes=more_mixes)


@needs_lock
def post_under_lock(
    viewer: Viewer,
    scene: Scene,
    fight: Fight | None,
    story: Story,
    action: Declaration | DeclarePoll | None = None,
    *,
    mix: Mix | None = None,
    token: str = "",
    more_mixes: Sequence[Mix] = (),
) -> Posted | Refusal:
    """The rest of `post`, for a caller that has read the viewer, the scene and its latest fight under the lock.

    A page has, in order to parse its form. Reading them twice would make a reply a third slower.
    """
    if not guards.may_act_in(viewer, scene):
        return guards.no_access()
    if earlier := earlier_post(viewer.member, scene, token):
        return earlier
    result = _post(viewer, scene, fight, story, action, [mix, *more_mixes] if mix else [])
    if isinstance(result, Posted):
        guards.remember(viewer.member, "post", scene.uid, token, result.post.uid)
    return result


def earlier_post(member: Member, scene: Scene, token: str) -> Posted | None:
    """The post that a token has already made, for a caller that can no longer work out what to declare."""
    uid = guards.first_result(member, "post", scene.uid, token)
    found = scene.entries.filter(uid=uid).first() if uid else None
    return Posted(found, is_repeat=True) if found else None


def _post(
    viewer: Viewer,
    scene: Scene,
    fight: Fight | None,
    story: Story,
    action: Declaration | DeclarePoll | None,
    sent_mixes: list[Mix],
) -> Posted | Refusal:
    if not viewer.may_post_in(scene):
        return guards.scene_closed()
    if posts.is_posting_too_fast(viewer.member):
        return Refusal("", _("That is %(most)d posts in a minute. Wait a moment.") % {"most": posts.MAX_POSTS_A_MINUTE})

    checked = check_story(viewer, scene, fight.state() if fight else None, story)
    if isinstance(checked, Refusal):
        return checked
    setting = Setting(viewer, fight, checked, scene)
    if action and (refusal := action.refusal(setting)):
        return refusal

    has_dice = action is not None and not isinstance(action, Narrate | DeclarePoll)
    if checked.is_blank and not (has_dice or isinstance(action, DeclarePoll)):
        return Refusal("text", _("Write something, or declare an action."))
    mixes = guards.checked_mixes(viewer, scene, sent_mixes[: has_dice + len(checked.written.blocks_with_dice)])
    if isinstance(mixes, Refusal):
        return mixes

    last = timeline.last_entry(scene)
    was_overtaken = not checked.is_blank and _others_posted(viewer, scene, story.seen, last)
    # An action goes through regardless: everyone plans at once, and must not trip over each other.
    if was_overtaken and action is None:
        return Refusal("", _("Others posted while you were writing. Read them above, and send again."))

    entry = _write(setting, scene, replies.find(viewer, scene, story.reply_to), last)
    if action:
        action.declare(setting, entry, mixes.pop(0) if has_dice and mixes else None)
    if checked.written.rolls:
        story_rolls.declare(entry, checked.written, mixes)
    if checked.is_blank and has_dice and not checked.recipients:
        _limit_to_its_action(entry, scene)
    return Posted(entry, was_overtaken)


def _limit_to_its_action(entry: Entry, scene: Scene) -> None:
    """With no story, there is nothing in a post for those who may not see its action."""
    readers = Action.objects.get(entry=entry).audience
    # One that the whole scene sees stays for everyone. With the scene's ids it would pass for a whisper.
    if readers != scene.audience or readers == str(GM_ONLY):
        posts.set_audience(entry, readers)


def _others_posted(viewer: Viewer, scene: Scene, seen: str | None, last: Entry | None) -> bool:
    """Whether others have posted story that this member may read since the entry `seen`."""
    if seen is None or last is None or seen == last.uid:
        return False
    visible = viewer.entries(scene)
    by_others = visible.filter(kind=Entry.Kind.POST).exclude(author=viewer.member).exclude(text="")
    if seen == "":
        return by_others.exists()
    if not seen.isalnum():
        return False
    later = by_others.filter(number__gt=Subquery(visible.filter(uid=seen).values("number")))
    # Ordered, so that the database walks the scene's index instead of scanning for a first match.
    return later.order_by("number").values("pk").first() is not None


def _write(setting: Setting, scene: Scene, reply_to: Entry | None, last: Entry | None) -> Entry:
    member, story = setting.viewer.member, setting.story
    entry = posts.write_post(
        scene, member, story.speaker, story.written, story.recipients, reply_to=reply_to, alias=story.alias, after=last
    )
    presence.note_activity(member, setting.fight)
    if story.speaker and any(question.kind == presence.POST for question in questions_in(scene)):
        presence.stop_asking_for_post(scene, story.speaker)
    return entry
