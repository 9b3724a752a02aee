from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from asalto.sweep import sweep
from dice.format import derive

MISS = 19


@pytest.fixture
def dice(loaded_dice):
    """The order is the ghoul, Inés, Marga."""
    loaded_dice.extend([10, 5, 15])
    return loaded_dice


def ghoul_attacks_ines_once(table):
    table.post(table.gm, table.ghoul, plan_target1=table.ines.uid, plan_do2="wait")


def test_the_gm_starts_a_fight_and_everyone_is_asked_at_once(table, dice):
    setup = table.gm.open(table.scene).follow("Start a fight")
    assert "two sides" in setup.press("Start the fight").text()
    page = setup.press("Start the fight", {f"side_{table.ghoul.uid}": "b"})
    assert page.text(".tracker li > div > a") == "Ghoul Inés Marga"
    assert page.text(".awaited") == "Waiting for Inés and Marga."
    assert "A plan for Inés" in table.ana.open("/").text()


def test_the_round_runs_when_the_last_plan_is_in_and_npcs_follow_their_orders(table, dice):
    table.start_fight()
    table.guard(table.ana)
    assert table.fight.state().round == 1
    dice.extend([MISS, MISS])
    page = table.guard(table.bea)
    assert page.text(".results .all").count("(knife) and misses") == 2
    assert page.text("#tracker-title") == "Round 2"
    assert table.rebuilt_state() == table.fight.stored_state


def test_allies_see_a_plan_and_opponents_do_not(table, dice):
    table.start_fight()
    table.post(table.gm, table.ghoul, plan_do1="other", plan_words1="douses the lamp")
    table.post(table.ana, plan_do1="other", plan_words1="bars the door")
    assert "bars the door" in table.bea.open(table.scene).text(".tracker")
    assert "douses the lamp" not in table.bea.open(table.scene).html
    assert "bars the door" not in str([row.event for row in table.fight.log.all()]) + str(table.ledger(table.gm))
    assert all("actions" not in opening.get("terms", {}) for opening in table.ledger(table.bea)["openings"])


def test_a_dodge_is_asked_and_answered_and_hero_points_follow_the_roll(table, dice):
    table.orders(table.ines, defence="ask", hero_points="ask")
    table.start_fight()
    ghoul_attacks_ines_once(table)
    table.guard(table.ana)
    dice.append(5)
    assert not table.guard(table.bea).soup.select(".question")
    page = table.ana.open(table.scene)
    assert "Ghoul hits Inés (knife) with effect 7. Defend?" in page.text(".question")
    url, data = page.form("Dodge at 12")
    assert "no longer open" in table.bea.send(url, {"question": data["question"], "choice": "none"}).text()
    dice.extend([15, 15])
    page = table.ana.send(url, data | table.mix(table.ana))
    assert "leaves Inés with a serious wound" in page.text(".question")
    assert page.text(".question button") == "2 points: a light wound 5 points: no harm Keep my points"
    page = page.press("2 points")
    assert "Inés fails to dodge. Inés spends 2 hero points. Inés takes a light wound." in page.text(".results")
    condition = table.sheet(table.ines).condition
    assert (condition.wounds.light, condition.hero_points) == (1, 8)


def test_wait_and_see_is_asked_when_the_turn_comes(table, dice):
    table.start_fight()
    table.guard(table.gm, table.ghoul)
    table.guard(table.ana, plan_do2="decide")
    assert table.guard(table.bea).text(".awaited") == "Waiting for Inés."
    page = table.ana.open(table.scene)
    assert page.value("plan-do1") is None
    assert "Wait and see" not in page.options("plan-do2")
    dice.append(MISS)
    assert "Inés attacks Ghoul (knife) and misses" in page.press("Post", {"plan-do2": "attack"}).text(".results")


def test_a_changed_plan_closes_its_seal_unrolled_and_the_next_form_starts_from_it(table, dice):
    table.start_fight()
    table.guard(table.gm, table.ghoul)
    table.post(table.ana, **table.mix(table.ana))
    table.guard(table.ana, plan_do2="move", **table.mix(table.ana))
    assert [record["public"] for record in table.records("close")] == [True, False]
    table.guard(table.bea)
    assert table.ana.open(table.scene).value("plan-do2") == "move"


def test_the_form_warns_whoever_would_forfeit_a_dodge(table, loaded_dice):
    loaded_dice.extend([20, 1, 10])
    table.start_fight()
    assert "You act before Ghoul" in table.ana.open(table.scene).text(".turn .caution")
    assert not table.bea.open(table.scene).text(".turn .caution")


def test_an_illegal_plan_is_refused_beside_its_field(table, dice):
    table.start_fight()
    page = table.post(table.ana, text="All in", plan_hero_points1="6", plan_hero_points2="6")
    assert page.error_beside("plan-hero_points2") == "Only 4 hero points are left."
    assert (page.value("text"), table.fight.state().plans) == ("All in", {})


def test_a_plan_for_a_round_that_has_gone_is_refused_and_the_text_kept(table, dice):
    table.start_fight()
    table.guard(table.gm, table.ghoul)
    stale = table.ana.open(table.scene)
    assert "Automatic: Inés gave no plan" in table.gm.open(table.scene).press("Go on without them").text()
    page = stale.press("Post", {"text": "Late"})
    assert ("The fight moved on" in page.text(), page.value("text")) == (True, "Late")
    assert "Late" in page.press("Post").text(".post")


def test_the_gm_narrates_from_a_draft_and_that_ends_the_wait(table, dice):
    table.start_fight(narration_hours=12)
    ghoul_attacks_ines_once(table)
    table.guard(table.ana)
    dice.append(MISS)
    assert table.guard(table.bea).text(".awaited") == "Waiting for Inés, Marga and the GM."
    page = table.gm.open(table.scene)
    assert page.value("text") == "Ghoul attacks in vain."
    assert page.press("Post", {"text": "The blade finds only air."}).text(".awaited") == "Waiting for Inés and Marga."


def test_the_wait_for_a_narration_ends_by_itself(table, dice):
    table.start_fight(narration_hours=12)
    table.guard(table.gm, table.ghoul)
    table.guard(table.ana)
    table.guard(table.bea)
    for hours, waits in ((11, True), (13, False)):
        with time_machine.travel(timezone.now() + timedelta(hours=hours)):
            sweep()
        assert (table.fight.state().round, bool(table.fight.state().narration)) == (2, waits)


def test_a_death_is_provisional_and_the_fight_goes_on(table, dice):
    table.orders(table.ines, hero_points="never", defence="never")
    table.start_fight()
    ghoul_attacks_ines_once(table)
    table.guard(table.ana)
    dice.extend([2, 20])
    page = table.guard(table.bea)
    assert "death not confirmed" in page.text(".tracker")
    assert (page.text(".awaited"), "Confirm the death" in page.text()) == ("Waiting for Marga.", False)
    table.ana.open(table.scene).press("Confirm the death")
    assert "lifeless" in table.bea.open(table.scene).text(".tracker")


def test_a_won_fight_frees_its_fighters_and_closes_every_seal(table, dice):
    table.start_fight()
    table.post(table.gm, table.ghoul, plan_do1="move", plan_do2="move")
    table.post(table.ana, plan_do2="wait")
    dice.extend([2, 20])
    page = table.post(table.bea, plan_do2="wait")
    assert "The target of Marga is already down. Standing orders apply." in page.text()
    assert "The fight is over." in page.text()
    assert not table.fight.engagements.exists()
    assert len(table.records("close")) == len(table.records("seal"))
    assert "Inés strikes Ghoul down." in table.gm.open(table.scene).value("text")


def test_a_character_is_in_one_fight_at_a_time(table, dice):
    other = table.campaign.scenes.create(title="Roof")
    stale = table.gm.open(table.url("new_fight", other.uid))
    table.start_fight()
    assert "Inés is already in another fight" in stale.press("Start", {f"side_{table.ghoul.uid}": "b"}).text()
    table.gm.open(table.scene).follow("desk").press("Yes, end it now")
    dice.extend([1, 2, 3])
    assert stale.press("Start", {f"side_{table.ghoul.uid}": "b"}).text("#tracker-title") == "Round 1"


def test_a_hidden_fighter_is_unknown_until_it_strikes_and_then_has_an_alias(table, dice):
    lurker = table.character("Onibaba", hidden=True, alias="A shadow")
    dice.append(1)
    table.start_fight(lurker, narration_hours=1)
    page = table.ana.open(table.scene)
    assert ("A shadow" in page.html, lurker.uid in page.html) == (False, False)
    table.guard(table.gm, table.ghoul)
    table.post(table.gm, lurker, plan_target1=table.ines.uid, plan_do2="wait")
    assert not table.ana.open(table.scene).soup.select(".post")
    table.guard(table.ana, plan_if_hit1="none")
    dice.extend([6, 7])
    table.guard(table.bea)
    page = table.ana.open(table.scene)
    assert "A shadow attacks Inés (unknown weapon) and hits. Inés takes a light wound." in page.text(".results")
    assert "Knife 12" not in page.text(".results")
    assert "Onibaba" not in page.html + table.gm.open(table.scene).value("text")
    assert lurker.uid not in str(table.ledger(table.ana))


@pytest.mark.logs_errors
def test_a_crash_while_advancing_loses_no_post_and_buys_no_new_dice(table, monkeypatch):
    table.start_fight()
    table.guard(table.ana)
    fallen = set()

    def watch(seed, seal, nonce, n, throw):
        fallen.add((seal, n, faces := derive(seed, seal, nonce, n, throw)))
        return faces

    monkeypatch.setattr("dice.seals.derive", watch)
    with monkeypatch.context() as broken:
        broken.setattr("combat.fight_dice.FightDice.settle", lambda dice, close_all: 1 / 0)
        assert "Still here" in table.guard(table.bea, text="Still here").text(".post")
    before_the_crash = set(fallen)
    assert before_the_crash
    assert table.fight.state().stage == "planning"
    sweep()
    assert table.fight.state().round == 2
    assert fallen == before_the_crash
    assert table.verify(table.ana).waiting == 0


def test_a_change_to_an_action_that_was_played_meanwhile_is_refused(table, dice):
    table.start_fight()
    table.guard(table.gm, table.ghoul, plan_do2="decide")
    table.guard(table.ana)
    stale = table.ana.open(table.scene)
    table.guard(table.bea)
    page = stale.press("Post", {"action": "plan", "plan-do1": "move", "plan-do2": "other", "plan-words2": "sings"})
    assert "The fight moved on" in page.text()
    assert (page.value("plan-do1"), page.value("plan-words2")) == (None, "sings")


def test_a_whisper_cannot_pass_for_the_rounds_narration(table, dice):
    table.start_fight(narration_hours=12)
    table.guard(table.gm, table.ghoul)
    table.guard(table.ana)
    table.guard(table.bea)
    assert "for everyone" in table.post(table.gm, text="Psst", recipients=[table.ines.uid]).error_beside("recipients")
