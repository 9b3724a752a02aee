"""The GM's pages that do one thing to several characters.

Each is opened from a sheet (`?who=`), a scene (`?scene=`) or a desk (`?desk=`), and leads back there.
"""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import counters
from campaigns.catalogue import catalogue_of
from campaigns.happenings import happening
from campaigns.models import Character, HistoryEntry, Scene
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, form_page, page
from combat import conditions
from combat.forms.stale import pin
from combat.models import Fight
from combat.views.access import desk_url
from growth import resting
from growth.forms.party import AwardForm, ConditionForm, PartyForm, RestForm
from growth.rules import growth_of
from growth.showing import shown
from rules_core.growth.features import find, of_kind
from web.phrases import listed


@campaign_view(gm=True)
def award(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign, party = viewer.campaign, _party(request, viewer)
    form = AwardForm(request.POST or None, party, _ticked(request, viewer, party), counters.counters_of(campaign))
    back = _way_back(request, viewer, reverse("counters", args=[campaign.slug]))
    _warn_if_done_since(viewer, form, "counter")
    if not form.is_valid():
        return form_page(request, viewer, form, _("Award"), submit=_("Award it"), back=back)
    reason = form.cleaned_data["reason"]
    counters.award(campaign, form.amounts, form.chosen_counter, reason, viewer.member, _scene(request, viewer))
    names = {"counter": form.chosen_counter.label, "names": listed(form.chosen)}
    messages.success(request, _("%(counter)s has changed for %(names)s.") % names)
    return redirect(back)


@campaign_view(gm=True)
def rest(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    party = [character for character in _party(request, viewer) if not character.is_dead]
    form = RestForm(request.POST or None, party, _ticked(request, viewer, party))
    back = _way_back(request, viewer, viewer.campaign.get_absolute_url())
    _warn_if_done_since(viewer, form, "rested")
    if not form.is_valid():
        lead = _("Each gets what a rest of their own gives, and conditions that last until a rest end.")
        return form_page(request, viewer, form, _("Rest the party"), lead=lead, submit=_("Let them rest"), back=back)
    resting.rest(viewer.campaign, form.chosen, viewer.member, _scene(request, viewer))
    messages.success(request, _("The GM grants a rest to %(names)s.") % {"names": listed(form.chosen)})
    return redirect(back)


@campaign_view(gm=True)
def set_condition(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign, named = viewer.campaign, _named(request, viewer)
    npcs = [each for each in viewer.with_sheets if each.is_npc and not each.is_dead]
    offered = list(dict.fromkeys([*_party(request, viewer), *npcs, *named]))
    form = ConditionForm(request.POST or None, offered, named, of_kind(catalogue_of(campaign), "condition"))
    back = _way_back(request, viewer, campaign.get_absolute_url())
    if not form.is_valid():
        context: dict[str, Any] = {"form": form, "back": back}
        if named:
            context |= {
                "character": named[0],
                "present": shown(campaign, of_kind(named[0].sheet.features, "condition")),
            }
        return page(request, viewer, "growth/condition.html", form.is_bound, **context)
    conditions.set_condition(campaign, form.chosen, form.chosen_condition, viewer.member, _scene(request, viewer))
    return redirect(back)


@require_POST
@campaign_view(gm=True)
def clear_condition(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    growth_of(viewer.campaign)
    character = viewer.character(uid)
    if condition := find(of_kind(character.sheet.features, "condition"), request.POST.get("key", "")):
        conditions.clear_condition(character, condition, viewer.member, _scene(request, viewer))
    else:
        messages.info(request, _("That condition has already ended."))
    return redirect(_way_back(request, viewer, character.get_absolute_url()))


def _warn_if_done_since(viewer: Viewer, form: PartyForm, code: str) -> None:
    """Refuses a form once if the like was done since it was drawn, as when it is sent again after Back."""
    done = HistoryEntry.objects.filter(character__campaign=viewer.campaign, code=code, by__isnull=False)
    latest = done.order_by("pk").last()
    what = happening(viewer.campaign, code, latest.facts, viewer.lens().name) if latest else ""
    message = _("Since you opened this page: %(what)s To do this as well, send it again.") % {"what": what}
    pin(form, "latest", latest.created_at.isoformat() if latest else "none", message)


def _party(request: HttpRequest, viewer: Viewer) -> list[Character]:
    """The player characters. A retired one is among them only if the page was opened for it."""
    growth_of(viewer.campaign)
    named = _named(request, viewer)
    return [each for each in viewer.cast if not each.is_npc and (each in named or not each.is_retired)]


def _named(request: HttpRequest, viewer: Viewer) -> list[Character]:
    return [character for uid, character in viewer.everyone.items() if uid == request.GET.get("who")]


def _ticked(request: HttpRequest, viewer: Viewer, party: list[Character]) -> list[Character]:
    scene = _scene(request, viewer)
    return _named(request, viewer) or [
        each for each in (viewer.party_in(scene) if scene else party) if not each.is_dead
    ]


def _scene(request: HttpRequest, viewer: Viewer) -> Scene | None:
    if fight := _fight(request, viewer):
        return fight.scene
    uid = request.GET.get("scene", "")
    return viewer.scenes().filter(uid=uid).first() if uid.isalnum() else None


def _fight(request: HttpRequest, viewer: Viewer) -> Fight | None:
    uid = request.GET.get("desk", "")
    return viewer.campaign.fights.filter(uid=uid).first() if uid.isalnum() else None


def _way_back(request: HttpRequest, viewer: Viewer, otherwise: str) -> str:
    if fight := _fight(request, viewer):
        return desk_url(fight)
    if scene := _scene(request, viewer):
        return f"{scene.get_absolute_url()}#latest"
    return next((character.get_absolute_url() for character in _named(request, viewer)), otherwise)
