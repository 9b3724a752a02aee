"""Every form that the URL table draws, and what kind each is."""

from urllib.parse import urldefrag, urljoin

from django.urls import NoReverseMatch, reverse

from tests.visitor import form_values
from tests.web.test_routes import ELSEWHERE, IN_CAMPAIGN, address

# These change something stored, and open with its values.
EDITS = (
    *("profile", "mail_preferences", "edit_campaign", "pace", "house_rules", "away", "edit_scene", "edit_post"),
    *("edit_character", "orders", "condition", "reassign", "private_note", "ground", "plans", "new_fight"),
    *("edit_counter", "alerts"),
    *("look", "edit_chapter", "edit_page", "reveal_page", "edit_face", "listing", "public_profile"),
)
# These add something, with the values that make each valid.
CREATES = {
    "new_campaign": {"title": "Second"},
    "new_scene": {"title": "Roof", "text": "Rain."},
    "new_character": {"name": "Rosa"},
    "new_npc": {"name": "Porter"},
    "boundaries": {"text": "Spiders"},
    "scene": {"text": "A knock."},
    "new_fight": {"count_*": "2"},
    "reinforce": {"count_*": "2"},
    "modify": {"name": "Fog", "amount": "-1"},
    "ask_for_rolls": {"about": "Listen"},
    "ask_for_posts": {},
    "award": {"amount": "2", "reason": "The cellar"},
    "new_counter": {"name": "Debt"},
    "feature": {"name": "Dead aim", "bonuses-0-amount": "+2"},
    "catalogue_entry": {"name": "Dead aim", "bonuses-0-amount": "+2"},
    "character": {"item": "3 candles"},
    "items": {"item": "3 candles"},
    "stash": {"item": "3 candles"},
    "set_condition": {},
    "new_chapter": {"title": "Descent"},
    "new_page": {"title": "The crypt", "text": "Cold."},
    "new_face": {"name": "Porter"},
    "application": {"text": "How often?"},
    "offer_place": {},
    "report_post": {"reason": "Rude."},
    "report_page": {"reason": "Rude."},
}
OTHERS = {
    "change_portrait": "its only box is a file: see test_typing_is_kept",
    "import_campaign": "its only box is a file: see tests/web",
    "attach_to_page": "its only box is a file: see tests/home",
    "desk": "its only form with boxes gives an order: see tests/web/test_group_orders.py",
    "discord": "it never shows what is stored: see tests/channels/test_discord.py",
    "send_back": "it acts once on a plan",
    "leave": "it acts once on a fighter",
    "advance": "it needs experience: see tests/growth",
    "decline_purchase": "it acts once on a purchase",
    "give": "it needs something that can change hands in a fight: see tests/growth",
    "rest_party": "it needs a party that is in no fight: see tests/growth",
    "delete_campaign": "it only confirms",
    "delete_account": "it only confirms",
}
# Each game system has its own boxes in these.
BY_SYSTEM = (
    "house_rules",
    "edit_character",
    "orders",
    "condition",
    "plans",
    "scene",
    "ask_for_rolls",
    "modify",
    "ground",
    "feature",
    "advance",
)
_PLAYERS_OWN = ("edit_post", "away", "new_character", "delete_account")
_BOXES = "input[name]:not([type=hidden], [type=file]), select[name], textarea[name]"


class Copy:
    """One tab with a form open."""

    def __init__(self, page, form):
        self.page, self.form, self.values = page, form, form_values(form)
        self.url = urldefrag(urljoin(page.url, form.get("action", ""))).url

    @property
    def boxes(self):
        """Each box's controls by its name. Ticks and radio buttons have several."""
        found = {}
        for control in self.form.select(_BOXES):
            found.setdefault(control["name"], []).append(control)
        return found

    def named(self, changes):
        """The changes by their boxes' names. A name that ends in `*` stands for the first box that starts so."""
        first = {name: next(b for b in self.boxes if b.startswith(name[:-1])) for name in changes if name[-1] == "*"}
        return {first.get(name, name): value for name, value in changes.items()}

    def data(self, changes):
        return self.values | self.named(changes)

    def send(self, changes):
        return self.page.visitor.send(self.url, self.data(changes))


class Pages:
    def __init__(self, table, ids):
        self.table, self.ids = table, ids

    def open(self, route):
        """A new copy of the route's form, or None if it draws none with boxes."""
        try:
            url = address(self.table.campaign.slug, route, self.ids) if route in IN_CAMPAIGN else reverse(route)
        except NoReverseMatch:
            return None
        page = (self.table.ana if route in _PLAYERS_OWN else self.table.gm).open(url)
        if page.status != 200 or page.url != url or "html" not in page.response["Content-Type"]:
            return None
        forms = (form for form in page.soup.select("main form[method=post]") if form.select(f"{_BOXES}, [type=file]"))
        return next((Copy(page, form) for form in forms), None)

    def routes_with_a_form(self):
        return {route for route in (*IN_CAMPAIGN, *ELSEWHERE) if self.open(route)}
