from django.urls import path

from notifications import views
from notifications.discord import views as discord
from notifications.push import app
from notifications.push import views as push

urlpatterns = [
    path("accounts/mail/", views.preferences, name="mail_preferences"),
    path("unsubscribe/<str:token>/", views.stop_mail, name="unsubscribe"),
    path("c/<slug:slug>/s/<slug:uid>/nudge/", views.nudge, name="nudge"),
    path("c/<slug:slug>/discord/", discord.webhook, name="discord"),
    path("accounts/alerts/", push.alerts, name="alerts"),
    path("accounts/alerts/devices/", push.change_devices, name="alert_devices"),
    path("manifest.webmanifest", app.manifest, name="manifest"),
    path("apple-touch-icon.png", app.apple_icon, name="apple_icon"),
    path("service-worker.js", app.service_worker, name="service_worker"),
]
