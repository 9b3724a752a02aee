"""The GM's pages for the campaign's counters."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaigns import counters
from campaigns.happenings import figure
from campaigns.models import new_uid
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, page
from combat.overview import purchases_in
from growth import purchases
from growth.forms.counter import CounterForm
from growth.rules import growth_of
from growth.showing import waiting_purchases
from rules_core.growth.counters import EXPERIENCE, Counter
from web.edits import guard


@campaign_view(gm=True)
def overview(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Everyone's counters, and the purchases that wait."""
    campaign = viewer.campaign
    growth_of(campaign)
    if request.POST:
        purchases.set_approval(campaign, request.POST.get("approves_purchases") == "1")
        return redirect("counters", campaign.slug)
    kept = counters.counters_of(campaign)
    party = [
        (character, [(counter.label, figure(counter, counters.value_of(character, counter))) for counter in kept])
        for character in viewer.active_cast
        if not character.is_npc
    ]
    defined = [(counter, figure(counter, counter.start)) for counter in kept]
    waiting = waiting_purchases(campaign, purchases_in([campaign.pk]))
    return page(request, viewer, "growth/counters.html", party=party, counters=defined, purchases=waiting)


@campaign_view(gm=True)
def define(request: HttpRequest, viewer: Viewer, key: str = "") -> HttpResponse:
    """Defines a counter: a new one, or the one with this key."""
    campaign = viewer.campaign
    growth_of(campaign)
    kept, before = counters.counters_of(campaign), counters.find_counter(campaign, key)
    others = [counter for counter in kept if counter != before]
    can_delete = before is not None and key != EXPERIENCE.key
    if key and before is None:
        messages.info(request, _("That counter has been deleted."))
        return redirect("counters", campaign.slug)
    if can_delete and "delete" in request.POST:
        counters.set_counters(campaign, others)
        return redirect("counters", campaign.slug)
    form = CounterForm(request.POST or None, before or Counter(new_uid(), ""), others)
    if before:
        guard(form)
    if form.is_bound and len(others) >= counters.MAX_COUNTERS:
        form.add_error(None, _("There is room for %(most)d entries. Remove one first.") % {"most": len(others)})
    if not form.is_valid():
        return page(
            request, viewer, "growth/counter.html", form.is_bound, form=form, before=before, can_delete=can_delete
        )
    changed = [form.defined if counter == before else counter for counter in kept]
    counters.set_counters(campaign, changed if before else [*kept, form.defined])
    return redirect("counters", campaign.slug)
