"""A browser with no JavaScript: it can only follow links and send the forms that a page shows."""

from functools import cached_property
from urllib.parse import urldefrag, urljoin

from bs4 import BeautifulSoup
from django.test import Client


class Page:
    def __init__(self, visitor, response):
        self.visitor, self.response, self.status = visitor, response, response.status_code
        self.url = response.wsgi_request.get_full_path()
        self.raw = response.getvalue()
        self.html = self.raw.decode(errors="replace")

    @cached_property
    def soup(self):
        return BeautifulSoup(self.html, "html.parser")

    def text(self, selector="main"):
        return " ".join(word for element in self.soup.select(selector) for word in element.get_text(" ").split())

    def follow(self, label):
        link = next((a for a in self.soup.select("a") if label in a.get_text()), None)
        assert link, f"No link {label!r} in: {self.text()}"
        return self.visitor.open(urljoin(self.url, link["href"]))

    def form(self, button, changes=None):
        """The address and data that pressing a button would send."""
        pressed = next((b for b in self.soup.select("form button") if b.get_text().strip().startswith(button)), None)
        assert pressed, f"No button {button!r} in: {self.text()}"
        form = self.soup.find(id=pressed["form"]) if pressed.has_attr("form") else pressed.find_parent("form")
        names = {control.get("name") for control in form.select("input, select, textarea")}
        assert set(changes or {}) <= names, f"The form has no {set(changes) - names}"
        data = form_values(form) | ({pressed["name"]: pressed.get("value", "")} if pressed.get("name") else {})
        return urldefrag(urljoin(self.url, pressed.get("formaction", form.get("action", "")))).url, data | (
            changes or {}
        )

    def press(self, button, changes=None):
        return self.visitor.send(*self.form(button, changes))

    def value(self, name):
        return form_values(self.soup).get(name)

    def choices(self, name):
        """Each value of a list or of radio buttons, with its label."""
        listed = {o["value"]: o.get_text() for o in self.soup.select(f'[name="{name}"] option:not([disabled])')}
        return listed | {
            r["value"]: r.parent.get_text().strip() for r in self.soup.select(f'[type=radio][name="{name}"]')
        }

    def options(self, name):
        return list(self.choices(name).values())

    def error_beside(self, name):
        field = self.soup.select_one(f'[name="{name}"]').find_parent(class_="field")
        return " ".join(error.get_text() for error in field.select(".error"))


def form_values(form):
    values = {}
    for control in form.select("input[name], select[name], textarea[name]"):
        name = control["name"]
        if control.name == "textarea":
            values[name] = control.get_text().removeprefix("\n")
        elif control.name == "select":
            chosen = control.select_one("option[selected]") or control.select_one("option:not([disabled])")
            values |= {name: chosen["value"]} if chosen else {}
        elif control.get("type") == "checkbox":
            values |= {name: [*values.get(name, []), control.get("value", "on")]} if control.has_attr("checked") else {}
        elif control.get("type") != "file" and (control.get("type") != "radio" or control.has_attr("checked")):
            values[name] = control.get("value", "")
    return values


class Visitor:
    def __init__(self, user=None, language="en"):
        self.user = user
        self.client = Client(enforce_csrf_checks=True, headers={"Accept-Language": language})
        if user:
            self.client.force_login(user)

    def open(self, place):
        url = place if isinstance(place, str) else place.get_absolute_url()
        return Page(self, self.client.get(urldefrag(url).url, follow=True))

    def send(self, url, data=None):
        if "csrftoken" not in self.client.cookies:
            self.open("/")
        token = {"csrfmiddlewaretoken": self.client.cookies["csrftoken"].value}
        return Page(self, self.client.post(url, token | (data or {}), follow=True))
