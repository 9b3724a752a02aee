"""A scene's title, readers and place in the list."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns import scenes
from campaigns.forms import SceneSettingsForm
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, form_page
from combat.past_rolls import share_rolls
from web.edits import guard


@campaign_view(gm=True)
def edit_scene(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    scene = viewer.scene(uid)
    if "move" in request.POST:
        scenes.move_scene(scene, up=request.POST["move"] == "up")
        return redirect(f"{reverse('chapters', args=[viewer.campaign.slug])}#s{scene.uid}")
    form = guard(SceneSettingsForm(viewer, scene, request.POST or None, request.FILES or None))
    if not form.is_valid():
        form.ask_for_picture_again()
        return form_page(request, viewer, form, _("Scene settings"), back=scene.get_absolute_url())
    if form.newcomers and form.shares_past:
        share_rolls(scene, form.newcomers)
    form.apply(scene)
    scenes.place_scene(scene, form.chosen_chapter, form.picture_id(viewer.member))
    return redirect(scene)
