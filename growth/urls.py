from django.urls import URLPattern, URLResolver, include, path

from growth.views import advancement, catalogue, counters, party, things, writing

of_character = [
    path("advance/", advancement.advance, name="advance"),
    path("clear-condition/", party.clear_condition, name="clear_condition"),
    path("feature/", writing.on_sheet, name="feature"),
    path("give/", things.give, name="give"),
    path("history/", advancement.history, name="character_history"),
    path("items/", things.note_item, name="items"),
    path("items/use/", things.use_item, name="use_item"),
    path("purchases/<slug:purchase_uid>/", advancement.decide, name="decide_purchase"),
    path("purchases/<slug:purchase_uid>/decline/", advancement.decline, name="decline_purchase"),
]

in_campaign: list[URLPattern | URLResolver] = [
    path("characters/<slug:uid>/", include(of_character)),
    path("award/", party.award, name="award"),
    path("catalogue/", catalogue.catalogue, name="catalogue"),
    path("catalogue/entry/", writing.in_catalogue, name="catalogue_entry"),
    path("counters/", counters.overview, name="counters"),
    path("counters/new/", counters.define, name="new_counter"),
    path("counters/<slug:key>/", counters.define, name="edit_counter"),
    path("rest/", party.rest, name="rest_party"),
    path("set-condition/", party.set_condition, name="set_condition"),
    path("stash/", things.stash, name="stash"),
    path("stash/take/", things.take, name="take_from_stash"),
]

urlpatterns = [path("c/<slug:slug>/", include(in_campaign))]
