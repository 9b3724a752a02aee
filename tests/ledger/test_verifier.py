import json
from collections import Counter
from email.message import EmailMessage
from pathlib import Path

import pytest

from dice.format import derive, digest
from dice.receipts import check_receipts, receipts_in, write_receipt
from dice.verifier import Findings, Unsound, verify
from play.fairness import Tally
from rules_core.dice import Throw
from tests.ledger.forge import key, public
from tests.ledger.forgeries import FORGERIES, honest, rewritten_histories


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


@pytest.mark.parametrize("encoding", ["8bit", "quoted-printable", "base64"])
def test_a_receipt_is_read_from_a_saved_mail(encoding):
    export, mail = honest().export(), EmailMessage()
    mail.set_content("Aquí está:\n" + write_receipt(**export["records"][7]).replace("\n", "\n> "), cte=encoding)
    check_receipts(check(export), receipts_in(mail.as_bytes()))
    with pytest.raises(Unsound, match="Record 7: history was rewritten"):
        check_receipts(check(rewritten_histories()["tail_cut"][0]), receipts_in(mail.as_bytes()))


def test_the_documented_vector():
    page = (Path(__file__).parents[2] / "docs" / "dice.md").read_text()
    faces = derive("5e" * 32, "a1" * 32, "07" * 32, 0, Throw("", "", 6, 4, 4))
    assert (digest("seed", "5e" * 32) in page, json.dumps(faces) in page) == (True, True)


@pytest.mark.parametrize(
    ("counts", "chance"), [([10] * 6, 1), ([5, 8, 9, 8, 10, 20], 0.0199), ([0, 0, 0, 0, 0, 60], 0)]
)
def test_the_chance_that_a_fair_die_is_so_uneven(counts, chance):
    assert Tally("", 6, Counter(dict(enumerate(counts, start=1)))).chance == pytest.approx(chance, abs=0.002)
