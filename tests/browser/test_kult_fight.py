import json

from playwright.sync_api import expect

from campaigns.models import Campaign
from dice.verifier import verify
from tests.browser.steps import fill, press, revisit
from tests.factories import PASSWORD

# The dice are real. The brute always goes first and attacks six times a round, so that a hit to
# dodge and a wound to buy down come within the first round but for odds of about one in a million.
BRUTE = {"name": "Brute", "sheet-agility": 40, "sheet-unarmed": 19, "sheet-constitution": 4}
HERO = {
    "sheet-constitution": 26,
    "sheet-dodge": 3,
    "sheet-skills-0-name": "Shotgun",
    "sheet-skills-0-value": 19,
    "sheet-weapons-0-name": "shotgun",
    "sheet-weapons-0-fed": 18,
    "sheet-weapons-0-kind": "Projectile",
}


def sign_up(page, name):
    fill(page, {"username": name, "email": f"{name}@example.com", "password1": PASSWORD})
    press(page, "Sign Up")


def join(page, invitation, username, character):
    page.goto(invitation)
    press(page, "Sign up to join")
    sign_up(page, username)
    press(page, "Join the campaign")
    press(page, "Make my character")
    fill(page, {"name": character} | HERO)
    expect(page.locator("#derived")).to_contain_text("Scratches to a light wound 7")
    press(page, "Save")


def test_a_gm_and_two_players_sign_up_and_play_a_fight_to_its_end(window, look):
    gm, ana, bea = window(width=1280), window(), window()
    gm.goto("/")
    press(gm, "Create an account")
    sign_up(gm, "gm")
    press(gm, "New campaign")
    fill(gm, {"title": "The Asylum"})
    press(gm, "Create the campaign")
    look(gm, "new-campaign")
    invitation = gm.get_by_label("Invitation link").input_value()
    join(ana, invitation, "ana", "Inés")
    join(bea, invitation, "bea", "Marga")
    look(ana, "sheet")
    press(ana, "Change the orders")
    fill(ana, {"defence": "Ask me how to defend.", "hero_points": "Ask me whenever they would change a roll."})
    look(ana, "orders")
    press(ana, "Save")

    press(gm, "Cast")
    press(gm, "New NPC")
    gm.get_by_text("More options").click()
    fill(gm, BRUTE | {"sheet-damage_bonus": 0})
    press(gm, "Save")
    press(gm, "Go to the scenes")
    press(gm, "New scene")
    fill(gm, {"title": "Ward nine", "text": "The door gives way, and something too tall stoops through it."})
    press(gm, "Open the scene")
    scene = gm.url
    press(gm, "Start a fight")
    gm.get_by_label("Brute").select_option(label="Enemies")
    look(gm, "start-fight")
    press(gm, "Start the fight")
    gm.get_by_label("Post as").select_option(label="Brute")
    gm.locator(".target", has_text="Inés").click()
    fill(gm, {"text": "It has eyes only for the doctor."})
    press(gm, "Post")

    answered = set()
    for _ in range(200):
        for page in (ana, bea, gm):
            revisit(page, scene)
            take_turn(page, answered, look)
        if gm.get_by_text("The fight is over.").count() and not gm.locator(".tracker").count():
            break
    revisit(ana, scene)
    expect(ana.locator(".results").last).to_contain_text("The fight is over.")
    assert answered == {"dodge", "points"}
    look(ana, "fight-over")

    export = ana.request.get(f"/c/{Campaign.objects.get().slug}/dice.json").body()
    found = verify(export)
    assert (found.waiting, found.secret) == (0, 0)
    assert found.checked > found.server_only
    kept = json.loads(ana.evaluate("localStorage.getItem('asalto-seals')"))
    assert kept
    assert all(seal["nonce"].encode() in export for seal in kept.values())


def take_turn(page, answered, look):
    question = page.locator(".question.urgent")
    if question.count():
        kind = "dodge" if "Defend?" in question.inner_text() else "points"
        if kind not in answered:
            look(page, f"asked-{kind}")
        answered.add(kind)
        with page.expect_navigation():
            question.get_by_role("button").first.click()
    elif page.get_by_role("link", name="Your turn").count():
        if page.locator('[name="action"][value="narrate"]:checked').count():
            look(page, "narrate")
        elif page.locator('[name="plan-do1"]').count():
            page.locator(".intents").get_by_label("Attack" if answered == {"dodge", "points"} else "Defend").check()
            fill(page, {"text": "I hold my ground."})
        press(page, "Post")
