"""Opening a scene."""

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaigns import scenes
from campaigns.forms import SceneForm
from campaigns.models import Scene
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, form_page
from campaigns.writing import posts
from rules_core.audience import EVERYONE, GM_ONLY


@campaign_view(gm=True)
def new_scene(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = SceneForm(viewer, request.POST or None, request.FILES or None, request.GET.get("chapter", ""))
    if form.is_valid() and (scene := _just_opened(viewer, form) or _open(viewer, form)):
        scenes.place_scene(scene, form.chosen_chapter, form.picture_id(viewer.member) or scene.picture)
        return redirect(scene)
    form.ask_for_picture_again()
    return form_page(request, viewer, form, _("New scene"), submit=_("Open the scene"))


def _open(viewer: Viewer, form: SceneForm) -> Scene | None:
    """Opens the scene with its first post. With None the form holds why that post is refused, and all is undone."""
    given, audience = form.cleaned_data, form.audience
    only_for = sorted(audience.ids - EVERYONE.ids)
    scene = scenes.open_scene(viewer.campaign, given["title"], only_for, is_for_gm=audience == GM_ONLY)
    try:
        written = posts.prepare(given["text"], "", viewer.party_in(scene), [viewer.member.uid], scene=scene)
        if written.rolls:
            raise ValidationError({"text": _("Dice cannot go in the opening post. Roll them in the next one.")})
    except ValidationError as error:
        form.add_error(None, error)
        return None
    if written.text:
        posts.write_post(scene, viewer.member, None, written)
    return scene


def _just_opened(viewer: Viewer, form: SceneForm) -> Scene | None:
    """The scene that this very form opened, if nothing has been posted there since: after Back, it is sent again."""
    title, text = form.cleaned_data["title"], form.cleaned_data["text"]
    alike = viewer.campaign.scenes.filter(title=title, audience=str(form.audience), chapter=form.chosen_chapter)
    for scene in alike.filter(is_archived=False):
        if list(scene.entries.values_list("text", flat=True)[:2]) == ([text] if text else []):
            return scene
    return None
