from django.contrib import admin
from django.urls import include, path

from asalto.health import health

urlpatterns = [
    path("admin/", admin.site.urls),
    path("health/", health, name="health"),
    path("accounts/", include("accounts.urls")),
    path("accounts/", include("allauth.urls")),
    path("", include("campaigns.urls")),
    path("", include("combat.urls")),
    path("", include("growth.urls")),
    path("", include("notifications.urls")),
    path("", include("archives.urls")),
    path("", include("play.urls")),
]

handler400 = "asalto.errors.bad_request"
handler404 = "asalto.errors.not_found"
