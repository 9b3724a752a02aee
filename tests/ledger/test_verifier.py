import json

import pytest

from dice.verifier import Findings, Unsound, verify
from tests.ledger.forge import key, public
from tests.ledger.forgeries import FORGERIES, honest


def check(export):
    return verify(json.dumps(export).encode())


def test_a_ledger_written_from_the_docs_is_sound_and_counted():
    forge = honest()
    forge.roll(forge.declared())
    secret = forge.declared()
    forge.roll(secret)
    del forge.openings[-2:]
    forge.add("close", seal=secret, public=False)
    forge.add("void", seal=secret, n=0)
    assert check(forge.export()) == Findings(public(key(1)), 17, checked=2, waiting=1, secret=1, server_only=1, void=1)


def test_a_rotation_is_vouched_for_and_a_restore_under_another_key_is_a_move():
    forge = honest()
    forge.add("rotate", key=public(key(2)))
    forge.key = key(2)
    forge.action()
    assert check(forge.export()).moves == []
    forge.key = key(3)
    forge.add("restore", key=public(key(3)))
    forge.action()
    assert check(forge.export()).moves == [14]


@pytest.mark.parametrize("name", FORGERIES)
def test_a_forgery_is_refused_at_its_first_bad_record(name):
    export, record = FORGERIES[name]
    with pytest.raises(Unsound, match=f"^Record {record}: "):
        check(export)


@pytest.mark.parametrize("raw", [b"", b"[]", b"\xff\xfe\x00", b'{"format": "asalto-dice/1"}', b"[" * 100_000])
def test_what_is_not_an_export_is_refused(raw):
    with pytest.raises(Unsound):
        verify(raw)
