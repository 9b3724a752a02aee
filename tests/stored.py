"""A copy of all that a site has stored, to show that something changed nothing."""

from django.apps import apps

from web import storage


def everything_stored():
    stored_by = ("campaigns", "combat", "dice", "lore", "polls", "recruiting")
    models = (model for app in stored_by for model in apps.get_app_config(app).get_models())
    return [list(model.objects.order_by("pk").values()) for model in models], list(storage.names_in())
