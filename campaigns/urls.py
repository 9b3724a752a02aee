from django.urls import path

from campaigns import table_views, views

urlpatterns = [
    path("campaigns/new/", views.new_campaign, name="new_campaign"),
    path("join/<slug:token>/", views.join, name="join"),
    path("rules/<slug:key>/", views.system_rules, name="system_rules"),
    path("c/<slug:slug>/table/", table_views.table, name="table"),
    path("c/<slug:slug>/table/<slug:uid>/", table_views.change_member, name="change_member"),
    path("c/<slug:slug>/view-as/", table_views.view_as, name="view_as"),
    path("c/<slug:slug>/house-rules/", table_views.house_rules, name="house_rules"),
    path("c/<slug:slug>/s/<slug:uid>/edit/", table_views.edit_scene, name="edit_scene"),
    path("c/<slug:slug>/p/<slug:uid>/hide/", table_views.hide_post, name="hide_post"),
    path("c/<slug:slug>/characters/<slug:uid>/approve/", table_views.approve_sheet, name="approve_sheet"),
    path("c/<slug:slug>/edit/", views.edit_campaign, name="edit_campaign"),
    path("c/<slug:slug>/rules/", views.campaign_rules, name="campaign_rules"),
    path("c/<slug:slug>/scenes/new/", views.new_scene, name="new_scene"),
]
