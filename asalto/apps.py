import gc

from django.apps import AppConfig
from django.conf import settings

from rules_core import i18n, registry
from web import translating

_OBJECTS_BETWEEN_COLLECTIONS = 50_000
"""With Python's 700, the collector walks a page's objects many times while they are still in use."""


class AsaltoConfig(AppConfig):
    name = "asalto"

    def ready(self) -> None:
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        i18n.use_translator(translating)
        registry.install(settings.GAME_SYSTEMS)
