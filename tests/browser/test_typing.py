"""What is typed in a form outlasts Back, another language, a ready-made sheet and an ended login."""

from PIL import Image
from playwright.sync_api import expect

from campaigns.models import Character
from tests.browser.steps import back, fill, press, second_tab


def switch_to(page, language):
    with page.expect_navigation():
        page.get_by_role("button", name=language).click()


def test_a_new_sheet_outlasts_a_ready_made_one_another_language_and_signing_in_again(table, window, look):
    table.ana.user.set_password("sesame street")
    table.ana.user.save()
    table.ana.client.force_login(table.ana.user)
    table.ana.user.emailaddress_set.update_or_create(email=table.ana.user.email, defaults={"verified": True})
    page = window(table.ana)
    page.goto(table.url("new_character"))
    fill(page, {"name": "Rosa", "sheet-biography": "Born in Cádiz."})

    press(page, "Firefighter")
    switch_to(page, "Español")
    expect(page.get_by_label("Biografía")).to_have_value("Born in Cádiz.")
    look(page, "sheet-started")

    page.context.clear_cookies(name="sessionid")
    press(page, "Guardar")
    look(page, "login-ended")
    login = second_tab(page, "/accounts/login/")
    fill(login, {"login": "ana", "password": "sesame street"})
    press(login, "Sign In")
    press(page, "Then send it again")

    made = Character.objects.get(name="Rosa").sheet
    assert (made.biography, bool(made.stats.weapons)) == ("Born in Cádiz.", True)
    page.get_by_role("link", name="Retirar o eliminar").click()
    look(page, "retire")


def test_an_edit_outlasts_another_language_and_shows_a_clash_from_a_second_tab(table, window, look):
    page = window(table.gm)
    table.scene.audience = table.ines.uid
    table.scene.save()
    page.goto(table.url("edit_scene", table.scene.uid))
    fill(page, {"title": "The Crypt"})
    page.get_by_label("Marga").check()
    other = second_tab(page)
    fill(other, {"title": "The Vault"})
    press(other, "Save")

    switch_to(page, "Español")
    expect(page.get_by_label("Marga")).to_be_checked()
    press(page, "Guardar")
    expect(page.locator(".field .error")).to_have_text("Mientras tanto ha cambiado a: The Vault")
    look(page, "clash")

    press(page, "Guardar")
    expect(page.locator("h1")).to_contain_text("The Crypt")


def test_after_back_a_second_portrait_is_saved(table, window, tmp_path):
    page, stored = window(table.ana), set()
    page.goto(table.url("change_portrait", table.ines.uid))
    for colour in ("red", "blue"):
        Image.new("RGB", (8, 8), colour).save(file := tmp_path / "me.png")
        page.locator('[name="picture"]').set_input_files(file)
        press(page, "Save")
        stored.add(Character.objects.get(pk=table.ines.pk).portrait)
        back(page)
    assert len(stored - {""}) == 2


def test_a_change_of_language_keeps_the_typing_on_pages_with_forms_of_their_own(table, window):
    table.start_fight()
    page = window(table.gm)
    for url in (table.url("plans", table.fight.uid), table.url("ground", table.fight.uid), table.url("boundaries")):
        page.goto(url)
        box = page.locator("main textarea, main input[type=text]").last
        box.evaluate("box => { box.value = 'Typed by hand' }")
        switch_to(page, "Español")
        expect(box).to_have_value("Typed by hand")
