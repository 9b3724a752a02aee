"""The gallery of the cast, and the GM's ways to add to it."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns import characters
from campaigns.forms import FaceForm
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, form_page, page
from campaigns.writing import uploads
from combat import sheets
from play import cast
from rules_core.forms import folded
from web.edits import guard

_PICTURE_BOXES = ("picture", "has_no_picture")


@campaign_view(spectators=True)
def gallery(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    figures = cast.figures(viewer)
    present = [figure for figure in figures if not figure.is_gone]
    return page(
        request,
        viewer,
        "cast/gallery.html",
        party=[figure for figure in present if not figure.character.is_npc],
        npcs=[figure for figure in present if figure.character.is_npc],
        gone=[figure for figure in figures if figure.is_gone],
        spent=[character for character in reversed(viewer.cast) if character.is_spent],
    )


def _identity(form: FaceForm) -> dict[str, object]:
    return {name: value for name, value in form.cleaned_data.items() if name not in _PICTURE_BOXES}


@campaign_view(gm=True)
def new_face(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign, form = viewer.campaign, FaceForm(None, request.POST or None, request.FILES or None)
    back = reverse("cast", args=[campaign.slug])
    # As after Save, Back and Save.
    if form.is_valid() and folded(form.cleaned_data["name"]) in (folded(c.name) for c in viewer.active_cast):
        form.add_error("name", _("Someone in the cast already has that name."))
    if not form.is_valid():
        form.ask_for_picture_again()
        lead = _("A name and a face are enough to post as. You can give them a sheet later.")
        return form_page(request, viewer, form, _("New NPC"), lead=lead, back=back)
    blank, portrait = campaign.system.types.sheet(), form.picture_id(viewer.member)
    made = characters.create_character(
        campaign, None, blank, has_sheet=False, veiled=True, portrait=portrait, **_identity(form)
    )
    return redirect(f"{back}#c{made.uid}")


@campaign_view(gm=True)
def edit_face(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    character = viewer.character(uid)
    if not character.is_npc:
        raise Http404
    form = guard(FaceForm(character, request.POST or None, request.FILES or None))
    if not form.is_valid():
        form.ask_for_picture_again()
        return form_page(request, viewer, form, character.name, back=character.get_absolute_url())
    before = character.portrait
    sheets.change_character(character, character.sheet, portrait=form.picture_id(viewer.member), **_identity(form))
    uploads.discard_replaced(viewer.campaign, before, character.portrait)
    messages.success(request, _("Saved."))
    return redirect(character)
