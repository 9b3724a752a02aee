"""Error pages that say what to do next."""

import logging
import sys

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.log import log_response
from django.views import defaults
from django.views.decorators.csrf import requires_csrf_token

from web.faults import Fault, fault_behind
from web.stale_page import kept_form, stale_page
from web.unsaved import unsaved_page

_SECONDS_TO_RETRY = 5
log = logging.getLogger(__name__)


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


def server_error(request: HttpRequest) -> HttpResponse:
    """Tells a fault of the machine, wherever in the request it struck, from a fault of the code."""
    fault = fault_behind(sys.exception())
    if fault is None:
        return defaults.server_error(request)
    is_full = fault is Fault.FULL_DISK
    status = 507 if is_full else 503
    response = unsaved_page(request, "errors/fault.html", fault.sentence, status=status, with_database=False)
    if not is_full:
        response["Retry-After"] = _SECONDS_TO_RETRY
    # One line, in place of the traceback that Django would log for every request.
    log_response("%s: %s", fault.value, request.path, response=response, request=request, level="warning", logger=log)
    return response
