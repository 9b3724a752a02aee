"""Small helpers for building responses."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse


def site_origin(request: HttpRequest) -> str:
    # Without ASALTO_URL the site may be reached by several addresses; the one in use is the best guess.
    return settings.SITE_URL if settings.CSRF_TRUSTED_ORIGINS else request.build_absolute_uri("/").rstrip("/")


def download(response: HttpResponse, name: str) -> HttpResponse:
    response["Content-Disposition"] = f'attachment; filename="{name}"'
    return response
