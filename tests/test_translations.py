import ast
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import allauth
import django
import pytest
from babel.messages.catalog import Message
from babel.messages.pofile import read_po

ROOT = Path(__file__).parent.parent
CATALOGUE = Path("locale/es/LC_MESSAGES/django.po")
OVERRIDES = Path("locale/overrides/es/LC_MESSAGES/django.po")
PLACEHOLDER = re.compile(r"%%|%(?:\(\w+\))?[-+#0]*\d*(?:\.\d+)?[sdifr]|\{\w*(?:[!:][^{}]*)?\}")


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def messages(path):
    with path.open("rb") as file:
        return {(message.context, *forms(message.id)): message for message in read_po(file) if message.id}


def placeholders(text):
    """Named ones may move or repeat; the others are filled in order."""
    found = [mark for mark in PLACEHOLDER.findall(text) if mark != "%%"]
    named = {mark for mark in found if re.match(r"%\(|\{\w", mark)}
    return named, [mark for mark in found if mark not in named]


def fault(message):
    sources, translations = forms(message.id), forms(message.string)
    if len(translations) != len(sources) or not all(translations):
        return "untranslated"
    if message.fuzzy:
        return "fuzzy"
    # A singular may spell out its number, or show it where the English does not.
    allowed = [placeholders(source) for source in sources]
    if placeholders(translations[0]) not in allowed or placeholders(translations[-1]) != allowed[-1]:
        return "placeholders"
    return None


def test_every_message_in_the_source_is_in_the_catalogue(tmp_path):
    if not shutil.which("xgettext"):
        pytest.skip("Needs xgettext on the PATH. On Debian: apt install gettext")
    copy = tmp_path / "clone"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "data", "dist", "docs"))
    (copy / CATALOGUE).unlink()
    settings = {"DJANGO_SETTINGS_MODULE": "asalto.settings", "ASALTO_DATA": str(tmp_path / "data")}
    command = [sys.executable, "-m", "django", "makemessages"]
    subprocess.run(command, cwd=copy, env=os.environ | settings | {"PYTHONPATH": str(copy)}, check=True)

    in_source = messages(copy / CATALOGUE).keys()
    assert in_source
    missing = sorted(key[1] for key in in_source - messages(ROOT / CATALOGUE).keys())
    assert not missing, f"Run `python3 manage.py makemessages`, and translate: {missing}"
    assert (copy / OVERRIDES).read_bytes() == (ROOT / OVERRIDES).read_bytes()


def test_no_message_is_written_inside_an_f_string():
    """Not every xgettext looks there, and a message that it misses stays English on a Spanish page."""
    packages = [init.parent for init in ROOT.glob("*/__init__.py")]
    hidden = [
        f"{path.relative_to(ROOT)}: {call.args[0].value}"
        for package in packages
        for path in package.rglob("*.py")
        for text in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(text, ast.JoinedStr)
        for call in ast.walk(text)
        if isinstance(call, ast.Call)
        and re.fullmatch(r"_|\w*gettext\w*", getattr(call.func, "id", ""))
        and isinstance(call.args[0], ast.Constant)
    ]
    assert hidden == []


@pytest.mark.parametrize("path", [CATALOGUE, OVERRIDES], ids=["site", "overrides"])
def test_every_message_is_translated(path):
    assert {message.id: fault(message) for message in messages(ROOT / path).values() if fault(message)} == {}


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        (Message("Round", ""), "untranslated"),
        (Message(("A die", "Dice"), ("Un dado", "")), "untranslated"),
        (Message("Round", "Asalto", flags=["fuzzy"]), "fuzzy"),
        (Message("Round %(n)d", "Asalto %(m)d"), "placeholders"),
        (Message("{name} falls", "Cae"), "placeholders"),
        (Message("%s of %d", "%d de %s"), "placeholders"),
        (Message(("A die", "%(n)d dice"), ("Un dado", "Dados")), "placeholders"),
        (Message(("%(n)d die", "%(n)d dice"), ("%(n)d dado", "%(n)d dados")), None),
    ],
)
def test_faults_are_noticed(message, expected):
    assert fault(message) == expected


def test_overrides_match_what_django_and_allauth_say():
    """An upgrade that rewords a message would bring its "usted" back."""
    theirs = set(messages(Path(allauth.__file__).parent / CATALOGUE))
    for app in ("conf", "contrib/auth"):
        theirs |= set(messages(Path(django.__file__).parent / app / "locale/en/LC_MESSAGES/django.po"))
    assert messages(ROOT / OVERRIDES).keys() - theirs == set()
