"""The quotas: what each is called, what it allows, and what it says to someone who has reached it."""

from dataclasses import dataclass

from django.conf import settings
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from web.sizes import MEGABYTE


@dataclass(frozen=True, eq=False)
class Quota:
    key: str
    """Its name in `settings.QUOTAS`."""
    label: str | Promise
    refusal: str | Promise

    @property
    def is_in_megabytes(self) -> bool:
        return self.key.endswith("_mb")

    @property
    def stated(self) -> int:
        """The limit as the operator gave it."""
        return int(settings.QUOTAS[self.key])

    @property
    def limit(self) -> int:
        """The limit in the unit that is counted, which for sizes is the byte."""
        return self.stated * MEGABYTE if self.is_in_megabytes else self.stated


STORAGE = Quota(
    "storage_mb",
    _("Pictures and PDFs"),
    _(
        "That would pass your storage quota of %(most)d MB. "
        "Free some space under My account, My limits, or ask the site's operator for more."
    ),
)
CAMPAIGNS = Quota(
    "campaigns",
    _("Campaigns that you own"),
    _(
        "You have reached your quota of campaigns, which is %(most)d. "
        "Delete one or hand it over, or ask the site's operator for more."
    ),
)
INVITATIONS = Quota(
    "invitations",
    _("Invitation links in those campaigns"),
    _(
        "This campaign's owner has reached the quota of invitation links, which is %(most)d. "
        "Revoke one, or share one that exists: any number of people can use it."
    ),
)
EDITS = Quota(
    "edits",
    _("Edits today"),
    _("You have reached your quota of edits, which is %(most)d a day. Save this one tomorrow. You can still post."),
)
IMPORTS = Quota(
    "imports",
    _("Imports today"),
    _("You have reached your quota of imports, which is %(most)d a day. Try again tomorrow."),
)
WRITING = Quota(
    "writing_mb",
    _("Text sent today"),
    _("You have reached your quota of text, which is %(most)d MB a day. Send this tomorrow."),
)

ALL = (STORAGE, CAMPAIGNS, INVITATIONS, EDITS, IMPORTS, WRITING)
