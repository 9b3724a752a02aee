from django.urls import path

from notifications import views

urlpatterns = [
    path("accounts/mail/", views.preferences, name="mail_preferences"),
    path("unsubscribe/<str:token>/", views.stop_mail, name="unsubscribe"),
    path("c/<slug:slug>/s/<slug:uid>/nudge/", views.nudge, name="nudge"),
]
