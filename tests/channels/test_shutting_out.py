"""No channel carries anything to or from a suspended account, or a campaign that is taken down."""

import pytest

from inbox.receiving import Outcome, receive
from notifications import nudges
from notifications.models import Mail, Webhook
from tests.channels.steps import last_mail
from tests.channels.test_discord import PATH
from tests.channels.test_replies import changed, posts
from tests.operator.steps import account_page, campaign_page, decide, swept_mail
from tests.web.test_admin import new_operator


def suspend_ana(table):
    decide(account_page(new_operator(), table.ana.user), "Suspend the account")


def take_down(table):
    decide(campaign_page(new_operator(), table.campaign), "Take the campaign down")


@pytest.mark.parametrize("shut_out", [suspend_ana, take_down])
def test_a_reply_is_not_posted(takes_replies, table, shut_out):
    table.start_fight()
    sent = last_mail("ana")
    shut_out(table)
    assert (receive(changed(sent)), posts()) == (Outcome.REFUSED, [])


def test_what_was_queued_before_a_takedown_is_not_sent(table, service, phone_of):
    phone_of(table.ana)
    Webhook.objects.create(campaign=table.campaign, url=f"https://{service.host}{PATH}")
    table.start_fight()
    nudges.queue_due()
    assert set(Mail.objects.waiting().values_list("channel", flat=True)) == {"mail", "push", "discord"}
    service.requests.clear()
    take_down(table)
    assert {letter.subject for letter in swept_mail()} == {"[Asalto] The operator has taken The Asylum down"}
    assert service.requests == []
