"""A browser that has checked a ledger downloads only its sequel, and still tells the truth."""

from django.core.management import call_command
from playwright.sync_api import expect

from campaigns.erasing import erasing
from combat.models import Action
from dice.restore import restore
from tests.browser.steps import revisit

SEALED = "The dice show what was sealed"
DAMAGE_THE_COPY = """async (ledger) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const store = (await done(indexedDB.open("asalto-dice"))).transaction("chains", "readwrite").objectStore("chains");
    const kept = await done(store.get(ledger));
    await done(store.put({ ...kept, lines: kept.lines.slice(0, -9) }, ledger));
    return kept.lines;
}"""


def test_a_ledger_is_checked_again_from_where_it_was_left(table, window, live_server, look):
    page = window(table.gm)

    def sign_in(visitor):
        session = visitor.client.session.session_key
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])

    def roll(visitor, **fields):
        table.post(visitor, action="roll", dice="d6", **fields)
        return table.campaign.ledger.records.filter(type="roll").latest("seq").ref

    def verdict(ref, forge=None):
        """What the page says of a roll, when `forge` has changed the site's answer."""

        def answer(route):
            sent = route.fetch().json()
            forge(sent)
            route.fulfill(json=sent)

        page.unroute_all()
        if forge:
            page.route("**/dice.json*", answer)
        revisit(page, table.scene.get_absolute_url())
        # Even a roll that the page does not show can be asked about.
        button = page.locator(f'[data-roll="{ref}"]').or_(page.locator("[data-roll]").first).last
        button.evaluate("(button, ref) => { button.dataset.roll = ref; button.click(); }", ref)
        expect(page.locator(".verdict").first).to_be_visible()
        return page.locator(".verdicts").inner_text()

    first, secret = roll(table.bea), roll(table.gm, recipients=["gm"])
    said = verdict(secret)
    assert SEALED in said
    assert "Checked now: all 9 records" in said
    assert "Checked earlier" not in said

    # Another viewer gains the GM's records, and none of the GM's secrets.
    sign_in(table.ana)
    said = verdict(secret)
    assert "It is secret" in said
    assert "new records (0)" in said
    assert "other records (9)" in said
    table.gm.open(table.scene).press("Reveal this roll")
    assert "being withheld" in verdict(first, lambda sent: sent["openings"].pop())
    assert SEALED in verdict(secret)

    call_command("rotate_key")
    recent = roll(table.bea)
    assert "not as it was signed" in verdict(recent, lambda sent: sent["records"][-1].update(sig="0" * 128))
    assert "dropped" in verdict(recent, lambda sent: sent["records"].pop(0))
    assert "history was rewritten" in verdict(recent, lambda sent: sent["records"].pop())
    said = verdict(recent)
    assert SEALED in said
    assert "new records (5)" in said
    assert "other records (10)" in said
    assert "moved" not in said
    look(page, "verified-again")

    # An old roll's openings are held to the records that were kept.
    assert SEALED in verdict(first)
    assert "not the one that was signed" in verdict(first, lambda sent: sent["openings"][-1]["terms"].update(sides=8))
    assert "not the one that was signed" in verdict(first, lambda sent: sent["openings"][0].update(seed="0" * 64))
    assert "being withheld" in verdict(first, lambda sent: sent["openings"].clear())

    kept = page.evaluate(DAMAGE_THE_COPY, table.url("ledger"))
    assert kept.split("\n") == [record["body"] for record in table.ledger(table.bea)["records"]]
    assert "Checked now: all 15 records" in verdict(recent)

    # The kept records are a witness by themselves, of a history that is cut short and then grows again.
    ledger = table.campaign.ledger
    with erasing():
        ledger.records.filter(seq__gte=11).delete()
    Action.objects.latest("pk").entry.delete()
    for _history in ("shorter", "as long as before"):
        page.evaluate("localStorage.clear()")
        said = verdict(first)
        assert "history was rewritten" in said
        assert "number 11." in said
        assert SEALED not in said
        roll(table.bea)
    page.get_by_role("button", name="I have taken note").click()
    expect(page.locator(".verdicts")).to_contain_text("Checked now: all 19 records")

    with table.locked() as campaign:
        restore(campaign.ledger)
    for new in (1, 0):
        said = verdict(first)
        assert "restored from a backup" in said
        assert f"new records ({new})" in said


def test_a_withheld_opening_is_missed_whichever_roll_was_tapped_first(table, window):
    for visitor in (table.ana, table.bea):
        table.post(visitor, action="roll", dice="d6")
    withheld = table.campaign.ledger.records.filter(type="declare").latest("seq").ref
    openings = [each for each in table.ledger(table.ana)["openings"] if each["record"] != withheld]
    page = window(table.ana)
    page.route("**/dice.json?*", lambda route: route.fulfill(json=route.fetch().json() | {"openings": openings}))

    def tap(place):
        page.locator("[data-roll]").nth(place).evaluate("(button) => button.click()")
        return page.locator(".working:has([data-roll])").nth(place)

    for _visit in ("checks it all", "checks the sequel"):
        revisit(page, table.scene.get_absolute_url())
        expect(tap(0)).to_contain_text(SEALED)
    expect(tap(1)).to_contain_text("being withheld")
