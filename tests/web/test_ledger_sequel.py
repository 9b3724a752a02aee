"""The part of a ledger that a browser asks for when it has checked the rest."""

import json

import pytest

from dice.verifier import Unsound, verify


def ask(table, visitor, after, roll=""):
    return visitor.open(f"{table.url('ledger')}?after={after}&roll={roll}")


def test_a_sequel_has_the_new_records_and_only_the_openings_of_its_readers_export(table):
    table.post(table.ana, action="roll", dice="d6")
    table.post(table.gm, action="roll", dice="d6", recipients=["gm"])
    table.start_fight(table.character("Lurker", hidden=True))
    table.guard(table.ana)
    midway = table.campaign.ledger.records.latest("seq")
    table.guard(table.bea)
    records = list(table.campaign.ledger.records.order_by("seq"))
    later, old_rolls = records[midway.seq + 1 :], [record for record in records if record.type == "roll"][:2]
    seal_of = {record.ref: record.seal_ref for record in records}
    for visitor in (table.gm, table.ana, table.bea):
        whole = table.ledger(visitor)
        for roll in old_rolls:
            sequel = ask(table, visitor, midway.ref, roll.ref).response.json()
            touched = {record.seal_ref for record in (roll, *later)}
            assert sequel["records"] == whole["records"][midway.seq + 1 :]
            assert sequel["openings"] == [each for each in whole["openings"] if seal_of[each["record"]] in touched]
            assert 0 < len(sequel["openings"]) < len(whole["openings"])
    assert ask(table, table.ana, records[-1].ref, old_rolls[1].ref).response.json()["openings"] == []
    assert ask(table, table.outsider, midway.ref).status == 404
    with pytest.raises(Unsound):
        verify(json.dumps(sequel).encode())


def test_a_record_that_the_ledger_lacks_gets_the_whole_export(table):
    table.post(table.ana, action="roll", dice="d6")
    for after in ("0" * 64, "", "%00", "ñ"):
        assert ask(table, table.ana, after, "%00").response.json() == table.ledger(table.ana)
