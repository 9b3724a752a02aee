"""News and home read all of a user's campaigns at once, and must find what each campaign's own rule does."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Bookmark, Entry, Scene
from campaigns.viewer import Viewer
from campaigns.viewers import seats_of, viewers_of
from play import commands
from tests.factories import GmFactory, SceneFactory
from tests.random_posts import Crowd
from threads import drafts, news, reading
from threads.blocks import Thread, as_shown

LATEST = 4


def read_here_and_there(crowd):
    """Shows each member some pages, which leaves gaps."""
    for seat in (seat for user in crowd.users for seat in seats_of(user).order_by("pk")):
        viewer = Viewer(seat)
        for scene in viewer.scenes().order_by("pk"):
            entries = list(viewer.entries(scene).order_by("number"))
            start = crowd.rng.randint(0, len(entries))
            reading.mark_read(viewer, drafts.bookmark_in(viewer, scene), entries[start : start + 2])


def told(posts):
    return [(post.entry.pk, post.speaker, post.html, post.mentions_me, post.recipients) for post in posts]


def one_campaign_at_a_time(user):
    found = {}
    for seat in seats_of(user):
        viewer = Viewer(seat)
        unread = reading.unread(viewer)
        if latest := list(as_shown(unread).order_by("-pk")[:LATEST]):
            found[seat.campaign_id] = unread.count(), told(Thread(viewer, latest, []).blocks())
    return found


def test_news_of_all_campaigns_is_that_of_each(site, monkeypatch):
    monkeypatch.setattr(news, "_CAMPAIGNS_A_QUERY", 2)
    crowd = Crowd(seed=1)
    for _ in range(2):
        crowd.play(50)
        read_here_and_there(crowd)
        for user in crowd.users:
            expected, seats = one_campaign_at_a_time(user), list(seats_of(user))
            found = news.latest_news(viewers_of(seats), LATEST)
            assert {game.campaign.pk: (game.count, told(game.posts)) for game in found} == expected
            assert news.count_unread(viewers_of(seats)) == {pk: count for pk, (count, _posts) in expected.items()}
            assert [game.campaign.pk for game in found] == sorted(expected, key=lambda pk: -expected[pk][1][0][0])
    assert expected
    assert Bookmark.objects.exclude(gaps=[]).exists()
    assert Entry.objects.filter(is_hidden=True).exists()


def test_another_campaign_costs_news_and_home_no_query(table):
    def play(gm, player, scene):
        commands.post(gm, scene, commands.Story("Listen: [dice]1d20[/dice]", recipients=[player.uid]))
        commands.post(gm, scene, commands.Story("Well?"), commands.DeclarePoll("Which way?", ["Up", "Down"]))
        Scene.objects.filter(pk=scene.pk).update(is_stopped=True)

    def queries(path):
        table.ana.open(path)
        with CaptureQueriesContext(connection) as made:
            page = table.ana.open(path)
        return len(made), page.text().count("Which way?")

    play(table.gm_member, table.ana_member, table.scene)
    (of_news, _), (of_home, _) = queries("/news/"), queries("/")
    for _ in range(2):
        gm = GmFactory()
        table.campaign = gm.campaign
        play(gm, table.join(table.ana.user), SceneFactory(campaign=gm.campaign))
    assert (queries("/news/"), queries("/")) == ((of_news, 3), (of_home, 3))


def test_thousands_of_gaps_and_scenes_fit_one_query(table):
    post = table.write("Night falls.")
    Entry.objects.filter(pk=post.pk).update(number=150_001)
    gaps = [[first, first + 30] for first in range(0, 200_000, 50)]
    Bookmark.objects.create(member=table.ana_member, scene=table.scene, read_to=200_000, gaps=gaps)
    Scene.objects.bulk_create(Scene(campaign=table.campaign) for _ in range(1100))
    assert "Night falls." in table.ana.open("/news/").text()
