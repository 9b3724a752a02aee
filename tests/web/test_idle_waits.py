"""Planning while the GM narrates, and the standing order to keep to the last plan."""

from datetime import time, timedelta

import pytest
from django.utils import timezone

from campaigns.models import Campaign, Member
from combat.desk.history import rewind_points
from combat.desk.rulings import take_out
from dice.models import Seal
from tests.moments.steps import correct, desk, rewind
from tests.table import Table


@pytest.fixture
def table(clock, table):
    table.orders(table.ghoul, action="guard")
    return table


def close_a_round(table, narration_hours=12, **options):
    table.start_fight(narration_hours=narration_hours, **options)
    table.guard(table.ana)
    return table.guard(table.bea)


def narrate(table):
    return table.post(table.gm, text="The lights go out.")


def awaited(table):
    return table.gm.open(table.scene).text(".awaited")


def hours_left(table, kind="plan"):
    (deadline,) = {
        question.deadline.replace(second=0, microsecond=0) for question in table.fight.questions.filter(kind=kind)
    }
    return round((deadline - timezone.now()) / timedelta(hours=1))


def test_whoever_closes_a_round_is_offered_the_next_at_once(table):
    page = close_a_round(table)
    assert (page.value("action"), page.choices("action")["plan"]) == ("plan", "Plan round 2")
    assert "The GM has yet to narrate" in page.text("#asking")
    assert ("3 Mar" in page.text("#your-turn"), "2 Mar" in table.gm.open(table.scene).text("#your-turn")) == (
        True,
        True,
    )


def test_a_round_with_all_its_plans_does_not_run_before_the_wait_ends(table, clock):
    close_a_round(table)
    table.guard(table.ana)
    table.guard(table.bea)
    clock.skip(hours=11)
    assert (table.fight.state().round, awaited(table)) == (2, "Waiting for the GM.")
    clock.skip(hours=2)
    assert table.fight.state().round == 3
    assert "Automatic" not in table.ana.open(table.scene).text()


def test_those_who_planned_early_keep_or_change_their_plans_after_reading(table):
    close_a_round(table)
    table.guard(table.ana)
    table.guard(table.bea)
    assert narrate(table).text(".awaited") == "Waiting for Inés and Marga."
    assert not table.gm.open(table.scene).soup.select("#asking form")
    seals = Seal.objects.count()
    page = table.ana.open(table.scene)
    assert "On guard; On guard" in page.text("#asking")
    assert page.press("Keep the plan").text(".awaited") == "Waiting for Marga."
    assert Seal.objects.count() == seals
    assert "Marga moves" in table.guard(table.bea, plan_do1="move").text(".results")
    assert table.fight.state().round == 3
    assert table.rebuilt_state() == table.fight.stored_state


def test_a_plan_that_nobody_confirms_stands_and_is_not_automatic(table, clock):
    close_a_round(table)
    table.guard(table.ana, plan_do1="move")
    narrate(table)
    table.guard(table.bea)
    assert hours_left(table, "confirmation") == 8
    clock.skip(hours=9)
    told = table.ana.open(table.scene).text(".results")
    assert ("Inés moves" in told, "Automatic" in told) == (True, False)
    assert not Member.objects.filter(missed_rounds__gt=0)


def test_a_correction_leaves_the_chance_to_change_and_sending_back_asks_for_a_plan(table):
    close_a_round(table)
    table.guard(table.ana)
    narrate(table)
    correct(table, table.ines, scratches="1")
    assert table.ines.questions.get().kind == "confirmation"
    table.gm.open(table.url("send_back", table.fight.uid, table.ines.uid)).press("Send back", {"reason": "No."})
    assert table.ines.questions.get().kind == "plan"


def test_going_on_without_narrating_leaves_the_players_their_time(table):
    close_a_round(table)
    table.guard(table.ana)
    desk(table).press("Go on without narrating")
    assert (table.fight.state().round, awaited(table), hours_left(table)) == (2, "Waiting for Marga.", 48)


def test_a_late_narration_holds_nothing_up(table, clock):
    close_a_round(table)
    table.guard(table.ana)
    clock.skip(hours=13)
    table.gm.open(table.scene.get_absolute_url() + "?draft").press("Post", {"text": "The lights go out."})
    assert (table.fight.narrated_round, awaited(table)) == (1, "Waiting for Marga.")


def test_a_wait_longer_than_the_round_leaves_time_to_plan_after_it(table, clock):
    close_a_round(table, narration_hours=100)
    assert hours_left(table) == 108
    clock.skip(hours=10)
    narrate(table)
    assert hours_left(table) == 48


def test_a_round_on_fixed_days_falls_due_on_the_first_after_the_wait(table):
    Campaign.objects.update(weekdays=[0, 3], due_time=time(22))
    table.campaign.refresh_from_db()
    close_a_round(table)
    assert f"{table.fight.round_deadline:%a %H}" == "Thu 22"
    narrate(table)
    assert (f"{table.fight.round_deadline:%a %H}", hours_left(table)) == ("Mon 22", 10)


def test_narrating_leaves_an_extension_alone(table):
    close_a_round(table, narration_hours=24, round_hours=24)
    table.gm.send(table.url("clock", table.fight.uid), {"hours": "72"})
    narrate(table)
    assert hours_left(table) == 32 + 72


def test_what_the_gm_does_during_the_wait_is_in_the_draft(table):
    table.orders(cultist := table.character("Cultist"), action="guard")
    table.start_fight(cultist, narration_hours=12)
    table.guard(table.ana)
    table.guard(table.bea)
    with table.locked():
        take_out(table.fight, cultist.uid, "surrendered")
    assert table.gm.open(table.scene).value("text") == "Cultist surrenders."


def test_a_rewind_during_the_wait_reaches_both_rounds_that_have_run(table):
    close_a_round(table)
    narrate(table)
    table.guard(table.ana)
    table.guard(table.bea)
    assert {moment.before.round for moment in rewind_points(table.fight)} == {1, 2}


def test_a_rewind_during_the_wait_asks_for_the_narration_again(table):
    close_a_round(table)
    table.guard(table.ana)
    rewind(table, "round 1")
    desk(table).press("Approve and resolve all")
    assert awaited(table) == "Waiting for Inés, Marga and the GM."


def test_a_fight_ended_during_the_wait_has_its_last_round_told_once(table):
    close_a_round(table)
    table.gm.send(table.url("end_fight", table.fight.uid))
    assert table.gm.open(table.scene).choices("action")["narrate"] == "Narrate round 1"
    assert "narrate" not in narrate(table).choices("action")


def keep_to_the_last_plan(table):
    table.ana.open(table.url("orders", table.ines.uid)).press("Save", {"action": "repeat"})
    assert "Keep to my last plan." in table.ana.open(table.ines).text()


def plans_of_ines(table):
    rows = table.fight.log.filter(event__kind="planned", event__data__fighter=table.ines.uid).order_by("number")
    return [(row.event["data"]["source"], row.event["data"]["plan"]) for row in rows]


def test_the_last_plan_is_kept_to_without_its_hero_points_and_counts_as_automatic(table, clock, loaded_dice):
    keep_to_the_last_plan(table)
    table.orders(table.ghoul, action="guard", defence="never")
    loaded_dice.extend([10, 5, 15, 1, 19, 19])
    table.start_fight(second := table.character("Second ghoul"))
    table.orders(second, action="guard")
    table.post(table.ana, plan_target1=second.uid, plan_hero_points1="1", plan_if_hit1="ask", plan_do2="move")
    table.guard(table.bea)
    table.guard(table.bea)
    clock.skip(hours=49)
    source, plan = plans_of_ines(table)[1]
    kept = [(action["do"], action["target"], action["hero_points"], action["if_hit"]) for action in plan["actions"]]
    assert (source, kept) == ("silence", [("attack", second.uid, 0, "orders"), ("move", None, 0, "orders")])
    assert "Automatic: Inés gave no plan" in table.bea.open(table.scene).text()
    assert Member.objects.get(pk=table.ana_member.pk).missed_rounds == 1


def test_with_no_last_plan_the_order_is_to_stay_on_guard(table, clock):
    keep_to_the_last_plan(table)
    table.start_fight()
    table.guard(table.bea)
    clock.skip(hours=49)
    assert [action["do"] for action in plans_of_ines(table)[0][1]["actions"]] == ["wait", "wait"]


@pytest.mark.parametrize(
    ("made", "kept"),
    [
        ({"stance": "full_attack", "void": "roll"}, {"stance": "full_attack", "do": "attack", "void": None}),
        ({"stance": "defense", "do": "wait"}, {"stance": "defense", "do": "wait"}),
        ({"do": "move"}, {"stance": "full_defense", "do": "wait"}),
    ],
)
def test_an_l5r_plan_is_kept_to_without_its_void(clock, site, loaded_dice, made, kept):
    table = Table("l5r")
    table.orders(table.ghoul, action="defend")
    keep_to_the_last_plan(table)
    loaded_dice.extend([9, 9, 9, 5, 5, 5, *[1] * 60])
    table.start_fight()
    table.post(table.ana, **{f"plan_{box}": value for box, value in made.items()})
    for _round in range(2):
        table.post(table.bea, action="plan", plan_do="wait")
    clock.skip(hours=49)
    source, plan = plans_of_ines(table)[1]
    assert (source, {name: plan[name] for name in kept}) == ("silence", kept)
