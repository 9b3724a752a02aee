"""Each forgery, with the record that a verifier must name."""

from tests.ledger.forge import Forge, key, public

FORGERIES = {}


def honest():
    """start; seal 1, declare 2, roll 3, close 4; the same again from 5."""
    forge = Forge()
    forge.action()
    forge.action(nonce=None)
    return forge


def edited(record):
    def register(edit):
        export = honest().export()
        edit(export["records"], export["openings"])
        FORGERIES[edit.__name__] = (export, record)

    return register


def signed(record):
    def register(write):
        forge = Forge()
        write(forge)
        FORGERIES[write.__name__] = (forge.export(), record)

    return register


@edited(3)
def changed_face(records, openings):
    die = openings[1]["terms"]["faces"][0]
    die[-1] = die[-1] % 3 + 1


@edited(2)
def changed_terms(records, openings):
    openings[0]["terms"]["do"] = "flee"


@edited(1)
def changed_seed(records, openings):
    openings[2]["seed"] = "00" * 32


@edited(2)
def changed_nonce(records, openings):
    records[2]["body"] = records[2]["body"].replace("22" * 32, "33" * 32)


@edited(3)
def dropped_record(records, openings):
    del records[3]


@edited(2)
def swapped_records(records, openings):
    records[2], records[3] = records[3], records[2]


@edited(4)
def repeated_record(records, openings):
    records.insert(3, records[3])


@edited(1)
def foreign_record(records, openings):
    other = Forge(log="99" * 32)
    other.seal()
    records[1] = other.records[1]


@edited(4)
def withheld_roll(records, openings):
    del openings[1]


@edited(4)
def withheld_seed(records, openings):
    del openings[2]


@edited(2)
def text_not_canonical(records, openings):
    records[2]["body"] = records[2]["body"].replace(",", ", ")


@signed(3)
def chosen_faces_duly_signed(forge):
    forge.action(faces=[[3]] * 6)


@signed(3)
def impossible_face_while_waiting(forge):
    forge.roll(forge.declared(), count=1, faces=[[5]])


@signed(3)
def explosion_cut_short_while_waiting(forge):
    forge.roll(forge.declared(), count=1, faces=[[4]])


@signed(2)
def roll_before_declaring(forge):
    forge.roll(forge.seal())


@signed(3)
def declared_twice(forge):
    forge.add("declare", {"do": "flee"}, seal=forge.declared(), nonce=None)


@signed(3)
def bad_roll_skipped(forge):
    forge.roll(forge.declared(), n=1)


@signed(5)
def roll_after_the_seed_is_out(forge):
    forge.roll(forge.action(), n=1)


@signed(3)
def public_with_no_rolls(forge):
    forge.close(forge.declared())


@signed(4)
def void_before_closing(forge):
    forge.roll(seal := forge.declared())
    forge.add("void", seal=seal, n=0)


@signed(5)
def revealed_but_withheld(forge):
    forge.roll(seal := forge.declared())
    forge.add("close", seal=seal, public=False)
    forge.add("reveal", seal=seal)


@signed(1)
def second_start(forge):
    forge.add("start", key=public(forge.key))


@signed(2)
def old_key_after_rotating(forge):
    forge.add("rotate", key=public(key(2)))
    forge.seal()


@signed(4)
def seal_used_after_a_restore(forge):
    seal = forge.declared()
    forge.add("restore", key=public(forge.key))
    forge.roll(seal)


def rewritten_histories():
    """Ledgers that are sound on their own, each with a receipt that gives it away."""
    receipt = honest().records[7]
    cut, resigned = Forge(), Forge()
    for forge in (cut, resigned):
        forge.action()
    resigned.action(nonce="33" * 32)
    return {"tail_cut": (cut.export(), receipt), "history_signed_again": (resigned.export(), receipt)}
