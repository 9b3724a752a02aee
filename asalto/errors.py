"""Error pages that say what to do next."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """The page for a form older than the login. It shows what was typed, so that it is not lost."""
    typed = [text for name in ("text", "notes") if (text := request.POST.get(name))]
    return render(request, "errors/stale_form.html", {"typed": typed}, status=403)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Without the request: reading its host or body again would raise the same error.
    return HttpResponse(render_to_string("errors/bad_request.html"), status=400)
