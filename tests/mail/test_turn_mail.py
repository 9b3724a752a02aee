"""Nudges, plans that are sent back, and the preferences that steer them."""

import pytest

from accounts.models import User
from asalto.sweep import sweep
from campaigns.models import Member
from tests.mail.steps import ANA, BEA


@pytest.fixture
def waiting_for_bea(table):
    table.start_fight()
    table.guard(table.ana)
    return table


def nudge(table):
    return table.ana.send(table.url("nudge", table.scene.uid)).text(".notice[role=status]")


def pause(table):
    table.gm.open(table.url("desk", table.fight.uid)).press("Pause")


@pytest.mark.parametrize("obstacle", [None, "unconfirmed", "unsubscribed", "campaign", "refused"])
def test_a_nudge_shows_on_the_home_page_and_says_if_no_mail_goes(waiting_for_bea, smtp, obstacle):
    table = waiting_for_bea
    if obstacle == "unconfirmed":
        table.bea.user.emailaddress_set.update(verified=False)
    elif obstacle == "unsubscribed":
        table.bea.open("/accounts/mail/").press("Save", {"wants_turn_mail": []})
    elif obstacle == "campaign":
        table.bea.open("/accounts/mail/").press("Save", {"turns_in": []})
    elif obstacle == "refused":
        smtp.refuse("RCPT", "550 5.1.1 No such user", to=BEA)
    sweep()
    assert "nudged" not in table.bea.open("/").text()
    said = nudge(table)
    sweep()
    assert ("Nudged: bea." in said, "No mail reaches bea" in said) == (True, bool(obstacle))
    assert len(smtp.to(BEA, "is waiting for you")) == (0 if obstacle else 1)
    assert "You have been nudged" in table.bea.open("/").text()
    table.guard(table.bea)
    assert "nudged" not in table.bea.open("/").text()


def test_a_nudge_that_is_not_given_says_why(waiting_for_bea):
    table = waiting_for_bea
    pause(table)
    assert nudge(table) == "There is nobody to nudge. The game is paused, and nobody is nudged in a pause."
    table.gm.open(table.url("desk", table.fight.uid)).press("Resume")
    assert "waiting for nobody else" in table.bea.send(table.url("nudge", table.scene.uid)).text()
    Member.objects.filter(pk=table.bea_member.pk).update(missed_rounds=2)
    assert nudge(table) == "There is nobody to nudge. bea has missed two rounds."
    Member.objects.filter(pk=table.bea_member.pk).update(missed_rounds=0)
    User.objects.update(quiet_from=11, quiet_until=15)
    assert nudge(table) == "Nudged: bea. The mail to bea waits until their quiet hours end."
    assert nudge(table) == "There is nobody to nudge. bea was already nudged in the last day."


def test_the_mail_says_that_a_plan_was_sent_back_and_why(waiting_for_bea, smtp):
    table = waiting_for_bea
    sweep()
    page = table.gm.open(table.url("send_back", table.fight.uid, table.ines.uid))
    page.press("Send back", {"reason": "It's <b>locked</b> & barred."})
    sweep()
    (mail,) = smtp.to(ANA, "your plan was sent back")
    assert "sent back the plan of Inés: It's <b>locked</b> & barred." in mail.get_body("plain").get_content()
    assert "&lt;b&gt;locked" in mail.get_body("html").get_content()


def test_turn_mail_that_a_pause_overtook_goes_when_the_fight_resumes(table, clock, smtp):
    User.objects.update(quiet_from=11, quiet_until=15)
    table.start_fight()
    sweep()
    pause(table)
    clock.skip(hours=4)
    assert smtp.received == []
    table.gm.open(table.url("desk", table.fight.uid)).press("Resume")
    sweep()
    assert len(smtp.to(BEA, "Your turn")) == 1


def test_two_open_copies_of_the_preferences_keep_both_changes_or_show_the_clash(table):
    first, second, third = (table.ana.open("/accounts/mail/") for _ in range(3))
    first.press("Save", {"digest": "off", "turns_in": []})
    saved = second.press("Save", {"digest_hour": "20"})
    assert [saved.value(name) for name in ("digest", "digest_hour", "turns_in")] == ["off", "20", None]
    clash = third.press("Save", {"digest": "weekly"})
    assert (clash.status, clash.error_beside("digest")) == (400, "Changed meanwhile to: Never")
    assert clash.press("Save").value("digest") == "weekly"


def test_preferences_opened_before_joining_a_campaign_do_not_silence_it(table):
    page = table.outsider.open("/accounts/mail/")
    seat = table.join(table.outsider.user)
    page.press("Save", {"digest_hour": "20"})
    seat.refresh_from_db()
    assert (seat.wants_turn_mail, seat.wants_digest) == (True, True)
