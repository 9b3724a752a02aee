"""The GM's side: the listing, the applications, and offers to the waiting list."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.requests import UserRequest
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, form_page, page
from recruiting import applying, games
from recruiting.forms import ListingForm, OfferForm, PlaceForm
from recruiting.models import Application
from web.edits import guard

State = Application.State

SETTLED_SHOWN = 50


@campaign_view(gm=True)
def listing(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    form = guard(ListingForm(request.POST or None, initial=vars(games.listing_of(campaign))))
    if not form.is_valid():
        return form_page(request, viewer, form, _("Find players"), back=reverse("applications", args=[campaign.slug]))
    games.set_listing(campaign, **form.cleaned_data)
    messages.success(request, _("Saved."))
    return redirect("applications", campaign.slug)


@campaign_view(gm=True)
def applications(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    unsettled = list(applying.open_applications().filter(campaign=campaign))
    settled = campaign.applications.exclude(state__in=Application.OPEN).select_related("user").order_by("-changed_at")
    return page(
        request,
        viewer,
        "recruiting/applications.html",
        listing=games.listing_of(campaign),
        open_seats=games.open_seats(campaign),
        orphans=applying.orphans(campaign),
        pending=[each for each in unsettled if each.state == State.PENDING],
        waiting=[each for each in unsettled if each.state != State.PENDING],
        can_offer=any(each.state == State.WAITING for each in unsettled),
        settled=settled[:SETTLED_SHOWN],
    )


@campaign_view(gm=True)
def offer(request: UserRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    form, back = OfferForm(campaign, request.POST or None), reverse("applications", args=[campaign.slug])
    if not (form.waiting or form.is_bound):
        messages.info(request, _("Nobody on the waiting list is without an offer."))
        return redirect(back)
    if not form.is_valid():
        return form_page(request, viewer, form, _("Offer a place"), submit=_("Offer it"), back=back)
    chosen = [form.waiting[uid] for uid in dict.fromkeys(form.cleaned_data["to"])]
    applying.offer(campaign, request.user, chosen, form.chosen_character, form.cleaned_data["text"])
    return redirect(back)


@campaign_view(gm=True)
def application(request: UserRequest, viewer: Viewer, uid: str) -> HttpResponse:
    shown = get_object_or_404(viewer.campaign.applications, uid=uid)
    form = PlaceForm(viewer.campaign, request.POST or None)
    if form.is_valid() and _answer(request, shown, form):
        return redirect(f"{shown.url_for_gm}#latest")
    applying.mark_seen(shown, by_gm=True)
    return page(
        request,
        viewer,
        "recruiting/application.html",
        form.is_bound,
        application=shown,
        form=form,
        talk=shown.messages.select_related("author").order_by("pk"),
        may_reconsider=_may_reconsider(shown),
        open_seats=games.open_seats(viewer.campaign),
    )


def _may_reconsider(application: Application) -> bool:
    """Whether a GM may undo a decline, as after a slip of the thumb. Someone who has had a seat since is past that."""
    return application.state == State.DECLINED and not applying.why_no_seat(application.campaign, application.user)


def _answer(request: UserRequest, application: Application, form: PlaceForm) -> bool:
    """Does what the pressed button asks. With False it did nothing, and the form holds the reason."""
    wanted, text, gm = request.POST.get("do", "say"), form.cleaned_data["text"], request.user
    if wanted == "wait" and (application.state == State.PENDING or _may_reconsider(application)):
        applying.put_on_the_list(application, gm, text)
    elif not application.is_open:
        form.add_error(None, _("This application was settled while you had the page open, so nothing was sent."))
    elif wanted == "accept":
        applying.accept(application, gm, text, form.chosen_character)
    elif wanted == "decline":
        applying.decline(application, gm, text)
    elif wanted == "retract" and application.offer:
        applying.retract_offer(application, gm, text)
    elif wanted in ("wait", "retract"):
        form.add_error(None, _("This application changed while you had the page open. Read what has happened above."))
    elif refusal := applying.why_not_write(application, gm) if text else _("Write a message first."):
        form.add_error(None, refusal)
    else:
        applying.say(application, gm, text)
    return not form.errors
