"""What anyone may read: the list of games, a listed game's cover, and profiles."""

from contextlib import nullcontext

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control

from accounts import usernames
from accounts.locking import locked_user
from accounts.models import User
from accounts.requests import UserRequest
from campaigns.writing import uploads
from recruiting import games
from recruiting.forms import FilterForm, ProfileForm
from recruiting.models import Profile
from web.edits import guard
from web.stale_page import form_needs_login

GAMES_A_PAGE = 24


def index(request: HttpRequest) -> HttpResponse:
    form = FilterForm(request.GET)
    form.is_valid()
    # Only a filter by pace needs that of every game. Otherwise it is measured for the page that is shown.
    is_by_pace, listings = form.cleaned_data.get("pace"), list(games.listed())
    everything = games.games_of(listings) if is_by_pace else games.unmeasured_games(listings)
    found = sorted(filter(form.admits, everything), key=lambda game: not game.open_seats)
    shown = Paginator(found, GAMES_A_PAGE).get_page(request.GET.get("page"))
    if not is_by_pace:
        shown.object_list = games.with_paces(list(shown))
    context = {"form": form, "shown": shown, "is_filtered": any(form.cleaned_data.values()), "has_any": everything}
    return render(request, "recruiting/games.html", context)


@cache_control(no_cache=True)
def cover(request: HttpRequest, slug: str) -> HttpResponse:
    campaign = get_object_or_404(games.listed(), campaign__slug=slug).campaign
    picture: HttpResponse = uploads.response(campaign, campaign.cover)
    return picture


def _profile_of(user: User) -> Profile:
    return Profile.objects.filter(user=user).first() or Profile(user=user)


def person(request: HttpRequest, name: str) -> HttpResponse:
    user = next((each for each in usernames.closest_first(name) if each.is_active), None)
    if user is None or (user.public_name != user.username and user != request.user):
        raise Http404
    profile = _profile_of(user)
    seats = user.memberships.filter(Q() if profile.shows_games else Q(is_gm=True), removed=False)
    theirs = games.games_of(list(games.listed().filter(campaign__in=seats.values("campaign"))))
    # Someone with nothing public has no page for visitors, who could otherwise try names to see who has an account.
    if not (theirs or profile.about or request.user.is_authenticated):
        raise Http404
    run, played = [game for game in theirs if user in game.gms], [game for game in theirs if user not in game.gms]
    return render(request, "recruiting/person.html", {"person": user, "profile": profile, "run": run, "played": played})


@form_needs_login
def edit_profile(request: UserRequest) -> HttpResponse:
    own_page = reverse("person", args=[request.user.username])
    with locked_user(request.user.pk) if request.POST else nullcontext():
        form = guard(ProfileForm(request.POST or None, initial=vars(_profile_of(request.user))))
        if form.is_valid():
            Profile.objects.update_or_create(user=request.user, defaults=form.cleaned_data)
            return redirect(own_page)
    context = {"form": form, "title": _("My public profile"), "back": own_page}
    return render(request, "simple_form.html", context, status=400 if form.is_bound else 200)
