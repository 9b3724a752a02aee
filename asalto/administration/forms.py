"""The admin's forms, which refuse what the site's own pages would."""

from typing import Any

from allauth.account.models import EmailAddress
from django import forms
from django.contrib.auth.forms import AdminPasswordChangeForm, AdminUserCreationForm, UserChangeForm
from django.contrib.auth.models import Permission
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from accounts import addresses, usernames
from accounts.models import User
from accounts.operators import is_the_only_operator
from web.fields import Line

_ACTIONS = {
    "add": pgettext_lazy("permission", "add"),
    "change": pgettext_lazy("permission", "change"),
    "delete": pgettext_lazy("permission", "delete"),
    "view": pgettext_lazy("permission", "view"),
}


class NewAccountForm(AdminUserCreationForm):
    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if usernames.with_any_case(name).exists():
            raise self.instance.unique_error_message(User, ["username"])
        return name


class AccountForm(UserChangeForm):  # type: ignore[type-arg]
    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        # Signing in ignores case.
        others = usernames.with_any_case(name).exclude(pk=self.instance.pk)
        if name != self.instance.username and others.exists():
            raise self.instance.unique_error_message(User, ["username"])
        return name

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        if email == self.instance.email.lower():
            return str(self.instance.email)
        if not email:
            raise forms.ValidationError(_("An account needs an address. To shut someone out, suspend it."))
        _refuse_if_taken(email, self.instance)
        return email

    def clean(self) -> None:
        super().clean()
        if is_the_only_operator(self.instance):
            for name in ("is_staff", "is_superuser"):
                if self.cleaned_data.get(name) is False:
                    self.add_error(name, _("This is the site's only operator. Make another first."))


class PasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    # Django's own text for this is never translated.
    usable_password_help_text: Any = gettext_lazy("If it is disabled, the password is lost until its user resets it.")


class AddressForm(forms.ModelForm):  # type: ignore[type-arg]
    instance: EmailAddress

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"]).lower()

    def clean(self) -> None:
        super().clean()
        email = self.cleaned_data.get("email")
        if email and (email != self.instance.email.lower() or self.cleaned_data.get("verified")):
            _refuse_if_taken(email, self.instance.user)


class CampaignForm(forms.ModelForm):  # type: ignore[type-arg]
    title = Line(label=gettext_lazy("Title"), max_length=100)


class PermissionsField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Any) -> str:
        """A permission's name in the reader's language. The stored one is always English."""
        permission: Permission = obj
        action = permission.codename.partition("_")[0]
        return f"{capfirst(permission.content_type.name)}: {_ACTIONS.get(action, permission.name)}"


def _refuse_if_taken(email: str, user: User) -> None:
    if addresses.is_confirmed_by_another(email, user):
        raise forms.ValidationError(_("Another account has that address."))
