"""The same refusals, through the page and through the command. Each says the same, and stores nothing."""

from dataclasses import dataclass, replace

import pytest

from campaigns.models import Scene
from campaigns.writing.posts import MAX_POST_LENGTH, MAX_POSTS_A_MINUTE
from combat.desk import rulings
from combat.fights import stop_waiting
from dice import seals
from play import commands
from play.commands import DeclareCheck, DeclarePlan, DeclareRoll, Narrate, Refusal, Story
from rules_kult.checks import Check
from rules_kult.plan import Action, Plan
from rules_l5r.checks import Check as L5RCheck
from rules_l5r.plan import Plan as L5RPlan
from tests.stored import everything_stored
from tests.table import Table

ON_GUARD = Plan((Action("wait"), Action("wait")))
GUARD_BOXES = {"action": "plan", "plan-do1": "wait", "plan-do2": "wait"}
HELLO = Story("Hello.")
MOVED_ON = "The fight moved on while you wrote"


@dataclass
class Attempt:
    """One post, as the boxes of a page and as the arguments of the command."""

    says: str
    field: str = ""
    story: Story = HELLO
    action: object = None
    boxes: dict | None = None
    by: str = "ana"
    mix: object = None
    meanwhile: object = None
    """What happens after the page was drawn, and before it is sent."""


def planning(table, *actions):
    return DeclarePlan(Plan(actions) if actions else ON_GUARD, commands.turn_to_plan(table.fight, table.ines.uid))


def peaceful_fight(table, **options):
    table.orders(table.ghoul, action="guard")
    table.start_fight(**options)


def a_closed_scene(table):
    return Attempt("closed to new posts", meanwhile=lambda: Scene.objects.update(is_locked=True))


def too_many_posts(table):
    def flood():
        for _ in range(MAX_POSTS_A_MINUTE):
            assert commands.post(table.ana_member, table.scene, Story("Again.")).post

    return Attempt("Wait a moment", meanwhile=flood)


def nothing_at_all(table):
    return Attempt("Write something", "text", Story(" \u200b "))


def an_endless_text(table):
    return Attempt("at most 50000 characters", "text", Story("x" * (MAX_POST_LENGTH + 1)))


def a_nul(table):
    return Attempt("Null characters", "notes", Story("Hello.", notes="a\0b"))


def a_broken_whisper(table):
    return Attempt("A whisper is broken", "text", Story("[whisper=Marga]Psst"))


def a_whisper_for_someone_left_out(table):
    return Attempt("not ticked here", "recipients", Story("[whisper=Marga]Psst[/whisper]", recipients=["gm"]))


def a_whisper_to_an_npc(table):
    return Attempt("no longer available", "recipients", Story("Psst", recipients=[table.ghoul.uid]))


def another_players_character(table):
    return Attempt("not a character that you play", "speaker", Story("Boo", speaker=table.marga.uid))


def crossed_posts(table):
    return Attempt("Others posted", story=Story("Hello.", seen=""), meanwhile=lambda: table.write("Thunder."))


def dice_that_are_not(table):
    return Attempt("is not dice", "dice", action=DeclareRoll("2d"), boxes={"action": "roll", "dice": "2d"})


def a_used_seal(table):
    boxes = table.mix(table.ana)
    mix = seals.Mix(table.campaign.ledger.seals.get(ref=boxes["seal"]), boxes["nonce"])
    roll = DeclareRoll("1d6")
    return Attempt(
        "already used",
        action=roll,
        mix=mix,
        boxes=boxes | {"action": "roll", "dice": "1d6"},
        meanwhile=lambda: commands.post(table.ana_member, table.scene, Story(), roll, mix=mix),
    )


def a_skill_that_is_not_on_the_sheet(table):
    boxes = {"action": "check", "check-trait": "skill:Flying"}
    return Attempt("no longer available", "check-trait", action=DeclareCheck(Check("skill:Flying", 20)), boxes=boxes)


def a_modifier_out_of_range(table):
    boxes = {"action": "check", "check-trait": "ego", "check-modifier": "31"}
    return Attempt("less than or equal to 30", "check-modifier", action=DeclareCheck(Check("ego", 10, 31)), boxes=boxes)


def ninety_nine_hero_points(table):
    peaceful_fight(table)
    action = planning(table, Action("attack", table.ghoul.uid, hero_points=99))
    return Attempt("less than or equal to 10", "plan-hero_points1", action=action, boxes={"plan-hero_points1": "99"})


def more_hero_points_than_are_left(table):
    peaceful_fight(table)
    attack = Action("attack", table.ghoul.uid, hero_points=6)
    boxes = {"plan-hero_points1": "6", "plan-hero_points2": "6"}
    return Attempt("Only 4 hero points", "plan-hero_points2", action=planning(table, attack, attack), boxes=boxes)


def a_target_outside_the_fight(table):
    peaceful_fight(table)
    bystander = table.character("Bystander").uid
    action = planning(table, Action("attack", bystander))
    return Attempt("no longer available", "plan-target1", action=action, boxes={"plan-target1": bystander})


def an_option_that_is_greyed_out(table):
    peaceful_fight(table)
    action = planning(table, Action("wait", if_hit="parry"))
    return Attempt("no weapon that can", "plan-if_hit1", action=action, boxes={"plan-if_hit1": "parry"})


def free_words_left_unsaid(table):
    peaceful_fight(table)
    return Attempt(
        "Say what you do", "plan-words1", action=planning(table, Action("other")), boxes={"plan-do1": "other"}
    )


def endless_free_words(table):
    peaceful_fight(table)
    action = replace(planning(table, Action("other", words="new")), words={"new": "x" * 201})
    boxes = {"plan-do1": "other", "plan-words1": "x" * 201}
    return Attempt("at most 200 characters", "plan-words1", action=action, boxes=boxes)


def a_round_that_has_gone(table):
    def go_on():
        with table.locked():
            stop_waiting(table.fight, up_to=100)

    peaceful_fight(table)
    return Attempt(MOVED_ON, "action", action=planning(table), boxes=GUARD_BOXES, meanwhile=go_on)


def a_plan_that_was_sent_back(table):
    """Its boxes are the same as before, but the question is a new one."""

    def send_back():
        with table.locked():
            assert rulings.send_back(table.fight, table.ines.uid, "Think again.") is None

    peaceful_fight(table)
    table.guard(table.ana)
    return Attempt(MOVED_ON, "action", action=planning(table), boxes=GUARD_BOXES, meanwhile=send_back)


def an_action_that_was_played(table):
    peaceful_fight(table)
    table.guard(table.gm, table.ghoul, plan_do2="decide")
    table.guard(table.ana)
    return Attempt(
        MOVED_ON, "action", action=planning(table), boxes=GUARD_BOXES, meanwhile=lambda: table.guard(table.bea)
    )


def narrating(table):
    peaceful_fight(table, narration_hours=12)
    table.guard(table.ana)
    table.guard(table.bea)
    return Narrate(commands.turn_to_narrate(table.fight))


def a_whispered_narration(table):
    story = Story("Psst", recipients=[table.ines.uid])
    return Attempt("is for everyone", "recipients", story, narrating(table), by="gm")


def a_round_that_was_told(table):
    action = narrating(table)
    return Attempt(MOVED_ON, "action", action=action, by="gm", meanwhile=lambda: table.post(table.gm, text="Told."))


def a_player_who_narrates(table):
    return Attempt(MOVED_ON, "action", action=narrating(table), boxes={"action": "narrate"})


def void_on_a_check_in_a_fight(table):
    table.start_fight()
    boxes = {"action": "check", "check-void": "roll"}
    return Attempt("it goes in your plan", "check-void", action=DeclareCheck(L5RCheck(void="roll")), boxes=boxes)


def an_attack_from_the_defense_stance(table):
    table.start_fight()
    action = replace(planning(table), plan=L5RPlan(stance="defense", do="attack", target=table.ghoul.uid))
    return Attempt("cannot attack in the Defense stance", "plan-do", action=action, boxes={"plan-stance": "defense"})


IN_KULT = [
    a_closed_scene,
    too_many_posts,
    nothing_at_all,
    an_endless_text,
    a_nul,
    a_broken_whisper,
    a_whisper_for_someone_left_out,
    a_whisper_to_an_npc,
    another_players_character,
    crossed_posts,
    dice_that_are_not,
    a_used_seal,
    a_skill_that_is_not_on_the_sheet,
    a_modifier_out_of_range,
    ninety_nine_hero_points,
    more_hero_points_than_are_left,
    a_target_outside_the_fight,
    an_option_that_is_greyed_out,
    free_words_left_unsaid,
    endless_free_words,
    a_round_that_has_gone,
    a_plan_that_was_sent_back,
    an_action_that_was_played,
    a_whispered_narration,
    a_round_that_was_told,
    a_player_who_narrates,
]
IN_L5R = [void_on_a_check_in_a_fight, an_attack_from_the_defense_stance]


@pytest.mark.parametrize("arrange", IN_KULT + IN_L5R)
def test_a_post_is_refused_alike(site, arrange):
    table = Table("l5r" if arrange in IN_L5R else "kult")
    attempt = arrange(table)
    visitor, member, story = getattr(table, attempt.by), getattr(table, f"{attempt.by}_member"), attempt.story
    typed = {"text": story.text, "notes": story.notes, "recipients": list(story.recipients)}
    typed |= {"speaker": story.speaker} if story.speaker else {}
    url, data = visitor.open(table.scene).form("Post", typed | (attempt.boxes or {}))
    if attempt.meanwhile:
        attempt.meanwhile()
    before = everything_stored()

    refusal = commands.post(member, table.scene, story, attempt.action, mix=attempt.mix)
    page = visitor.send(url, data)

    assert isinstance(refusal, Refusal)
    assert (refusal.field, attempt.says in refusal.message) == (attempt.field, True), refusal
    assert (page.status, refusal.message in page.text(".composer .error")) == (400, True), page.text(".error")
    assert page.value("text") == story.text
    assert everything_stored() == before


@pytest.mark.parametrize("change", ["removed", "left out of the scene"])
def test_someone_without_a_seat_is_refused_alike(table, change):
    url, data = table.ana.open(table.scene).form("Post", {"text": "Still here."})
    if change == "removed":
        table.gm.send(table.url("change_member", table.ana_member.uid), {"change": "remove"})
    else:
        Scene.objects.update(audience=table.marga.uid)
    before = everything_stored()
    # `ana_member` and `scene` were loaded before the change, and say nothing of it.
    assert "do not have a seat" in commands.post(table.ana_member, table.scene, Story("Still here.")).message
    assert table.ana.send(url, data).status == 404
    assert everything_stored() == before


@pytest.fixture
def asked(table, loaded_dice):
    """The address and boxes with which Inés would dodge the ghoul's blow."""
    loaded_dice.extend([10, 5, 15, 5, 15, 15])
    table.orders(table.ines, defence="ask", hero_points="never")
    table.start_fight()
    table.post(table.gm, table.ghoul, plan_target1=table.ines.uid, plan_do2="wait")
    table.guard(table.ana)
    table.guard(table.bea)
    return table.ana.open(table.scene).form("Dodge at 12")


@pytest.mark.parametrize(
    ("by", "shift", "choice", "says"),
    [
        ("bea", 0, "dodge", "no longer open"),
        ("ana", -1, "dodge", "no longer open"),
        ("ana", 0, "parry", "no longer available"),
    ],
    ids=["another player's question", "a closed question", "an option not offered"],
)
def test_an_answer_is_refused_alike(table, asked, by, shift, choice, says):
    url, data = asked
    number, log = int(data["question"]) + shift, table.fight.log_length
    refusal = commands.answer(getattr(table, f"{by}_member"), table.fight, number, choice)
    page = getattr(table, by).send(url, {"question": number, "choice": choice})
    assert says in refusal.message
    assert refusal.message in page.text(".error")
    assert table.fight.log_length == log


def test_an_answer_sent_twice_counts_once(table, asked):
    number, fight = int(asked[1]["question"]), table.fight
    results = [commands.answer(table.ana_member, fight, number, "dodge", token="once") for _ in range(2)]
    assert results == [commands.Accepted(), commands.Accepted(is_repeat=True)]
    assert table.fight.log.filter(event__kind="answered").count() == 1
    assert "no longer open" in commands.answer(table.ana_member, fight, number, "dodge", token="another").message


def test_the_desks_plans_are_refused_alike_once_an_action_has_been_played(table):
    peaceful_fight(table)
    table.guard(table.gm, table.ghoul)
    table.guard(table.ana, plan_do2="decide")
    who = table.ines.uid
    desk, declared = table.gm.open(f"{table.url('plans', table.fight.uid)}?who={who}"), planning(table)
    table.guard(table.bea)
    before = everything_stored()
    assert MOVED_ON in commands.give_plans(table.gm_member, table.fight, {who: declared}).message
    assert MOVED_ON in desk.press("Save", {f"{who}-do2": "wait"}).text(".error")
    assert everything_stored() == before


def test_another_players_requested_roll_is_refused_alike(table):
    table.gm.open(table.url("ask_for_rolls", table.scene.uid)).press("Ask", {"about": "Terror"})
    request = table.scene.questions.get(character=table.ines)
    refusal = commands.roll_as_requested(table.bea_member, table.scene, request.uid)
    page = table.bea.send(table.url("answer_request", table.scene.uid), {"question": request.uid})
    assert "no longer open" in refusal.message
    assert refusal.message in page.text(".error")
    assert (table.scene.questions.count(), table.records("roll")) == (2, [])
