"""A pause costs nobody time, and gives nobody the same hour twice."""

from datetime import timedelta
from itertools import permutations

import pytest
from django.utils import timezone

from campaigns.models import Campaign, Scene
from combat import deadlines
from combat.models import OpenQuestion
from combat.x_card import set_x_card

PAUSES = ("campaign", "fight", "x_card")


@pytest.fixture
def table(clock, table):
    table.orders(table.ghoul, action="guard")
    return table


def switch(table, pause, on):
    with table.locked() as campaign:
        if pause == "campaign":
            (deadlines.pause_campaign if on else deadlines.resume_campaign)(campaign)
        elif pause == "fight":
            (deadlines.pause_fight if on else deadlines.resume_fight)(table.fight)
        else:
            set_x_card(Scene.objects.get(pk=table.scene.pk), on)


def wait(clock, hours):
    clock.traveller.shift(timedelta(hours=hours))


def hours_left(character):
    return round((OpenQuestion.objects.get(character=character).deadline - timezone.now()) / timedelta(hours=1))


def send_back(table, character):
    table.gm.open(table.url("send_back", table.fight.uid, character.uid)).press("Send back", {"reason": "Too far"})


def test_three_pauses_overlap_in_every_order(table, clock):
    table.start_fight()
    wait(clock, 24)
    for pausing in permutations(PAUSES):
        for resuming in permutations(PAUSES):
            for on, order in ((True, pausing), (False, resuming)):
                for pause in order:
                    switch(table, pause, on)
                    wait(clock, 0 if (on, pause) == (False, resuming[-1]) else 19)
            assert hours_left(table.ines) == 24, (pausing, resuming)


def test_pauses_that_hand_over_to_each_other_count_once(table, clock):
    table.start_fight()
    for pause, on in (("campaign", True), ("fight", True), ("campaign", False), ("x_card", True), ("fight", False)):
        wait(clock, 10)
        switch(table, pause, on)
    clock.skip(days=5)
    switch(table, "x_card", False)
    clock.skip(hours=37)
    assert table.fight.state().round == 1
    clock.skip(hours=2)
    assert table.fight.state().round == 2


@pytest.mark.parametrize("pause", PAUSES)
@pytest.mark.parametrize("during", [True, False])
def test_a_plan_sent_back_gets_the_rest_of_the_round(table, clock, pause, during):
    table.start_fight(round_hours=72)
    table.guard(table.ana)
    wait(clock, 2)
    switch(table, pause, True)
    wait(clock, 100)
    if during:
        send_back(table, table.ines)
    wait(clock, 30)
    switch(table, pause, False)
    clock.skip(seconds=1)
    if not during:
        send_back(table, table.ines)
    assert (hours_left(table.ines), hours_left(table.marga)) == (70, 70)


def test_a_round_that_opens_during_a_pause_has_all_its_time(table, clock):
    table.start_fight()
    switch(table, "campaign", True)
    wait(clock, 100)
    for visitor in (table.ana, table.bea, table.ana):
        table.guard(visitor)
    wait(clock, 30)
    switch(table, "campaign", False)
    send_back(table, table.ines)
    assert (table.fight.state().round, hours_left(table.ines), hours_left(table.marga)) == (2, 48, 48)


def test_an_extension_during_a_pause_adds_just_its_hours(table, clock):
    table.start_fight()
    table.guard(table.ana)
    switch(table, "campaign", True)
    wait(clock, 100)
    table.gm.open(table.url("desk", table.fight.uid)).press("Extend by a day")
    switch(table, "campaign", False)
    send_back(table, table.ines)
    assert (hours_left(table.ines), hours_left(table.marga)) == (72, 72)


@pytest.mark.parametrize("pause", ["campaign", "x_card"])
def test_a_requested_roll_keeps_its_time(table, clock, pause):
    asked = {"characters": [table.ines.uid], "about": "Listen", "by": "2027-03-03"}
    table.gm.open(table.url("ask_for_rolls", table.scene.uid)).press("Ask", asked)
    switch(table, pause, True)
    wait(clock, 100)
    switch(table, pause, False)
    assert hours_left(table.ines) == 60


@pytest.mark.parametrize(("start", "length", "left"), [(0, 96, 48 + 48), (96, 96, 48)])
def test_weekends_that_do_not_count_are_left_out_of_the_time_given_back(table, clock, start, length, left):
    """From Monday to Friday the time left comes to span a weekend; from Friday to Tuesday it no longer does."""
    Campaign.objects.update(skips_weekends=True)
    table.campaign.refresh_from_db()
    wait(clock, start)
    table.start_fight()
    switch(table, "fight", True)
    wait(clock, length)
    switch(table, "fight", False)
    assert hours_left(table.ines) == left
