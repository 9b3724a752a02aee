"""Digests are queued only for those with news, who are found for many users at once."""

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from campaigns.models import Entry
from campaigns.viewer import Viewer
from campaigns.viewers import seats_of
from notifications import digests
from notifications.models import Mail
from tests.factories import UserFactory
from tests.random_posts import Crowd
from threads.blocks import readable_html

WORD = re.compile(r"Z\d+Z")


def posts_to_read(user):
    """The words of each post by someone else, as a thread's page would now show it."""
    for viewer in map(Viewer, seats_of(user)):
        for scene in viewer.scenes():
            for post in viewer.entries(scene).filter(kind=Entry.Kind.POST).exclude(author=viewer.member):
                if viewer.is_gm or not post.is_hidden:
                    yield WORD.findall(readable_html(viewer, post.html, post.parts, None))


def digest_rows():
    return Mail.objects.filter(kind=Mail.Kind.DIGEST)


def test_a_post_is_told_once_and_again_only_with_a_whisper_that_is_new(clock, site, mailoutbox, monkeypatch):
    monkeypatch.setattr(digests, "_USERS_AT_ONCE", 3)
    crowd = Crowd(seed=2)
    told = {user: set() for user in crowd.users}
    days = (30, 1, 2, 0, 1, 15, 1, 2)
    for moves in days:
        crowd.play(moves)
        mailoutbox.clear()
        clock.skip(days=1)
        for user in crowd.users:
            expected = [word for words in posts_to_read(user) if not told[user].issuperset(words) for word in words]
            mailed = WORD.findall(" ".join(mail.body for mail in mailoutbox if mail.to == [user.email]))
            assert sorted(mailed) == sorted(expected)
            told[user].update(mailed)
    assert all(told.values())
    assert digest_rows().count() < len(days) * len(crowd.users)


def test_no_digest_is_queued_for_ones_own_post_or_anothers_whisper(clock, table):
    table.post(table.ana, text="Psst.", recipients=["gm"])
    clock.skip(days=1)
    assert list(digest_rows().values_list("user__username", "outcome")) == [("gm", "sent")]
    assert not User.objects.filter(digest_at__lte=timezone.now()).exists()


def test_what_gives_a_digest_nothing_to_say_is_looked_at_once(clock, table):
    table.write("Withdrawn.", is_hidden=True)
    for _ in range(3):
        clock.skip(days=1)
    assert list(digest_rows().filter(user=table.ana.user).values_list("outcome", flat=True)) == ["nothing to send"]


def test_users_with_no_news_cost_no_query_each(clock, table):
    def queries():
        User.objects.update(digest_at=timezone.now())
        with CaptureQueriesContext(connection) as made:
            digests.queue_due()
        return len(made)

    few = queries()
    for _ in range(5):
        table.join(UserFactory())
    assert queries() == few
