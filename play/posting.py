"""Posting without a browser, through the same form that a browser sends."""

from collections.abc import Mapping
from typing import Any

from campaigns.locking import locked
from campaigns.models import Entry, Member, Scene
from campaigns.viewer import Viewer
from play.composer import Composer
from play.sending import send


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
