from django.urls import URLPattern, URLResolver, include, path

from combat.views import claims, desk, ground, overrules, pace, roll_requests, setup

in_fight = [
    path("", desk.desk, name="desk"),
    path("background/", ground.background, name="background"),
    path("claims/<int:number>/", claims.in_a_plan, name="refuse_claim"),
    path("clock/", pace.clock, name="clock"),
    path("decide/", desk.decide, name="decide"),
    path("end/", desk.end_fight, name="end_fight"),
    path("ground/", ground.edit_ground, name="ground"),
    path("overrule/", overrules.overrule, name="overrule"),
    path("reinforce/", setup.reinforce, name="reinforce"),
    path("reveal/", overrules.reveal_fight, name="reveal_fight"),
    path("rewind/", overrules.rewind, name="rewind"),
    path("stop-waiting/<int:up_to>/", desk.stop_waiting, name="stop_waiting"),
    path("<slug:who>/leave/", desk.leave, name="leave"),
    path("<slug:who>/modify/", desk.modify, name="modify"),
    path("<slug:who>/unmodify/", overrules.remove_modifier, name="remove_modifier"),
    path("<slug:who>/send-back/", desk.send_back, name="send_back"),
]

in_campaign: list[URLPattern | URLResolver] = [
    path("f/<slug:uid>/", include(in_fight)),
    path("away/", pace.away, name="away"),
    path("pace/", pace.pace, name="pace"),
    path("pause/", pace.pause_campaign, name="pause_campaign"),
    path("characters/<slug:uid>/condition/", overrules.correct, name="condition"),
    path("characters/<slug:uid>/second-look/", overrules.second_look, name="second_look"),
    path("p/<slug:uid>/refuse-claim/", claims.in_a_check, name="refuse_check_claim"),
    path("p/<slug:uid>/reveal/", overrules.reveal_roll, name="reveal_roll"),
    path("s/<slug:uid>/ask-post/", pace.ask_for_posts, name="ask_for_posts"),
    path("s/<slug:uid>/ask-rolls/", roll_requests.ask_for_rolls, name="ask_for_rolls"),
    path("s/<slug:uid>/fight/", setup.new_fight, name="new_fight"),
]

urlpatterns = [path("desk/", desk.overview, name="gm_overview"), path("c/<slug:slug>/", include(in_campaign))]
