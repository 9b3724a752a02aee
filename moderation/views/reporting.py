"""The form by which a member reports a post, a page or a listing."""

from collections.abc import Callable
from contextlib import nullcontext

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control

from accounts.locking import locked_user
from accounts.requests import UserRequest
from campaigns.models import Campaign, Entry
from campaigns.viewer import Viewer
from lore.models import Page
from lore.reading import page_for
from moderation import copies, reports
from moderation.copies import Copy
from moderation.forms import ReportForm
from moderation.models import Report
from recruiting import games
from web.stale_page import form_needs_login

_not_kept = cache_control(private=True, no_cache=True)


@form_needs_login
@_not_kept
def report_post(request: UserRequest, slug: str, uid: str) -> HttpResponse:
    viewer = _viewer(request, slug)
    back = _way_back(viewer, lambda: viewer.post(uid))
    return _report(request, viewer.campaign, lambda: copies.of_post(viewer, uid), _("Report this post"), back)


@form_needs_login
@_not_kept
def report_page(request: UserRequest, slug: str, uid: str) -> HttpResponse:
    viewer = _viewer(request, slug)
    back = _way_back(viewer, lambda: page_for(viewer, uid))
    return _report(request, viewer.campaign, lambda: copies.of_page(viewer, uid), _("Report this page"), back)


@form_needs_login
@_not_kept
def report_listing(request: UserRequest, slug: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, slug=slug, taken_down_at=None)
    back = reverse("game", args=[slug]) if games.listing_of(campaign).is_listed else reverse("games")
    return _report(request, campaign, lambda: copies.of_listing(campaign), _("Report this listing"), back)


def _viewer(request: UserRequest, slug: str) -> Viewer:
    """The reporter as a member or a spectator. `campaign_view` would take no form from a spectator."""
    campaign = get_object_or_404(Campaign, slug=slug, taken_down_at=None)
    if member := campaign.members.filter(user=request.user, removed=False).first():
        return Viewer(member)
    if not campaign.is_open:
        raise Http404
    return Viewer.spectator(campaign)


def _way_back(viewer: Viewer, find: Callable[[], Entry | Page]) -> str:
    """The address of what is reported, or the campaign's if the reporter can no longer read it."""
    try:
        return find().get_absolute_url()
    except Http404:
        return viewer.campaign.get_absolute_url()


def _report(request: UserRequest, campaign: Campaign, look: Callable[[], Copy], title: str, back: str) -> HttpResponse:
    user = request.user
    if "sent" in request.GET and Report.objects.filter(reporter=user, campaign=campaign).exists():
        # A page of its own, since a thread shows its messages far from the post.
        return render(request, "reports/sent.html", {"back": back})
    copy = copies.unsigned(request.POST.get("copy", ""), user, request.path) or look()
    form = ReportForm(request.POST or None, initial={"copy": copies.signed(copy, user, request.path)})
    with locked_user(user.pk) if form.is_bound else nullcontext():
        if reports.was_made(user, copy):
            return redirect(f"{request.path}?sent")
        refusal = reports.why_not_report(user)
        if form.is_valid() and not refusal:
            reports.make(user, campaign, copy, form.cleaned_data["reason"])
            return redirect(f"{request.path}?sent")
    context = {"form": form, "title": title, "back": back, "refusal": refusal, "submit": _("Send the report")}
    context |= {"copy": copy, "html": copies.shown_in(campaign, copy)}
    return render(request, "reports/form.html", context, status=400 if form.is_bound else 200)
