"""The looks that a GM can give a campaign. Each but the site's own has its colours and type in `static/css/moods/`."""

from django.utils.translation import gettext_lazy as _

MOODS = {
    "": _("Old paper"),
    "asylum": _("Asylum"),
    "neon": _("Neon city"),
    "ink": _("Ink and rice"),
    "forest": _("Deep forest"),
}
