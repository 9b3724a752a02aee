from django.apps import AppConfig
from django.conf import settings
from django.utils import translation

from rules_core import i18n, registry


class AsaltoConfig(AppConfig):
    name = "asalto"

    def ready(self) -> None:
        i18n.use_translator(translation)
        registry.install(settings.GAME_SYSTEMS)
