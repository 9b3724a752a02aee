from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views import i18n
from django.views.decorators.http import require_POST

from accounts import addresses, first_account, signup_links
from accounts.forms import ProfileForm
from accounts.locking import locked_user
from accounts.models import User
from accounts.requests import UserRequest
from web.edits import guard
from web.stale_page import form_needs_login
from web.translating import in_language


@form_needs_login
def profile(request: UserRequest) -> HttpResponse:
    if request.method != "POST":
        return _profile_page(request, guard(ProfileForm(instance=request.user)))
    with locked_user(request.user.pk) as user:
        form = guard(ProfileForm(request.POST, instance=user))
        planned = user.digest_at and user.digest_at.astimezone(ZoneInfo(user.time_zone))
        if not form.is_valid():
            return _profile_page(request, form)
        # The next digest keeps its hour, in the new zone.
        user.digest_at = planned and planned.replace(tzinfo=ZoneInfo(user.time_zone))
        user.save(update_fields=["language", "time_zone", "digest_at"])
    request.COOKIES.pop(settings.LANGUAGE_COOKIE_NAME, None)
    with in_language(user.language or translation.get_language_from_request(request)):
        messages.success(request, _("Saved."))
    return _without_language_cookie(redirect("profile"))


def _profile_page(request: UserRequest, form: ProfileForm) -> HttpResponse:
    context = {"form": form, "is_confirmed": addresses.is_confirmed(request.user)}
    return render(request, "accounts/profile.html", context, status=400 if form.is_bound else 200)


@require_POST
def set_language(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language", "")
    if isinstance(request.user, User) and language in dict(settings.LANGUAGES):
        request.user.language = language
        request.user.save(update_fields=["language"])
        return _without_language_cookie(i18n.set_language(request))
    return i18n.set_language(request)


def _without_language_cookie(response: HttpResponse) -> HttpResponse:
    """Leaves a user's language to their profile. Django's cookie would overrule "Same as my browser"."""
    response.delete_cookie(settings.LANGUAGE_COOKIE_NAME)
    return response


def claim_site(request: HttpRequest, token: str) -> HttpResponse:
    if not first_account.accept_link(request, token):
        raise Http404
    if isinstance(request.user, User):
        first_account.promote_if_invited(request, request.user)
        if not request.user.is_superuser:
            raise Http404
        messages.success(request, _("You are now this site's operator."))
        return redirect("home")
    messages.info(request, _("The account that you create now will be this site's operator."))
    return redirect("account_signup")


def follow_signup_link(request: HttpRequest, token: str) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("home")
    if not signup_links.accept(request, token):
        messages.error(request, _("That link has been used, or has expired. Ask whoever sent it for another."))
    return redirect("account_signup")
