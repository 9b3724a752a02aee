"""The page on which one feature is written, for a sheet or for the catalogue."""

from collections.abc import Callable
from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns.catalogue import MAX_ENTRIES, catalogue_of
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, page
from campaigns.views.redraws import only_redraws
from growth import features
from growth.forms.feature import FeatureForm
from growth.rules import growth_of
from rules_core.growth import wording
from rules_core.growth.features import MAX_FEATURES, TALENTS, Feature, Features, Kind, find, without
from web.edits import guard
from web.rules_form import RulesForm, clear_errors


@dataclass(frozen=True)
class _Shelf:
    """The list that a feature is written for."""

    title: str
    heading: str
    """What the page is called for a new one."""
    address: str
    held: Features
    most: int
    names: list[str]
    save: Callable[[Feature, Feature | None], None]
    drop: Callable[[Feature], None]
    is_catalogue: bool = False


@campaign_view(redraws=True)
def on_sheet(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    growth, character = growth_of(viewer.campaign), viewer.controlled_character(uid)
    shelf = _Shelf(
        title=character.name,
        heading=_("A technique, advantage or item"),
        address=character.get_absolute_url(),
        held=character.sheet.features,
        most=MAX_FEATURES,
        names=list(growth.arms.names_on(character.sheet)),
        save=lambda feature, before: features.save_on_sheet(character, viewer.member, feature, before),
        drop=lambda feature: features.drop_from_sheet(character, viewer.member, feature),
    )
    return _write(request, viewer, shelf)


@campaign_view(gm=True, redraws=True)
def in_catalogue(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    growth, campaign = growth_of(viewer.campaign), viewer.campaign

    def save(entry: Feature, before: Feature | None) -> None:
        features.save_in_catalogue(campaign, entry, before)
        if before and request.POST.get("updates_copies"):
            features.update_copies(campaign, viewer.member, entry, before)

    shelf = _Shelf(
        title=_("Catalogue"),
        heading=_("New entry"),
        address=reverse("catalogue", args=[campaign.slug]),
        held=catalogue_of(campaign),
        most=MAX_ENTRIES,
        names=sorted({name for each in viewer.everyone.values() for name in growth.arms.names_on(each.sheet)}),
        save=save,
        drop=lambda entry: features.drop_from_catalogue(campaign, entry),
        is_catalogue=True,
    )
    return _write(request, viewer, shelf)


def _write(request: HttpRequest, viewer: Viewer, shelf: _Shelf) -> HttpResponse:
    redrawing, scope = only_redraws(request), growth_of(viewer.campaign).scope
    before = find(shelf.held, request.GET.get("key", ""))
    if before and before.is_condition and not shelf.is_catalogue:
        # The conditions on a sheet are the GM's to set and clear.
        before = None
    is_deleting = "delete" in request.POST and not redrawing
    if is_deleting or ("key" in request.GET and not before and not request.POST):
        return _remove(request, shelf, before)
    # If it was removed or renamed under an open page, what is typed there is saved as a new one.
    start = before or _blank(request.GET.get("kind", ""), shelf)
    writing = FeatureForm(scope, start, without(shelf.held, start.key), shelf.names, shelf.is_catalogue)
    form = RulesForm(writing.spec, request.POST or None)
    if before:
        guard(form)
    feature = form.read(writing.read_effects if redrawing else writing.read)
    if feature and not redrawing:
        if before or feature in shelf.held or len(shelf.held) < shelf.most:
            shelf.save(feature, before)
            saved = _("“%(name)s” is saved.") % {"name": feature.name}
            messages.success(request, " ".join((saved, *wording.sentences(scope, feature))))
            return redirect(shelf.address)
        form.add_error(None, _("There is room for %(most)d entries. Remove one first.") % {"most": shelf.most})
    faults = [str(errors[0]) for errors in form.errors.values()] if redrawing else []
    if redrawing:
        clear_errors(form)
    read_back = feature if form.is_bound else start
    return page(
        request,
        viewer,
        "growth/feature.html",
        form.is_bound and not redrawing,
        form=form,
        shelf=shelf,
        before=before,
        sentences=wording.sentences(scope, read_back) if read_back else (),
        faults=faults,
        redraws_in_any_language=True,
    )


def _blank(kind: str, shelf: _Shelf) -> Feature:
    kinds: tuple[Kind, ...] = (*TALENTS, "item", "condition") if shelf.is_catalogue else (*TALENTS, "item")
    return Feature("", next((each for each in kinds if each == kind), kinds[0]))


def _remove(request: HttpRequest, shelf: _Shelf, feature: Feature | None) -> HttpResponse:
    if feature is None:
        messages.info(request, _("That has been removed or renamed."))
    else:
        shelf.drop(feature)
        messages.success(request, _("“%(name)s” is removed.") % {"name": feature.name})
    return redirect(shelf.address)
