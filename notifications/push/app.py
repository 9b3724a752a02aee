"""What makes the site an app that can be installed."""

from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts import site

_PAPER = "#faf6ee"
_ICONS = (("192", 192, "any"), ("512", 512, "any"), ("maskable", 512, "maskable"))


@require_safe
@cache_control(max_age=300)
def manifest(request: HttpRequest) -> HttpResponse:
    home, site_name = reverse("home"), site.name()
    icons = [
        {"src": static(f"icons/{name}.png"), "sizes": f"{side}x{side}", "type": "image/png", "purpose": purpose}
        for name, side, purpose in _ICONS
    ]
    app = {"id": home, "name": site_name, "short_name": site_name, "start_url": home, "scope": home, "icons": icons}
    look = {"display": "standalone", "background_color": _PAPER, "theme_color": _PAPER}
    return JsonResponse(app | look, content_type="application/manifest+json")


@require_safe
def apple_icon(request: HttpRequest) -> HttpResponse:
    """Where an iPhone looks for the home screen's icon, so that no page needs to name it."""
    return redirect(static("icons/apple.png"))


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, since a worker reaches only the pages under its own address."""
    script = Path(str(finders.find("js/service_worker.js"))).read_bytes()
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")
