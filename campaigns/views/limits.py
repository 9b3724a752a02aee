"""The page where an account sees its quotas, and frees storage."""

from django.contrib import messages
from django.db.models import Sum
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.requests import UserRequest
from campaigns.models import Campaign
from campaigns.writing import upkeep
from quotas import kinds, limits, writing
from quotas.models import StoredFile
from web.stale_page import form_needs_login


@form_needs_login
def my_limits(request: UserRequest) -> HttpResponse:
    user_id = request.user.pk
    if request.method == "POST":
        # A picture that another tab has added since this page was drawn stays.
        up_to = request.POST.get("up_to", "")[:18]
        if up_to.isdecimal():
            upkeep.delete_unposted_by(user_id, int(up_to))
            messages.success(request, _("The pictures that you had not posted are deleted."))
        return redirect("my_limits")
    unposted = list(upkeep.unposted_by(user_id))
    uses = {quota: limits.used(user_id, quota) for quota in kinds.ALL}
    uses[kinds.WRITING] += writing.unstored(user_id)
    context = {
        "uses": uses.items(),
        "by_campaign": _storage_by_campaign(user_id),
        "unposted_count": len(unposted),
        "unposted_size": sum(file.size for file in unposted),
        "newest_unposted": max((file.pk for file in unposted), default=0),
        "days": upkeep.UNPOSTED_KEPT_FOR.days,
    }
    return render(request, "quotas/limits.html", context)


def _storage_by_campaign(user_id: int) -> list[tuple[Campaign | None, int]]:
    """The largest first. The campaigns that the account can no longer enter come last, together and unnamed."""
    sizes = dict(StoredFile.objects.filter(user=user_id).values_list("campaign").annotate(Sum("size")))
    seated = Campaign.objects.filter(members__user=user_id, members__removed=False, pk__in=sizes)
    rows: list[tuple[Campaign | None, int]] = [(campaign, sizes.pop(campaign.pk)) for campaign in seated]
    rows.sort(key=lambda row: -row[1])
    return [*rows, (None, sum(sizes.values()))] if sizes else rows
