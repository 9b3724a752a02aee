from django.contrib import admin
from django.urls import include, path

from asalto.health import health

urlpatterns = [
    # First, since it has the thread, which is most of what is asked for.
    path("", include("play.urls")),
    path("admin/", admin.site.urls),
    path("health/", health, name="health"),
    path("accounts/", include("accounts.urls")),
    path("accounts/", include("allauth.urls")),
    path("", include("campaigns.urls")),
    path("", include("combat.urls")),
    path("", include("growth.urls")),
    path("", include("lore.urls")),
    path("", include("recruiting.urls")),
    path("", include("notifications.urls")),
    path("", include("inbox.urls")),
    path("", include("archives.urls")),
    path("", include("jobs.urls")),
    path("", include("moderation.urls")),
]

handler400 = "asalto.errors.bad_request"
handler404 = "asalto.errors.not_found"
handler500 = "asalto.errors.server_error"
