from django.urls import path

from campaigns import views

urlpatterns = [
    path("campaigns/new/", views.new_campaign, name="new_campaign"),
    path("join/<slug:token>/", views.join, name="join"),
    path("rules/<slug:key>/", views.system_rules, name="system_rules"),
    path("c/<slug:slug>/edit/", views.edit_campaign, name="edit_campaign"),
    path("c/<slug:slug>/rules/", views.campaign_rules, name="campaign_rules"),
    path("c/<slug:slug>/scenes/new/", views.new_scene, name="new_scene"),
]
