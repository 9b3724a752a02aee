import re


def press(page, words):
    """Presses a button or link, and waits for the page that it leads to."""
    # A plain string would ignore case, and take "2 new posts above" for "Post".
    name = re.compile(re.escape(words))
    with page.expect_navigation():
        page.locator("main").get_by_role("button", name=name).or_(
            page.locator("main").get_by_role("link", name=name)
        ).first.click()


def unfold(control):
    """Opens the folds that a control is in, as a person would, and gives the control."""
    control.first.wait_for(state="attached")
    closed = control.first.locator("xpath=ancestor::details[not(@open)]/summary")
    while closed.count():
        closed.first.click()
    return control


def fill(page, fields):
    for name, value in fields.items():
        control = unfold(page.locator(f'[name="{name}"]'))
        if control.evaluate("control => control.tagName") == "SELECT":
            control.select_option(label=value)
        else:
            control.fill(str(value))


def revisit(page, url):
    """Loads the page afresh, even if only its #fragment differs."""
    page.goto(url.split("#")[0].split("?")[0])


def back(page):
    """Presses Back, and checks that the page came out of the back/forward cache as it was left."""
    # Such a page does not load again.
    page.go_back(wait_until="commit")
    page.wait_for_function("() => window.wasRestored !== undefined")
    assert page.evaluate("window.wasRestored"), "The page was loaded afresh."


def second_tab(page, url=None):
    """Another tab of the same browser, with its login and its storage. By default it shows the same address."""
    tab = page.context.new_page()
    tab.goto(url or page.url)
    return tab


def hide(page):
    """Puts the tab in the background. Playwright keeps every tab visible, so the page is only told so."""
    _set_visibility(page, "hidden")


def show(page):
    _set_visibility(page, "visible")


def _set_visibility(page, state):
    page.evaluate(
        """(state) => {
            Object.defineProperty(document, "visibilityState", { value: state, configurable: true });
            Object.defineProperty(document, "hidden", { value: state === "hidden", configurable: true });
            document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
        }""",
        state,
    )


def poll(page):
    """Makes a thread ask for news at once, and waits for the answer. Use `expect` for what it then draws."""
    with page.expect_response(lambda response: "/news/?" in response.url) as answer:
        page.evaluate("document.body.dispatchEvent(new Event('poll'))")
    return answer.value
