"""Every form in the URL table: from two stale copies, twice at once, and with junk in one box at a time."""

import random
import re
from functools import partial

import pytest
from django.db import transaction

from campaigns.models import Boundary, Campaign, Catalogue, Chapter, Character, Entry, HistoryEntry, Scene, Stash
from combat.models import Engagement, Fight, LogEntry, OpenQuestion
from lore.models import Page
from moderation.models import Report
from recruiting.models import Message
from tests.at_once import at_once
from tests.forms.pages import BY_SYSTEM, CREATES, EDITS, OTHERS
from tests.visitor import Visitor

BOXES_TRIED = 3
JUNK = ["a\0b", "9" * 5000, "-1e999", "<b>'\"&%s{0}\\", "\u202e٣ 🎲"]
JUNK_PER_BOX = 2

# What must go with a change for the form to store it.
ALONG_WITH = {
    "away": {"until": "2027-03-20"},
    "condition": {"reason": "A slip."},
    "new_fight": {"prepare": "1", "count_*": "1"},
}


def in_each_system(routes):
    cases = [("kult", route) for route in routes] + [("l5r", route) for route in routes if route in BY_SYSTEM]
    return pytest.mark.parametrize(("system", "route"), cases)


@pytest.mark.parametrize("system", ["kult", "l5r"])
def test_every_form_has_its_kind(pages):
    assert pages.routes_with_a_form() - OTHERS.keys() == {*EDITS, *CREATES}


def other_values(controls, now):
    """Values that a person might give a box instead."""
    control = controls[0]
    kind = control.get("type", control.name)
    if kind == "checkbox":
        ticks = [each.get("value", "on") for each in controls]
        return [sorted({*(now or [])} ^ {tick}) for tick in ticks[:2]]
    if kind in ("select", "radio"):
        options = control.select("option:not([disabled])") if kind == "select" else controls
        return [option["value"] for option in options if option["value"] != now][:2]
    if kind == "number":
        return [str(int(now or 0) + step) for step in (1, 2)]
    if control.has_attr("data-point"):
        return ["5, 10", "10, 5"]
    return {"date": ["2027-03-10", "2027-03-11"], "time": ["09:00", "10:00"]}.get(kind, ["Mine", "Theirs"])


def holds(pages, route, box, value):
    now = pages.open(route).values.get(box, [])
    return (sorted(now) if isinstance(now, list) else now.removesuffix(":00")) == (
        value if isinstance(value, list) else value.removesuffix(":00")
    )


def along_with(route, copy, starting=False):
    if route in ("ask_for_rolls", "ask_for_posts", "set_condition"):
        return {"characters": [copy.boxes["characters"][0]["value"]]}
    if starting:
        return {}
    if route == "plans":
        return {"planned": [copy.boxes["planned"][0]["value"]]}
    return ALONG_WITH.get(route, {})


def try_stale_copies(pages, route, box):
    """Says whether the box could be tried: not every value is valid, and not every box is stored."""
    first, idle, rival = (pages.open(route) for _tab in range(3))
    if box not in first.boxes or not (values := other_values(first.boxes[box], first.values.get(box))):
        return False
    extra = along_with(route, first)
    if first.send(extra | {box: values[0]}).status != 200 or not holds(pages, route, box, values[0]):
        return False

    answer = idle.send(extra)
    assert answer.status in (200, 400), (route, box)
    assert holds(pages, route, box, values[0]), f"{route}: a copy that left {box} alone undid its change"

    if len(values) > 1:
        answer = rival.send(extra | {box: values[1]})
        assert holds(pages, route, box, values[0]), f"{route}: a second change of {box} overwrote the first"
        if re.search(r"-\d+-name$", box):
            # Rows go by their names, so two names are two rows.
            assert values[1] in pages.open(route).values.values(), f"{route}: the second row for {box} was lost"
            return True
        assert answer.status == 400, f"{route}: the clash in {box} is not refused"
        assert answer.text(".error"), f"{route}: the clash in {box} is not shown"
    return True


@in_each_system(EDITS)
def test_an_edit_form_never_undoes_what_another_copy_saved(pages, route):
    copy = pages.open(route)
    boxes = [box for box in copy.boxes if box not in copy.named(along_with(route, copy))]
    random.Random(route).shuffle(boxes)
    tried = 0
    while boxes and tried < BOXES_TRIED:
        tried += try_stale_copies(pages, route, boxes.pop())
    assert tried, "No box could be changed."


def things():
    """How many there are of all that forms make. What a fight then plays by itself is left out."""
    return {
        **{
            model.__name__: model.objects.count()
            for model in (Campaign, Scene, Character, Boundary, Fight, Engagement, Chapter, Page, Message, Report)
        },
        "history": HistoryEntry.objects.count(),
        "counters": sum(len(campaign.stored_counters or ()) for campaign in Campaign.objects.all()),
        "listed": [len(row.features) for row in Catalogue.objects.all()],
        "stashed": [row.items for row in Stash.objects.all()],
        "said": Entry.objects.filter(kind__in=("post", "notice")).count(),
        "asked": OpenQuestion.objects.filter(fight=None).count(),
        "modifiers": sum(row.event["kind"] == "modified" for row in LogEntry.objects.all()),
    }


def second_connection(visitor):
    twin = Visitor()
    twin.client.cookies.load({name: cookie.value for name, cookie in visitor.client.cookies.items()})
    return twin.client


@pytest.mark.parametrize("system", ["kult"])
@pytest.mark.parametrize("route", CREATES)
def test_a_creating_form_sent_twice_at_once_has_one_result(pages, route):
    copy = pages.open(route)
    data, before = copy.data(CREATES[route] | along_with(route, copy, starting=True)), things()
    clients = copy.page.visitor.client, second_connection(copy.page.visitor)
    with transaction.atomic():
        clients[0].post(copy.url, data)
        after_one = things()
        transaction.set_rollback(True)

    first, second = at_once(*(partial(client.post, copy.url, data) for client in clients))

    assert (first.status_code, second.status_code, first.url) == (302, 302, second.url)
    assert things() == after_one != before


def kind_of(box):
    """Boxes that differ only by a row's number or a character's id are of one kind."""
    return re.sub(r"[0-9a-f]{16}|\d+", "", box)


@in_each_system(dict.fromkeys((*EDITS, *CREATES, *OTHERS)))
def test_junk_in_one_box_at_a_time_is_taken_or_refused_with_a_reason(pages, route):
    chance, copy = random.Random(route), pages.open(route)
    valid = copy.data(CREATES.get(route, {}) | along_with(route, copy))
    boxes = {kind_of(box): box for box in reversed([*copy.boxes, *copy.values]) if box != "csrfmiddlewaretoken"}
    # A new sheet has the boxes of an edited one.
    is_new_sheet = route in ("new_character", "new_npc")
    for box in (box for box in boxes.values() if not (is_new_sheet and box.startswith("sheet-"))):
        for junk in chance.sample(JUNK, JUNK_PER_BOX):
            with transaction.atomic():
                answer = copy.page.visitor.client.post(copy.url, valid | {box: junk})
                transaction.set_rollback(True)
            assert answer.status_code in (200, 302, 400), (box, junk[:9])
            assert answer.status_code != 400 or re.search(rb'class="[^"]*error', answer.content), (box, junk[:9])
            assert b"<b>'" not in answer.content, box
