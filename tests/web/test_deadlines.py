import pytest

from combat.models import Fight
from combat.models import OpenQuestion as Question

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def table(clock, table):
    """Nobody gets hurt, so the fight lasts."""
    table.orders(table.ghoul, action="guard")
    return table


def awaited(table):
    return sorted(question.character.name for question in table.fight.questions.all())


def test_the_silent_take_their_default_at_the_deadline_which_each_reads_in_their_own_zone(table, clock):
    table.gm.open(table.url("pace")).press("Save", {"round_hours": "24"})
    table.bea.open("/accounts/profile/").press("Save", {"time_zone": "America/Bogota"})
    table.start_fight()
    assert "Deadline: Tue 2 Mar, 12:00 UTC" in table.guard(table.ana).text(".tracker")
    assert "Deadline: Tue 2 Mar, 07:00 -05" in table.bea.open("/").text()
    clock.skip(hours=23)
    assert awaited(table) == ["Marga"]
    clock.skip(hours=1, minutes=1)
    assert "Automatic: Marga gave no plan" in table.ana.open(table.scene).text()
    assert table.fight.state().round == 2


def test_after_downtime_a_fight_moves_one_round(table, clock):
    table.start_fight()
    clock.skip(days=30)
    clock.skip(minutes=1)
    assert table.fight.state().round == 2


def test_a_reaction_has_a_shorter_window_and_silence_spends_only_what_orders_allow(table, clock, loaded_dice):
    loaded_dice.extend([10, 5, 15, 6, 7])
    table.orders(table.ines, hero_points="ask", defence="never")
    table.start_fight()
    table.guard(table.gm, table.ghoul, plan_do1="attack")
    table.guard(table.ana)
    table.guard(table.bea)
    clock.skip(hours=7)
    assert Question.objects.get().kind == "hero_points"
    clock.skip(hours=2)
    condition = table.sheet(table.ines).condition
    assert (condition.wounds.light, condition.hero_points) == (1, 10)


def test_a_deadline_may_only_tell_the_gm(table, clock, mailoutbox):
    table.start_fight(acts_for_silent=False)
    clock.skip(hours=49)
    clock.skip(hours=49)
    assert awaited(table) == ["Inés", "Marga"]
    assert [
        mail.subject for mail in mailoutbox if mail.to == ["gm@example.com"] and "happened" not in mail.subject
    ] == ["[Asalto] A deadline has passed in The Asylum"]


def test_a_pause_keeps_the_time_that_was_left_and_a_deadline_can_be_extended(table, clock):
    table.start_fight()
    clock.skip(hours=28)
    table.gm.open(table.url("campaign_settings")).press("Pause the campaign")
    clock.skip(days=10)
    table.gm.open(table.campaign).press("Resume the campaign")
    table.gm.open(table.scene).follow("desk").press("Extend by a day")
    clock.skip(hours=43)
    assert table.fight.state().round == 1
    clock.skip(hours=2)
    assert table.fight.state().round == 2


def test_two_rounds_with_no_post_pause_the_fight_and_tell_everyone(table, clock, mailoutbox):
    table.start_fight()
    for _ in range(5):
        clock.skip(hours=49)
    assert table.fight.state().round == 3
    assert "the fight is paused" in table.ana.open(table.scene).text()
    assert sorted(mail.to[0][:2] for mail in mailoutbox if "Paused" in mail.subject) == ["an", "be", "gm"]
    table.guard(table.ana)
    assert (table.fight.paused_at, table.fight.state().round) == (None, 4)


def test_after_two_missed_rounds_a_player_is_not_awaited_until_they_post(table, clock):
    table.start_fight()
    for _ in range(2):
        table.guard(table.ana)
        clock.skip(hours=49)
    assert awaited(table) == ["Inés"]
    assert "Marga has missed two rounds" in table.gm.open(table.scene).text(".tracker")
    table.post(table.bea, text="Sorry! Back.", action="")
    table.guard(table.ana)
    assert awaited(table) == ["Inés", "Marga"]


def test_someone_away_is_neither_awaited_nor_nudged(table, clock, mailoutbox):
    table.start_fight()
    form = table.bea.open(table.url("away"))
    assert "within the next year" in form.press("Save", {"until": "2027-02-01"}).error_beside("until")
    form.press("Save", {"until": "2027-03-02"})
    clock.skip(minutes=1)
    assert (awaited(table), [mail.to for mail in mailoutbox]) == (["Inés"], [["ana@example.com"]])
    clock.skip(hours=49)
    assert awaited(table) == ["Inés", "Marga"]


@pytest.mark.parametrize("friend", ["ana", "gm"])
def test_a_character_is_lent_until_its_player_is_back(table, clock, friend):
    visitor, member = getattr(table, friend), getattr(table, f"{friend}_member")
    table.start_fight(round_hours=200)
    table.bea.open(table.url("away")).press("Save", {"until": "2027-03-02", "stand_in": member.uid})
    assert "A plan for Marga" in visitor.open("/").text()
    table.guard(visitor, table.marga)
    assert awaited(table) == ["Inés"]
    clock.skip(days=2)
    assert "Marga" not in visitor.open(table.scene).options("speaker")


def test_a_story_scene_can_ask_for_posts_and_home_lists_the_soonest_first(table, clock):
    table.start_fight()
    table.scene = table.campaign.scenes.create(title="Roof")
    table.gm.open(table.scene).follow("Ask for a post").press(
        "Ask", {"characters": [table.ines.uid], "by": "2027-03-01"}
    )
    assert table.ana.open("/").text(".urgent a") == "Roof The Cellar"
    table.post(table.ana, text="Here.")
    assert table.ana.open("/").text(".urgent a") == "The Cellar"


@pytest.mark.logs_errors
def test_a_fight_that_raises_does_not_block_the_rest(table, clock):
    broken = table.campaign.fights.create(
        scene=table.campaign.scenes.create(), stored_state={}, due_at="2027-01-01T00:00Z"
    )
    table.start_fight()
    clock.skip(hours=49)
    assert table.fight.state().round == 2
    assert Fight.objects.get(pk=broken.pk).due_at.day == 3
