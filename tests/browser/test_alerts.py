"""The real service worker, given a push that the site really encrypted. Only the browser's push service is not real."""

import json

import pytest
from playwright.sync_api import expect

from asalto.sweep import sweep
from tests.browser.steps import press
from tests.channels.conftest import service  # noqa: F401
from tests.channels.services import Phone
from tests.channels.steps import hit_ines, last_mail, links_in
from tests.servers import wait_for

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) AppleWebKit/605.1.15 Version/18.1 Safari/604.1"
# Subscribing would call Google, so the browser is given a subscription to the test's own endpoint.
SUBSCRIBE = """({ endpoint, ...keys }) => {
    const subscription = { toJSON: () => ({ endpoint, keys }), unsubscribe: async () => localStorage.clear() };
    PushManager.prototype.getSubscription = async () => localStorage.key0 ? subscription : null;
    PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
        if (localStorage.fails) throw new DOMException("No push service", "AbortError");
        localStorage.key0 = applicationServerKey;
        return subscription;
    };
}"""
# Chromium forgets a notification if they are listed before it is on screen. So the list waits for the worker.
COUNT_SHOWN = """() => {
    const show = registration.showNotification.bind(registration);
    self.shown = 0;
    registration.showNotification = (...given) => show(...given).then(() => self.shown++);
}"""
SHOWN = """async () => {
    await new Promise((resolve) => setTimeout(resolve, 500));
    const onShow = await registration.getNotifications();
    return onShow.map(({ title, body, actions }) => ({ title, body, buttons: actions.map((each) => each.title) }));
}"""
# No program can tap a notification, so the worker is sent the event that a tap sends.
TAP = """async (action) => {
    const [notification] = await registration.getNotifications();
    const event = new NotificationEvent("notificationclick", { notification, action });
    let opened, done;
    clients.openWindow = async (url) => opened = url;
    event.waitUntil = (promise) => done = promise;
    dispatchEvent(event);
    await done;
    return opened;
}"""


@pytest.fixture
def phone(service):  # noqa: F811
    return Phone(service)


@pytest.fixture
def page(window, table, phone):
    page = window(table.ana, permissions=["notifications"])
    page.context.add_init_script(f"({SUBSCRIBE})({json.dumps(phone.subscription)})")
    page.goto("/")
    press(page, "Get an alert on your phone")
    return page


class Worker:
    def __init__(self, page, origin):
        self.script, self.origin, self.registrations = page.context.service_workers[0], origin, []
        self.devtools = page.context.new_cdp_session(page)
        self.devtools.on(
            "ServiceWorker.workerRegistrationUpdated", lambda e: self.registrations.extend(e["registrations"])
        )
        self.devtools.send("ServiceWorker.enable")
        wait_for(lambda: page.evaluate("true") and self.registrations)
        self.script.evaluate(COUNT_SHOWN)

    def receive(self, phone):
        """Sweeps, hands the worker the one push that comes of it, and gives the notifications then on show."""
        sweep()
        (alert,), before = phone.alerts(), self.script.evaluate("shown")
        message = {"origin": self.origin, "registrationId": self.registrations[0]["registrationId"]}
        self.devtools.send("ServiceWorker.deliverPushMessage", message | {"data": json.dumps(alert)})
        wait_for(lambda: self.script.evaluate("shown") > before, 30)
        return self.script.evaluate(SHOWN)

    def tap(self, action=""):
        return self.script.evaluate(TAP, action)


def test_a_player_turns_alerts_on_and_dodges_from_one(page, table, phone, live_server, loaded_dice, look):
    look(page, "alerts-off")
    press(page, "Turn alerts on")
    expect(page.get_by_text("Alerts are on here.")).to_be_visible()
    assert page.evaluate("localStorage.key0") == page.locator("#this-device").get_attribute("data-key")
    look(page, "alerts-on")
    worker = Worker(page, live_server.url)
    assert [each["title"] for each in worker.receive(phone)] == ["Alerts are on"]
    assert worker.tap() == "/accounts/alerts/"

    table.orders(table.ghoul, action="guard")
    hit_ines(table, loaded_dice)
    loaded_dice.extend([1] * 5)
    (shown,) = worker.receive(phone)
    assert shown["buttons"] == ["Dodge at 12", "Take the blow"]
    table.bea.send(table.url("nudge", table.scene.uid))
    assert [each["title"] for each in worker.receive(phone)] == ["The table is waiting for you in The Asylum"]

    page.context.clear_cookies()
    assert worker.tap("0") is None
    assert [each["body"] for each in worker.script.evaluate(SHOWN)] == ["Done: Dodge at 12."]
    assert table.fight.state().round == 2
    assert [each["buttons"] for each in worker.receive(phone)] == [["Same plan again"]]
    assert worker.tap() == f"{table.scene.get_absolute_url()}#act"


def test_the_site_can_be_installed_and_its_worker_keeps_no_page(page, table):
    press(page, "Turn alerts on")
    assert not page.goto(table.scene.get_absolute_url()).from_service_worker
    assert page.evaluate("async () => [Boolean(navigator.serviceWorker.controller), await caches.keys()]") == [True, []]
    devtools = page.context.new_cdp_session(page)
    manifest = devtools.send("Page.getAppManifest")
    assert manifest["errors"] == []
    faults = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    # Every window of a test is private.
    assert [fault["errorId"] for fault in faults if fault["errorId"] != "in-incognito"] == []
    icons = [icon["src"] for icon in json.loads(manifest["data"])["icons"]]
    assert {page.request.get(icon).headers["content-type"] for icon in (*icons, "/apple-touch-icon.png")} == {
        "image/png"
    }


def test_a_browser_that_has_lost_its_subscription_or_cannot_get_one_says_so(page):
    press(page, "Turn alerts on")
    page.evaluate("localStorage.clear(); localStorage.fails = 1")
    page.reload()
    page.get_by_role("button", name="Turn alerts on").click()
    expect(page.get_by_text("could not reach its alert service")).to_be_visible()


def test_an_iphone_is_told_to_add_the_site_to_its_home_screen_first(window, table, look):
    page = window(table.ana, user_agent=IPHONE)
    page.goto("/accounts/alerts/")
    expect(page.get_by_text("Add to Home Screen")).to_be_visible()
    expect(page.get_by_role("button", name="Turn alerts on")).to_be_hidden()
    look(page, "alerts-iphone")


def test_a_link_from_the_mail_is_pressed_once_whatever_back_does(window, table, loaded_dice, look):
    table.orders(table.ghoul, action="guard")
    hit_ines(table, loaded_dice)
    loaded_dice.extend([1] * 5)
    page = window()
    page.goto(links_in(last_mail("ana"))["Dodge at 12"])
    look(page, "answer-link")
    press(page, "Dodge at 12")
    page.go_back(wait_until="commit")
    # Chromium refuses another step until this page is in place.
    page.wait_for_function("() => window.wasRestored !== undefined")
    page.go_forward(wait_until="commit")
    expect(page.get_by_text("Done: Dodge at 12.")).to_be_visible()
    assert table.fight.log.filter(event__kind="answered").count() == 1
