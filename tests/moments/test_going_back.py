"""What an overrule or a rewind gives back, and what it keeps."""

from tests.moments.steps import (
    KULT_ORDER,
    L5R_HIT,
    condition,
    correct,
    desk,
    ghoul_attacks_ines,
    ines_attacks_ghoul,
    overrule,
    overrule_form,
    pick,
    rewind,
    second_look,
)

SERIOUS, MISS = [5, 15], [19]


def test_a_hit_overruled_to_a_miss_returns_the_victims_points(table, loaded_dice):
    ghoul_attacks_ines(table, loaded_dice, [5, 18], hero_points="spend")
    spent = 10 - condition(table, table.ines).hero_points
    assert spent > 1
    overrule(table, "Ghoul attacks Inés", "Overrule it: a miss")
    assert condition(table, table.ines).hero_points == 10
    assert f"Inés gets {spent} hero points back." in table.ana.open(table.scene).text(".results")

    overrule(table, "misses after all", "a hit with effect 0")
    overrule(table, "gets through after all", "Overrule it: a miss")
    assert condition(table, table.ines).hero_points == 10


def test_a_hit_overruled_to_a_miss_returns_the_action_spent_on_dodging_it(table, loaded_dice):
    loaded_dice.extend(KULT_ORDER)
    table.start_fight()
    table.guard(table.gm, table.ghoul, plan_do1="attack", plan_target1=table.ines.uid)
    table.guard(table.ana, plan_do1="move", plan_if_hit1="dodge")
    loaded_dice.extend([5, 19, 3])
    assert "Inés moves." not in table.guard(table.bea).text(".results")
    overrule(table, "Ghoul attacks Inés", "Overrule it: a miss").press("Approve and resolve all")
    assert "Inés moves." in table.ana.open(table.scene).text(".results")


def test_an_overruled_wound_returns_the_points_spent_against_it(table, loaded_dice):
    ghoul_attacks_ines(table, loaded_dice, [2, 14], hero_points="spend")
    assert condition(table, table.ines).hero_points < 10
    second_look(table, table.ines, "Overrule it: no harm")
    assert condition(table, table.ines).hero_points == 10
    overrule(table, "Ghoul attacks Inés", "Overrule it: a miss")
    assert condition(table, table.ines).hero_points == 10


def test_an_overruled_escape_returns_its_points_once(table, loaded_dice):
    loaded_dice.extend(KULT_ORDER)
    table.orders(table.ines, hero_points="never", defence="never")
    table.start_fight()
    table.guard(table.gm, table.ghoul, plan_do1="grab", plan_target1=table.ines.uid)
    table.guard(table.ana)
    loaded_dice.extend([5, 12])
    table.guard(table.bea)
    table.guard(table.gm, table.ghoul)
    table.guard(table.bea)
    loaded_dice.append(2)
    assert table.guard(table.ana, plan_do1="escape", plan_hero_points1="3").status == 200
    assert condition(table, table.ines).hero_points == 7
    overrule(table, "breaks free", "still held")
    assert condition(table, table.ines).hero_points == 10
    overrule(table, "Inés gets 3 hero points back", "breaks free")
    assert condition(table, table.ines).hero_points == 10


def test_void_spent_against_an_overruled_wound_comes_back(samurai, loaded_dice):
    samurai.orders(samurai.ghoul, void="spend", avoid="worse")
    ines_attacks_ghoul(samurai, loaded_dice, L5R_HIT)
    assert condition(samurai, samurai.ghoul).void_spent == 1
    second_look(samurai, samurai.ghoul, "Overrule it: damage 0")
    assert (condition(samurai, samurai.ghoul).void_spent, condition(samurai, samurai.ghoul).wounds) == (0, 0)


def test_void_accepted_late_comes_back_when_that_miss_is_overruled(samurai, loaded_dice):
    ines_attacks_ghoul(samurai, loaded_dice, L5R_HIT)
    overrule(samurai, "hits", "Void late")
    loaded_dice.extend([1, 1])
    overrule(samurai, "misses", "a hit")
    assert condition(samurai, samurai.ghoul).void_spent == 0


def spend_on_a_check(table, dice, points):
    dice.append(10)
    table.post(table.ana, action="check", check_trait="agility", check_hero_points=str(points))


def test_points_spent_on_a_check_stay_spent_through_every_rewind(table, loaded_dice):
    ghoul_attacks_ines(table, loaded_dice, MISS)
    spend_on_a_check(table, loaded_dice, 3)
    for _ in range(2):
        loaded_dice.extend(MISS)
        rewind(table, "The start of round 1").press("Approve and resolve all")
        assert condition(table, table.ines).hero_points == 7


def test_points_that_a_check_has_taken_cannot_be_spent_late(table, loaded_dice):
    ghoul_attacks_ines(table, loaded_dice, SERIOUS)
    assert "late" in overrule_form(table, "Ghoul attacks Inés").text("fieldset")
    spend_on_a_check(table, loaded_dice, 10)
    assert "The target spends" not in overrule_form(table, "Ghoul attacks Inés").text("fieldset")


def test_an_overrule_keeps_later_corrections(table, loaded_dice):
    ghoul_attacks_ines(table, loaded_dice, SERIOUS)
    correct(table, table.marga, "It snaps", broken=["knife"], initiative="40")
    correct(table, table.ines, "Glass", scratches="2")
    assert "The GM corrects Marga: It snaps" in overrule_form(table, "Ghoul attacks Inés").text()
    overrule(table, "Ghoul attacks Inés", "Overrule it: a miss")
    wounds = condition(table, table.ines).wounds
    assert (wounds.serious, wounds.scratches, condition(table, table.marga).broken) == (0, 2, ("knife",))
    assert "Initiative 40" in desk(table).text('[aria-label="Marga"]')


def test_an_l5r_overrule_keeps_later_corrections(samurai, loaded_dice):
    ines_attacks_ghoul(samurai, loaded_dice, L5R_HIT)
    correct(samurai, samurai.ghoul, wounds="18", broken=["knife"], void="1", prone="on")
    overrule(samurai, "hits", "Overrule it: a miss")
    now = condition(samurai, samurai.ghoul)
    assert (now.wounds, now.broken, now.void_spent) == (3, ("knife",), 1)
    assert samurai.fight.state().board.fighters[samurai.ghoul.uid].prone


def test_the_gm_can_undo_a_correction_with_the_rewind(table, loaded_dice):
    ghoul_attacks_ines(table, loaded_dice, MISS)
    correct(table, table.marga, broken=["knife"])
    tick = desk(table).follow("Rewind").soup.select_one("[name=undo]")["value"]
    rewind(table, "The start of round 1", undo=[tick])
    assert condition(table, table.marga).broken == ()


def test_the_form_lists_what_cannot_be_kept(table, loaded_dice):
    ghoul_attacks_ines(table, loaded_dice, SERIOUS)
    second_look(table, table.ines, "Overrule it: a light wound")
    table.gm.open(table.url("modify", table.fight.uid, table.ines.uid)).press("Save", {"name": "fog", "amount": "-3"})
    for form in (overrule_form(table, "Ghoul attacks Inés"), desk(table).follow("Rewind")):
        assert ("Thick coat" in form.text(".caution"), "fog" in form.text(".caution")) == (True, True)
    overrule(table, "Ghoul attacks Inés", "Overrule it: a miss")
    assert condition(table, table.ines).wounds.light == 0


def test_sparing_a_life_goes_with_the_death_that_is_undone(table, loaded_dice):
    ghoul_attacks_ines(table, loaded_dice, [5, 20])
    correct(table, table.ines, dead="", serious="1")
    overrule(table, "Ghoul attacks Inés", "Overrule it: a miss")
    assert condition(table, table.ines).wounds.serious == 0


def test_lessening_an_undone_wound_heals_no_older_one(table, loaded_dice):
    correct(table, table.ines, "From yesterday", light="1")
    ghoul_attacks_ines(table, loaded_dice, SERIOUS)
    correct(table, table.ines, "Only a scratch", serious="0", scratches="1")
    overrule(table, "Ghoul attacks Inés", "Overrule it: a miss")
    wounds = condition(table, table.ines).wounds
    assert (wounds.scratches, wounds.light, wounds.serious) == (0, 1, 0)


def test_lessening_an_undone_l5r_wound_heals_no_older_one(samurai, loaded_dice):
    correct(samurai, samurai.ghoul, "From yesterday", wounds="8")
    ines_attacks_ghoul(samurai, loaded_dice, L5R_HIT)
    correct(samurai, samurai.ghoul, "Only 5 of those 15", wounds="13")
    overrule(samurai, "hits", "Overrule it: a miss")
    assert condition(samurai, samurai.ghoul).wounds == 8


def test_a_later_overrule_is_listed_when_an_earlier_one_undoes_it(table, loaded_dice):
    loaded_dice.extend(KULT_ORDER)
    for victim in (table.ines, table.marga):
        table.orders(victim, hero_points="never", defence="never")
    table.start_fight()
    targets = {"plan_target1": table.ines.uid, "plan_target2": table.marga.uid}
    table.guard(table.gm, table.ghoul, plan_do1="attack", plan_do2="attack", **targets)
    table.guard(table.ana)
    loaded_dice.extend([5, 10, 5, 15])
    table.guard(table.bea)
    overrule(table, "Ghoul attacks Marga", "Overrule it: a miss", reason="She is behind the pillar")
    assert "behind the pillar" in overrule_form(table, "Ghoul attacks Inés").text(".caution")


def test_a_plan_that_an_overrule_undid_goes_back_to_its_player_with_the_reason(table, loaded_dice):
    ghoul_attacks_ines(table, loaded_dice, SERIOUS)
    table.guard(table.bea, plan_do1="other", plan_words1="I cut the rope")
    overrule(table, "Ghoul attacks Inés", "Overrule it: a miss")
    thread = table.bea.open(table.scene)
    assert (thread.value("plan-words1"), "undone)" in thread.text(".results")) == ("I cut the rope", True)
    assert ["It was dark" in each.open("/").text() for each in (table.bea, table.ana)] == [True, False]


def test_a_reopened_fight_has_todays_cast(table):
    lurker = table.character("Onibaba", hidden=True)
    for npc in (table.ghoul, lurker):
        table.orders(npc, action="guard")
    table.start_fight(lurker)
    desk(table).press("Go on without them").follow("GM's desk").press("Yes, end it now")
    table.gm.open(table.url("edit_character", lurker.uid)).press("Save", {"hidden": ""})
    table.gm.open(table.url("reassign", table.ghoul.uid)).press("Save", {"player": table.ana_member.uid})
    rewind(table, "The start of round 1").press("Approve and resolve all")
    assert "Onibaba" in table.ana.open(table.scene).text(".tracker")
    assert "A plan for Ghoul" in table.ana.open("/").text()


def test_a_finished_fight_says_why_it_cannot_be_reopened(table, loaded_dice):
    ghoul_attacks_ines(table, loaded_dice, SERIOUS)
    desk(table).press("Yes, end it now")
    spend_on_a_check(table, loaded_dice, 1)
    for link in ("Rewind", "Overrule a result"):
        assert "the wounds, points, bonuses or arms of Inés have changed" in desk(table).follow(link).text("body")


def test_an_outcome_that_has_gone_is_refused_in_plain_words(table, loaded_dice):
    ghoul_attacks_ines(table, loaded_dice, SERIOUS)
    form = overrule_form(table, "Ghoul attacks Inés")
    assert not form.soup.select("[name=choice][checked]")
    spend_on_a_check(table, loaded_dice, 10)
    refused = form.press("Save", {"choice": pick(form, "target spends"), "reason": "Late"})
    assert refused.error_beside("choice") == "That option is no longer available. Choose again."


def test_folded_results_tell_a_bystander_what_an_overrule_decided(table, loaded_dice):
    ghoul_attacks_ines(table, loaded_dice, SERIOUS)
    for number in range(6):
        correct(table, table.marga, f"Correction {number}", initiative=str(20 + number))
    overrule(table, "Ghoul attacks Inés", "Overrule it: a miss")
    shown = table.bea.open(table.scene).text(".recap")
    assert "It was dark Ghoul against Inés: The attack misses after all." in shown


def test_folded_l5r_results_tell_it_too(samurai, loaded_dice):
    ines_attacks_ghoul(samurai, loaded_dice, L5R_HIT)
    for number in range(6):
        correct(samurai, samurai.marga, f"Correction {number}", wounds=str(1 + number))
    overrule(samurai, "hits", "Overrule it: a miss")
    shown = samurai.bea.open(samurai.scene).text(".recap")
    assert "It was dark Inés attacks Ghoul (knife) and misses." in shown
