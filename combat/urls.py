from django.urls import URLPattern, URLResolver, include, path

from combat import pace_views, views
from combat.desk import overrule_views, roll_requests
from combat.desk import views as desk

in_fight = [
    path("", desk.desk, name="desk"),
    path("answer/", views.answer, name="answer"),
    path("background/", views.background, name="background"),
    path("clock/", pace_views.clock, name="clock"),
    path("decide/", desk.decide, name="decide"),
    path("end/", views.end_fight, name="end_fight"),
    path("ground/", views.edit_ground, name="ground"),
    path("overrule/", overrule_views.overrule, name="overrule"),
    path("plans/", desk.plans, name="plans"),
    path("reinforce/", desk.reinforce, name="reinforce"),
    path("reveal/", overrule_views.reveal_fight, name="reveal_fight"),
    path("rewind/", overrule_views.rewind, name="rewind"),
    path("stop-waiting/<int:up_to>/", views.stop_waiting, name="stop_waiting"),
    path("<slug:who>/leave/", desk.leave, name="leave"),
    path("<slug:who>/modify/", desk.modify, name="modify"),
    path("<slug:who>/send-back/", desk.send_back, name="send_back"),
]

in_campaign: list[URLPattern | URLResolver] = [
    path("f/<slug:uid>/", include(in_fight)),
    path("away/", pace_views.away, name="away"),
    path("pace/", pace_views.pace, name="pace"),
    path("pause/", pace_views.pause_campaign, name="pause_campaign"),
    path("characters/<slug:uid>/condition/", overrule_views.correct, name="condition"),
    path("characters/<slug:uid>/second-look/", overrule_views.second_look, name="second_look"),
    path("p/<slug:uid>/reveal/", overrule_views.reveal_roll, name="reveal_roll"),
    path("p/<slug:uid>/second-chance/", views.second_chance, name="second_chance"),
    path("s/<slug:uid>/ask-post/", pace_views.ask_for_posts, name="ask_for_posts"),
    path("s/<slug:uid>/ask-rolls/", roll_requests.ask_for_rolls, name="ask_for_rolls"),
    path("s/<slug:uid>/fight/", desk.new_fight, name="new_fight"),
    path("s/<slug:uid>/request/", roll_requests.answer_request, name="answer_request"),
]

urlpatterns = [path("desk/", desk.overview, name="gm_overview"), path("c/<slug:slug>/", include(in_campaign))]
