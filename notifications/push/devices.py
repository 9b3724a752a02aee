"""Turning alerts on and off for a browser. A cookie remembers which device it is."""

import re
from typing import Any

from django.http import HttpRequest

from accounts.models import User
from notifications.models import Device

COOKIE = "alerts_device"
MAX_DEVICES = 20
# In order, since a browser also claims to be those that it descends from.
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "Windows": "Windows",
    "Mac": "Mac",
    "X11": "Linux",
}
_BROWSERS = {"Edg": "Edge", "Samsung": "Samsung", "OPR": "Opera", "Firefox": "Firefox", "Chrome": "Chrome"}


def uid_in(request: HttpRequest) -> str:
    uid = request.COOKIES.get(COOKIE, "")
    return uid if re.fullmatch("[0-9a-f]{16}", uid) else ""


def name_from(user_agent: str) -> str:
    """A few words by which people can tell their devices apart."""
    system = next((name for mark, name in _SYSTEMS.items() if mark in user_agent), "")
    browser = next((name for mark, name in _BROWSERS.items() if mark in user_agent), "")
    return " · ".join(filter(None, (system, browser)))


def add(user: User, url: str, public_key: str, auth_secret: str, name: str, replacing: str = "") -> Device | None:
    """Stores a subscription, in place of this browser's earlier one, whoever had it. None if there are too many."""
    replaced = Device.objects.filter(url=url) | Device.objects.filter(uid=replacing)
    if user.devices.exclude(pk__in=replaced).count() >= MAX_DEVICES:
        return None
    replaced.delete()
    return user.devices.create(url=url, public_key=public_key, auth_secret=auth_secret, name=name)


def forget_this_one(request: HttpRequest, user: User | None, **signal: Any) -> None:
    """Hears a logout. An alert's buttons act for its user, so they must not reach whoever uses the browser next."""
    if user:
        Device.objects.filter(user=user.pk, uid=uid_in(request)).delete()


def forget_the_others(request: HttpRequest, user: User, **signal: Any) -> None:
    """Hears of a new password, which logs every other browser out."""
    user.devices.exclude(uid=uid_in(request)).delete()
