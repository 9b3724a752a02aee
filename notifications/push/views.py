"""The page where alerts are turned on, tested and chosen."""

from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.locking import locked_user
from accounts.models import User
from accounts.requests import UserRequest
from notifications.push import devices, vapid
from notifications.push.forms import ChoicesForm, SubscriptionForm
from notifications.queue import queue_test
from web.edits import guard
from web.stale_page import form_needs_login

_LONGEST_COOKIE = timedelta(days=400)


@form_needs_login
def alerts(request: UserRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request, guard(ChoicesForm(request.user, None)))
    with locked_user(request.user.pk) as user:
        form = guard(ChoicesForm(user, request.POST))
        if not form.is_valid():
            return _page(request, form)
        form.save()
    messages.success(request, _("Saved."))
    return redirect("alerts")


def _page(request: UserRequest, form: ChoicesForm) -> HttpResponse:
    known = list(request.user.devices.order_by("pk"))
    this_one = next((device for device in known if device.uid == devices.uid_in(request)), None)
    others = [device for device in known if device != this_one]
    context = {"form": form, "this_device": this_one, "other_devices": others, "public_key": vapid.public_key()}
    return render(request, "accounts/alerts.html", context, status=400 if form.is_bound else 200)


@require_POST
@form_needs_login
def change_devices(request: UserRequest) -> HttpResponse:
    with locked_user(request.user.pk) as user:
        if "endpoint" in request.POST:
            return _turn_on(request, user)
        device = next((each for each in user.devices.all() if each.uid == request.POST.get("device")), None)
        if device is None:
            messages.info(request, _("Alerts were already off on that device."))
        elif "test" in request.POST:
            queue_test(device)
            messages.success(request, _("A test alert is on its way. It can take half a minute."))
        else:
            device.delete()
            messages.success(request, _("Alerts are off on that device."))
    return redirect("alerts")


def _turn_on(request: UserRequest, user: User) -> HttpResponse:
    form, response = SubscriptionForm(request.POST), redirect("alerts")
    if not form.is_valid():
        messages.error(request, str(form.non_field_errors()[0]))
        return response
    given, name = form.cleaned_data, devices.name_from(request.headers.get("User-Agent", ""))
    device = devices.add(user, given["endpoint"], given["p256dh"], given["auth"], name, devices.uid_in(request))
    if device is None:
        too_many = _("You have alerts on %(most)d devices, which is the most. Turn one off first.")
        messages.error(request, too_many % {"most": devices.MAX_DEVICES})
        return response
    queue_test(device)
    messages.success(request, _("A test alert is on its way. It can take half a minute."))
    is_https = settings.SESSION_COOKIE_SECURE
    response.set_cookie(devices.COOKIE, device.uid, _LONGEST_COOKIE, secure=is_https, httponly=True, samesite="Lax")
    return response
