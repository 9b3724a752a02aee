"""Search, usernames in any case, and marks outside posts. CI runs these on both databases."""

from importlib import import_module
from types import SimpleNamespace
from urllib.parse import quote

import pytest
from django.apps import apps
from django.contrib.auth import authenticate
from django.db import connection

from accounts.models import User
from campaigns.models import Campaign, Character, Passage
from tests.factories import UserFactory
from tests.visitor import Visitor

TEXTS = {
    "phrase": "La puerta, roja, se abrió.",
    "apart": "Roja es la puerta",
    "knife": "Un cuchillo y dos canciones sin luz",
    "rock": "Subimos a la peña",
    "sorrow": "Qué pena, corría mucho",
    "english": "She was running with the wolves' daggers",
}


def search(table, query):
    return table.ana.open(f"{table.url('search')}?q={quote(query)}")


def test_phrases_word_forms_and_enye(table):
    for text in TEXTS.values():
        table.write(text)
    wanted = {
        **dict.fromkeys(('"puerta roja"', "“Puerta Roja”", "«roja se abrio» puertas"), ("phrase",)),
        **dict.fromkeys(("puerta roja", "puertas rojas", '"puerta', "puer"), ("phrase", "apart")),
        **dict.fromkeys(("cuchillos", "CUCHILLO", "canción", "cancion", "luces"), ("knife",)),
        **dict.fromkeys(("peña", "PEÑAS", "pen\u0303a", '"la peña"', '"la pena"'), ("rock",)),
        **dict.fromkeys(("correr", "corria"), ("sorrow",)),
        **dict.fromkeys(("runs", "dagger"), ("english",)),
        **dict.fromkeys(('"puerta ro"', '"roja puerta"', '""', '"qué peña"', "cuchillos puerta"), ()),
        "pena": ("rock", "sorrow"),
    }
    excerpts = {query: search(table, query).soup.select(".excerpt") for query in wanted}
    found = {query: {each.get_text().strip() for each in shown} for query, shown in excerpts.items()}
    assert found == {query: {TEXTS[name] for name in names} for query, names in wanted.items()}


def test_a_phrase_is_found_late_in_a_long_post_and_only_it_is_marked(table):
    table.write("la puerta " * 400 + "roja. Cuchillos")
    assert search(table, '"puerta roja" cuchillo').text("mark") == "puerta roja Cuchillos"


def test_a_spoiler_is_found_but_stays_folded(table):
    table.write("Al final [spoiler=Quién]fue el mayordomo[/spoiler] llueve")
    for query in ("mayordomo", "llueve"):
        assert search(table, query).text(".excerpt") == "Al final [spoiler: Quién] llueve"


def test_the_upgrade_indexes_old_posts_again(table):
    post = table.write("Un cuchillo en la peña [spoiler]mayordomo[/spoiler]")
    post.passages.all().delete()
    text = "Un cuchillo en la peña … mayordomo"
    Passage.objects.create(entry=post, audience="*", text=text, words="un cuchillo en la pena mayordomo")
    assert not search(table, "cuchillos").soup.select(".excerpt")
    editor = SimpleNamespace(connection=connection, execute=connection.cursor().execute)
    import_module("campaigns.migrations.0006_search_terms").index_again(apps, editor)
    assert search(table, "cuchillos peña").text(".excerpt") == "Un cuchillo en la peña [spoiler]"


def test_marks_in_a_pitch_an_invitation_a_description_and_an_inventory(table):
    Campaign.objects.update(pitch="**Terror** <x>")
    sheet = table.ines.stored_sheet | {"inventory": "[b]Cuerda[/b]"}
    Character.objects.filter(pk=table.ines.pk).update(description="**Alta**", stored_sheet=sheet)
    assert table.ana.open(table.campaign).text(".prose strong") == "Terror"
    assert table.outsider.open(table.campaign.invitations.get()).text(".prose strong") == "Terror"
    assert table.ana.open(table.ines).text(".prose strong") == "Alta Cuerda"
    assert table.ana.open(table.url("book")).text(".prose strong").split() == ["Terror", "Alta", "Cuerda"]
    assert "Terror <x>" in table.ana.open("/").text()


def account(name, password):
    user = UserFactory(username=name)
    user.set_password(password)
    user.save()
    return user


@pytest.mark.parametrize("typed", ["óscar.ñ+1", "ÓSCAR.Ñ+1", "O\u0301scar.ñ+1"])
def test_a_username_signs_in_whatever_its_case(site, typed):
    user = account("Óscar.ñ+1", "a long password")
    page = Visitor().open("/accounts/login/").press("Sign In", {"login": typed, "password": "a long password"})
    assert page.response.wsgi_request.user == user


def test_a_username_is_taken_whatever_its_case(site):
    UserFactory(username="Ángel")
    fields = {"username": "ángel", "email": "other@example.com", "password1": "a long password"}
    page = Visitor().open("/accounts/signup/").press("Sign Up", fields)
    assert ("already exists" in page.error_beside("username"), User.objects.count()) == (True, 1)


def test_accounts_that_already_clash_keep_working(site):
    upper, lower, twin = account("Ángel", "first"), account("ángel", "second"), account("ÁNGEL", "first")
    tries = [("Ángel", "first"), ("ángel", "second"), ("ÁNGEL", "first"), ("áNGEL", "second"), ("Angel", "first")]
    assert [authenticate(username=name, password=word) for name, word in tries] == [upper, lower, twin, lower, None]
