"""The operator's pages for campaigns. They show who is in one, and nothing of its story."""

from contextlib import nullcontext
from functools import wraps

from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.requests import UserRequest
from campaigns.locking import locked
from campaigns.models import Campaign
from campaigns.views.access import View
from moderation import campaign_measures, reports
from moderation.forms import DeleteCampaignForm, NewOwnerForm
from moderation.models import Measure
from moderation.views.access import ROWS_A_PAGE, Confirmation, confirm, operator_view, searched_for, some_of
from recruiting import games


def _about_a_campaign(view: View) -> View:
    """Hands the view the campaign, which a POST holds locked."""

    @operator_view
    @wraps(view)
    def wrapper(request: UserRequest, slug: str) -> HttpResponse:
        found = get_object_or_404(Campaign, slug=slug)
        with locked(found.pk) if request.method == "POST" else nullcontext(found) as table:
            return view(request, table)

    return wrapper


@operator_view
def campaigns(request: UserRequest) -> HttpResponse:
    query, found = searched_for(request), Campaign.objects.order_by("-pk")
    if query:
        found = found.filter(Q(title__icontains=query) | Q(slug__icontains=query))
    if "stopped" in request.GET:
        found = found.exclude(taken_down_at=None)
    return render(request, "operator/campaigns.html", {"shown": some_of(request, found), "query": query})


@_about_a_campaign
def campaign(request: UserRequest, table: Campaign) -> HttpResponse:
    seats = table.members.filter(removed=False, user__isnull=False).select_related("user")
    context = {
        "table": table,
        "is_listed": games.listing_of(table).is_listed,
        "seats": seats.order_by("-is_owner", "-is_gm", "pk"),
        "reports": reports.waiting().filter(campaign=table).select_related("author").defer("html")[:ROWS_A_PAGE],
        "measures": Measure.objects.filter(campaign=table).select_related("campaign")[:ROWS_A_PAGE],
    }
    return render(request, "operator/campaign.html", context)


def _wording(table: Campaign, title: str, effects: str, refusal: str = "") -> Confirmation:
    reason_is_for = _("Its members read it. Do not name whoever reported it.")
    back = reverse("operator_campaign", args=[table.slug])
    return Confirmation(table.title, title, effects, reason_is_for, back, refusal)


@_about_a_campaign
def take_down(request: UserRequest, table: Campaign) -> HttpResponse:
    wording = _wording(
        table,
        _("Take the campaign down"),
        _("Nobody can read it or post in it, and its clocks stop. Nothing is deleted, and you can undo this."),
        _("This campaign is already taken down.") if table.taken_down_at else "",
    )
    return confirm(request, wording, lambda why: campaign_measures.take_down(table, request.user, why))


@_about_a_campaign
def put_back(request: UserRequest, table: Campaign) -> HttpResponse:
    wording = _wording(
        table,
        _("Put the campaign back"),
        _("It can be read and played as before, and its deadlines move on by the time that it was down."),
        campaign_measures.why_not_put_back(table),
    )
    return confirm(request, wording, lambda why: campaign_measures.put_back(table, request.user, why))


@_about_a_campaign
def delete(request: UserRequest, table: Campaign) -> HttpResponse:
    effects = _("This deletes %(title)s for everyone, with its posts, pictures and dice. It cannot be undone.")
    return confirm(
        request,
        _wording(table, _("Delete the campaign"), effects % {"title": table.title}),
        lambda why: campaign_measures.delete(table, request.user, why),
        DeleteCampaignForm(table, request.POST or None),
        then=reverse("operator_record"),
    )


@_about_a_campaign
def name_owner(request: UserRequest, table: Campaign) -> HttpResponse:
    form = NewOwnerForm(table, request.POST or None)
    wording = _wording(
        table,
        _("Name a new owner"),
        _("Whoever you choose will read all its secrets. To undo this, name the present owner again."),
        "" if campaign_measures.heirs_of(table).exists() else _("Nobody else who can sign in is at this table."),
    )

    def act(reason: str) -> None:
        given = form.cleaned_data
        campaign_measures.name_owner(given["heir"], request.user, reason, former_stays_gm=given["former_stays_gm"])

    return confirm(request, wording, act, form)
