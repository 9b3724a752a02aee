"""Fights of the largest size that the site allows: the server's seals, and the GM's forms."""

import pytest
from django.conf import settings
from django.db import connection

from campaigns.templatetags.pages import initials
from combat import advance
from dice.format import derive
from dice.models import Seal
from rules_core.fight import MAX_FIGHTERS
from tests.factories import CharacterFactory
from tests.table import SHEETS, Table

SAVE = "Save the ticked plans"


def crowded(system, size=MAX_FIGHTERS):
    table = Table(system)
    table.npcs = [table.ghoul, *(table.character(f"Ghoul {n}") for n in range(2, size - 1))]
    for npc in table.npcs:
        table.orders(npc, action="attack")
    table.start_fight(*table.npcs[1:])
    return table


def on_page(page):
    return [box["value"] for box in page.soup.select("[name=planned]")]


def values_sent(page):
    return sum(len(value) if isinstance(value, list) else 1 for value in page.form(SAVE)[1].values())


@pytest.mark.parametrize("system", ["kult", "l5r"])
def test_the_gm_plans_for_every_npc_page_by_page(site, system):
    table = crowded(system)
    page, sizes = table.gm.open(table.url("plans", table.fight.uid)), []
    for _page in range(5):
        sizes.append(len(on_page(page)))
        page = page.press(SAVE)
        assert page.status == 200
    assert sizes == [8, 8, 8, 8, 6]
    assert page.url == table.url("desk", table.fight.uid)
    assert set(table.fight.state().plans) == {npc.uid for npc in table.npcs}
    assert table.rebuilt_state() == table.fight.stored_state

    assert "Planned for" in page.press("Give the order").text("body")
    ground = table.gm.open(table.url("ground", table.fight.uid))
    assert ground.press("Save", {"mode": "map"}).status == 200
    assert len(table.fight.state().positions) == MAX_FIGHTERS


def test_the_next_page_of_a_round_that_has_been_played_leads_to_its_results(site):
    table = crowded("kult", 12)
    first = table.gm.open(table.url("plans", table.fight.uid))
    onwards = first.press(SAVE, {f"{who}-do{n}": "wait" for who in on_page(first) for n in (1, 2)}).url
    for npc in table.npcs[-2:]:
        table.orders(npc, action="guard")
    table.guard(table.ana)
    table.guard(table.bea)
    assert table.fight.state().round == 2
    assert table.gm.open(onwards).url == table.url("desk", table.fight.uid)


def test_npcs_with_many_actions_get_shorter_pages(site):
    table = Table()
    sheet = {"stats": SHEETS["kult"]["stats"] | {"agility": 99}}
    table.start_fight(*(CharacterFactory(campaign=table.campaign, player=None, sheet=sheet) for _ in range(15)))
    page = table.gm.open(table.url("plans", table.fight.uid)).follow("9–15")
    assert len(on_page(page)) == 7
    assert 500 < values_sent(page) < settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
    assert page.press(SAVE).status == 200


def test_a_page_keeps_its_fighters_and_its_text_when_the_pages_shift(site):
    table = crowded("kult", 12)
    second = table.gm.open(table.url("plans", table.fight.uid)).follow("9–10")
    ninth, tenth = on_page(second)
    table.gm.open(table.url("leave", table.fight.uid, table.ghoul.uid)).press("Save")
    refused = second.press(SAVE, {f"{ninth}-do1": "other", f"{ninth}-words1": "howls", f"{tenth}-do1": "other"})
    assert (refused.status, on_page(refused), refused.value(f"{ninth}-words1")) == (400, [ninth, tenth], "howls")
    refused.press(SAVE, {f"{tenth}-do1": "wait"})
    assert set(table.fight.state().plans) == {ninth, tenth}


def test_seals_for_many_npcs_are_committed_together_before_any_of_their_dice(site, monkeypatch):
    table = crowded("kult", 12)
    table.post(table.ana, action="plan", **table.mix(table.ana))
    passes, unsealed, committed = [], [], set()
    play = advance._play

    def watch_pass(journal):
        # A pass has a transaction of its own, so whatever is stored as it starts has been committed.
        assert len(connection.atomic_blocks) == 1
        committed.update(Seal.objects.filter(declared_at__isnull=False).values_list("ref", flat=True))
        passes.append(journal.state.stage)
        return play(journal)

    def watch_die(seed, seal, nonce, n, throw):
        if seal not in committed:
            unsealed.append(seal)
        return derive(seed, seal, nonce, n, throw)

    monkeypatch.setattr(advance, "_play", watch_pass)
    monkeypatch.setattr("dice.seals.derive", watch_die)
    table.guard(table.bea)
    # One pass finds that seals are needed, one plays the round, and one opens the next.
    assert (passes, unsealed) == (["planning", "planning", "between"], [])
    assert Seal.objects.filter(roller__in=[npc.uid for npc in table.npcs], rolls__gt=0).count() > 2
    # The server's seals never displace a player's.
    assert [seal.nonce for seal in Seal.objects.filter(roller=table.ines.uid)] == ["ab" * 32]
    assert table.verify(table.ana).waiting == 0
    assert table.rebuilt_state() == table.fight.stored_state


def test_a_hidden_npc_gets_no_seal_until_a_secret_roll_needs_one(site):
    table = Table()
    lurker = table.character("Lurker", hidden=True)
    table.orders(table.ghoul, action="attack")
    table.orders(lurker, action="guard")
    table.start_fight(lurker)
    table.guard(table.ana)
    table.guard(table.bea)
    assert Seal.objects.filter(roller=table.ghoul.uid).exists()
    assert not Seal.objects.filter(roller=lurker.uid).exists()


def test_numbered_creatures_have_tokens_that_tell_them_apart():
    names = ("Ghoul", "Ghoul 1", "Ghoul 10", "Ghoul 16", "Inés de la Cruz")
    assert [initials(name) for name in names] == ["G", "G1", "10", "16", "IC"]
