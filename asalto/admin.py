"""The operator's admin. Ledgers and fight logs are read-only, and no seed or opening is shown."""

from typing import TYPE_CHECKING, Any

from allauth.account.admin import EmailAddressAdmin
from allauth.account.decorators import secure_admin_login
from allauth.account.models import EmailAddress
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import User
from campaigns.models import Campaign
from combat.models import LogEntry
from dice.models import Record
from notifications.models import Mail

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
else:
    ModelAdmin = admin.ModelAdmin

# Through the site's own login, and so its limits.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.site_header = admin.site.site_title = "Asalto"
admin.site.unregister([Group, EmailAddress])

MAX_SEARCH_LENGTH = 320


class Searchable(ModelAdmin):
    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        """The admin's search, with a limit: SQLite cannot look for an endless word, or for a thousand."""
        if len(search_term) > MAX_SEARCH_LENGTH:
            message = _("A search can be at most %(most)d characters long.") % {"most": MAX_SEARCH_LENGTH}
            self.message_user(request, message, messages.ERROR)
            return queryset.none(), False
        return super().get_search_results(request, queryset, search_term)


@admin.register(User)
class AccountAdmin(Searchable, UserAdmin):  # type: ignore[type-arg]
    pass


@admin.register(EmailAddress)
class AddressAdmin(Searchable, EmailAddressAdmin):  # type: ignore[misc]
    pass


class KeptByTheSite(Searchable):
    """Rows that only the site's own actions may make or remove."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ReadOnly(KeptByTheSite):
    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Campaign)
class CampaignAdmin(KeptByTheSite):
    list_display = fields = ("title", "slug", "system_key", "created_at")
    readonly_fields = ("system_key", "created_at")
    search_fields = ("title", "slug")


@admin.register(Mail)
class OutboxAdmin(KeptByTheSite):
    list_display = fields = ("key", "kind", "user", "attempts", "due_at", "done_at", "outcome")
    readonly_fields = ("key", "kind", "user", "attempts", "done_at", "outcome")
    list_filter = ("kind",)


@admin.register(Record)
class RecordAdmin(ReadOnly):
    list_display = ("ledger", "seq", "type")
    fields = ("ledger", "seq", "type", "ref", "body", "sig")


@admin.register(LogEntry)
class LogAdmin(ReadOnly):
    list_display = ("fight", "round", "__str__")
    fields = ("fight", "number", "round", "event")
