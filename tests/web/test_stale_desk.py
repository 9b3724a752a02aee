"""The GM's buttons and forms, on a page that the game has left behind."""

from datetime import timedelta

import pytest

from campaigns.models import Campaign, Member, Scene


@pytest.fixture
def table(clock, table):
    table.orders(table.ghoul, action="guard")
    table.start_fight()
    return table


def desk(table):
    return table.gm.open(table.url("desk", table.fight.uid))


def page_about(table, name, character):
    return table.gm.open(table.url(name, table.fight.uid, character.uid))


def play_a_round(table):
    table.guard(table.ana)
    table.guard(table.bea)


def standing(table):
    fight = table.fight
    return fight.log_length, fight.round_deadline, fight.is_held, fight.paused_at, fight.scene.entries.count()


@pytest.mark.parametrize("button", ["Go on without them", "Extend by a day", "Yes, end it now", "Hold each round"])
def test_a_button_from_an_earlier_round_does_nothing_and_says_so(table, button):
    stale = desk(table)
    play_a_round(table)
    before = standing(table)
    assert "nothing was changed" in stale.press(button).text("body")
    assert standing(table) == before


def test_the_buttons_of_a_fight_that_has_ended_do_nothing_and_say_so(table):
    stale = desk(table)
    desk(table).press("Yes, end it now")
    before = standing(table)
    for button in ("Go on without them", "Extend by a day", "Yes, end it now", "Hold each round", "Pause"):
        assert "nothing was changed" in stale.press(button).text("body"), button
    assert standing(table) == before


def test_two_tabs_extend_once_and_pause_once(table):
    due, first, second = table.fight.round_deadline, desk(table), desk(table)
    first.press("Extend by a day")
    assert "already moved" in second.press("Extend by a day").text("body")
    assert table.fight.round_deadline == due + timedelta(days=1)
    first.press("Pause")
    assert "already paused" in second.press("Pause").text("body")
    first, second = desk(table), desk(table)
    first.press("Resume")
    assert "was not paused" in second.press("Resume").text("body")


def test_only_the_plan_that_the_gm_saw_is_sent_back(table):
    table.guard(table.ana)
    form = page_about(table, "send_back", table.ines)
    table.post(table.ana, action="plan", plan_do1="attack", plan_do2="wait")
    refused = form.press("Send back", {"reason": "Do something"})
    assert table.ines.uid in table.fight.state().plans
    assert ("Attack → Ghoul" in refused.text(), refused.value("reason")) == (True, "Do something")
    refused.press("Send back")
    assert table.ines.uid not in table.fight.state().plans


def test_a_modifier_for_an_earlier_round_is_refused_with_its_text_kept(table):
    form = page_about(table, "modify", table.ines)
    play_a_round(table)
    refused = form.press("Save", {"name": "darkness", "amount": "-3"})
    assert (table.fight.state().modifiers, refused.value("name")) == ((), "darkness")


def test_taking_someone_out_from_two_tabs_says_that_they_are_gone(table):
    first, second = (page_about(table, "leave", table.ines) for _tab in range(2))
    first.press("Save")
    assert "Inés is no longer in the fight" in second.press("Save").text("body")


def test_an_old_page_does_not_lower_a_new_x_card(table, clock):
    table.ana.open(table.scene).press("Raise the X-card")
    stale = table.gm.open(table.scene)
    table.gm.open(table.scene).press("Go on with the scene")
    clock.skip(minutes=5)
    table.bea.open(table.scene).press("Raise the X-card")
    page = stale.press("Go on with the scene")
    assert (Scene.objects.get(pk=table.scene.pk).is_stopped, "raised again" in page.text()) == (True, True)


def test_two_copies_of_the_pace_form_keep_both_changes(table):
    first, second, third = (table.gm.open(table.url("pace")) for _tab in range(3))
    first.press("Save", {"round_hours": "24", "weekdays": ["1"]})
    second.press("Save", {"reaction_hours": "4"})
    assert "24" in third.press("Save", {"round_hours": "72"}).error_beside("round_hours")
    assert Campaign.objects.values_list("round_hours", "weekdays", "reaction_hours").get() == (24, [1], 4)


def test_two_copies_of_the_away_form_keep_both_changes(table):
    table.bea.open(table.url("away")).press("Save", {"until": "2027-03-10"})
    first, second = (table.bea.open(table.url("away")) for _tab in range(2))
    first.press("Save", {"stand_in": table.ana_member.uid})
    second.press("Save", {"until": "2027-03-20"})
    bea = Member.objects.get(pk=table.bea_member.pk)
    assert (bea.away_until.day, bea.characters.get().stand_in) == (20, table.ana_member)


def test_two_copies_of_the_map_keep_both_moves(table):
    url = table.url("ground", table.fight.uid)
    table.gm.open(url).press("Save")
    first, second, third = (table.gm.open(url) for _tab in range(3))
    ines, marga = f"at_{table.ines.uid}", f"at_{table.marga.uid}"
    first.press("Save", {ines: "1, 2"})
    second.press("Save", {marga: "3, 4"})
    assert "1, 2" in third.press("Save", {ines: "5, 6"}).error_beside(ines)
    positions = table.fight.state().positions
    assert (positions[table.ines.uid], positions[table.marga.uid]) == ((1, 2), (3, 4))


def test_two_copies_of_the_desks_plans_keep_both_changes(table):
    url, ghoul = table.url("plans", table.fight.uid), table.ghoul.uid
    table.gm.open(url).press("Save the ticked plans", {f"{ghoul}-do1": "wait", f"{ghoul}-do2": "wait"})
    first, second = (table.gm.open(url) for _tab in range(2))
    first.press("Save the ticked plans", {f"{ghoul}-do1": "attack"})
    second.press("Save the ticked plans", {f"{ghoul}-do2": "attack"})
    assert [action.do for action in table.fight.state().plans[ghoul].actions] == ["attack", "attack"]
