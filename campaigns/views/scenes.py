"""Opening a scene, and its settings."""

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaigns import scenes
from campaigns.forms import SceneForm, SceneSettingsForm
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, form_page
from campaigns.writing import posts
from web.edits import guard


@campaign_view(gm=True)
def new_scene(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = SceneForm(viewer, request.POST or None)
    if not form.is_valid():
        return form_page(request, viewer, form, _("New scene"), submit=_("Open the scene"))
    scene = scenes.open_scene(viewer.campaign, form.cleaned_data["title"], form.cleaned_data["characters"])
    try:
        written = posts.prepare(form.cleaned_data["text"], "", viewer.party_in(scene), [viewer.member.uid])
    except ValidationError as error:
        form.add_error(None, error)
        return form_page(request, viewer, form, _("New scene"), submit=_("Open the scene"))
    if written.text:
        posts.write_post(scene, viewer.member, None, written)
    return redirect(scene)


@campaign_view(gm=True)
def edit_scene(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    scene = viewer.scene(uid)
    if "move" in request.POST:
        scenes.move_scene(scene, up=request.POST["move"] == "up")
        return redirect(viewer.campaign)
    form = guard(SceneSettingsForm(viewer, scene, request.POST or None))
    if not form.is_valid():
        return form_page(request, viewer, form, _("Scene settings"), back=scene.get_absolute_url())
    form.apply(scene)
    return redirect(scene)
