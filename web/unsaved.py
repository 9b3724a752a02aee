"""The answer to a request that was stopped on its way, with the reason and all that was typed."""

from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.http import escape_leading_slashes

from web.stale_page import kept_form
from web.upload_handler import upload_fault


def unsaved_page(
    request: HttpRequest, template: str, reason: str, *, status: int, with_database: bool = True
) -> HttpResponse:
    """A page that can send the form again. A script, which keeps its own text, gets only the reason.

    Without the database, the page does not know who its reader is.
    """
    if "HX-Request" in request.headers or request.headers.get("Accept") == "*/*":
        return JsonResponse({"error": reason}, status=status)
    context: dict[str, Any] = {"reason": reason, "address": escape_leading_slashes(request.get_full_path())}
    if request.method == "POST":
        context["was_sent"] = True
        # The fault may have struck while the form was being read.
        with suppress(OSError):
            # The sender's own token, so that this page lets through nothing that the form would not have.
            context |= kept_form(request) | {"sent_token": request.POST.get("csrfmiddlewaretoken", "")}
        if upload_fault(request):
            context["had_files"] = True
    if with_database:
        return render(request, template, context, status=status)
    return HttpResponse(render_to_string(template, context), status=status)
