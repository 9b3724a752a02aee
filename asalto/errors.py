"""Error pages that say what to do next."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from web.stale_page import stale_page


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return stale_page(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Without the request: reading its host or body again would raise the same error.
    return HttpResponse(render_to_string("errors/bad_request.html"), status=400)
