from django.urls import include, path

from play.views import characters, overview, scenes

in_campaign = [
    path("", overview.campaign, name="campaign"),
    path("dice.json", overview.ledger, name="ledger"),
    path("s/<slug:uid>/", scenes.thread, name="scene"),
    path("s/<slug:uid>/seal/", scenes.seal, name="seal"),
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
    path("c/<slug:slug>/", include(in_campaign)),
]
