"""Refusing a request by its stated size, before its body is read or written anywhere."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language_from_request

from archives import format as archives
from asalto.sessions import SessionStore
from campaigns.writing import images
from web.sizes import MEGABYTE
from web.translating import in_language

_TEXT_MEGABYTES = 3
"""More than Django accepts of a form's text."""
SMALL = _TEXT_MEGABYTES * MEGABYTE
"""The bytes that anyone may send to any address."""


def _limit_megabytes(path: str) -> int:
    """The most that someone who is signed in may send to that address."""
    if path == reverse("import_campaign"):
        return archives.MAX_MEGABYTES + _TEXT_MEGABYTES
    if path.startswith("/c/"):
        return images.MAX_PICTURES_AT_ONCE * images.MAX_MEGABYTES + _TEXT_MEGABYTES
    return _TEXT_MEGABYTES


def is_too_large(size: int, path: str, cookies: dict[str, str]) -> bool:
    if size <= SMALL:
        return False
    return size > _limit_megabytes(path) * MEGABYTE or not _is_signed_in(cookies)


def _is_signed_in(cookies: dict[str, str]) -> bool:
    try:
        return SESSION_KEY in SessionStore(cookies.get(settings.SESSION_COOKIE_NAME))
    except Error:
        return False


def refuse_large(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        stated = request.META.get("CONTENT_LENGTH", "")
        size = int(stated) if stated.isdecimal() else 0
        if not is_too_large(size, request.path, request.COOKIES):
            return get_response(request)
        most = _limit_megabytes(request.path)
        context = {"most": most, "needs_login": size <= most * MEGABYTE}
        # Without the request, whose body a page would read.
        with in_language(get_language_from_request(request)):
            return HttpResponse(render_to_string("too_large.html", context), status=413)

    return middleware
