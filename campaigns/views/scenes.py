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
from rules_core.audience import EVERYONE, Audience


@campaign_view(gm=True)
def new_scene(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = SceneForm(viewer, request.POST or None)
    if not form.is_valid():
        return form_page(request, viewer, form, _("New scene"), submit=_("Open the scene"))
    if twin := _just_opened(viewer, **form.cleaned_data):
        return redirect(twin)
    scene = scenes.open_scene(viewer.campaign, form.cleaned_data["title"], form.cleaned_data["characters"])
    try:
        written = posts.prepare(form.cleaned_data["text"], "", viewer.party_in(scene), [viewer.member.uid], scene=scene)
        if written.rolls:
            raise ValidationError({"text": _("Dice cannot go in the opening post. Roll them in the next one.")})
    except ValidationError as error:
        form.add_error(None, error)
        return form_page(request, viewer, form, _("New scene"), submit=_("Open the scene"))
    if written.text:
        posts.write_post(scene, viewer.member, None, written)
    return redirect(scene)


def _just_opened(viewer: Viewer, title: str, text: str, characters: list[str]) -> Scene | None:
    """The scene that this very form opened, if nothing has been posted there since: after Back, it is sent again."""
    audience = Audience.of(characters) if characters else EVERYONE
    for scene in viewer.campaign.scenes.filter(title=title, audience=str(audience), is_archived=False):
        if list(scene.entries.values_list("text", flat=True)[:2]) == ([text] if text else []):
            return scene
    return None
