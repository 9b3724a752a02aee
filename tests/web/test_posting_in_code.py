"""What a program can send that no page would, through the commands and the functions that were released before them."""

import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from PIL import Image

from campaigns.models import Character, Entry, Member, Scene
from campaigns.viewer import Viewer
from campaigns.writing import posts
from combat.answers import NotAllowed, submit_answer, submit_plan
from dice.seals import Mix
from play import commands, form_adapters
from play.commands import DeclareCheck, DeclarePlan, DeclareRoll, Story
from play.form_adapters import NotPosted
from rules_kult.checks import Check
from rules_kult.plan import Action, Plan
from rules_l5r.plan import Plan as L5RPlan
from tests.factories import GmFactory
from tests.stored import everything_stored
from tests.table import Table
from threads.composer import Composer

ON_GUARD = Plan((Action("wait"), Action("wait")))


@pytest.fixture
def fight(table):
    table.orders(table.ghoul, action="guard")
    table.start_fight()
    return table.fight


def plan_for(table, character, plan=ON_GUARD, **options):
    return DeclarePlan(plan, commands.turn_to_plan(table.fight, character.uid), **options)


def test_a_round_is_played_through_the_commands_alone(table):
    table.orders(table.ghoul, action="guard")
    table.start_fight(narration_hours=12)
    shout = Plan((Action("wait"), Action("move", words="w1")))
    posted = commands.post(
        table.ana_member, table.scene, Story("Run!"), plan_for(table, table.ines, shout, words={"w1": "flees"})
    )
    assert (posted.post.character, posted.post.action.declared["actions"][1]["do"]) == (table.ines, "move")
    commands.give_plans(table.gm_member, table.fight, {table.marga.uid: plan_for(table, table.marga)})
    narration = commands.Narrate(commands.turn_to_narrate(table.fight))
    commands.post(table.gm_member, table.scene, Story("Dust settles."), narration)
    page = table.bea.open(table.scene)
    assert (page.text(".post .prose"), page.text("#tracker-title")) == ("Run! Dust settles.", "Round 2")
    assert "flees" in page.text(".results")


def test_text_is_cleaned_as_a_form_would_clean_it(table):
    typed = "\ufeff Ine\u0301s\u00a0mira\r\nla puerta \n"
    table.post(table.ana, text=typed)
    commands.post(table.ana_member, table.scene, Story(typed))
    assert list(Entry.objects.values_list("text", flat=True)) == ["Inés mira\nla puerta"] * 2


def test_a_token_sent_from_several_threads_posts_and_rolls_once(table):
    def send(_attempt):
        try:
            return commands.post(table.ana_member, table.scene, Story("Once."), DeclareRoll("1d6"), token="t")
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(send, range(4)))
    assert {result.post for result in results} == {Entry.objects.get()}
    assert (sorted(result.is_repeat for result in results), len(table.records("roll"))) == (
        [False, True, True, True],
        1,
    )


@pytest.mark.parametrize("zone", ["Europe/Madrid", "America/Lima"])
def test_the_rate_limit_is_one_members_and_lasts_a_minute(table, time_machine, monkeypatch, zone):
    def is_refused(member):
        return isinstance(commands.post(member, table.scene, Story("Again.")), commands.Refusal)

    monkeypatch.setattr(posts, "MAX_POSTS_A_MINUTE", 2)
    time_machine.move_to(timezone.now(), tick=False)
    with timezone.override(zone):
        assert [is_refused(table.ana_member) for _ in range(3)] == [False, False, True]
        time_machine.shift(59)
        assert (is_refused(table.ana_member), is_refused(table.bea_member)) == (True, False)
        time_machine.shift(2)
        assert not is_refused(table.ana_member)


def test_a_token_is_one_members_and_a_refusal_does_not_spend_it(table):
    assert commands.post(table.ana_member, table.scene, Story(""), token="t").message
    for member in (table.ana_member, table.bea_member):
        assert not commands.post(member, table.scene, Story("Hi."), token="t").is_repeat


def test_a_plan_from_a_second_tab_changes_the_first(table, fight):
    first, second = plan_for(table, table.ines), plan_for(table, table.ines, Plan((Action("stand"),)))
    for action in (first, second):
        assert commands.post(table.ana_member, table.scene, Story(), action).post
    assert table.fight.state().plans[table.ines.uid] == second.plan


@pytest.mark.parametrize(
    ("plan", "words", "says"),
    [
        (Plan((Action("atack"),)), {}, "Invalid enum value 'atack'"),
        (Plan((Action("attack", hero_points="3"),)), {}, "Expected `int`"),
        ({"actions": []}, {}, "cannot read that: dict"),
        (Plan((Action("wait"),) * 3), {}, "only 2 actions"),
        (Plan((Action("other", words="unknown"),)), {}, "Say what you do"),
        (Plan((Action("other", words="w"),)), {"w": "a\0"}, "Null characters"),
        (Plan((Action("move", target="the door"),)), {}, "does not go with the rest"),
        (Plan((Action("wait", weapon="Knife"),)), {}, "does not go with the rest"),
        (ON_GUARD, {"unused": 5}, "Expected `str`"),
        (ON_GUARD, {"unused": "x" * 201}, "at most 200 characters"),
        (ON_GUARD, {"a\0": "unused"}, "Null characters"),
        (ON_GUARD, dict.fromkeys("abc", "unused"), "more words than the plan has room for"),
    ],
)
def test_a_plan_that_no_form_could_give_is_refused(table, fight, plan, words, says):
    before = everything_stored()
    refusal = commands.post(table.ana_member, table.scene, Story(), plan_for(table, table.ines, plan, words=words))
    assert says in refusal.message
    assert everything_stored() == before


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"new_course": True}, "plan-new_course"),
        ({"finishing": True}, "plan-finishing"),
        ({"braced": True}, "plan-braced"),
        ({"keep_low": ("attack", "attack")}, "plan-keep_low"),
        ({"do": "wait", "then": "use"}, "plan-then"),
    ],
)
def test_a_plan_cannot_use_a_box_that_is_not_offered(site, changes, field):
    table = Table("l5r")
    table.start_fight()
    plan = replace(L5RPlan(do="attack", target=table.ghoul.uid), **changes)
    assert commands.post(table.ana_member, table.scene, Story(), plan_for(table, table.ines, plan)).field == field


@pytest.mark.parametrize("changes", [{"consent": True}, {"do": "run", "move": "close"}])
def test_a_plan_may_say_what_the_rules_allow_and_the_form_has_no_box_for(site, changes):
    table = Table("l5r")
    table.start_fight()
    plan = L5RPlan(target=table.ghoul.uid, **changes)
    commands.post(table.ana_member, table.scene, Story(), plan_for(table, table.ines, plan))
    assert table.fight.state().plans[table.ines.uid] == plan


def test_two_plans_cannot_give_one_id_to_different_words(table, fight):
    flight = Plan((Action("move", words="w"),))
    plans = {who.uid: plan_for(table, who, flight, words={"w": who.name}) for who in (table.ines, table.marga)}
    assert "cannot be changed" in commands.give_plans(table.gm_member, fight, plans).message
    assert table.fight.state().plans == {}


def test_a_round_that_has_not_been_played_cannot_be_narrated(table, fight):
    narration = commands.Narrate(commands.turn_to_narrate(fight))
    assert commands.post(table.gm_member, table.scene, Story("Too soon."), narration).field == "action"


def test_recipients_that_can_be_read_only_once_still_make_a_whisper(table):
    commands.post(table.ana_member, table.scene, Story("ZAFIRO", recipients=iter(["gm"])))
    assert ["ZAFIRO" in reader.open(table.scene).html for reader in (table.gm, table.bea)] == [True, False]


def test_half_an_emoji_is_stored_as_a_browser_would_send_it(table):
    assert commands.post(table.ana_member, table.scene, Story("Hi \ud83d")).post.text == "Hi \ufffd"


@pytest.mark.parametrize("order", [1, -1])
def test_one_token_can_serve_a_post_and_a_roll(table, order):
    table.gm.open(table.url("ask_for_rolls", table.scene.uid)).press("Ask", {"about": "Terror"})
    request = table.scene.questions.get(character=table.ines).uid
    post = partial(commands.post, table.ana_member, table.scene, Story("Here goes."))
    roll = partial(commands.roll_as_requested, table.ana_member, table.scene, request)
    assert [command(token="message-1").is_repeat for command in [post, roll][::order]] == [False, False]
    assert len(table.records("roll")) == 1


def test_a_plan_cannot_reword_anothers_or_change_what_was_played(table, fight):
    table.guard(table.gm, table.ghoul, plan_do2="decide")
    table.guard(table.bea, plan_do2="move", plan_words2="hides")
    table.guard(table.ana)
    reworded = plan_for(table, table.ines, words=dict.fromkeys(table.fight.words, "surrenders"))
    rewritten = plan_for(table, table.ines, Plan((Action("wait", hinder=10), Action("wait"))))
    for action in (reworded, rewritten):
        assert "cannot be changed" in commands.post(table.ana_member, table.scene, Story(), action).message


@pytest.mark.parametrize("check", [Check("ego", 19), Check("ego", 10, hidden=True)])
def test_a_check_cannot_choose_its_own_numbers(table, check):
    assert (
        "does not match the sheet" in commands.post(table.ana_member, table.scene, Story(), DeclareCheck(check)).message
    )


def test_the_narrator_has_no_sheet_to_check(table):
    assert commands.post(table.gm_member, table.scene, Story(), DeclareCheck(Check("ego", 10))).field == "speaker"


@pytest.mark.parametrize(("holder", "nonce"), [("bea", "ab" * 32), ("ana", "not a nonce")])
def test_a_mix_must_be_ones_own_and_whole(table, holder, nonce):
    seal = table.campaign.ledger.seals.get(ref=table.mix(getattr(table, holder))["seal"])
    refusal = commands.post(table.ana_member, table.scene, Story(), DeclareRoll("1d6"), mix=Mix(seal, nonce))
    assert ("already used" in refusal.message, table.records("declare")) == (True, [])


def test_plans_are_given_only_for_ones_own_and_all_or_none(table, fight):
    both = {character.uid: plan_for(table, character) for character in (table.ines, table.marga)}
    assert "not a character that you play" in commands.give_plans(table.ana_member, fight, both).message
    assert table.fight.state().plans == {}


def test_another_campaigns_member_and_a_deleted_campaign_are_refused(table, fight):
    stranger = GmFactory()
    assert "do not have a seat" in commands.post(stranger, table.scene, Story("Hi.")).message
    assert "do not have a seat" in commands.give_plans(stranger, fight, {}).message
    table.gm.open(table.url("delete_campaign")).press("Delete", {"title": table.campaign.title})
    assert "do not have a seat" in commands.post(table.ana_member, table.scene, Story("Hi.")).message


def test_the_form_adapter_refuses_a_removed_member(table):
    Member.objects.filter(pk=table.ana_member.pk).update(removed=True)
    with pytest.raises(NotPosted, match="do not have a seat"):
        form_adapters.post(table.ana_member, table.scene, {"text": "Still here."})
    assert not Entry.objects.exists()


def test_the_form_adapter_posts_once_for_a_token_even_after_the_round_has_run(table, fight):
    table.guard(table.bea)
    fields = {"token": "t", "action": "plan", "plan-do1": "wait", "plan-do2": "wait"}
    first, second = (form_adapters.post(table.ana_member, table.scene, fields) for _ in range(2))
    assert (first, table.fight.state().round, table.fight.state().plans) == (second, 2, {})
    assert form_adapters.post(table.ana_member, table.scene, {"token": "t", "text": "Another."}) != first


@pytest.mark.parametrize("misspelt", ["plan-d01", "plan_do1", "txet"])
def test_the_form_adapter_refuses_a_misspelt_box(table, fight, misspelt):
    with pytest.raises(NotPosted, match=f"no box called “{misspelt}”"):
        form_adapters.post(table.ana_member, table.scene, {"action": "plan", misspelt: "wait"})
    assert table.fight.state().plans == {}


def test_send_posts_a_composer_once(table):
    def send():
        with table.locked():
            data = {"text": "Hi.", "token": "t"}
            return form_adapters.send(Composer(Viewer(table.ana_member), table.scene, None, data))

    assert [send(), send()] == [(Entry.objects.get(), False)] * 2


@pytest.mark.parametrize(
    ("points", "character", "says"), [(99, "ines", "equal to 10"), (0, "marga", "not a character")]
)
def test_submit_plan_judges_what_it_is_given(table, fight, points, character, says):
    plan = Plan((Action("attack", table.ghoul.uid, hero_points=points),))
    with table.locked():
        before = everything_stored()
        with pytest.raises(NotAllowed, match=says):
            submit_plan(fight, table.ana_member, getattr(table, character), plan, {}, None)
        assert everything_stored() == before


@pytest.mark.parametrize("change", ["removed", "lost the character"])
def test_submit_plan_does_not_trust_what_was_loaded_earlier(table, fight, change):
    if change == "removed":
        Member.objects.filter(pk=table.ana_member.pk).update(removed=True)
    else:
        Character.objects.filter(pk=table.ines.pk).update(player=table.bea_member)
    with table.locked(), pytest.raises(NotAllowed, match="not a character that you play"):
        submit_plan(fight, table.ana_member, table.ines, ON_GUARD, {}, None)


def test_submit_answer_judges_what_it_is_given(table, fight):
    request_for_a_plan = next(q for q in fight.state().questions if q.fighter == table.ines.uid)
    with table.locked(), pytest.raises(NotAllowed, match="no longer open"):
        submit_answer(fight, table.ana_member, table.ines, request_for_a_plan, "", None)


@pytest.mark.parametrize("button", ["Preview", "What will this roll?"])
def test_a_preview_writes_nothing_and_says_that_it_kept_no_picture(table, fight, button):
    Image.new("RGB", (8, 8)).save(picture := io.BytesIO(), "PNG")
    picture.name = "door.png"
    picture.seek(0)
    url, data = table.ana.open(table.scene).form(button, {"text": "Look.", "picture": picture})
    before = everything_stored()
    with CaptureQueriesContext(connection) as queries:
        page = table.ana.send(url, data)
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert everything_stored() == before
    assert ("Choose it again" in page.error_beside("picture"), page.value("text")) == (True, "Look.")


def test_no_command_reaches_into_a_scene_that_its_member_has_left(table):
    check = commands.post(table.ana_member, table.scene, Story(), DeclareCheck(Check("ego", 10))).post
    table.gm.open(table.url("ask_for_rolls", table.scene.uid)).press("Ask", {"about": "Terror"})
    request = table.scene.questions.get(character=table.ines).uid
    table.start_fight()
    plans = {table.ines.uid: plan_for(table, table.ines)}
    Scene.objects.update(audience=table.marga.uid)
    before = everything_stored()
    results = [
        commands.answer(table.ana_member, table.fight, 1, "dodge"),
        commands.give_plans(table.ana_member, table.fight, plans),
        commands.roll_as_requested(table.ana_member, table.scene, request),
        commands.take_second_chance(table.ana_member, check, "1"),
    ]
    assert {result.message for result in results} == {"You do not have a seat in this scene."}
    assert everything_stored() == before


def test_a_player_gives_no_plan_in_a_closed_scene(table, fight):
    Scene.objects.update(is_locked=True)
    refusal = commands.give_plans(table.ana_member, fight, {table.ines.uid: plan_for(table, table.ines)})
    assert ("closed to new posts" in refusal.message, table.fight.state().plans) == (True, {})


def test_a_used_seal_serves_neither_a_plan_nor_a_requested_roll(table, fight):
    table.gm.open(table.url("ask_for_rolls", table.scene.uid)).press("Ask", {"about": "Terror"})
    request = table.scene.questions.get(character=table.ines, fight=None).uid
    boxes = table.mix(table.ana)
    mix = Mix(table.campaign.ledger.seals.get(ref=boxes["seal"]), boxes["nonce"])
    assert commands.post(table.ana_member, table.scene, Story(), DeclareRoll("1d6"), mix=mix).post
    before = everything_stored()
    results = [
        commands.give_plans(table.ana_member, fight, {table.ines.uid: plan_for(table, table.ines)}, mix=mix),
        commands.roll_as_requested(table.ana_member, table.scene, request, mix=mix),
    ]
    assert ["already used" in result.message for result in results] == [True, True]
    assert everything_stored() == before


@pytest.mark.parametrize(("by", "says"), [("bea", "not a character that you play"), ("ana", "no longer available")])
def test_a_second_chance_must_be_ones_own_and_on_offer(table, by, says):
    check = commands.post(table.ana_member, table.scene, Story(), DeclareCheck(Check("ego", 10))).post
    before = everything_stored()
    assert says in commands.take_second_chance(getattr(table, f"{by}_member"), check, "99").message
    assert everything_stored() == before
