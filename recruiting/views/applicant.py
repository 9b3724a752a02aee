"""A listed game's page, with its form to apply, and the applicant's side of the talk."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _

from accounts import destinations
from accounts.models import User
from accounts.requests import UserRequest
from campaigns.locking import locked
from campaigns.models import Campaign
from campaigns.views.access import once
from recruiting import applying, games
from recruiting.forms import MessageForm, PitchForm
from recruiting.models import Application
from web.stale_page import ask_to_log_in, form_needs_login

_View = Callable[..., HttpResponse]


def _writes_under_lock(view: _View) -> _View:
    """Like `campaign_view` for someone with no seat: a POST runs once, under the campaign's lock."""

    @wraps(view)
    def wrapper(request: HttpRequest, slug: str) -> HttpResponse:
        if request.method != "POST":
            response = view(request, slug)
        elif not request.user.is_authenticated:
            response = ask_to_log_in(request)
        else:
            with locked(get_object_or_404(Campaign, slug=slug).pk):
                response = once(request, lambda: view(request, slug))
        patch_cache_control(response, private=True, no_cache=True)
        return response

    return wrapper


@_writes_under_lock
def game(request: HttpRequest, slug: str) -> HttpResponse:
    shown, user = games.listed_game(slug), request.user
    form = PitchForm(shown.listing, request.POST or None)
    context: dict[str, object] = {"game": shown, "form": form}
    if not isinstance(user, User):
        return render(request, "recruiting/game.html", context)
    if user.destination == request.path:
        destinations.forget(user)
    campaign = shown.campaign
    unsettled = applying.open_applications().filter(campaign=campaign, user=user).first()
    refusal = applying.why_not_write(unsettled, user) if unsettled else applying.why_not_apply(campaign, user)
    if form.is_valid() and not refusal:
        return redirect(_pitch(campaign, user, unsettled, form.cleaned_data["text"]))
    context |= {"refusal": refusal, "application": unsettled, "is_seated": applying.is_seated(campaign, user)}
    return render(request, "recruiting/game.html", context, status=400 if form.is_bound else 200)


def _pitch(campaign: Campaign, user: User, unsettled: Application | None, text: str) -> Application:
    """Applies. A second pitch, as from another tab or after Back, joins the talk about the first."""
    if unsettled is None:
        return applying.apply(campaign, user, text)
    if not unsettled.messages.filter(author=user, text=text).exists():
        applying.say(unsettled, user, text)
    return unsettled


@form_needs_login
@_writes_under_lock
def my_application(request: UserRequest, slug: str) -> HttpResponse:
    theirs = request.user.applications.filter(campaign__slug=slug, campaign__taken_down_at=None)
    application = theirs.select_related("campaign").first()
    if application is None:
        raise Http404
    form = MessageForm(request.POST or None)
    if form.is_valid() and (done := _act(request, application, form)):
        return done
    applying.mark_seen(application, by_gm=False)
    campaign = application.campaign
    context = {
        "application": application,
        "form": form,
        "talk": application.messages.select_related("author").order_by("pk"),
        "character": applying.offered_character(application),
        "is_seated": applying.is_seated(campaign, request.user),
        "is_listed": games.listed().filter(campaign=campaign).exists(),
    }
    return render(request, "recruiting/my_application.html", context, status=400 if form.is_bound else 200)


def _act(request: UserRequest, application: Application, form: MessageForm) -> HttpResponse | None:
    """Does what the pressed button asks. With None it did nothing, and the form holds the reason."""
    wanted, text = request.POST.get("do", "say"), form.cleaned_data["text"]
    if refusal := _why_not(request, application, wanted, text):
        form.add_error(None, refusal)
        return None
    if wanted == "take" and applying.take_offer(application, text):
        messages.success(request, _("You have joined %(campaign)s.") % {"campaign": application.campaign.title})
        return redirect(application.campaign)
    if wanted == "pass":
        applying.pass_offer(application, text)
    elif wanted == "withdraw":
        applying.withdraw(application, text)
    elif text:
        applying.say(application, request.user, text)
    return redirect(f"{application.get_absolute_url()}#latest")


def _why_not(request: UserRequest, application: Application, wanted: str, text: str) -> str:
    if not application.is_open:
        return _("This application was settled while you had the page open, so nothing was sent.")
    if wanted != "withdraw" and (refusal := applying.why_no_seat(application.campaign, request.user)):
        return refusal
    if wanted in ("take", "pass"):
        is_same_offer = application.offer and application.offer == request.POST.get("offer")
        return "" if is_same_offer else _("That offer no longer stands. Read what has happened above.")
    if wanted == "withdraw":
        return ""
    return applying.why_not_write(application, request.user) if text else _("Write a message first.")
