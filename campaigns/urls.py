from django.urls import path

from campaigns.views import campaign, chapters, leaving, limits, moderation, pictures, rules, scenes

urlpatterns = [
    path("campaigns/new/", campaign.new_campaign, name="new_campaign"),
    path("accounts/limits/", limits.my_limits, name="my_limits"),
    path("join/<slug:token>/", campaign.join, name="join"),
    path("c/<slug:slug>/leave/", leaving.leave, name="leave_campaign"),
    path("rules/<slug:key>/", rules.system_rules, name="system_rules"),
    path("c/<slug:slug>/table/", moderation.table, name="table"),
    path("c/<slug:slug>/table/<slug:uid>/", moderation.change_member, name="change_member"),
    path("c/<slug:slug>/view-as/", moderation.view_as, name="view_as"),
    path("c/<slug:slug>/house-rules/", rules.house_rules, name="house_rules"),
    path("c/<slug:slug>/p/<slug:uid>/hide/", moderation.hide_post, name="hide_post"),
    path("c/<slug:slug>/characters/<slug:uid>/approve/", moderation.approve_sheet, name="approve_sheet"),
    path("c/<slug:slug>/edit/", campaign.edit_campaign, name="edit_campaign"),
    path("c/<slug:slug>/rules/", rules.campaign_rules, name="campaign_rules"),
    path("c/<slug:slug>/scenes/new/", scenes.new_scene, name="new_scene"),
    path("c/<slug:slug>/s/<slug:uid>/picture.webp", pictures.scene_picture, name="scene_picture"),
    path("c/<slug:slug>/cover.webp", pictures.cover, name="cover"),
    path("c/<slug:slug>/look/", campaign.look, name="look"),
    path("c/<slug:slug>/chapters/", chapters.outline, name="chapters"),
    path("c/<slug:slug>/chapters/new/", chapters.new_chapter, name="new_chapter"),
    path("c/<slug:slug>/chapters/<slug:uid>/", chapters.edit_chapter, name="edit_chapter"),
]
