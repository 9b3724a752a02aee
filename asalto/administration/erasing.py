"""Deleting accounts from the admin, with the guards and effects of the site's own page."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.operators import changing_operators, would_leave_no_operator
from asalto.administration.edits import ModelAdmin
from moderation.models import Measure
from moderation.records import record
from play.erasing import erase_account, owned_campaigns, to_hand_over


class _NoLongerAllowed(Exception):
    """Something changed between the admin's check of an account and its deletion."""


class ErasesAccounts(ModelAdmin):
    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[Any, Any, Any, Any]:
        """What will go, its count by kind, the permissions that are lacking, and the reasons to refuse."""
        users = list(objs)
        going: list[Any] = []
        for user in users:
            campaigns = [_("The campaign %(title)s") % {"title": each.title} for each in owned_campaigns(user)]
            going += [user.username, campaigns] if campaigns else [user.username]
        return going, {User._meta.verbose_name_plural: len(users)}, set(), _reasons_to_refuse(users)

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        assert isinstance(request.user, User)
        with changing_operators():
            for campaign in owned_campaigns(obj):
                record(Measure.Kind.CAMPAIGN_DELETED, request.user, "", obj, campaign)
            record(Measure.Kind.ACCOUNT_DELETED, request.user, "", obj)
            if not erase_account(obj):
                raise _NoLongerAllowed

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: Any) -> None:
        for user in queryset:
            self.delete_model(request, user)

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        try:
            return super().delete_view(request, object_id, extra_context)
        except _NoLongerAllowed:
            return _try_again(request)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.method != "POST":
            return super().changelist_view(request, extra_context)
        try:
            # The admin's history records a deletion first, so it must be undone with it.
            with transaction.atomic():
                return super().changelist_view(request, extra_context)
        except _NoLongerAllowed:
            return _try_again(request)


def _try_again(request: HttpRequest) -> HttpResponse:
    messages.error(request, _("Nothing was deleted, because an account changed meanwhile."))
    return redirect(request.path)


def _reasons_to_refuse(users: list[User]) -> list[str]:
    reasons = [_("The site would be left with no operator.")] if would_leave_no_operator(users) else []
    must_hand_over = _("%(name)s owns %(title)s, in which others play, and must hand it over first.")
    for user in users:
        reasons += [must_hand_over % {"name": user.username, "title": each.title} for each in to_hand_over(user)]
    return reasons
