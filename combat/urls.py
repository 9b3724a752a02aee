from django.urls import include, path

from combat import pace_views, views

in_campaign = [
    path("pace/", pace_views.pace, name="pace"),
    path("pause/", pace_views.pause_campaign, name="pause_campaign"),
    path("away/", pace_views.away, name="away"),
    path("s/<slug:uid>/ask-post/", pace_views.ask_for_posts, name="ask_for_posts"),
    path("f/<slug:uid>/clock/", pace_views.clock, name="clock"),
    path("s/<slug:uid>/fight/", views.new_fight, name="new_fight"),
    path("f/<slug:uid>/answer/", views.answer, name="answer"),
    path("f/<slug:uid>/stop-waiting/<int:up_to>/", views.stop_waiting, name="stop_waiting"),
    path("f/<slug:uid>/ground/", views.edit_ground, name="ground"),
    path("f/<slug:uid>/background/", views.background, name="background"),
    path("f/<slug:uid>/end/", views.end_fight, name="end_fight"),
    path("p/<slug:uid>/second-chance/", views.second_chance, name="second_chance"),
]

urlpatterns = [path("c/<slug:slug>/", include(in_campaign))]
