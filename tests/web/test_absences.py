"""Going away, coming back and going missing, and what each page then says."""

import pytest

from asalto.sweep import sweep
from campaigns.models import Member
from play.erasing import erase_account
from tests.factories import SceneFactory, UserFactory
from tests.visitor import Visitor

MISS = 19


@pytest.fixture
def table(clock, table):
    table.orders(table.ghoul, action="guard")
    return table


def away(table, visitor, until="2027-03-20", **more):
    return visitor.open(table.url("away")).press("Save", {"until": until, **more})


def awaited(table):
    return sorted(question.character.name for question in table.fight.questions.exclude(character=None))


def desk(table):
    return table.gm.open(table.url("desk", table.fight.uid))


def order_an_attack(table):
    table.bea.open(table.url("orders", table.marga.uid)).press("Save", {"action": "attack"})


def test_new_standing_orders_count_in_the_open_round(table):
    table.start_fight()
    away(table, table.bea)
    order_an_attack(table)
    assert "Attack → Ghoul" in desk(table).text('[aria-label="Marga"]')
    assert "Marga attacks Ghoul" in table.guard(table.ana).text(".results")


def test_orders_are_read_again_when_the_round_begins(table):
    table.start_fight()
    away(table, table.bea)
    table.orders(table.marga, action="attack")
    assert "Marga attacks Ghoul" in table.guard(table.ana).text(".results")


def test_new_standing_orders_count_in_a_round_that_has_begun(table, loaded_dice):
    loaded_dice.extend([10, 5, 15, MISS, MISS, MISS])
    table.start_fight(is_held=True)
    table.guard(table.gm, table.ghoul, plan_do1="attack")
    away(table, table.bea)
    table.guard(table.ana)
    desk(table).press("Resolve step by step")
    order_an_attack(table)
    assert "Marga attacks Ghoul" in desk(table).press("Approve and resolve all").text(".results")


def test_a_plan_of_ones_own_outlasts_going_away_new_orders_and_coming_back(table):
    table.start_fight()
    table.guard(table.bea)
    away(table, table.bea)
    order_an_attack(table)
    away(table, table.bea, "")
    assert awaited(table) == ["Inés"]
    assert "attacks" not in table.guard(table.ana).text(".results")


def test_someone_back_early_is_awaited_until_the_rounds_deadline(table, clock, mailoutbox):
    table.start_fight()
    away(table, table.bea)
    clock.skip(hours=5)
    away(table, table.bea, "")
    clock.skip(minutes=1)
    assert "A plan for Marga Deadline: Wed 3 Mar, 12:00" in table.bea.open("/").text()
    assert mailoutbox[-1].to == ["bea@example.com"]
    page = table.guard(table.ana)
    assert (page.text(".awaited"), "Marga is awaited again." in page.text()) == ("Waiting for Marga.", True)


def test_an_absence_that_runs_out_in_the_round_ends_in_it(table, clock):
    table.start_fight()
    away(table, table.bea, "2027-03-01")
    clock.skip(hours=13)
    assert awaited(table) == ["Inés", "Marga"]


def test_coming_back_takes_a_held_round_out_of_review(table):
    table.start_fight(is_held=True)
    away(table, table.bea)
    table.guard(table.ana)
    away(table, table.bea, "")
    assert (awaited(table), "Approve" in desk(table).text()) == (["Marga"], False)


def test_lending_after_leaving_asks_the_stand_in_and_coming_back_asks_the_player(table):
    table.start_fight()
    away(table, table.bea)
    away(table, table.bea, stand_in=table.ana_member.uid)
    assert "A plan for Marga" in table.ana.open("/").text()
    assert "Your turn" not in table.bea.open(table.scene).text(".story")
    away(table, table.bea, "")
    assert ["A plan for Marga" in visitor.open("/").text() for visitor in (table.ana, table.bea)] == [False, True]


def test_a_stand_in_who_comes_back_is_asked_for_both_characters(table):
    cris = table.join(UserFactory(username="cris"))
    table.start_fight()
    away(table, table.bea, stand_in=cris.uid)
    away(table, Visitor(cris.user))
    assert awaited(table) == ["Inés"]
    away(table, Visitor(cris.user), "")
    assert awaited(table) == ["Inés", "Marga"]


def test_whoever_is_given_an_absent_players_character_is_asked_for_its_plan(table):
    table.start_fight()
    away(table, table.bea)
    table.gm.open(table.url("reassign", table.marga.uid)).press("Save", {"player": table.ana_member.uid})
    assert "A plan for Marga" in table.ana.open("/").text()


def test_lending_needs_a_date_and_a_character(table):
    page = away(table, table.bea, "", stand_in=table.ana_member.uid)
    assert ("until when" in page.error_beside("until"), page.value("stand_in")) == (True, table.ana_member.uid)
    assert "no character" in away(table, table.gm, stand_in=table.ana_member.uid).error_beside("stand_in")
    assert "not marked as away" in away(table, table.bea, "").text("body")


def test_a_fights_round_is_never_shorter_than_the_reaction_window(table):
    setup = table.gm.open(table.scene).follow("Start a fight")
    fighters = {f"side_{table.ghoul.uid}": "b"}
    assert "(8)" in setup.press("Start the fight", fighters | {"round_hours": "2"}).error_beside("round_hours")
    setup.press("Start the fight", fighters | {"round_hours": "8"})
    page = table.gm.open(table.url("pace")).press("Save", {"reaction_hours": "9"})
    assert "The Cellar has 8 h" in page.error_beside("reaction_hours")


def what_the_gm_reads(table):
    return [desk(table).text(), table.gm.open(table.scene).text(".tracker"), table.gm.open("/desk/").text()]


def test_a_player_who_misses_two_deadlines_is_flagged_everywhere(table, clock):
    table.start_fight()
    for _ in range(2):
        table.guard(table.ana)
        clock.skip(hours=49)
    assert all("Marga has missed two rounds. Marga is no longer awaited" in text for text in what_the_gm_reads(table))
    home = table.bea.open("/")
    assert "You have missed two rounds in The Asylum" in home.text()
    home.follow("Change my absence").press("Save")
    assert awaited(table) == ["Inés", "Marga"]


def test_when_all_are_missing_they_are_still_awaited(table, clock):
    table.start_fight()
    for _ in range(2):
        clock.skip(hours=49)
    assert awaited(table) == ["Inés", "Marga"]
    for text in what_the_gm_reads(table):
        assert ("Marga has missed two rounds" in text, "no longer awaited" in text) == (True, False)


@pytest.mark.parametrize(
    ("how", "reason"),
    [
        ("unclaimed", "Nobody has claimed the seat that plays Marga."),
        ("deleted", "Whoever played Marga has deleted their account."),
        ("removed", "Whoever played Marga is no longer in the campaign."),
        ("away", "Whoever plays Marga is away until March 20."),
    ],
)
def test_each_absence_is_given_its_own_reason(table, how, reason):
    seat = Member.objects.filter(pk=table.bea_member.pk)
    if how == "unclaimed":
        seat.update(user=None, former_name="bea")
    elif how == "deleted":
        erase_account(table.bea_member.user)
    elif how == "removed":
        seat.update(removed=True)
    else:
        away(table, table.bea)
    table.start_fight()
    for text in what_the_gm_reads(table):
        assert (f"{reason} Marga is no longer awaited" in text, "missed two" in text) == (True, False)
    assert reason not in table.ana.open(table.scene).text()


def test_a_plan_sent_back_says_why_until_another_is_given(table, clock, mailoutbox):
    said = "The GM sent back the plan of Inés: You're <tied> up"
    table.start_fight()
    table.guard(table.ana)
    form = table.gm.open(table.url("send_back", table.fight.uid, table.ines.uid))
    form.press("Send back", {"reason": "You're <tied> up"})
    clock.skip(minutes=1)
    assert said in table.ana.open("/").text()
    assert "You're <tied> up" in table.ana.open(table.scene).text("#act")
    assert said in next(mail.body for mail in mailoutbox if mail.to == ["ana@example.com"])
    assert "tied" not in table.bea.open("/").text()
    away(table, table.ana)
    away(table, table.ana, "")
    assert said in table.ana.open("/").text()
    table.guard(table.ana)
    table.guard(table.bea)
    assert "tied" not in table.ana.open("/").text()


def test_the_x_card_is_on_every_overview_of_those_in_the_scene(table):
    secret = SceneFactory(campaign=table.campaign, title="Attic", audience=table.ines.uid)
    table.ana.open(secret).press("Raise the X-card")
    places = [(table.gm, "/"), (table.gm, "/desk/"), (table.gm, table.campaign), (table.ana, "/")]
    assert all("X-card raised" in visitor.open(place).text() for visitor, place in places)
    assert not any("X-card" in table.bea.open(place).text() for place in ("/", table.campaign))
    table.gm.open(secret).press("Go on with the scene")
    assert not any("X-card raised" in visitor.open(place).text() for visitor, place in places)


def test_the_desk_shows_the_x_card_and_lowers_it(table):
    table.start_fight()
    table.ana.open(table.scene).press("Raise the X-card")
    desk(table).press("Go on with the scene")
    assert "X-card" not in desk(table).text()


def test_a_player_who_is_admitted_again_is_asked_for_the_open_round(table):
    table.start_fight()
    for change, asked in (("remove", ["Inés"]), ("readmit", ["Inés", "Marga"])):
        table.gm.send(table.url("change_member", table.bea_member.uid), {"change": change})
        sweep()
        assert awaited(table) == asked


def test_sending_back_the_plan_of_someone_away_says_that_they_are(table):
    table.start_fight()
    away(table, table.bea)
    form = table.gm.open(table.url("send_back", table.fight.uid, table.marga.uid))
    assert "Marga is away until" in form.press("Send back", {"reason": "No"}).text(".notice")
