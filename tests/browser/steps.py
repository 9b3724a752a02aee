def press(page, name):
    """Presses a button or link, and waits for the page that it leads to."""
    with page.expect_navigation():
        page.locator("main").get_by_role("button", name=name).or_(
            page.locator("main").get_by_role("link", name=name)
        ).first.click()


def fill(page, fields):
    for name, value in fields.items():
        control = page.locator(f'[name="{name}"]')
        if control.evaluate("control => control.tagName") == "SELECT":
            control.select_option(label=value)
        else:
            control.fill(str(value))


def revisit(page, url):
    """Loads the page afresh, even if only its #fragment differs."""
    page.goto(url.split("#")[0].split("?")[0])
