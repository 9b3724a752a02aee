"""The operator's admin. Ledgers and fight logs are read-only, and no seed or opening is shown."""

from contextlib import nullcontext
from typing import Any

from allauth.account.admin import EmailAddressAdmin
from allauth.account.models import EmailAddress
from allauth.mfa import admin as two_steps_admin
from django.apps import apps
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from accounts import addresses
from accounts.models import User
from accounts.operators import changing_operators
from asalto.administration import forms, names
from asalto.administration.edits import GuardedEdits, ModelAdmin
from asalto.administration.erasing import ErasesAccounts
from asalto.administration.oversight import Recorded, link_to_measures, sign_in_on_the_site
from campaigns.actions import edit_campaign
from campaigns.locking import locked
from campaigns.models import Campaign
from combat.models import LogEntry
from dice.models import Record
from notifications.models import Mail
from web.translating import in_language

admin.site.login = sign_in_on_the_site  # type: ignore[method-assign]
admin.site.site_header = admin.site.site_title = "Asalto"
# allauth's page for authenticators would show their secrets, and remove one with no record.
admin.site.unregister([Group, EmailAddress, two_steps_admin.Authenticator])
names.install()

MAX_SEARCH_LENGTH = 320


class Searchable(ModelAdmin):
    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        """The admin's search, with a limit: SQLite cannot look for an endless word, or for a thousand."""
        if len(search_term) > MAX_SEARCH_LENGTH:
            message = _("A search can be at most %(most)d characters long.") % {"most": MAX_SEARCH_LENGTH}
            self.message_user(request, message, messages.ERROR)
            return queryset.none(), False
        return super().get_search_results(request, queryset, search_term)


class KeptByTheSite(Searchable):
    """Rows that only the site's own actions may make or remove."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ReadOnly(KeptByTheSite):
    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(User)
class AccountAdmin(Searchable, Recorded, ErasesAccounts, GuardedEdits, UserAdmin):  # type: ignore[type-arg]
    form = forms.AccountForm
    add_form = forms.NewAccountForm
    change_password_form = forms.PasswordForm
    readonly_fields = ("last_login", "date_joined", "measures")
    list_filter = ("is_staff", "is_superuser", "is_active")
    # Django's own, without groups or ways to sign in that the site lacks.
    fieldsets = (
        (None, {"fields": ("username", "password")}),
        (gettext_lazy("Personal info"), {"fields": ("first_name", "last_name", "email")}),
        (
            gettext_lazy("Permissions"),
            {"fields": ("measures", "is_staff", "is_superuser", "user_permissions")},
        ),
        (gettext_lazy("Important dates"), {"fields": ("last_login", "date_joined")}),
    )
    add_fieldsets = ((None, {"fields": ("username", "password1", "password2")}),)

    @admin.display(description=gettext_lazy("Site administration"))
    def measures(self, user: User) -> str:
        return link_to_measures("operator_account", user.pk, _("Suspend the account, or lift its suspension"))

    def changeform_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        with changing_operators() if request.method == "POST" else nullcontext():
            return super().changeform_view(request, *args, **options)

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if db_field.name == "user_permissions":
            # The others would open no page.
            shown = ContentType.objects.get_for_models(*filter(admin.site.is_registered, apps.get_models())).values()
            options["queryset"] = Permission.objects.filter(content_type__in=shown).select_related("content_type")
            options["form_class"] = forms.PermissionsField
        return super().formfield_for_manytomany(db_field, request, **options)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if change and obj.email.lower() != form.initial["email"].lower():
            _ask_to_confirm(request, addresses.replace(obj, obj.email))


@admin.register(EmailAddress)
class AddressAdmin(KeptByTheSite, Recorded, GuardedEdits, EmailAddressAdmin):  # type: ignore[misc]
    form = forms.AddressForm
    fields = ("user", "email", "verified", "primary")
    readonly_fields = ("user", "primary")
    # allauth's own confirms addresses with no record.
    actions = None

    def save_model(self, request: HttpRequest, obj: EmailAddress, form: Any, change: bool) -> None:
        if obj.email != form.initial["email"].lower():
            replacement = addresses.replace(obj.user, obj.email)
            # The admin goes on to name this row in its history and its message.
            obj.pk = replacement.pk
            _ask_to_confirm(request, replacement)
            return
        super().save_model(request, obj, form, change)
        if form.initial["verified"] and not obj.verified:
            _ask_to_confirm(request, obj)


def _ask_to_confirm(request: HttpRequest, address: EmailAddress) -> None:
    user = address.user
    with in_language(user.known_language or settings.LANGUAGE_CODE):
        address.send_confirmation(request)
    notice = _("A link is on its way to %(address)s. Game mail stops until it is followed.")
    messages.warning(request, notice % {"address": address.email})


@admin.register(Campaign)
class CampaignAdmin(KeptByTheSite, Recorded, GuardedEdits):
    form = forms.CampaignForm
    list_display = ("title", "slug", "system_key", "created_at")
    fields = (*list_display, "owner", "measures")
    # The slug is in the address of every picture in a post, and of every link in a mail.
    readonly_fields = ("slug", "system_key", "created_at", "owner", "measures")
    search_fields = ("title", "slug")
    # An operator is no member, so the campaign's own page would answer 404.
    view_on_site = False

    @admin.display(description=gettext_lazy("Site administration"))
    def measures(self, campaign: Campaign) -> str:
        return link_to_measures("operator_campaign", campaign.slug, _("Take it down, delete it or name a new owner"))

    @admin.display(description=gettext_lazy("owner"))
    def owner(self, campaign: Campaign) -> str:
        return str(campaign.members.get(is_owner=True))

    def save_model(self, request: HttpRequest, obj: Campaign, form: Any, change: bool) -> None:
        with locked(obj.pk) as campaign:
            edit_campaign(campaign, obj.title, campaign.pitch, campaign.is_open)


@admin.register(Mail)
class OutboxAdmin(KeptByTheSite, GuardedEdits):
    list_display = fields = ("key", "kind", "channel", "user", "attempts", "due_at", "done_at", "result")
    readonly_fields = ("key", "kind", "channel", "user", "attempts", "done_at", "result")
    list_filter = ("kind", "channel")

    def get_readonly_fields(self, request: HttpRequest, obj: Mail | None = None) -> Any:
        # A finished mail has lost its content, so it cannot be queued again.
        return self.fields if obj and obj.done_at else self.readonly_fields

    def response_change(self, request: HttpRequest, obj: Mail) -> HttpResponse:
        if obj.done_at:
            messages.warning(request, _("This mail is finished, so nothing was changed."))
            return redirect(request.path)
        return super().response_change(request, obj)

    @admin.display(description=pgettext_lazy("admin", "outcome"), ordering="outcome")
    def result(self, mail: Mail) -> str:
        return names.outcome_of(mail)


@admin.register(Record)
class RecordAdmin(ReadOnly):
    list_display = ("ledger", "seq", "type")
    fields = ("ledger", "seq", "type", "ref", "body", "sig")

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).filter(ledger__campaign__taken_down_at=None)


@admin.register(LogEntry)
class LogAdmin(ReadOnly):
    list_display = ("scene", "round", "__str__")
    list_select_related = ("fight__scene",)
    fields = ("scene", "number", "round", "event")

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).filter(fight__campaign__taken_down_at=None)

    @admin.display(description=pgettext_lazy("admin", "fight"), ordering="fight")
    def scene(self, row: LogEntry) -> str:
        return str(row.fight.scene)
