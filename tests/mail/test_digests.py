from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from accounts.models import User
from asalto.sweep import sweep
from campaigns import actions
from campaigns.locking import locked
from campaigns.models import Character, Entry
from campaigns.writing.posts import prepare, write_post
from combat.models import Action
from combat.presence import ask_for_posts
from tests.factories import GmFactory, SceneFactory
from tests.mail.steps import ANA

LONG = "Ñandú, cañón y corazón; aún más allá, después. " * 60


@pytest.fixture
def next_digest(table, clock, smtp):
    """Lets a day pass, and gives Ana's digest as text. Only she takes digests."""
    User.objects.exclude(username="ana").update(digest="off")

    def read():
        smtp.received.clear()
        clock.skip(days=1)
        return "".join(text_of(mail) for mail in smtp.to(ANA, "What happened"))

    return read


def text_of(mail, kind="plain"):
    return mail.get_body(kind).get_content()


def ask_ana_for_a_post(scene, character):
    with locked(scene.campaign_id):
        ask_for_posts(scene, [character], timezone.now() + timedelta(days=9))


def another_campaign(table, title):
    gm = GmFactory(user=table.gm.user, title=title)
    with locked(gm.campaign_id):
        seat = actions.join(gm.campaign, table.ana.user)
    return gm, seat, SceneFactory(campaign=gm.campaign)


def test_45_long_posts_fit_each_with_its_link_after_what_waits(table, smtp, next_digest):
    posts = [table.write(f"Part {n}. {LONG}") for n in range(45)]
    ask_ana_for_a_post(table.scene, table.ines)
    next_digest()
    assert 45_000 < max(smtp.sizes) < 90_000
    (digest,) = smtp.to(ANA, "What happened")
    for text in (text_of(digest), text_of(digest, "html")):
        assert text.index("A post from Inés") < text.index("Part 0.")
        assert all(f"Part {n}." in text and post.get_absolute_url() in text for n, post in enumerate(posts))
        assert text.count("Read it all") == 45


def test_a_shortened_post_keeps_its_spoilers_and_whispers_and_its_text_stays_text(table, smtp, next_digest):
    table.write("[spoiler]ZAFIRO[/spoiler]\n\n<b>bold</b> " + LONG * 17)
    table.post(table.gm, text=f"[whisper=Marga]ESMERALDA[/whisper]\n\n{LONG * 17}")
    text = next_digest()
    assert (text.count("Read it all"), "ZAFIRO" in text, "ESMERALDA" in text) == (2, False, False)
    assert "<b>bold" not in text_of(smtp.received[-1], "html")


def test_every_scene_with_more_than_fits_gets_a_link(table, next_digest):
    first = table.write("In the cellar.")
    table.scene = SceneFactory(campaign=table.campaign, title="The Attic")
    second = table.write("In the attic.")
    for n in range(60):
        table.write(f"Step {n}.")
    text = next_digest()
    assert all(f"where it begins: http://127.0.0.1:8000{e.get_absolute_url()}" in text for e in (first, second))
    assert next_digest() == ""


def test_a_campaign_of_very_many_scenes_is_still_told(table, smtp, next_digest):
    for n in range(260):
        table.scene = SceneFactory(campaign=table.campaign, title=f"Room {n} " + "ñ" * 80)
        table.write(f"Step {n}.")
    text = next_digest()
    assert max(smtp.sizes) < 90_000
    assert ("Step 259." in text, "Other scenes have news too" in text, next_digest()) == (True, True, "")


def test_30_campaigns_fit_and_those_left_out_are_named_and_come_next(table, smtp, next_digest):
    written = prepare(f"News. {LONG}", "", [], [])
    titles, last_posts = [f"Campaña número {n:02}" for n in range(30)], []
    for title in titles:
        gm, _seat, scene = another_campaign(table, title)
        with locked(gm.campaign_id):
            last_posts.append([write_post(scene, gm, None, written) for _ in range(4)][-1])
    # The only thing that waits is in the campaign that has least to tell.
    ask_ana_for_a_post(table.scene, table.ines)
    texts = [next_digest() for _ in range(3)]
    assert max(smtp.sizes) < 90_000
    assert texts[0].startswith("Waiting for you")
    assert all(title in texts[0] for title in titles)
    assert [sum(post.uid in text for text in texts) for post in last_posts] == [1] * 30


def test_hundreds_of_questions_fit_a_turn_mail_and_a_digest(table, smtp, next_digest):
    for _ in range(200):
        table.scene.questions.create(kind="post", character=table.ines, deadline=timezone.now() + timedelta(days=9))
    table.write("Night falls.")
    text = next_digest()
    assert max(smtp.sizes) < 90_000
    for told in (text, text_of(smtp.to(ANA, "Your turn")[0])):
        assert f"{200 - told.count('A post from Inés')} more things wait for you" in told
    assert "There is news in 1 more campaign." in text or "The Asylum: http" in text


def test_a_post_that_is_shown_again_is_in_the_next_digest_once(table, next_digest):
    table.post(table.bea, text="ZAFIRO")
    table.gm.open(table.scene).press("Hide")
    table.write("Night falls.")
    assert "ZAFIRO" not in next_digest()
    table.write("Day breaks.")
    assert "ZAFIRO" not in next_digest()
    table.gm.open(table.scene).press("Show")
    text = next_digest()
    assert ("ZAFIRO" in text, "Night falls." in text) == (True, False)
    table.gm.open(table.scene).press("Hide")
    table.gm.open(table.scene).press("Show")
    assert next_digest() == ""


def test_the_upgrade_remembers_posts_that_digests_have_passed_while_hidden(table, next_digest):
    table.post(table.bea, text="ZAFIRO")
    table.gm.open(table.scene).press("Hide")
    table.campaign.members.update(digested_to=Entry.objects.get().pk)
    import_module("notifications.migrations.0004_withhold_hidden_posts").withhold_hidden_posts(apps, None)
    assert next_digest() == ""
    table.gm.open(table.scene).press("Show")
    assert "ZAFIRO" in next_digest()


@pytest.mark.parametrize("secret", ["whisper", "block", "scene"])
def test_what_a_reader_is_let_into_later_is_in_the_next_digest(table, next_digest, secret):
    cellar = table.scene
    if secret == "scene":
        table.scene = SceneFactory(campaign=table.campaign, audience=table.marga.uid)
        table.write("ZAFIRO")
    elif secret == "block":
        table.post(table.gm, text="A knock.\n\n[whisper=Marga]ZAFIRO[/whisper]")
    else:
        table.post(table.gm, text="ZAFIRO", recipients=[table.marga.uid])
    table.scene = cellar
    table.write("Night falls.")
    assert "ZAFIRO" not in next_digest()
    assert next_digest() == ""
    Character.objects.filter(pk=table.marga.pk).update(player=table.ana_member)
    assert "ZAFIRO" in next_digest()
    assert next_digest() == ""


def test_a_secret_roll_that_is_revealed_is_in_the_next_digest(table, next_digest):
    table.post(table.gm, action="roll", dice="7d6", recipients=[table.marga.uid])
    table.write("Night falls.")
    assert " 7d6" not in next_digest()
    table.gm.open(table.scene).press("Reveal")
    assert " 7d6" in next_digest()


def test_a_roll_that_had_not_fallen_is_in_the_next_digest(table, clock, next_digest):
    table.post(table.bea, text="I try.", action="roll", dice="7d6")
    (events,) = Action.objects.values_list("events", flat=True)
    Action.objects.update(events=[], due_at=timezone.now() + timedelta(days=9))
    assert " 7d6" not in next_digest()
    Action.objects.update(events=events, due_at=None)
    assert " 7d6" in next_digest()


def test_a_campaign_with_withheld_posts_can_be_deleted(table, next_digest):
    table.post(table.gm, text="ZAFIRO", recipients=[table.marga.uid])
    table.write("Night falls.")
    assert "Night falls." in next_digest()
    with table.locked():
        actions.delete_campaign(table.campaign)
    sweep()
    assert not Entry.objects.exists()
