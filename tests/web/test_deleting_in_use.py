"""A campaign or an account is deleted just before each query of some other work, in turn."""

from contextlib import contextmanager
from functools import partial
from itertools import count

import pytest
from django.db import connection, transaction

from accounts.models import User
from asalto.sweep import sweep
from campaigns.locking import locked
from campaigns.models import Campaign, Member
from play.erasing import erase_account, erase_campaign
from tests.at_once import at_once
from tests.factories import PASSWORD, GmFactory, SceneFactory, UserFactory
from tests.visitor import Visitor


def delete_campaign(member):
    with locked(member.campaign_id) as campaign:
        erase_campaign(campaign)


def delete_account(member):
    assert erase_account(member.user)


either = pytest.mark.parametrize("delete", [delete_campaign, delete_account])


@contextmanager
def before_query(number, act):
    """Acts before one of the block's queries. Those in a transaction do not count, since its locks keep others out."""
    depth, queries, acted = len(connection.atomic_blocks), count(), []

    def interrupt(execute, sql, *arguments):
        is_free = len(connection.atomic_blocks) == depth and not sql.startswith(("RELEASE", "ROLLBACK"))
        if not acted and is_free and next(queries) == number:
            acted.append(sql)
            act()
        return execute(sql, *arguments)

    with connection.execute_wrapper(interrupt):
        yield acted


def at_every_moment(work, act, step=1):
    """The work's result for each moment of the act. All is rolled back each time, which is quicker than a new table."""
    for number in count(step=step):
        with transaction.atomic():
            with before_query(number, act) as acted:
                result = work()
            connection.check_constraints()
            transaction.set_rollback(True)
        if not acted:
            return
        yield result


@either
def test_pages_answer_404_or_a_message(table, delete):
    table.post(table.ana, text="I knock.", action="check")
    table.start_fight()
    cookies = table.ana.client.cookies
    session = cookies["sessionid"].value

    def read(url):
        # Whoever finds their account deleted is logged out.
        cookies["sessionid"] = session
        return table.ana.open(url).status

    for url in (table.scene.get_absolute_url(), table.url("dice"), "/", "/news/"):
        statuses = set(at_every_moment(partial(read, url), partial(delete, table.ana_member)))
        assert statuses, url
        assert statuses <= {200, 404}, url


@either
def test_the_sweep_carries_on_and_logs_no_error(clock, table, delete, settings):
    settings.REPLY_ADDRESS = "mesa@rol.example.org"
    table.start_fight()
    Member.objects.filter(pk=table.ana_member.pk).update(away_until="2027-03-02T00:00Z")
    clock.traveller.shift(3 * 24 * 3600)

    # A sweep makes many queries, so only some are tried.
    assert len(list(at_every_moment(sweep, partial(delete, table.ana_member), step=13))) > 5


WRITES = {
    "post": lambda scene: (scene.get_absolute_url(), {"text": "Hello", "action": "roll", "dice": "1d6"}),
    "draft": lambda scene: (f"{scene.get_absolute_url()}draft/", {"text": "Hello"}),
    "join": lambda scene: (scene.campaign.invitations.get().get_absolute_url(), {}),
    "profile": lambda scene: ("/accounts/profile/", {"time_zone": "Europe/Madrid"}),
    "new campaign": lambda scene: ("/campaigns/new/", {"title": "Another", "system_key": "kult"}),
    "password": lambda scene: (
        "/accounts/password/change/",
        {"oldpassword": PASSWORD, "password1": "a new road home", "password2": "a new road home"},
    ),
}


@pytest.mark.parametrize(
    ("write", "delete"),
    [
        *((write, delete_campaign) for write in ("post", "draft", "join")),
        *((write, delete_account) for write in WRITES),
    ],
)
def test_writes_answer_404_or_a_message_and_bring_nothing_back(site, write, delete):
    for number in count():
        member = GmFactory()
        scene = SceneFactory(campaign=member.campaign)
        visitor = Visitor(UserFactory() if (write, delete) == ("join", delete_campaign) else member.user)
        visitor.client.cookies["csrftoken"] = token = "a" * 32
        url, data = WRITES[write](scene)
        with before_query(number, partial(at_once, partial(delete, member))) as acted:
            response = visitor.client.post(url, data | {"csrfmiddlewaretoken": token})
        if not acted:
            break
        assert response.status_code in (200, 204, 302, 403, 404), acted
        assert not Campaign.objects.filter(pk=member.campaign_id).exists()
        assert User.objects.filter(pk=member.user_id).exists() == (delete is delete_campaign)
    assert number > 2


@either
def test_a_deletion_among_busy_readers_succeeds(table, delete):
    scenes = [SceneFactory(campaign=table.campaign) for _ in range(3)]

    def write_drafts(visitor):
        return {visitor.send(table.url("draft", scene.uid), {"text": "Hello"}).status for scene in scenes}

    def read():
        return {table.gm.open(scene).status for scene in scenes}

    visitors = [table.ana, Visitor(table.ana.user)]
    for visitor in visitors:
        visitor.open("/")
    *statuses, _ = at_once(read, *(partial(write_drafts, v) for v in visitors), partial(delete, table.ana_member))
    assert set().union(*statuses) <= {200, 204, 403, 404}
    assert not Member.objects.filter(user=table.ana.user).exists()
