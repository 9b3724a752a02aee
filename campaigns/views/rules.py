"""A game system's rules, and a campaign's house rules."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from campaigns import actions
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, page
from campaigns.views.redraws import only_redraws
from rules_core import registry
from web.edits import guard
from web.rules_form import RulesForm, clear_errors


@campaign_view(spectators=True)
def campaign_rules(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    system = viewer.campaign.system
    return page(request, viewer, "campaigns/rules.html", system=system, book=system.rulebook(viewer.campaign.rules))


def system_rules(request: HttpRequest, key: str) -> HttpResponse:
    system = registry.systems().get(key)
    if system is None:
        raise Http404
    return render(
        request,
        "campaigns/rules.html",
        {"system": system, "book": system.rulebook(system.types.house_rules())},
    )


@campaign_view(gm=True)
def house_rules(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign, redrawing = viewer.campaign, only_redraws(request)
    rules = campaign.system.house_rules
    form = guard(RulesForm(rules.house_rules_form(campaign.rules), request.POST or None))
    if redrawing:
        clear_errors(form)
    elif changed := form.read(partial(rules.edit_house_rules, campaign.rules)):
        actions.set_house_rules(campaign, changed)
        return redirect("campaign_rules", campaign.slug)
    return page(
        request,
        viewer,
        "simple_form.html",
        form.is_bound and not redrawing,
        form=form,
        title=_("House rules"),
        lead=_("A fight under way keeps the rules that it began with."),
        redraws_in_any_language=True,
    )
