from playwright.sync_api import expect

from play.form_adapters import post
from tests.browser.steps import fill, press, revisit, unfold


def test_a_held_round_of_four_against_six_with_a_plan_sent_back_a_modifier_and_a_rewind(table, window, look):
    party = [
        table.ines,
        table.marga,
        table.character("Quique", table.ana_member),
        table.character("Walker", table.bea_member),
    ]

    def plan(character):
        post(character.player, table.scene, {"speaker": character.uid, "action": "plan", "text": "I wade in."})

    gm = window(table.gm)
    gm.goto(table.scene.get_absolute_url())
    press(gm, "Start a fight")
    fill(gm, {"count_cultist": 6, "narration_hours": 0})
    gm.get_by_label("Hold each round").check()
    look(gm, "setup")
    press(gm, "Start the fight")
    for character in party:
        plan(character)
    press(gm, "GM's desk")
    desk = gm.url
    expect(gm.locator(".desk .panel")).to_have_count(10)
    look(gm, "desk")

    unfold(gm.get_by_role("region", name="Marga").get_by_text("Send back")).click()
    fill(gm, {"reason": "Your axe is upstairs."})
    press(gm, "Send back")
    expect(gm.get_by_text("Waiting for Marga.")).to_be_visible()
    plan(table.marga)
    revisit(gm, desk)
    unfold(gm.get_by_role("region", name="Inés").get_by_text("Modifier")).click()
    fill(gm, {"name": "darkness", "amount": -2})
    press(gm, "Save")
    press(gm, "Approve and resolve all")

    revisit(gm, desk)
    unfold(gm.get_by_text("Rewind", exact=True))
    press(gm, "Rewind")
    fill(gm, {"choice": "The start of round 1", "reason": "I forgot the locked door."})
    look(gm, "rewind")
    press(gm, "Rewind")
    # A routine held round is this one click, from the desk or from the thread.
    press(gm, "Approve and resolve all")
    expect(gm.locator(".results").last).to_contain_text("The GM rewinds the fight: I forgot the locked door.")
    assert table.verify(table.ana).void > 0
    assert table.rebuilt_state() == table.fight.stored_state
