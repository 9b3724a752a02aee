from django.urls import include, path

from play.views import answers, characters, dice, erasing, overview, plans, posts, reading, safety, scenes, writing

in_campaign = [
    path("", overview.campaign, name="campaign"),
    path("dice.json", dice.ledger, name="ledger"),
    path("dice/", dice.dice, name="dice"),
    path("s/<slug:uid>/", scenes.thread, name="scene"),
    path("s/<slug:uid>/seal/", writing.seal, name="seal"),
    path("s/<slug:uid>/news/", scenes.news, name="scene_news"),
    path("s/<slug:uid>/draft/", writing.draft, name="draft"),
    path("s/<slug:uid>/x-card/", safety.x_card, name="x_card"),
    path("s/<slug:uid>/request/", answers.answer_request, name="answer_request"),
    path("f/<slug:uid>/answer/", answers.answer, name="answer"),
    path("f/<slug:uid>/plans/", plans.plans, name="plans"),
    path("p/<slug:uid>/second-chance/", answers.second_chance, name="second_chance"),
    path("p/<slug:uid>/edit/", posts.edit, name="edit_post"),
    path("p/<slug:uid>/history/", posts.history, name="post_history"),
    path("i/<slug:uid>/", posts.image, name="image"),
    path("search/", reading.search, name="search"),
    path("delete/", erasing.delete_campaign, name="delete_campaign"),
    path("boundaries/", safety.boundaries, name="boundaries"),
    path("characters/<slug:uid>/portrait.webp", characters.portrait, name="portrait"),
    path("characters/<slug:uid>/portrait/", characters.change_portrait, name="change_portrait"),
    path("characters/<slug:uid>/note/", characters.note, name="private_note"),
    path("characters/new/", characters.new, name="new_character"),
    path("characters/new-npc/", characters.new_npc, name="new_npc"),
    path("characters/<slug:uid>/", characters.show, name="character"),
    path("characters/<slug:uid>/edit/", characters.edit, name="edit_character"),
    path("characters/<slug:uid>/orders/", characters.orders, name="orders"),
    path("characters/<slug:uid>/reassign/", characters.reassign, name="reassign"),
    path("characters/<slug:uid>/death/", characters.confirm_death, name="confirm_death"),
]

urlpatterns = [
    path("", overview.home, name="home"),
    path("verifier.html", dice.offline_verifier, name="offline_verifier"),
    path("accounts/delete/", erasing.delete_account, name="delete_account"),
    path("news/", reading.news, name="news"),
    path("c/<slug:slug>/", include(in_campaign)),
]
