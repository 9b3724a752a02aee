"""The refusals that more than one write gives."""

from django.utils.translation import gettext as _

from rules_core.forms import Refusal


def moved_on(field: str = "") -> Refusal:
    return Refusal(field, _("The fight moved on while you wrote. Your text is kept: look it over and send again."))


def question_closed() -> Refusal:
    """Also what someone gets for another's question: something forbidden answers like something missing."""
    return Refusal("", _("That question is no longer open. Nothing was spent or rolled."))


def option_gone(field: str = "") -> Refusal:
    return Refusal(field, _("That option is no longer available. Choose again."))


def not_your_character(field: str = "") -> Refusal:
    return Refusal(field, _("That is not a character that you play here."))


def dice_used() -> Refusal:
    return Refusal("", _("These dice were already used, perhaps in another tab. Send it again."))


def words_taken() -> Refusal:
    return Refusal("", _("Words that the fight already holds cannot be changed."))


def scene_shut() -> Refusal:
    return Refusal("", _("Players cannot post in this scene. Unlock it first, in its settings."))
