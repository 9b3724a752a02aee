"""The GM's modifiers with dice, claims, and fleeing."""

from tests.growth.steps import fresh, refused, set_state

HIGH_GROUND = {"plan_claim_to": "attack", "plan_claim_amount": "+2", "plan_claim_reason": "High ground"}


def desk(table):
    return table.gm.open(table.url("desk", table.fight.uid))


def hold_back(table):
    table.orders(table.ghoul, action={"kult": "guard", "l5r": "defend"}[table.campaign.system_key])


def waiting(table):
    return {"kult": {"plan_do1": "wait", "plan_do2": "wait"}, "l5r": {"plan_do": "wait"}}[table.campaign.system_key]


def rewind(table, **more):
    """Goes back as far as the form allows."""
    page = table.gm.open(table.url("rewind", table.fight.uid))
    return page.press("Rewind", {"choice": list(page.choices("choice"))[-1], "reason": "Again"} | more)


def test_the_gms_modifier_can_add_a_die_or_change_something_else(samurai):
    samurai.start_fight()
    modify = samurai.url("modify", samurai.fight.uid, samurai.ines.uid)
    page = samurai.gm.open(modify)
    assert "Write dice rolled and kept" in refused(page, "Save", {"name": "Roof", "amount": "+1k"}, "amount")
    page.press("Save", {"name": "Roof", "amount": "+1g1"})
    odds = samurai.ana.open(samurai.scene).text("#odds")
    assert "6k3" in odds
    assert "Roof" in odds
    assert "Cover" in samurai.gm.open(modify).press("Save", {"name": "Cover", "to": "tn", "amount": "10"}).text()
    desk(samurai).press("Remove")
    assert "5k2" in samurai.ana.open(samurai.scene).text("#odds")


def test_a_claim_that_is_refused_in_time_never_counts(either):
    table = either
    table.start_fight()
    table.post(table.ana, action="plan", **HIGH_GROUND)
    assert "Inés claims +2" in desk(table).text()
    tab = desk(table).follow("Refuse the claim")
    desk(table).follow("Refuse the claim").press("Refuse the claim")
    assert "has been refused" in tab.press("Refuse the claim").text()
    assert table.fight.state().plans[table.ines.uid].claim is None
    assert "The GM refuses the modifier that Inés claimed" in table.ana.open(table.scene).text()


def test_a_claim_that_has_counted_is_refused_by_going_back(either):
    table = either
    hold_back(table)
    table.start_fight()
    table.post(table.ana, action="plan", **HIGH_GROUND)
    early = desk(table).follow("Refuse the claim")
    table.post(table.bea, action="plan", **waiting(table))
    assert "claimed: High ground" in table.bea.open(table.scene).text()

    warned = early.press("Refuse the claim")
    assert "has counted since" in warned.text()
    warned.press("Refuse the claim", {"reason": "It is flat here"})

    assert table.fight.state().round == 1
    assert not table.bea.open(table.scene).soup.select(".card:not(.void):-soup-contains('claimed: High ground')")
    assert "Claimed modifiers" not in desk(table).text()
    assert table.rebuilt_state() == table.fight.stored_state

    rewind(table)
    assert table.fight.state().plans[table.ines.uid].claim is None


def test_a_claim_on_a_check_is_refused_on_its_post(table, loaded_dice):
    loaded_dice.append(14)
    table.post(table.ana, action="check", check_claim_to="check", check_claim_amount="3", check_claim_reason="Torch")
    assert "Refuse the claim" not in table.ana.open(table.scene).text()
    page = table.gm.open(table.scene).follow("Refuse the claim").press("Refuse the claim")
    assert "Refuse the claim" not in page.text()
    told = table.ana.open(table.scene).text(".post")
    assert "This roll does not count." in told
    assert "Spend" not in told


def flee(table):
    hold_back(table)
    table.start_fight()
    waits = waiting(table)
    table.post(table.ana, action="plan", **waits | {next(iter(waits)): "flee"})
    table.post(table.bea, action="plan", **waits)


def test_a_flight_frees_its_fighter_and_a_rewind_brings_them_back(either):
    table = either
    flee(table)
    assert table.fight.state().fighter(table.ines.uid).gone
    assert "rest" in table.ana.open(table.scene).choices("action")

    rewind(table)
    assert not table.fight.state().fighter(table.ines.uid).gone
    assert fresh(table.ines).engagement.fight == table.fight
    assert table.rebuilt_state() == table.fight.stored_state


def test_a_flight_is_final_once_its_fighter_has_changed_elsewhere(samurai):
    flee(samurai)
    set_state(samurai, samurai.ines, wounds=3)
    assert "Nothing can be rewound" in samurai.gm.open(samurai.url("rewind", samurai.fight.uid)).text()


def test_the_gm_closes_the_way_out_from_the_start_or_from_the_desk(table):
    setup = table.gm.open(table.url("new_fight", table.scene.uid))
    setup.press("Start the fight", {f"side_{table.ghoul.uid}": "b", "no_way_out": "on"})
    assert "flee" not in table.ana.open(table.scene).choices("plan-do1")
    desk(table).press("Open the way out")
    tab = table.ana.open(table.scene)
    assert "flee" in tab.choices("plan-do1")
    desk(table).press("Close the way out")
    assert "no way out" in refused(tab, "Post", {"action": "plan", "plan-do1": "flee"}, "plan-do1")


def test_a_flight_or_a_fight_is_final_once_a_weapon_has_changed_hands(either):
    flee(either)
    either.ana.open(either.url("give", either.ines.uid)).press("Hand it over", {"to": "stash"})
    assert "Nothing can be rewound" in either.gm.open(either.url("rewind", either.fight.uid)).text()

    either.post(either.bea, action="plan", **waiting(either))
    desk(either).press("Yes, end it now")
    assert either.gm.open(either.url("rewind", either.fight.uid)).choices("choice")
    either.gm.open(either.url("give", either.ghoul.uid)).press("Hand it over", {"to": either.marga.uid})
    assert "cannot be reopened" in either.gm.open(either.url("rewind", either.fight.uid)).text()


def freeze(table, character):
    given = {"condition": "another", "name": "Frozen", "forbids_acting": "on", "lasts": "fight"}
    table.gm.open(character).follow("Set a condition").press("Set it", given)


def test_a_condition_of_a_later_round_is_undone_and_the_form_says_so(either):
    hold_back(either)
    either.start_fight()
    for player in (either.ana, either.bea):
        either.post(player, action="plan", **waiting(either))
    freeze(either, either.ghoul)
    assert either.fight.is_over
    assert "Frozen" in either.gm.open(either.url("rewind", either.fight.uid)).text(".caution")
    rewind(either)
    assert (either.fight.is_over, fresh(either.ghoul).sheet.features) == (False, ())


def test_a_condition_of_the_same_round_is_kept_unless_the_gm_ticks_it(table):
    hold_back(table)
    table.start_fight(is_held=True)
    table.post(table.ana, action="plan")
    table.guard(table.bea)
    desk(table).press("Resolve step by step")
    freeze(table, table.ines)
    page = table.gm.open(table.url("rewind", table.fight.uid))
    [tick] = page.soup.select('[name="undo"]')
    assert "Frozen" in tick.parent.get_text()
    rewind(table, undo=[tick["value"]])
    assert fresh(table.ines).sheet.features == ()
