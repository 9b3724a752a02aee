"""Items, the party's stash, and handing things over."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.catalogue import visible_catalogue
from campaigns.happenings import so_many
from campaigns.models import Character
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, form_page, page
from growth import giving, items, showing
from growth.forms.things import GiveForm, ItemForm
from growth.giving import STASH, Holder
from growth.rules import growth_of
from growth.stash import stash_of
from rules_core.forms import Refusal
from rules_core.growth.features import Feature


@campaign_view()
def note_item(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    """A character's items on a page of their own, which is where a line that is refused comes back."""
    growth_of(viewer.campaign)
    character, form = viewer.controlled_character(uid), ItemForm(request.POST or None)
    if form.is_valid():
        refusal = items.note(character, viewer.member, form.cleaned_data["item"], visible_catalogue(viewer))
        if refusal is None:
            return _to_items(character)
        form.add_error(refusal.field, refusal.message)
    context = {"character": character, "grown": showing.on_the_sheet(viewer, character), "item_form": form}
    return page(request, viewer, "growth/items.html", form.is_bound, **context)


@require_POST
@campaign_view()
def use_item(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    growth_of(viewer.campaign)
    character = viewer.controlled_character(uid)
    left = items.use(character, viewer.member, request.POST.get("key", ""))
    if isinstance(left, Refusal):
        messages.error(request, left.message)
        return redirect(character)
    return _to_items(character)


def _to_items(character: Character) -> HttpResponse:
    return redirect(f"{character.get_absolute_url()}#items")


@campaign_view()
def stash(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign, form = viewer.campaign, ItemForm(request.POST or None)
    held = stash_of(campaign)
    context = {"items": showing.shown(campaign, held.items), "gear": showing.gear_list(campaign, held.gear)}
    if form.is_valid():
        refusal = items.note_in_stash(campaign, form.cleaned_data["item"], visible_catalogue(viewer))
        if refusal is None:
            return redirect("stash", campaign.slug)
        form.add_error(refusal.field, refusal.message)
    names = showing.item_names(viewer)
    return page(request, viewer, "growth/stash.html", form.is_bound, item_form=form, item_names=names, **context)


@campaign_view()
def take(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    back = reverse("stash", args=[viewer.campaign.slug])
    return _hand_over(request, viewer, STASH, _("Take from the stash"), back)


@campaign_view()
def give(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    """Hands over one of a character's things: by whoever plays it, or by whoever loots it."""
    character = viewer.character(uid)
    if viewer.controls(character) and not character.in_bestiary:
        title = _("Give something that %(name)s has") % {"name": character.name}
    elif showing.can_be_looted(character):
        title = _("Loot %(name)s") % {"name": character.name}
    else:
        raise Http404
    return _hand_over(request, viewer, character, title, character.get_absolute_url())


def _hand_over(request: HttpRequest, viewer: Viewer, source: Holder, title: str, back: str) -> HttpResponse:
    campaign = viewer.campaign
    growth_of(campaign)
    if source == STASH and not (viewer.is_gm or any(not own.is_dead for own in viewer.playing)):
        messages.info(request, _("You need a character to play."))
        return redirect(back)
    form = GiveForm(request.POST or None, viewer, source, request.GET.get("thing", ""))
    # An old link must not open on another thing than the one that it named.
    if not form.is_bound and not (form.things and request.GET.get("thing", "") in {"", *form.things}):
        messages.info(request, _("That is no longer there, so nothing changed hands."))
        return redirect(back)
    if form.is_valid():
        thing, quantity = form.chosen, form.cleaned_data["quantity"] or 1
        refusal = giving.move(campaign, source, form.target, thing, quantity, viewer.member, is_loot=form.is_loot)
        if refusal is None:
            name = so_many(thing.name, quantity) if isinstance(thing, Feature) else showing.thing_name(campaign, thing)
            to = dict(form.fields["to"].choices)[form.cleaned_data["to"]]  # type: ignore[attr-defined]
            messages.success(request, f"{name} → {to}")
            return redirect(back)
        form.add_error(refusal.field, refusal.message)
    return form_page(request, viewer, form, title, submit=_("Hand it over"), back=back)
