import random
import re
from pathlib import Path

import pytest

from rules_core import registry
from rules_core.playtest.run import run_playtest
from rules_core.playtest.transcript import transcript

PLAYTESTS = Path(__file__).parent.parent / "playtests"
WOLF = (PLAYTESTS / "kult" / "pedro-and-the-wolf.toml").read_text()
TECHNIQUE = (PLAYTESTS / "l5r" / "bonus-technique.toml").read_text()


def run(text):
    return run_playtest(text.encode() if isinstance(text, str) else text, registry.systems())


@pytest.mark.parametrize("path", sorted(PLAYTESTS.glob("*/*.toml")), ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_playtest(path):
    report = run(path.read_bytes())
    assert report.failures == [], "\n".join(transcript(report.system, report.events) if report.system else ())


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Pedro.scratches = 2", "Pedro.scratches = 3", "Pedro.scratches is 2, expected 3"),
        ("Lobo.serious = 1", "Lobo.serious = true", "Lobo.serious is 1, expected True"),
        ("Pedro.damage = [14]", "Pedro.damage = [14, 2]", "Dice left over: `Pedro.damage` [2]"),
        ("Pedro.damage = [14]", "Pedro.damage = []", "Missing dice: `Pedro.damage`"),
        ("Pedro.damage = [14]", "Pedro.damage = [21]", "not a face of a d20"),
        ("Pedro.damage", "Pedro.harm", "Pedro.harm"),
        ("Pedro.damage", "Pablo.damage", "Pablo"),
        ("Pedro.light", "Pedro.mood", "Pedro.mood"),
        ("constitution = 12", "constitucion = 12", "constitucion"),
        ("fed = 6", "fed = 6, weight = 2", "weight"),
        ('if_hit = "dodge"', 'when_hit = "dodge"', "when_hit"),
        ('if_hit = "dodge"', 'if_hit = "duck"', "duck"),
        ("agility = 16", 'agility = "high"', "agility"),
        ('system = "kult"', 'system = "kult"\nauthor = "me"', "author"),
        ('system = "kult"', 'system = "chess"', "chess"),
        ('target = "Pedro"', 'target = "Pablo"', "The plan of Lobo was refused"),
        ("[expect]", '[expect]\nrefused = "Lobo"', "should have been refused"),
        ("[expect]", "[expect", "Not valid TOML"),
        pytest.param("[expect]", f"[expect{'.a' * 101}]", "more than 100 dots", id="endless key"),
        pytest.param(
            "[expect]", "".join(f"[fighters.f{n}]\n" for n in range(39)) + "[expect]", "at most 40", id="crowd"
        ),
    ],
)
def test_a_faulty_file_fails_and_names_the_cause(old, new, cause):
    assert cause in " ".join(run(WOLF.replace(old, new)).failures)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"+1k0"', '"+1k"', "not '+1k'"),
        ('to = "attack"', 'to = "tn"', "takes no dice"),
        ('to = "attack"', 'to = "fed"', "Unknown `to` `fed`"),
        ('with = "knives"', "with = 3", "`with` must be"),
        ('with = "knives"', 'stance = "crouch"', "crouch"),
        ("chosen = true", "ticked = true", "ticked"),
        ('invoke = ["Cold blood"]', 'invoke = ["Warm blood"]', "“Warm blood” is not on the sheet"),
        ("initiative = 5", 'conditions = [{ name = "Dazed", rounds = 0 }]', "1 or more"),
    ],
)
def test_a_faulty_bonus_fails_and_names_the_cause(old, new, cause):
    assert cause in " ".join(run(TECHNIQUE.replace(old, new)).failures)


def test_a_file_that_expects_nothing_fails():
    assert "could not fail" in run(WOLF.split("[expect]")[0]).failures[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_are_read_as_editors_save_them(encoding):
    report = run(WOLF.replace("A dodge", "Acción").replace("\n", "\r\n").encode(encoding))
    assert (report.failures, report.title[:6]) == ([], "Acción")


JUNK = ["0", "-3", "99999999999", "1.5", "nan", "true", '""', '"\\u0000"', '"Ana"', "[]", "[[1]]", "{}", "1979-05-27"]


@pytest.mark.parametrize("seed", range(8))
def test_a_mangled_file_gives_a_verdict_and_never_a_crash(seed):
    rng = random.Random(seed)
    for path in sorted(PLAYTESTS.glob("*/*.toml")):
        text = path.read_text()
        value = rng.choice(list(re.finditer(r'(?<== )(?:"[^"]*"|-?\d+|true|false|\[[^][{]*\])', text)))
        report = run(text[: value.start()] + rng.choice(JUNK) + text[value.end() :])
        assert report.failures or list(transcript(report.system, report.events)) or report.events
