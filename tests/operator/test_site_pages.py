"""The site's name, rules and privacy page."""

from email.header import decode_header, make_header
from email.utils import parseaddr

from django.core import mail
from django.urls import reverse

from inbox import cutting
from notifications.reply_addresses import MARKER
from tests.operator.steps import swept_mail
from tests.visitor import Visitor


def write(operator, **boxes):
    return operator.open("/operator/site/").press("Save", boxes)


def test_the_name_is_in_pages_mail_and_the_app(table, operator):
    name = "Rol & <Cañas>"
    write(operator, name=name)
    for page in (Visitor().open("/"), table.ana.open(table.scene), table.ana.open("/nowhere/")):
        assert (page.text(".brand"), page.text("title").endswith(f"· {name}")) == (name, True)
    assert Visitor().open(reverse("manifest")).response.json()["name"] == name
    table.start_fight()
    swept_mail()
    Visitor().open("/accounts/password/reset/").press("Reset", {"email": "ana@example.com"})
    assert len(mail.outbox) == 3
    for letter in mail.outbox:
        assert letter.subject.startswith(f"[{name}] ")
        assert str(make_header(decode_header(parseaddr(letter.message()["From"])[0]))) == name


def test_a_reply_is_cut_at_an_introduction_with_the_sites_name(settings):
    settings.REPLY_ADDRESS = "reply@example.com"
    reply = f"Abro la puerta.\n\nEl 3 de marzo de 2027, La Taberna escribió:\n> {MARKER}\n> Te toca."
    assert cutting.cut(reply, ["te", "toca"], "La Taberna") == cutting.Cut("Abro la puerta.")


def test_the_pages_are_in_the_readers_language_or_else_in_the_one_that_was_written(operator):
    assert "not written this page" in Visitor().open("/accounts/signup/").follow("Site rules").text()
    write(
        operator,
        rules_es="**Sé amable.** <script>",
        privacy_es="Nada.",
        privacy_en="Nothing.",
        contact="op@example.com",
    )
    rules = Visitor().open("/").follow("Site rules")
    assert (rules.text(".prose[lang=es] strong"), "<script>" in rules.text()) == ("Sé amable.", True)
    assert rules.soup.select('a[href="mailto:op@example.com"]')
    assert Visitor().open("/").follow("Privacy").text(".prose") == "Nothing."
    assert Visitor(language="es").open("/site/privacy/").text(".prose") == "Nada."


def test_two_tabs_keep_both_changes_or_show_the_clash(operator):
    first, second, third = (operator.open("/operator/site/") for _ in range(3))
    first.press("Save", {"rules_en": "Be kind."})
    assert second.press("Save", {"name": "The Inn"}).value("rules_en") == "Be kind."
    assert "Be kind." in third.press("Save", {"rules_en": "Be brief."}).error_beside("rules_en")
    assert write(operator, name=" ").error_beside("name")
