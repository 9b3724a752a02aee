from django.urls import path

from recruiting.views import applicant, gm, public

urlpatterns = [
    path("games/", public.index, name="games"),
    path("games/<slug:slug>/", applicant.game, name="game"),
    path("games/<slug:slug>/cover.webp", public.cover, name="game_cover"),
    path("games/<slug:slug>/application/", applicant.my_application, name="my_application"),
    path("people/<str:name>/", public.person, name="person"),
    path("accounts/public/", public.edit_profile, name="public_profile"),
    path("c/<slug:slug>/listing/", gm.listing, name="listing"),
    path("c/<slug:slug>/applications/", gm.applications, name="applications"),
    path("c/<slug:slug>/applications/offer/", gm.offer, name="offer_place"),
    path("c/<slug:slug>/applications/<slug:uid>/", gm.application, name="application"),
]
