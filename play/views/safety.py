"""Lines, veils and the X-card. None of them records who used it."""

from datetime import datetime

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from campaigns.boundaries import add_boundary, remove_boundary
from campaigns.models import Scene
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, page
from combat.clocks import x_card_raised_at
from combat.x_card import set_x_card
from web.fields import Line


class BoundaryForm(forms.Form):
    text = Line(label=_("Subject"), max_length=200)
    kind = forms.ChoiceField(
        label=_("Kind"), choices=[("line", _("A line: it never appears")), ("veil", _("A veil: only off stage"))]
    )


@campaign_view()
def boundaries(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign, form = viewer.campaign, BoundaryForm(request.POST or None)
    if viewer.is_gm and "remove" in request.POST:
        remove_boundary(campaign, request.POST["remove"].replace("\0", ""))
    elif form.is_valid():
        add_boundary(campaign, form.cleaned_data["text"], is_line=form.cleaned_data["kind"] == "line")
    else:
        # In alphabetical order, since the order of adding could tell who did.
        listed = campaign.boundaries.order_by("-is_line", "text")
        return page(request, viewer, "play/boundaries.html", form.is_bound, form=form, boundaries=listed)
    return redirect("boundaries", campaign.slug)


@require_POST
@campaign_view()
def x_card(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    scene = viewer.scene(uid)
    if "lower" not in request.POST:
        set_x_card(scene, raised=True)
    elif not viewer.is_gm:
        messages.error(request, _("Only the GM can go on with the scene."))
    elif _was_raised_since(scene, request.POST.get("drawn", "")):
        messages.error(request, _("The X-card was raised again after that page was drawn, so it is still up."))
    else:
        set_x_card(scene, raised=False)
    return redirect(f"{scene.get_absolute_url()}#act")


def _was_raised_since(scene: Scene, moment: str) -> bool:
    try:
        return scene.is_stopped and x_card_raised_at(scene) > datetime.fromisoformat(moment)
    except (TypeError, ValueError):
        return False
