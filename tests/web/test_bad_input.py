"""Junk in every box of every form gives a page, never a server error."""

from urllib.parse import urlencode

import pytest
from django.apps import apps
from django.contrib import admin

from tests.factories import UserFactory
from tests.table import Table
from tests.visitor import Visitor

JUNK = ["a\0b", "9" * 5000, "-1e999"]
# SQLite fails on a LIKE pattern of over 50,000 bytes.
LONG = "x" * 50_001


@pytest.mark.parametrize("system", ["kult", "l5r"])
def test_junk_in_every_box_and_parameter(site, system):
    table = Table(system)
    table.post(table.gm, text="Hello")
    fight = table.start_fight().uid
    who, scene = table.ghoul.uid, table.scene.uid
    urls = [
        table.url(name)
        for name in ("new_npc", "new_scene", "house_rules", "pace", "away", "boundaries", "table", "dice", "search")
    ]
    urls += [table.url(name, who) for name in ("orders", "condition", "reassign", "private_note")]
    urls += [table.url(name, scene) for name in ("ask_for_rolls", "ask_for_posts", "edit_scene")]
    urls += [table.url(name, fight) for name in ("plans", "ground", "reinforce")] + [table.url("modify", fight, who)]
    for url in (*urls, f"{table.scene.get_absolute_url()}?as={who}", "/campaigns/new/", "/accounts/mail/"):
        names = {box["name"] for box in table.gm.open(url).soup.select("main [name]")} - {
            "csrfmiddlewaretoken",
            "redraw",
            "more",
        }
        for junk in JUNK:
            assert table.gm.send(url, dict.fromkeys(names, junk)).status in (200, 400), (url, junk[:9])
    for junk in ("%00", "9" * 500):
        for parameter in ("at", "after", "before", "reply", "as", "page", "q", "who", "from"):
            for url in (table.scene.get_absolute_url(), *urls[:1], table.url("search"), table.url("dice")):
                assert table.gm.open(f"{url}?{parameter}={junk}").status in (200, 404)


@pytest.mark.parametrize("junk", [*JUNK, LONG, "a " * 2000], ids=["nul", "digits", "float", "long", "words"])
def test_junk_in_account_pages_and_the_admin(site, junk):
    operator = Visitor(UserFactory(is_staff=True, is_superuser=True))
    forms = [(Visitor(), f"/accounts/{page}/") for page in ("login", "signup", "password/reset")]
    forms += [(operator, f"/accounts/{page}/") for page in ("email", "password/change", "reauthenticate", "delete")]
    forms += [(operator, "/admin/accounts/user/add/")]
    for visitor, url in forms:
        page = visitor.open(url)
        names = {box["name"] for box in page.soup.select("form [name]")} - {"csrfmiddlewaretoken"}
        assert page.status == 200, url
        assert visitor.send(url, dict.fromkeys(names, junk)).status in (200, 400), url
    for model in filter(admin.site.is_registered, apps.get_models()):
        rows = f"{model._meta.app_label}/{model._meta.model_name}"
        assert operator.open(f"/admin/{rows}/?{urlencode({'q': junk})}").status == 200, rows


def test_a_mangled_token_still_posts_with_a_cookie_that_can_be_sent(table):
    page = table.ana.open(table.scene).press("Post", {"text": "Dusk falls.", "token": "—\n"})
    assert "Dusk falls." in page.text("article")
    assert table.ana.client.cookies["posted"].OutputString().isascii()


def test_an_endless_address_is_not_found(table):
    assert table.ana.open(table.url("image", LONG)).status == 404


def test_an_endless_login_is_refused_beside_its_box(site):
    page = Visitor().open("/accounts/login/").press("Sign In", {"login": LONG, "password": "sesame street"})
    assert "at most 320 characters" in page.error_beside("login")
