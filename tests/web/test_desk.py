import pytest

from campaigns.models import Character
from combat.models import Fight
from tests.factories import SceneFactory

MISS = 19


@pytest.fixture
def dice(loaded_dice):
    """The order is the ghoul, Inés, Marga."""
    loaded_dice.extend([10, 5, 15])
    return loaded_dice


def desk(table):
    return table.gm.open(table.url("desk", table.fight.uid))


def act_on(table, name, character):
    return table.gm.open(table.url(name, table.fight.uid, character.uid))


def test_a_fight_is_prepared_unseen_from_the_bestiary_and_sprung_as_an_ambush(table):
    table.gm.open(table.url("new_npc")).follow("Hound").press("Save", {"name": "Wisp", "in_bestiary": "on"})
    wisp = Character.objects.get(name="Wisp")
    setup = table.gm.open(table.scene).follow("Start a fight")
    setup.press("Keep it prepared", {"count_cultist": "3", f"count_{wisp.uid}": "1", "surprised": "a"})
    assert not any(
        word in table.ana.open(p).html for word in ("Cultist", "Wisp") for p in (table.scene, table.campaign)
    )
    table.gm.open(table.scene).follow("The prepared fight").press("Start the fight")
    page = table.ana.open(table.scene)
    assert all(name in page.text(".tracker") for name in ("Cultist 1", "Cultist 3", "Wisp 1", "surprised"))
    assert (page.text(".awaited"), page.value("plan-do1")) == ("Waiting for the GM.", None)
    desk(table).follow("Plan for all NPCs").press("Save the ticked plans")
    assert "dodge" not in table.ana.open(table.scene).text(".results").lower()
    assert not any(fighter.surprised for fighter in table.fight.state().fighters)


def test_a_held_round_waits_and_the_desk_shows_each_plan_beside_its_post(table, dice):
    table.start_fight(is_held=True)
    table.guard(table.gm, table.ghoul)
    table.post(table.ana, text="I go for the eyes.", plan_do2="wait")
    table.guard(table.bea)
    card = desk(table).text('[aria-label="Inés"]')
    assert ("Attack → Ghoul" in card, "I go for the eyes." in card) == (True, True)
    act_on(table, "send_back", table.marga).press("Send back", {"reason": "You are tied up"})
    assert "sends back the plan of Marga: You are tied up" in table.bea.open(table.scene).text()
    assert "Approve" not in desk(table).text()
    table.guard(table.bea)
    act_on(table, "modify", table.ines).press("Save", {"name": "darkness", "amount": "-3"})
    dice.append(10)
    assert "needed 9 or less, rolled 10 Knife 12 darkness −3" in desk(table).press("Approve and resolve all").text(
        ".results"
    )


def test_step_by_step_stops_before_each_action_and_the_gm_can_act_for_a_player(table, dice):
    table.start_fight(is_held=True)
    table.guard(table.gm, table.ghoul)
    table.post(table.ana, plan_do2="wait")
    table.gm.open(table.url("plans", table.fight.uid) + f"?who={table.marga.uid}").press("Save the ticked plans")
    assert "The GM decides for Marga." in table.bea.open(table.scene).text()
    assert "Inés is about to act" in desk(table).press("Resolve step by step").text()
    dice.append(MISS)
    assert "Marga is about to act" in desk(table).press("Resolve step by step").text()


def test_free_words_wait_for_a_ruling_or_pass_at_the_deadline(clock, table, dice):
    table.start_fight()
    table.guard(table.gm, table.ghoul)
    table.guard(table.ana, plan_do1="other", plan_words1="I kick the lamp over")
    table.guard(table.bea, plan_do1="other", plan_words1="I sing")
    assert "Inés: “I kick the lamp over”" in desk(table).text(".question")
    dice.append(3)
    desk(table).follow("Call for a check").press("Roll for them now", {"about": "the lamp", "check-trait": "agility"})
    assert "Inés rolls Agility and succeeds" in desk(table).press("Let the round go on").text()
    clock.skip(hours=9)
    assert "Marga: “I sing”" in table.ana.open(table.scene).text(".results")


def wound_ines(table, dice, damage, **options):
    table.orders(table.ines, hero_points="never", defence="never")
    table.start_fight(**options)
    table.guard(table.gm, table.ghoul, plan_do1="attack")
    table.guard(table.ana, plan_hinder1="1")
    dice.extend([5, damage])
    table.guard(table.bea)


def test_late_hero_points_undo_a_provisional_death_on_the_same_dice(table, dice):
    wound_ines(table, dice, 20)
    assert table.sheet(table.ines).condition.wounds.dead
    form = table.gm.open(table.url("condition", table.ines.uid)).follow("The latest wound")
    assert form.options("choice")[0] == "Accept hero points late (1): a serious wound"
    form.press("Save", {"choice": next(iter(form.choices("choice"))), "reason": "She was asleep"})
    page = table.ana.open(table.scene)
    assert "The GM corrects Inés: She was asleep" in page.text()
    assert page.text(".tracker .own .gauge .unseen") == "1 serious wound 8 hero points"
    assert "1 action " in page.text(".tracker .own")
    assert (page.text(".awaited"), len(table.records("roll"))) == ("Waiting for Marga and Inés.", 5)


def test_a_rewind_gives_back_what_was_spent_voids_the_dice_and_rolls_again(table, dice):
    wound_ines(table, dice, 15)
    page = desk(table).follow("Rewind").press("Rewind", {"reason": "The door was shut"})
    condition = table.sheet(table.ines).condition
    assert (condition.wounds.serious, condition.hero_points, len(table.records("void"))) == (0, 10, 1)
    dice.append(MISS)
    page.press("Approve and resolve all")
    seen = table.ana.open(table.scene)
    assert "takes a serious wound" in seen.text(".void")
    assert "The GM rewinds the fight: The door was shut" in seen.text()
    assert table.rebuilt_state() == table.fight.stored_state


def test_initiative_changed_mid_round_lets_nobody_act_twice(table, dice):
    table.start_fight()
    table.guard(table.gm, table.ghoul, plan_do1="move")
    table.guard(table.ana, plan_do1="decide")
    table.guard(table.bea, plan_do1="move")
    table.gm.open(table.url("condition", table.ghoul.uid)).press("Save", {"initiative": "1", "reason": "It slips"})
    told = table.post(table.ana, plan_do1="move").text(".results .all")
    assert [told.count(f"{name} moves.") for name in ("Ghoul", "Inés", "Marga")] == [1, 1, 1]


def test_fighters_join_flee_and_change_hands_mid_fight(table, dice):
    table.start_fight()
    dice.append(1)
    desk(table).follow("Reinforcements").press("Save", {"count_guard": "1"})
    act_on(table, "leave", table.ghoul).press("Save", {"how": "fled"})
    table.gm.open(table.url("reassign", table.marga.uid)).press("Save", {"player": ""})
    page = table.ana.open(table.scene)
    assert ("Ghoul flees." in page.text(), page.text(".awaited")) == (True, "Waiting for Inés.")
    assert page.options("plan-target1") == ["Guard 1", "Marga"]
    assert not Fight.objects.filter(engagements__character=table.ghoul).exists()


def test_a_veiled_npcs_numbers_are_a_word_in_pages_and_a_hash_in_the_ledger(table, dice):
    Character.objects.filter(pk=table.ghoul.pk).update(veiled=True)
    wound_ines(table, dice, 2)
    page = table.ana.open(table.scene)
    assert "Ghoul (Enemies) no wounds · knife" in page.text(".tracker")
    assert "Knife 12" not in page.text()
    attack = next(
        o["terms"] for o in table.ledger(table.ana)["openings"] if o.get("terms", {}).get("purpose") == "attack"
    )
    assert len(attack["goal"]) == 64


def test_secret_rolls_of_a_fight_are_revealed_once_nobody_is_hidden(table):
    lurker = table.character("Onibaba", hidden=True)
    table.start_fight(lurker)
    assert "Reveal the secret" not in desk(table).text()
    table.gm.open(table.url("edit_character", lurker.uid)).press("Save", {"hidden": ""})
    assert table.verify(table.ana).secret > 0
    desk(table).press("Reveal the secret rolls")
    assert table.verify(table.ana).secret == 0


def ask(table, button, **fields):
    return table.gm.open(table.scene).follow("Ask for rolls").press(button, {"about": "the noise"} | fields)


def test_a_player_rolls_what_is_asked_against_a_hidden_number(table, loaded_dice):
    ask(table, "Ask", **{"characters": [table.ines.uid], "hidden": "on", "check-modifier": "-7"})
    assert "A roll from Inés" in table.ana.open("/").text()
    loaded_dice.append(4)
    page = table.ana.open(table.scene).press("Roll", table.mix(table.ana))
    assert ("fails" in page.text(".card"), "−7" in page.html, "A roll from" in page.text()) == (True, False, False)
    assert "-7" not in str([opening.get("terms") for opening in table.ledger(table.ana)["openings"]])


def test_a_secret_group_roll_can_be_revealed_later(table):
    page = ask(table, "Roll for them now", secret="on")
    assert (table.ana.open(table.scene).text(".card, .site-notice"), table.verify(table.ana).secret) == ("", 2)
    page.press("Reveal this roll")
    assert ("Inés rolls" in table.ana.open(table.scene).text(".card"), table.verify(table.ana).checked) == (True, 1)


def test_an_opposed_roll_is_rolled_again_on_a_tie(table, loaded_dice):
    loaded_dice.extend([5, 5, 9, 2])
    assert (
        "Ghoul beats Inés."
        in ask(table, "Roll for them now", characters=[table.ines.uid], against=table.ghoul.uid).text()
    )


def test_the_overview_shows_what_is_stalled_and_on_whom(clock, table):
    table.start_fight(acts_for_silent=False)
    table.guard(table.ana)
    clock.skip(days=3)
    assert "A plan for Marga stalled bea · 3 days" in table.gm.open("/").follow("What my games wait for").text()


def test_the_overview_tells_a_chosen_pause_from_an_abandoned_fight(clock, table):
    table.orders(table.ghoul, action="guard")
    table.start_fight()
    paused = desk(table).press("Pause")
    assert table.gm.open("/").follow("What my games wait for").text(".list .tag") == "paused paused"
    paused.press("Resume")
    for _ in range(3):
        clock.skip(days=3)
    assert set(table.gm.open("/").follow("What my games wait for").text(".list .tag").split()) == {"stalled"}


def test_the_clock_is_run_without_leaving_the_desk(table):
    table.start_fight()
    table.gm.open(table.url("campaign_settings")).press("Pause the campaign")
    page = desk(table).press("Resume the campaign").press("Extend by a day")
    assert (page.url, table.fight.campaign.paused_at) == (desk(table).url, None)


def test_a_finished_fight_is_not_rewound_over_later_changes(table, dice):
    wound_ines(table, dice, 15)
    desk(table).press("Yes, end it now")
    assert desk(table).follow("Rewind").options("choice")
    table.gm.open(table.url("condition", table.ines.uid)).press("Save", {"serious": "0", "reason": "A month in bed"})
    assert "This fight cannot be reopened" in desk(table).follow("Rewind").text()


def test_no_longer_holding_releases_the_round_and_the_last_surrender_ends_the_fight(table, dice):
    table.start_fight(is_held=True)
    for visitor, speaker in ((table.gm, table.ghoul), (table.ana, None), (table.bea, None)):
        table.guard(visitor, speaker)
    assert desk(table).press("Let rounds run").text("h1") == "Round 2"
    assert act_on(table, "leave", table.ghoul).press("Save", {"how": "surrendered"}).text("h1") == "The fight is over."


def test_setting_up_says_who_is_in_another_fight(table):
    table.start_fight()
    page = table.gm.open(SceneFactory(campaign=table.campaign)).follow("Start a fight")
    assert "Inés is already in another fight." in page.text()
