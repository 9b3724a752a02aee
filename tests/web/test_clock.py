"""A machine's clock that is set ahead and then back, or only back."""

from datetime import UTC, datetime, timedelta
from io import StringIO

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.db.models import DateTimeField
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from asalto import sweep
from asalto.clock import watch
from campaigns.models import Entry, Member
from combat import deadlines
from combat.models import OpenQuestion
from inbox import imap
from notifications import nudges
from notifications.models import Device, Mail
from play import commands
from polls.models import Poll
from recruiting.models import Application
from tests.factories import PASSWORD, SceneFactory
from tests.visitor import Visitor

HOUR, DAY = timedelta(hours=1), timedelta(days=1)


@pytest.fixture
def table(clock, table):
    table.orders(table.ghoul, action="guard")
    sweep.sweep()
    return table


def about(span):
    return pytest.approx(span / HOUR, abs=0.05)


def hours_until(moment):
    return (moment - timezone.now()) / HOUR


def times_beyond(span):
    """Every stored time that is further ahead, by its field."""
    return {
        f"{model.__name__}.{field.name}"
        for model in apps.get_models()
        for field in model._meta.concrete_fields
        if isinstance(field, DateTimeField)
        and model._base_manager.filter(**{f"{field.name}__gt": timezone.now() + span}).exists()
    }


def day_in(days):
    return str(timezone.localdate() + days * DAY)


def go_away(table, member, days, **more):
    Visitor(member.user).open(table.url("away")).press("Save", {"until": day_in(days), **more})


def ask_for_a_post(table, days):
    scene = SceneFactory(campaign=table.campaign)
    page = Visitor(table.gm.user).open(table.url("ask_for_posts", scene.uid))
    page.press("Ask", {"characters": [table.ines.uid], "by": day_in(days)})
    return scene.questions.get()


def open_a_poll(table):
    commands.post(table.gm_member, table.scene, commands.Story("Well?"), commands.DeclarePoll("Way?", ["Up", "Down"]))


def night_of(day):
    return datetime.fromisoformat(f"{day}T23:59").replace(tzinfo=UTC)


@pytest.mark.parametrize("days", [365, 3])
def test_what_a_clock_set_ahead_began_keeps_the_time_that_it_had_left(clock, table, days):
    table.start_fight()
    clock.skip(days=days)
    open_a_poll(table)
    request = ask_for_a_post(table, 2)
    go_away(table, table.bea_member, 5)
    with table.locked():
        nudges.nudge(table.scene, table.gm_member)
    Application.objects.create(campaign=table.campaign, user=table.outsider.user, state="waiting")
    Device.objects.create(user=table.outsider.user, url="https://example.com/", busy_until=timezone.now() + 3 * HOUR)
    clock.skip(hours=2)

    clock.skip(days=-days)
    fight, poll = table.fight, Poll.objects.get()
    for moment in (fight.round_deadline, fight.due_at, fight.questions.get().deadline, poll.deadline):
        assert hours_until(moment) == about(46 * HOUR)
    assert OpenQuestion.objects.get(pk=request.pk).deadline == night_of(day_in(2))
    assert Member.objects.get(pk=table.bea_member.pk).away_until == night_of(day_in(5))
    assert hours_until(poll.entry.created_at) == about(-2 * HOUR)
    assert hours_until(Device.objects.get().busy_until) == about(HOUR)
    assert times_beyond(6 * DAY) == {"Session.expire_date"}
    assert not any(name.endswith(("created_at", "applied_at", "nudged_at", "done_at")) for name in times_beyond(HOUR))

    clock.skip(hours=35)
    assert Mail.objects.filter(kind="reminder", user=table.ana.user, outcome="sent", done_at__gt=timezone.now() - HOUR)
    clock.skip(hours=12)
    assert (table.fight.state().round, Poll.objects.get().is_closed) == (fight.state().round + 1, True)


@pytest.mark.parametrize("days", [365, 180])
def test_days_that_people_chose_before_stay_and_an_absence_that_the_clock_ended_goes_on(clock, table, days):
    request = ask_for_a_post(table, 300)
    go_away(table, table.ana_member, 366)
    go_away(table, table.bea_member, 2, stand_in=table.ana_member.uid)
    before = dict(Member.objects.values_list("pk", "away_until"))
    clock.skip(days=days)
    assert Member.objects.get(pk=table.bea_member.pk).away_until is None
    clock.skip(days=-days)
    assert dict(Member.objects.values_list("pk", "away_until")) == before
    assert table.bea_member.characters.get().stand_in == table.ana_member
    after = OpenQuestion.objects.get(pk=request.pk)
    assert after.deadline == request.deadline
    assert after.mail_at <= nudges.reminder_time(request)


def test_a_short_leap_takes_no_time_from_a_round_that_outlasts_it(clock, table):
    table.start_fight()
    due = table.fight.round_deadline
    clock.skip(hours=30)
    clock.skip(hours=-30)
    clock.skip(hours=20)
    assert (table.fight.round_deadline, table.fight.due_at) == (due, due)


def test_a_pause_that_is_lifted_or_begun_under_the_wrong_clock_gives_back_no_year(clock, table):
    def press(change):
        with table.locked() as campaign:
            change(campaign)

    table.start_fight()
    open_a_poll(table)
    press(deadlines.pause_campaign)
    clock.skip(days=365)
    press(deadlines.resume_campaign)
    press(deadlines.pause_campaign)
    clock.skip(days=-365)
    clock.skip(hours=5)
    press(deadlines.resume_campaign)
    for moment in (table.fight.round_deadline, table.fight.questions.first().deadline, Poll.objects.get().deadline):
        assert hours_until(moment) == about(48 * HOUR)


def test_a_leap_that_no_sweep_saw_is_mended_too(clock, table):
    chosen = ask_for_a_post(table, 300)
    clock.traveller.shift(365 * DAY)
    table.start_fight()
    table.guard(Visitor(table.ana.user))
    clock.skip(days=-365)
    assert hours_until(table.fight.questions.get().deadline) == about(48 * HOUR)
    assert OpenQuestion.objects.get(pk=chosen.pk).deadline == chosen.deadline
    assert not Entry.objects.filter(created_at__gt=timezone.now() + HOUR).exists()


def test_a_leap_is_not_forgotten_for_the_shorter_ones_after_it(clock, table, monkeypatch):
    monkeypatch.setattr(watch, "_LEAPS_KEPT", 1)
    for days in (365, 2, 2):
        clock.skip(days=days)
    open_a_poll(table)
    clock.skip(days=-365)
    assert hours_until(Poll.objects.get().deadline) == about(48 * HOUR)


def test_the_next_morning_has_its_digest_and_nothing_is_told_twice(clock, table, mailoutbox):
    table.write("ZAFIRO")
    clock.skip(days=365)
    table.write("ESMERALDA")
    clock.skip(days=-365)
    assert set(User.objects.values_list("digest_at", flat=True)) == {datetime(2027, 3, 2, 8, tzinfo=UTC)}
    table.write("RUBÍ")
    clock.skip(hours=21)
    bodies = [mail.body for mail in mailoutbox if mail.to == ["ana@example.com"]]
    assert [[word for word in ("ZAFIRO", "ESMERALDA", "RUBÍ") if word in body] for body in bodies] == [
        ["ZAFIRO"],
        ["ESMERALDA", "RUBÍ"],
    ]


@pytest.mark.parametrize("ahead", [365 * DAY, 5 * HOUR])
def test_retries_login_limits_and_the_inbox_wait_no_longer_than_they_should(clock, table, settings, ahead):
    def log_in(password):
        return Visitor().open("/accounts/login/").press("Sign In", {"login": "ana", "password": password}).text()

    clock.skip(seconds=ahead.total_seconds())
    about_mail = {"subject": "Hello", "body": "Hello", "to": ["ana@example.com"]}
    row = Mail.objects.create(key="leased", kind="account", about=about_mail, due_at=timezone.now() + HOUR / 30)
    for _ in range(5):
        log_in("wrong")
    assert "Too many" in log_in(PASSWORD)
    settings.INBOX = {"host": "never called"}
    assert imap.take_turn()
    settings.INBOX = None

    clock.skip(seconds=-ahead.total_seconds())
    assert "Too many" not in log_in(PASSWORD)
    assert 0 <= Visitor().open("/health/").response.json()["sweep_age_seconds"] < 60
    clock.skip(minutes=3)
    assert Mail.objects.get(pk=row.pk).outcome == "sent"
    settings.INBOX = {"host": "never called"}
    assert imap.take_turn()


def test_a_clock_that_starts_in_the_past_twice_changes_no_date_and_ends_no_round(clock, table, caplog):
    table.start_fight()
    open_a_poll(table)
    table.guard(table.ana)

    def dates():
        posts = list(Entry.objects.order_by("pk").values_list("created_at"))
        return posts, table.fight.round_deadline, table.fight.state().round, Poll.objects.get().deadline

    before = dates()
    for _ in range(2):
        for days in (-9000, 0, 9000, 0):
            clock.skip(days=days)
            assert dates() == before
    assert "run `mend_clock`" in caplog.text
    assert table.fight.due_at == table.fight.questions.get().deadline


def test_the_operator_mends_a_site_whose_clock_was_always_ahead(clock, table):
    def mend():
        call_command("mend_clock", stdout=(out := StringIO()))
        return out.getvalue()

    table.start_fight()
    clock.skip(hours=3)
    clock.skip(days=-365)
    assert hours_until(table.fight.round_deadline) > 365 * 24
    assert "moved back by 36" in mend()
    assert "Nothing is ahead" in mend()
    assert hours_until(table.fight.round_deadline) == about(45 * HOUR)
    assert times_beyond(3 * DAY) == {"Session.expire_date"}


def test_a_steady_clock_costs_a_sweep_two_reads(clock, table):
    with CaptureQueriesContext(connection) as made:
        watch.check_clock()
    assert [query["sql"].split()[0] for query in made] == ["SELECT", "SELECT"]
