"""Sheets, standing orders, and the wounds and points that the GM edits."""

from functools import partial

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import characters, sheet_history
from campaigns.forms import CreatureForm, IdentityForm, NoteForm, NpcIdentityForm, PortraitForm
from campaigns.models import Character
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, form_page, page
from campaigns.writing import uploads
from combat import sheets as combat_sheets
from web.edits import guard
from web.rules_form import RulesForm, clear_errors


@campaign_view(spectators=True)
def show(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    character = viewer.character(uid)
    if not viewer.controls(character):
        return page(request, viewer, "characters/show.html", character=character, note=_note_on(viewer, character))
    system, sheet = viewer.campaign.system, character.sheet
    return page(
        request,
        viewer,
        "characters/show.html",
        character=character,
        fight=combat_sheets.fight_of(character),
        note=_note_on(viewer, character),
        panels=[panel for panel in system.sheets.show_sheet(sheet, viewer.campaign.rules) if panel.facts or panel.text],
        edits=list(sheet_history.edits(character)),
        condition=system.conditions.show_condition(sheet),
        orders=system.orders.describe_orders(character.orders),
    )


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
    campaign, data = viewer.campaign, request.POST or None
    sheets, rules = campaign.system.sheets, campaign.rules
    starts = (
        {} if character else {key: made for key, made in campaign.system.ready_made().items() if made.npc == is_npc}
    )
    start = character or starts.get(request.GET.get("from", ""))
    before = start.sheet if start else campaign.system.types.sheet()
    identity_form = IdentityForm if not is_npc else NpcIdentityForm if character else CreatureForm
    identity = identity_form(data, initial=vars(start) if start else {})
    form = RulesForm(sheets.sheet_form(before, rules, is_npc), data, "sheet")
    if character:
        identity, form = guard(identity), guard(form)
    sheet = form.read(lambda values: sheets.read_sheet(before, values, rules))
    redrawing = "more" in request.POST or "redraw" in request.POST
    if redrawing:
        clear_errors(identity, form)
    elif identity.is_valid() and sheet:
        if character:
            combat_sheets.edit_sheet(character, viewer.member, sheet, **identity.cleaned_data)
        else:
            player = None if is_npc else viewer.member
            character = characters.create_character(campaign, player, sheet, **identity.cleaned_data)
        return redirect(character)
    return page(
        request,
        viewer,
        "characters/edit.html",
        refused=form.is_bound and not redrawing,
        character=character,
        is_npc=is_npc,
        starts=[(key, made.name) for key, made in starts.items()],
        identity=identity,
        form=form,
        derived=sheets.derived(sheet or before, rules) if sheet or not form.is_bound else None,
        fight=combat_sheets.fight_of(character) if character else None,
    )


@campaign_view()
def orders(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    character = viewer.controlled_character(uid)
    rules = viewer.campaign.system.orders
    form = guard(RulesForm(rules.orders_form(character.orders), request.POST or None))
    if given := form.read(partial(rules.edit_orders, character.orders)):
        characters.give_orders(character, given)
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
    combat_sheets.reassign(character, members.get(form.cleaned_data["player"]))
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
