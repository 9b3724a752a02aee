"""A reply to a mail becomes its member's post, or a draft that they are told of."""

import pytest
from django.core import mail

from accounts.models import User
from campaigns import actions
from campaigns.models import Entry, Member, Scene
from combat.presence import ask_for_posts
from inbox import body
from inbox.receiving import Outcome, receive
from notifications.models import AnswerLink, ReplyAddress
from play.erasing import erase_account
from tests.at_once import at_once
from tests.channels.programs import iphone_plain, message, reply
from tests.channels.steps import last_mail, mails_to, plans_of
from tests.factories import SceneFactory
from tests.moments.steps import KULT_ORDER, correct, ghoul_attacks_ines
from tests.stored import everything_stored
from tests.table import Table

pytestmark = pytest.mark.usefixtures("takes_replies")


@pytest.fixture
def sent(table):
    table.start_fight()
    return last_mail("ana")


def posts():
    return list(Entry.objects.filter(kind="post").exclude(text="").order_by("pk").values_list("text", flat=True))


def draft(table, visitor=None):
    return (visitor or table.ana).open(table.scene).value("text")


def changed(sent, story="I strike.", **headers):
    reply = iphone_plain(sent, story, "en")
    for name, value in headers.items():
        del reply[name.replace("_", "-")]
        reply[name.replace("_", "-")] = value
    return reply.as_bytes()


def test_a_reply_is_a_post_with_the_plan_that_the_mail_named(table, sent):
    assert "carry this plan, unless you have made one by then: Attack → Ghoul; Attack → Ghoul." in sent.body
    assert sent.reply_to[0].startswith("mesa+")
    assert receive(reply(sent, "—Back! —I strike. [roll]1d6[/roll]")) == Outcome.POSTED
    post = Entry.objects.get(kind="post")
    assert (post.author, post.character, post.audience) == (table.ana_member, table.ines, "*")
    assert (plans_of(table, table.ines), post.story_rolls.count()) == ([("player", "attack")], 1)
    assert table.verify(table.bea).checked
    assert len(mails_to("ana")) == 1


def test_an_l5r_reply_carries_its_plan(clock, site):
    table = Table("l5r")
    table.start_fight()
    assert receive(reply(last_mail("ana"), "Kiai.")) == Outcome.POSTED
    assert table.fight.state().plans[table.ines.uid].target == table.ghoul.uid


@pytest.mark.parametrize("has_run", [False, True])
def test_a_plan_already_made_is_left_alone(table, sent, has_run):
    table.guard(table.ana)
    if has_run:
        table.guard(table.bea)
    assert receive(reply(sent, "I wait.")) == Outcome.POSTED
    assert (posts(), plans_of(table, table.ines)) == (["I wait."], [("player", "wait")])


def test_a_reply_after_the_deadline_is_kept_and_its_sender_told(table, sent, clock):
    clock.skip(hours=49)
    assert receive(reply(sent, "Too late.")) == Outcome.KEPT
    (told,) = [each for each in mails_to("ana") if "was not posted" in each.subject]
    assert ("has moved on" in told.body, "kept as a draft" in told.body) == (True, True)
    assert (told.extra_headers["Auto-Submitted"], told.reply_to) == ("auto-replied", [])
    assert (posts(), draft(table)) == ([], "Too late.")


@pytest.mark.parametrize(
    ("story", "cause"),
    [
        ("[whisper=Nobody]Psst[/whisper]", "Nobody"),
        ("x " * 30_000, "at most 50000"),
        ("> Said\nand done", "could not tell"),
    ],
    ids=["refused", "too long", "in doubt"],
)
def test_a_reply_that_is_not_posted_displaces_no_other_draft(table, sent, story, cause):
    table.ana.send(table.url("draft", table.scene.uid), {"text": "Typed on the site", "draft_page": "tab"})
    assert receive(reply(sent, story)) == Outcome.KEPT
    page = table.ana.open(table.scene)
    assert (page.value("text"), page.text(".offer blockquote")) == (story.strip("> "), "Typed on the site")
    assert (posts(), plans_of(table, table.ines)) == ([], [])
    assert cause in last_mail("ana").body


def test_a_closed_scene_keeps_the_text_until_it_opens(table, sent):
    User.objects.update(language="es")
    Scene.objects.update(is_stopped=True)
    assert receive(reply(sent, "Espero.")) == Outcome.KEPT
    assert "Tu respuesta no se ha publicado" in last_mail("ana").subject
    Scene.objects.update(is_stopped=False)
    assert draft(table) == "Espero."


def test_a_message_counts_once_even_delivered_twice_at_once(table, sent):
    raw = reply(sent, "Once.")
    assert sorted(at_once(lambda: receive(raw), lambda: receive(raw))) == [Outcome.REPEAT, Outcome.POSTED]
    assert receive(b"Received: by another server\r\n" + raw) == Outcome.REPEAT
    assert receive(reply(sent, "And more.")) == Outcome.POSTED
    assert posts() == ["Once.", "And more."]


def test_a_message_with_no_id_counts_once(table, sent):
    raw = f"From: ana@example.com\nTo: {sent.reply_to[0]}\n\nPlain.".encode()
    assert [receive(raw), receive(raw)] == [Outcome.POSTED, Outcome.REPEAT]


def test_the_case_of_an_address_and_where_it_stands_do_not_matter(table, sent):
    raw = changed(sent, From='"García, Ana" <ANA@Example.com>', To="a@example.org", Cc=sent.reply_to[0].upper())
    assert receive(raw) == Outcome.POSTED


@pytest.mark.parametrize(
    "sender", ["bea@example.com", "eve@example.org", '"ana@example.com" <eve@example.org>', "ana@example.com, e@e.org"]
)
def test_another_sender_changes_nothing_and_only_the_member_is_told_once(table, sent, sender):
    before, _ = everything_stored(), mail.outbox.clear()
    assert [receive(changed(sent, "Forged", From=sender)) for _ in range(2)] == [Outcome.WRONG_SENDER] * 2
    assert everything_stored() == before
    assert mails_to("ana") == mail.outbox
    assert ["Forged" in each.body for each in mail.outbox] == [False]


def test_an_unconfirmed_address_a_wrong_token_and_a_lost_seat_post_nothing(table, sent):
    assert receive(changed(sent, To=f"mesa+{'0' * 24}@rol.example.org")) == Outcome.UNKNOWN_ADDRESS
    assert receive(changed(sent, To=last_mail("bea").reply_to[0])) == Outcome.WRONG_SENDER
    table.ana.user.emailaddress_set.update(verified=False)
    assert receive(changed(sent)) == Outcome.WRONG_SENDER
    table.ana.user.emailaddress_set.update(verified=True)
    with table.locked():
        actions.set_removed(table.ana_member, True)
    assert receive(changed(sent)) == Outcome.REFUSED
    Member.objects.filter(pk=table.ana_member.pk).update(removed=False, user=table.outsider.user)
    assert receive(changed(sent)) == Outcome.REFUSED
    assert posts() == []


def test_automatic_replies_and_bounces_never_post_and_are_never_answered(table, sent):
    automatic = [
        changed(sent, Auto_Submitted="auto-replied"),
        changed(sent, Precedence="bulk"),
        changed(sent, X_Autoreply="yes"),
        changed(sent, Return_Path="<>"),
        changed(sent, From="MAILER-DAEMON@example.com"),
        changed(sent, Subject="Respuesta automática: [Asalto] Te toca"),
        changed(sent, Subject="Out of Office: back in May"),
        changed(sent, Content_Type='multipart/report; report-type=delivery-status; boundary="b"'),
    ]
    reaction = message(sent, "👍 Ana reacted via Gmail")
    reaction.add_alternative('{"emoji": "👍"}', subtype="vnd.google.email-reaction+json")
    before = everything_stored()
    assert {receive(raw) for raw in (*automatic, reaction.as_bytes())} == {Outcome.AUTOMATIC}
    assert (everything_stored(), mails_to("ana")) == (before, [sent])
    assert receive(changed(sent, Auto_Submitted="no")) == Outcome.POSTED


def test_damaged_empty_and_huge_messages_get_their_cause(table, sent, monkeypatch):
    monkeypatch.setattr(body, "MAX_BYTES", 1_000_000)
    cases = {
        "no text above": reply(sent, ""),
        "character set": changed(sent, Content_Type="text/plain; charset=klingon"),
        "far longer": reply(sent, "word " * 130_000),
        "longer than a post": message(sent, rich="<div>" * 26_000).as_bytes(),
        "without attachments": reply(sent, "word " * 210_000),
    }
    for cause, raw in cases.items():
        assert (receive(raw), cause in last_mail("ana").body) == (Outcome.REFUSED, True)
    assert {receive(raw) for raw in (b"", b"\xff\x00" * 99, b"From: <<@\nTo: ,;\n\n")} == {Outcome.UNKNOWN_ADDRESS}
    assert plans_of(table, table.ines) == []


def test_the_sender_is_told_that_an_attachment_was_left_out(table, sent):
    with_photo = iphone_plain(sent, "Look.", "en")
    with_photo.add_attachment(b"photo", "image", "jpeg", filename="map.jpg")
    assert receive(with_photo.as_bytes()) == Outcome.POSTED
    assert "without its attachments" in last_mail("ana").subject


@pytest.mark.parametrize(
    "whisper", [{"text": "ZAFIRO", "to": True}, {"text": "For all. [whisper=Inés]ZAFIRO[/whisper]", "to": False}]
)
def test_a_reply_to_a_whisper_keeps_its_readers_and_carries_no_plan(table, sent, whisper):
    table.post(table.gm, text=whisper["text"], recipients=[table.ines.uid] * whisper["to"])
    heard = last_mail("ana")
    assert ("ZAFIRO" in heard.body, "Only the GM will read it." in heard.body) == (True, True)
    assert receive(reply(heard, "RUBÍ")) == Outcome.POSTED
    heard_by_the_gm = last_mail("gm")
    assert ["RUBÍ" in each.open(table.scene).html for each in (table.ana, table.gm, table.bea)] == [True, True, False]
    assert plans_of(table, table.ines) == []
    assert "ZAFIRO" not in str([each.body for each in mails_to("bea")])
    assert receive(reply(heard_by_the_gm, "ÓPALO")) == Outcome.POSTED
    assert ["ÓPALO" in each.open(table.scene).html for each in (table.ana, table.bea)] == [True, False]


def test_a_whisper_between_players_goes_back_to_its_writer_and_its_draft_is_a_whisper_too(table):
    eva = table.join(table.outsider.user)
    table.character("Eva", eva)
    table.post(table.bea, text="Psst", recipients=[table.ines.uid])
    heard = last_mail("ana")
    assert ("only Marga and the GM will read it" in heard.body, mails_to("gm")) == (True, [])
    receive(reply(heard, "RUBÍ"))
    receive(reply(heard, "> Tal vez\nÓPALO"))
    table.ana.open(table.scene).press("Post")
    for word in ("RUBÍ", "ÓPALO"):
        assert [word in each.open(table.scene).html for each in (table.bea, table.outsider)] == [True, False]


def test_whisper_mail_can_be_turned_off_and_skips_what_has_been_read(table):
    table.post(table.gm, text="One", recipients=[table.ines.uid])
    table.ana.open(table.scene)
    assert mails_to("ana") == []
    table.ana.open("/accounts/mail/").press("Save", {"wants_whisper_mail": []})
    table.post(table.gm, text="Two", recipients=[table.ines.uid])
    assert mails_to("ana") == []


def test_a_digest_of_one_scene_takes_a_reply_for_the_readers_of_its_whispers(table, clock):
    table.post(table.gm, text="For all.")
    table.post(table.gm, text="ZAFIRO", recipients=[table.ines.uid])
    clock.skip(days=1)
    for name in ("ana", "bea"):
        (digest,) = [each for each in mails_to(name) if "What happened" in each.subject]
        assert receive(reply(digest, f"From {name}")) == Outcome.POSTED
    assert ("From bea" in table.ana.open(table.scene).html, "From ana" in table.bea.open(table.scene).html) == (
        True,
        False,
    )


def test_mail_about_several_scenes_takes_no_reply_and_says_so(table):
    table.start_fight()
    with table.locked():
        ask_for_posts(SceneFactory(campaign=table.campaign), [table.ines], table.fight.round_deadline)
    sent = last_mail("ana")
    assert (sent.reply_to, "A reply to this mail is not posted." in sent.body) == ([], True)


def test_a_site_with_no_reply_address_mails_as_before(table, settings):
    settings.REPLY_ADDRESS = ""
    table.post(table.gm, text="Psst", recipients=[table.ines.uid])
    table.start_fight()
    (sent,) = mails_to("ana")
    assert (sent.reply_to, "eply" in sent.body) == ([], False)


def test_the_gms_reply_is_the_narration_unless_the_results_have_changed(table, loaded_dice):
    ghoul_attacks_ines(table, loaded_dice, [5, 15], narration_hours=12)
    sent = last_mail("gm")
    assert "It will be your narration of round 1." in sent.body
    correct(table, table.ines, serious="0", light="1")
    assert receive(reply(sent, "Deep.")) == Outcome.KEPT
    correct(table, table.ines, serious="1", light="0")
    assert receive(reply(sent, "Deeper.")) == Outcome.POSTED
    assert (table.fight.narrated_round, table.fight.state().narration) == (1, None)


def test_addresses_and_links_go_with_their_account_and_after_thirty_days(table, clock, loaded_dice):
    loaded_dice.extend(KULT_ORDER)
    table.start_fight(acts_for_silent=False)
    sent = last_mail("ana")
    assert erase_account(table.bea.user)
    assert {ticket.user.username for model in (AnswerLink, ReplyAddress) for ticket in model.objects.all()} == {"ana"}
    clock.skip(days=31)
    assert receive(reply(sent, "Late.")) == Outcome.UNKNOWN_ADDRESS
    assert "over 30 days old" in last_mail("ana").body


def test_a_reader_whom_the_gm_has_taken_from_a_whisper_gets_no_reply_to_it(table):
    table.post(table.gm, text="Psst", recipients=[table.ines.uid, table.marga.uid])
    heard = last_mail("ana")
    table.gm.open(table.url("edit_post", Entry.objects.get().uid)).press("Save", {"recipients": [table.ines.uid]})
    assert receive(reply(heard, "RUBÍ")) == Outcome.POSTED
    assert ["RUBÍ" in each.open(table.scene).html for each in (table.gm, table.bea)] == [True, False]
