"""Lines, veils and the X-card. None of them records who used it."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from campaigns.boundaries import add_boundary, remove_boundary
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, page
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
    set_x_card(scene, raised=not (viewer.is_gm and "lower" in request.POST))
    return redirect(f"{scene.get_absolute_url()}#act")
