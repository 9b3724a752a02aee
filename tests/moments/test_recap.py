"""A round's recap on the thread and in the digest."""

import random
import re
from collections import Counter

import pytest

from campaigns.models import Entry
from notifications import digests
from rules_core.recording import apply, rebuild
from rules_core.storage import load_event
from tests.moments.game import Game
from tests.moments.steps import KULT_ORDER, L5R_HIT, correct, desk, ghoul_attacks_ines, ines_attacks_ghoul, rewind
from tests.rules.test_recap import wounded_in
from tests.seeding import seed_for

MISS = 19
HURT = re.compile(r"(.+?) (?:takes .*|is wounded|falls.*)\.")


def wounds_in_the_logs(game):
    """Whom each wound was dealt to, by replaying every fight."""
    victims = []
    for fight in game.scene.fights.order_by("pk"):
        state = rebuild(game.system, ())
        for row in fight.log.order_by("number"):
            before, state = state, apply(game.system, state, load_event(game.system, row.event))
            victims += wounded_in(before, state) if before.board else []
    return victims


def wounds_on_the_thread(visitor, scene):
    page, names = visitor.open(scene.get_absolute_url() + "?start"), []
    while True:
        names += [told[1] for each in page.soup.select(".setback summary b") if (told := HURT.fullmatch(each.text))]
        if not page.soup.select(".pager"):
            return Counter(names)
        page = page.follow("Later")


@pytest.mark.parametrize("system", ["kult", "l5r"])
def test_random_rounds_show_every_wound_to_everyone(site, clock, system):
    game = Game(system, random.Random(seed_for(system)), clock.traveller)
    while len(wounds_in_the_logs(game)) < 6:
        for _ in range(5):
            game.play_on("planning")
    victims = [game.fresh(who) for who in wounds_in_the_logs(game)]

    assert wounds_on_the_thread(game.gm, game.scene) == Counter(victim.name for victim in victims)
    known = Counter(victim.name for victim in victims if not victim.hidden)
    for player in (game.ana, game.bea):
        shown = wounds_on_the_thread(player, game.scene)
        assert (shown.total(), shown >= known) == (len(victims), True)
        assert not any(victim.name in shown for victim in victims if victim.hidden)


def test_the_reader_comes_first_and_misses_fold_away(table, loaded_dice):
    loaded_dice.extend(KULT_ORDER)
    for character in (table.ines, table.marga, table.ghoul):
        table.orders(character, hero_points="never", defence="never")
    table.start_fight()
    table.post(table.gm, table.ghoul, action="plan", plan_target1=table.ines.uid, plan_target2=table.marga.uid)
    table.post(table.ana, plan_do2="wait")
    loaded_dice.extend([5, 10, MISS, 5, 10])
    table.guard(table.bea)

    for visitor, order in ((table.ana, ["Inés", "Marga"]), (table.bea, ["Marga", "Inés"])):
        page = visitor.open(table.scene)
        assert [each.text.split()[0] for each in page.soup.select(".setback summary b")] == order
        assert ("misses" in page.text(".recap"), "misses" in page.text("details.all:not([open])")) == (False, True)


def test_kults_sums_read_as_a_player_says_them(table, loaded_dice):
    ghoul_attacks_ines(table, loaded_dice, [5, 15])
    page = table.bea.open(table.scene)
    assert page.text(".setback summary") == "Inés takes a serious wound. by Ghoul (knife) · loses an action serious"
    assert page.text(".setback .said").startswith("needed 12 or less, rolled 5: effect 7")
    assert [each.text for each in page.soup.select(".setback .working:has(.dice) .kicker")] == ["Attack", "Damage"]


def test_l5rs_attack_and_damage_dice_are_apart(samurai, loaded_dice):
    ines_attacks_ghoul(samurai, loaded_dice, L5R_HIT)
    page = samurai.bea.open(samurai.scene)
    assert [each.get_text(" ") for each in page.soup.select(".setback .dice")] == ["9 9 1 1 1", "8 7"]
    assert "18 against TN 15; 15 damage" in page.text(".all summary")


def test_the_digest_leads_with_the_same_recap(table, loaded_dice):
    ghoul_attacks_ines(table, loaded_dice, [5, 15])
    body = " ".join(digests.write(table.ana_member.user).message.body.split())
    told = ("Results of round 1: 1 attack, 1 injury", "Inés takes a serious wound.", "needed 12 or less, rolled 5")
    assert [body.index(each) for each in told] == sorted(body.index(each) for each in told)


def play_quiet_round(table):
    table.guard(table.gm, table.ghoul)
    table.post(table.ana, action="plan", plan_do1="wait")
    table.guard(table.bea)


@pytest.fixture
def old_wound(table, loaded_dice):
    """Inés was wounded in round 1, it is now round 3, and Bea has read it all."""
    ghoul_attacks_ines(table, loaded_dice, [5, 15])
    play_quiet_round(table)
    table.bea.open(table.scene)


def test_an_older_round_is_brief_until_it_is_asked_for(table, old_wound):
    page = table.bea.open(table.scene)
    assert (page.text(".brief .fate p"), page.text(".brief .said")) == ("Inés serious", "")
    in_place = table.bea.open(page.soup.select(".brief .all")[-1]["hx-get"])
    for whole in (in_place, table.bea.open(page.url + page.soup.select(".brief .all")[-1]["href"])):
        assert "needed 12 or less, rolled 5" in whole.text(".setback")


def test_a_round_that_is_new_to_the_reader_is_never_brief(table, old_wound):
    table.scene.bookmarks.filter(member=table.bea_member).update(read_to=1, gaps=[])
    assert "Inés takes a serious wound." in table.bea.open(table.scene).text(".setback")


def test_a_wound_that_was_rewound_leaves_the_recap(table, loaded_dice):
    ghoul_attacks_ines(table, loaded_dice, [5, 15])
    rewind(table, "The start of round 1")
    page = table.bea.open(table.scene)
    assert (page.text(".fate"), "takes a serious wound" in page.text(".void")) == ("", True)


def test_the_results_of_a_closed_scene_are_not_given_by_address(table, old_wound):
    first = table.scene.entries.filter(kind=Entry.Kind.RESULTS).earliest("number")
    url = table.url("scene_results", table.scene.uid, first.uid, first.uid)
    table.campaign.scenes.filter(pk=table.scene.pk).update(audience=table.ines.uid)
    assert [visitor.open(url).status for visitor in (table.ana, table.bea, table.outsider)] == [200, 404, 404]


def test_a_round_that_a_post_splits_says_of_no_part_that_nobody_was_hurt(table, loaded_dice):
    loaded_dice.extend(KULT_ORDER)
    table.orders(table.ines, hero_points="never", defence="never")
    table.orders(table.ghoul, defence="never")
    table.start_fight()
    table.guard(table.gm, table.ghoul, plan_do1="attack", plan_target1=table.ines.uid)
    table.guard(table.ana, plan_do1="other", plan_words1="I cut the rope")
    loaded_dice.extend([5, 10, MISS])
    table.guard(table.bea, plan_do1="attack")
    table.write("The rope gives.")
    desk(table).press("Let the round go on")
    page = table.bea.open(table.scene)
    assert len(page.soup.select(".recap")) == 2
    assert ("Inés takes" in page.text(".fate"), page.text(".calm")) == (True, "This attack hurts nobody.")


def test_a_serious_wound_that_takes_the_last_action_is_told_as_a_fall(table, loaded_dice):
    correct(table, table.ines, serious="1")
    loaded_dice.extend(KULT_ORDER)
    table.orders(table.ines, hero_points="never", defence="never")
    table.start_fight()
    table.guard(table.gm, table.ghoul, plan_do1="attack", plan_target1=table.ines.uid)
    table.post(table.ana, plan_intent="defend")
    loaded_dice.extend([5, 15])
    table.guard(table.bea)
    assert table.bea.open(table.scene).text(".fate.out summary b") == "Inés falls, out of the fight."
