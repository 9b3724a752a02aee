"""Writing a sheet: a new character's, or an edit of one."""

from functools import partial
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html
from django.utils.translation import gettext as _

from campaigns import characters
from campaigns.catalogue import visible_catalogue
from campaigns.forms import CreatureForm, IdentityForm, NpcIdentityForm, SceneCreatureForm
from campaigns.models import Character
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, page
from campaigns.views.redraws import only_redraws
from combat import sheets as combat_sheets
from growth.forms.picks import Picks
from growth.purchases import is_being_created
from rules_core.forms import folded
from web.edits import guard, keep_typing
from web.rules_form import RulesForm, clear_errors


@campaign_view()
def new(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _write_sheet(request, viewer, None, is_npc=False)


@campaign_view(gm=True)
def new_npc(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _write_sheet(request, viewer, None, is_npc=True)


@campaign_view()
def edit(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    character = viewer.controlled_character(uid)
    return _write_sheet(request, viewer, character, character.is_npc)


def _write_sheet(request: HttpRequest, viewer: Viewer, character: Character | None, is_npc: bool) -> HttpResponse:
    redrawing = only_redraws(request)
    campaign, data = viewer.campaign, request.POST or None
    sheets, rules = campaign.system.sheets, campaign.rules
    ready_made = {} if character else campaign.system.ready_made()
    starts = {key: made for key, made in ready_made.items() if made.npc == is_npc}
    start = character or starts.get(request.GET.get("from", ""))
    before = start.sheet if start else campaign.system.types.sheet()

    identity = _identity_form(character, is_npc)(data, initial=vars(start) if start else {})
    form = RulesForm(sheets.sheet_form(before, rules, is_npc), data, "sheet")
    picks = _picks(viewer, before)
    # A form that never showed the catalogue unticks nothing.
    picks_form = RulesForm(picks.spec if picks else (), data if "picks-seen" in request.POST else None, "picks")
    for each in (identity, form, picks_form):
        (guard if character else keep_typing)(each)

    sheet = form.read(lambda values: sheets.read_sheet(before, values, rules))
    if sheet and picks and picks_form.is_bound:
        sheet = picks_form.read(partial(picks.read, sheet))
    if redrawing:
        clear_errors(identity, form, picks_form)
    elif identity.is_valid() and sheet:
        if character:
            combat_sheets.edit_sheet(character, viewer.member, sheet, **identity.cleaned_data)
            return redirect(character)
        if made := _create(viewer, identity, sheet, is_npc):
            return redirect(made)
    growth, shown = campaign.system.growth, sheet if form.is_bound else before
    has_budget = bool(growth) and (is_being_created(character) if character else not is_npc)
    return page(
        request,
        viewer,
        "characters/edit.html",
        refused=form.is_bound and not redrawing,
        character=character,
        is_npc=is_npc,
        section=_section_asked_for(request, form) if character else "",
        starts=[(key, made.name) for key, made in starts.items()],
        identity=identity,
        form=form,
        is_ready_made=start is not character,
        picks=picks_form,
        derived=sheets.derived(shown, rules) if shown else None,
        has_budget=has_budget,
        budget=growth.advancement.budget(shown, rules) if growth and has_budget and shown else None,
        can_advance=bool(growth) and not (is_npc or has_budget),
        fight=combat_sheets.fight_of(character) if character else None,
        redraws_in_any_language=True,
    )


def _section_asked_for(request: HttpRequest, form: RulesForm) -> str:
    """The key of the one section to show open. Empty for all of them."""
    asked = request.GET.get("section", "")
    return asked if asked in ("identity", *(section.key for section in form.spec)) else ""


def _picks(viewer: Viewer, sheet: Any) -> Picks | None:
    growth = viewer.campaign.system.growth
    return Picks(growth.scope, visible_catalogue(viewer), sheet.features) if growth else None


def _identity_form(character: Character | None, is_npc: bool) -> type[IdentityForm]:
    if not is_npc:
        return IdentityForm
    if character is None:
        return CreatureForm
    return SceneCreatureForm if character.known_in else NpcIdentityForm


def _create(viewer: Viewer, identity: forms.Form, sheet: Any, is_npc: bool) -> Character | None:
    """Makes the character, unless its maker already has one of that name, as after Save, Back and Save."""
    given, player = identity.cleaned_data, None if is_npc else viewer.member
    alike = viewer.campaign.characters.filter(player=player, in_bestiary=given.get("in_bestiary", False))
    namesakes = (c for c in alike.filter(is_retired=False) if folded(c.name) == folded(given["name"]))
    twin = next((c for c in namesakes if not c.is_dead), None)
    if twin is None:
        return characters.create_character(viewer.campaign, player, sheet, **given)
    if twin.sheet == sheet and all(getattr(twin, name) == value for name, value in given.items()):
        return twin
    link = format_html('<a href="{}" target="_blank">{}</a>', twin.get_absolute_url(), twin.name)
    identity.add_error(
        "name", format_html(_("You already have {name}. Edit that sheet, or choose another name."), name=link)
    )
    return None
