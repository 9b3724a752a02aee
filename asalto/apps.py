from django.apps import AppConfig
from django.conf import settings

from rules_core import i18n, registry
from web import translating


class AsaltoConfig(AppConfig):
    name = "asalto"

    def ready(self) -> None:
        i18n.use_translator(translating)
        registry.install(settings.GAME_SYSTEMS)
