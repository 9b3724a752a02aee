"""Sheets, standing orders, and the wounds and points that the GM edits."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import actions
from campaigns.access import campaign_view, page
from campaigns.forms import IdentityForm, NpcIdentityForm
from campaigns.models import Character
from campaigns.rules_form import RulesForm, keep_quiet
from campaigns.viewer import Viewer
from combat.sheets import change_character, fight_of


@campaign_view()
def show(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    character = viewer.character(uid)
    if not viewer.controls(character):
        return page(request, viewer, "characters/show.html", character=character)
    system, sheet = viewer.campaign.system, character.sheet
    return page(
        request, viewer, "characters/show.html", character=character, fight=fight_of(character),
        panels=[panel for panel in system.sheets.show_sheet(sheet, viewer.campaign.rules) if panel.facts or panel.text],
        condition=system.conditions.show_condition(sheet), orders=system.orders.describe_orders(character.orders),
    )  # fmt: skip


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
    before = character.sheet if character else campaign.system.types.sheet()
    identity = (NpcIdentityForm if is_npc else IdentityForm)(data, initial=vars(character) if character else {})
    form = RulesForm(sheets.sheet_form(before, rules, is_npc), data, "sheet")
    sheet = form.read(lambda values: sheets.read_sheet(before, values, rules))
    redrawing = "more" in request.POST or "redraw" in request.POST
    if redrawing:
        keep_quiet(identity, form)
    elif identity.is_valid() and sheet:
        if character:
            change_character(character, sheet, **identity.cleaned_data)
        else:
            player = None if is_npc else viewer.member
            character = actions.create_character(campaign, player, sheet, **identity.cleaned_data)
        return redirect(character)
    return page(
        request, viewer, "characters/edit.html", refused=form.is_bound and not redrawing,
        character=character, is_npc=is_npc, identity=identity, form=form,
        derived=sheets.derived(sheet or before, rules) if sheet or not form.is_bound else None,
        fight=fight_of(character) if character else None,
    )  # fmt: skip


@campaign_view()
def orders(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    character = viewer.controlled_character(uid)
    rules = viewer.campaign.system.orders
    form = RulesForm(rules.orders_form(character.orders), request.POST or None)
    if given := form.read(rules.read_orders):
        actions.give_orders(character, given)
        messages.success(request, _("Standing orders saved."))
        return redirect(character)
    return page(request, viewer, "characters/orders.html", form.is_bound, character=character, form=form)


@campaign_view(gm=True)
def condition(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    character = viewer.character(uid)
    rules = viewer.campaign.system.conditions
    now = " · ".join(rules.show_condition(character.sheet))
    form = RulesForm(rules.condition_form(character.sheet), request.POST or None)
    sheet = form.read(partial(rules.read_condition, character.sheet))
    if sheet and request.POST.get("was", now) != now:
        form.add_error(None, _("This changed while you were editing. Check it against the line above, and save again."))
    elif sheet:
        change_character(character, sheet)
        return redirect(character)
    return page(request, viewer, "characters/condition.html", form.is_bound, character=character, form=form, now=now)


@require_POST
@campaign_view()
def confirm_death(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    character = viewer.controlled_character(uid)
    actions.confirm_death(character)
    return redirect(character)
