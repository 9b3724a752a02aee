"""A character's page, and the small forms around it: orders, player, portrait and notes."""

from dataclasses import replace
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import characters, sheet_history
from campaigns.forms import NoteForm, PortraitForm
from campaigns.models import Character
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, form_page, page
from campaigns.writing import uploads
from combat import absences
from combat import sheets as combat_sheets
from growth.forms.orders import ticks_in_orders
from growth.forms.things import ItemForm
from growth.showing import on_the_sheet
from play.quick_checks import tiles_of
from rules_core.growth import wording
from rules_core.growth.ticks import INVOKE
from rules_core.telling import Vitals
from web.edits import guard
from web.rules_form import RulesForm


@campaign_view(spectators=True)
def show(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    character = viewer.character(uid)
    context: dict[str, Any] = {
        "character": character,
        "note": _note_on(viewer, character),
        "grown": on_the_sheet(viewer, character),
    }
    if not (viewer.controls(character) and character.has_sheet):
        return page(request, viewer, "characters/show.html", **context)
    system, sheet = viewer.campaign.system, character.sheet
    listed_apart = wording.conditions(sheet.features) if system.growth else ()
    fight = combat_sheets.fight_of(character)
    condition = [fact for fact in system.conditions.show_condition(sheet) if fact not in listed_apart]
    return page(
        request,
        viewer,
        "characters/show.html",
        **context,
        item_form=ItemForm(),
        is_owned=viewer.owns(character),
        fight=fight,
        tiles=tiles_of(viewer, character, fight),
        panels=[panel for panel in system.sheets.show_sheet(sheet, viewer.campaign.rules) if panel.facts or panel.text],
        edits=list(sheet_history.edits(character)),
        vitals=system.shortcuts.vitals(sheet) or Vitals("", facts=tuple(condition)),
        orders=system.orders.describe_orders(character.orders),
    )


@campaign_view()
def orders(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    character = viewer.controlled_character(uid)
    rules = viewer.campaign.system.orders
    form = guard(RulesForm((*rules.orders_form(character.orders), *ticks_in_orders(character)), request.POST or None))
    if given := form.read(partial(rules.edit_orders, character.orders)):
        if INVOKE in form.fields:
            given = replace(given, invoke=tuple(form.cleaned_data[INVOKE]))
        absences.change_orders(character, given)
        messages.success(request, _("Standing orders saved."))
        return redirect(character)
    return page(request, viewer, "characters/orders.html", form.is_bound, character=character, form=form)


@campaign_view(gm=True)
def reassign(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    character = viewer.character(uid)
    members = {m.uid: m for m in viewer.campaign.members.filter(removed=False, user__isnull=False)}
    form = forms.Form(request.POST or None)
    choices = [("", _("Nobody: it is an NPC")), *((key, str(member)) for key, member in members.items())]
    now = character.player.uid if character.player else ""
    form.fields["player"] = forms.ChoiceField(label=_("Played by"), choices=choices, initial=now, required=False)
    if not guard(form).is_valid():
        lead = _("Whoever plays %(name)s reads its sheet and its whispers.") % {"name": character.name}
        return form_page(request, viewer, form, _("Give to someone else"), lead=lead, back=character.get_absolute_url())
    player = members.get(form.cleaned_data["player"])
    if player != character.player:
        combat_sheets.reassign(character, player)
    return redirect(character)


@require_POST
@campaign_view()
def confirm_death(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    character = viewer.controlled_character(uid)
    characters.confirm_death(character)
    return redirect(character)


@campaign_view(spectators=True)
def portrait(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    picture: HttpResponse = uploads.response(viewer.campaign, viewer.character(uid).portrait)
    return picture


@campaign_view()
def change_portrait(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    character = viewer.controlled_character(uid)
    form = guard(PortraitForm(request.POST or None, request.FILES or None, initial={"picture": character.portrait}))
    if not form.is_valid():
        return form_page(request, viewer, form, character.name, back=character.get_absolute_url())
    characters.set_portrait(character, viewer.member, form.cleaned_data["picture"])
    return redirect(character)


@campaign_view()
def note(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    character = viewer.character(uid)
    form = guard(NoteForm(request.POST or None, initial={"note": _note_on(viewer, character)}))
    if not form.is_valid():
        return form_page(request, viewer, form, character.name, back=character.get_absolute_url())
    characters.keep_note(viewer.member, character, form.cleaned_data["note"])
    return redirect(character)


def _note_on(viewer: Viewer, character: Character) -> str:
    found = None if viewer.is_passive else viewer.member.notes.filter(character=character).first()
    return found.text if found else ""
