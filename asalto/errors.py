"""Error pages that say what to do next."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.csrf import requires_csrf_token

from web.stale_page import kept_form, stale_page


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return stale_page(request)


@requires_csrf_token
def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """A form's sender may have lost their access while they wrote, so the page gives their text back."""
    # With no route, nothing has checked the form's size or where it comes from.
    typed = kept_form(request)["typed"] if request.resolver_match else ""
    return render(request, "404.html", {"typed": typed}, status=404)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Without the request: reading its host or body again would raise the same error.
    return HttpResponse(render_to_string("errors/bad_request.html"), status=400)
