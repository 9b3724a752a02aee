"""The ways in, in real browsers."""

import re

from playwright.sync_api import expect

from accounts.models import User
from asalto.sweep import sweep
from dice.offline import offline_page
from dice.receipts import write_receipt
from tests.browser.steps import fill, press
from tests.factories import PASSWORD, GmFactory
from tests.mail.server import smtp  # noqa: F401


def link_in(letter, pattern):
    return re.search(pattern, letter.get_body("plain").get_content())[0]


def sign_in(page, name, password=PASSWORD):
    fill(page, {"login": name, "password": password})
    press(page, "Sign In")


def test_an_invitation_survives_a_typo_real_mail_and_a_second_browser(window, look, smtp, settings):  # noqa: F811
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    campaign = GmFactory().campaign
    chat_app = window()
    chat_app.goto(campaign.invitations.get().get_absolute_url())
    chat_app.get_by_role("banner").get_by_role("link", name="Sign up").click()
    fill(chat_app, {"username": "eva", "email": "eva@exmaple.com", "password1": PASSWORD})
    press(chat_app, "Sign Up")
    look(chat_app, "entrance-mail-sent")
    fill(chat_app, {"email": "eva@example.com"})
    press(chat_app, "Correct the address")

    mail_app = window()
    mail_app.goto(link_in(smtp.wait_for_mail("eva@example.com"), r"/accounts/confirm-email/\S+"))
    press(mail_app, "Confirm")
    sign_in(mail_app, "eva")
    press(mail_app, "Join the campaign")
    expect(mail_app.locator("main")).to_contain_text("You have joined The Asylum")
    press(mail_app, "Settings")
    press(mail_app, "Leave the campaign")
    look(mail_app, "entrance-leave")


def test_signing_in_from_a_turn_mail_lands_at_the_turn(table, window, mailoutbox):
    table.write("A long night.\n\n" * 60)
    table.start_fight()
    sweep()
    letter = next(letter for letter in mailoutbox if letter.to == ["ana@example.com"])
    page = window()
    page.goto(re.search(r"/c/\S+#act", letter.body)[0])
    sign_in(page, "ana", "a slip of the thumb")
    sign_in(page, "ana")
    expect(page.locator("#act")).to_be_in_viewport()


BOXES_OVERLAP_OR_STICK_OUT = """() => {
    const links = [...document.querySelectorAll(".masthead a, .campaign-nav a")];
    const shown = links.filter((a) => a.checkVisibility() || !a.matches(".if-room"));
    const boxes = shown.map((a) => a.getBoundingClientRect());
    const overlap = (a, b) =>
        a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
    const spills = (a) => a.scrollWidth > a.clientWidth + 1;
    return document.documentElement.scrollWidth > innerWidth
        || spills(document.querySelector(".brand"))
        || boxes.some((a, at) => a.width < 24 || boxes.slice(at + 1).some((b) => overlap(a, b)));
}"""


def test_the_header_fits_a_small_phone_with_a_long_name_or_large_text(table, window, look):
    User.objects.filter(username="ana").update(username="WWWWWWWWWWWWWWWWWWWW")
    for visitor, url in ((None, "/"), (table.ana, table.campaign.get_absolute_url())):
        page = window(visitor, width=360, locale="es")
        page.goto(url)
        for size in (100, 150, 200):
            page.evaluate(f"document.documentElement.style.fontSize = '{size}%'")
            assert not page.evaluate(BOXES_OVERLAP_OR_STICK_OUT), (url, size)
    look(page, "entrance-large-text")


def test_the_offline_verifier_names_its_files_and_forgets_old_verdicts(table, window, look, tmp_path):
    def file(name, text):
        return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}

    def receipt(campaign):
        record = campaign.ledger.records.first()
        return write_receipt(record.body, record.sig)

    (tmp_path / "verifier.html").write_text(offline_page(), encoding="utf-8")
    page = window()
    page.goto((tmp_path / "verifier.html").as_uri())
    verdict, verify = page.get_by_role("status"), page.get_by_role("button", name="Verify")
    page.set_input_files("#ledger", file("dice.json", table.ana.open(table.url("ledger")).html))
    verify.click()
    expect(verdict).to_contain_text("signed and in sequence")

    receipts = [file("foreign.eml", receipt(GmFactory().campaign)), file("ours.eml", receipt(table.campaign))]
    page.set_input_files("#receipts", receipts)
    assert verdict.inner_text() == ""
    verify.click()
    expect(verdict).to_contain_text("not of this ledger")
    assert ("foreign.eml" in verdict.inner_text(), "ours.eml" in verdict.inner_text()) == (True, False)
    look(page, "entrance-verifier")

    page.set_input_files("#ledger", file("notes.txt", "not a ledger"))
    assert verdict.inner_text() == ""
