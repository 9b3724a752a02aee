"""Seeded random rounds, each held against what the fighters' own wounds say happened in it."""

from collections import Counter
from itertools import groupby

import pytest

from rules_core.audience import Reader
from rules_core.cards import ALL_SEEING, cards
from rules_core.recap import recap_of
from rules_core.telling import Lens
from rules_kult import events as kult
from rules_l5r import events as l5r
from tests.rules.test_contract import HIDDEN, PLAYER, SEEDS, SYSTEMS, played

SPECTATOR = Lens(Reader(), PLAYER.name, lambda who: False)
LENSES = {"gm": ALL_SEEING, "player": PLAYER, "spectator": SPECTATOR}

both_systems = pytest.mark.parametrize("key", ["kult", "l5r"])


def rounds(key):
    for seed in SEEDS:
        for _round, steps in groupby(played(key, seed).history, lambda step: step[2].round):
            yield list(steps)


def recap_for(key, events, lens):
    return recap_of(cards(SYSTEMS[key], events, lens), lens.reader)


def events_in(steps):
    return [event for _before, event, _after in steps]


def wounded_in(before, after):
    """Those whose wounds one step changed. Nobody heals in a fight."""
    earlier, later = before.board.fighters, after.board.fighters
    return [who for who in earlier if earlier[who].condition.wounds != later[who].condition.wounds]


def is_down(key, fight, who):
    fighter = fight.board.fighters[who]
    return fighter.is_out or fighter.is_down if key == "l5r" else fighter.condition.wounds.dead


def takes_hold(event):
    if isinstance(event, kult.Grabbed):
        return event.took
    return isinstance(event, l5r.Attacked) and event.hit and event.how == "grapple"


def victims(recap, *kinds):
    return Counter(fate.who for fate in recap.fates for setback in fate.setbacks if setback.harm.kind in kinds)


@pytest.mark.parametrize("reader", LENSES)
@both_systems
def test_every_wound_and_fall_is_in_the_recap(key, reader):
    seen = Counter()
    for steps in rounds(key):
        recap = recap_for(key, events_in(steps), LENSES[reader])
        wounds = [(who, before, after) for before, _event, after in steps for who in wounded_in(before, after)]
        fallen = {who for who, before, after in wounds if is_down(key, after, who) and not is_down(key, before, who)}
        assert victims(recap, "wounded", "fell") == Counter(who for who, _before, _after in wounds)
        assert fallen <= victims(recap, "fell").keys()
        seen.update(wounds=len(wounds), falls=len(fallen))
    assert min(seen["wounds"], seen["falls"]) > len(SEEDS)


@both_systems
def test_the_reader_comes_first_and_then_the_fallen(key):
    led_by_the_reader = 0
    for steps in rounds(key):
        fates = recap_for(key, events_in(steps), PLAYER).fates
        order = [(fate.who != "p0", not fate.has_fallen) for fate in fates]
        assert order == sorted(order)
        led_by_the_reader += len(fates) > 1 and fates[0].who == "p0"
    assert led_by_the_reader


@both_systems
def test_every_hold_knockdown_and_disarm_is_told_too(key):
    seen = Counter()
    for steps in rounds(key):
        events = events_in(steps)
        recap = recap_for(key, events, PLAYER)
        held = Counter(event.target for event in events if takes_hold(event))
        assert victims(recap, "held") >= held
        for kind, event_kind in (("floored", "floored"), ("disarmed", "dropped")):
            assert victims(recap, kind) >= Counter(event.fighter for event in events if event.kind == event_kind)
        seen += held
    assert seen


@both_systems
def test_a_brief_recap_has_the_same_harms_as_the_whole_one(key):
    def harms(events):
        return [[setback.harm for setback in fate.setbacks] for fate in recap_for(key, events, PLAYER).fates]

    for steps in rounds(key):
        events = events_in(steps)
        assert harms([event for event in events if event.is_recapped]) == harms(events)


@both_systems
def test_a_recap_names_nobody_who_is_hidden(key):
    said = set()
    for steps in rounds(key):
        for fate in recap_for(key, events_in(steps), PLAYER).fates:
            said |= {f"{each.harm.sentence} {each.cause(PLAYER)} {each.card.sums}" for each in fate.setbacks}
    assert any("alias" in text for text in said)
    assert [text for text in said if HIDDEN in text] == []


def test_a_disarm_is_told():
    """It takes three raises, so random play seldom comes to one."""
    assert victims(recap_for("l5r", [l5r.Dropped("n0", "knife")], PLAYER), "disarmed") == {"n0": 1}
