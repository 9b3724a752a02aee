import re

from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.steps import fill
from tests.factories import PASSWORD

USTED = re.compile(
    r"\b(usted|por favor|introduzca|asegúrese|escriba|confirme|desea|regístrese|su (contraseña|correo|dirección))\b",
    re.IGNORECASE,
)


def test_the_account_pages_and_their_mail_speak_informally(window, look, mailoutbox):
    page = window(locale="es")

    def read(name):
        assert not USTED.search(page.locator("main").inner_text()), name
        look(page, f"account-{name}")

    def send(name, **fields):
        fill(page, fields)
        with page.expect_navigation():
            page.locator("main form button").first.click()
        read(name)

    def follow_mail(name):
        assert not USTED.search(f"{mailoutbox[-1].subject} {mailoutbox[-1].body}")
        page.goto(re.search(r"/accounts/\S+", mailoutbox[-1].body)[0])
        read(name)

    page.goto(reverse("account_signup"))
    send("refused", username="eva luna", email="eva@example", password1="password")
    page.evaluate("document.querySelector('main form').noValidate = true")
    send("short", username="eva", email="eva@example.com", password1="x9")
    expect(page.locator("main")).to_contain_text("La contraseña es muy corta")
    send("signed-up", password1=PASSWORD)
    follow_mail("confirm")
    send("confirmed")
    for name in ("email", "change_password", "logout"):
        page.goto(reverse(f"account_{name}"))
        read(name)
    send("logged-out")
    expect(page.locator("main")).not_to_contain_text("cerrado")
    page.goto(reverse("account_reset_password"))
    send("reset-sent", email="eva@example.com")
    follow_mail("reset")
    page.goto(reverse("account_login"))
    expect(page.get_by_label("Usuario o correo")).to_be_visible()
    send("wrong", login="eva", password="otra")
    send("logged-in", password=PASSWORD)
    expect(page.locator("main")).not_to_contain_text("iniciado")
