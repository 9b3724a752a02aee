from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.views import i18n
from django.views.decorators.http import require_POST

from accounts import first_account
from accounts.forms import ProfileForm
from accounts.models import User
from accounts.requests import UserRequest


@login_required
def profile(request: UserRequest) -> HttpResponse:
    form = ProfileForm(request.POST or None, instance=request.user)
    if form.is_valid():
        if "time_zone" in form.changed_data:
            # The next digest keeps its hour, in the new zone.
            planned = request.user.digest_at and timezone.localtime(request.user.digest_at)
            request.user.digest_at = planned and planned.replace(tzinfo=ZoneInfo(request.user.time_zone))
        form.save()
        request.COOKIES.pop(settings.LANGUAGE_COOKIE_NAME, None)
        with translation.override(request.user.language or translation.get_language_from_request(request)):
            messages.success(request, _("Saved."))
        return _without_language_cookie(redirect("profile"))
    return render(request, "accounts/profile.html", {"form": form})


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
