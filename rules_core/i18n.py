"""Translation for rules code, which may not import Django. The site plugs its catalogue in."""

from gettext import NullTranslations
from typing import Protocol


class Translator(Protocol):
    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...
    def pgettext(self, context: str, message: str, /) -> str: ...


_translator: Translator = NullTranslations()


def use_translator(translator: Translator) -> None:
    global _translator
    _translator = translator


def gettext(message: str) -> str:
    return _translator.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translator.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    # A translator written for an earlier release has none.
    return _translator.pgettext(context, message) if hasattr(_translator, "pgettext") else gettext(message)


def gettext_noop(message: str) -> str:
    """Marks a message in a table for the catalogue; it is translated where it is shown."""
    return message
