"""A write goes through a named function, and that function fails here unless its campaign's lock is held."""

import ast
from importlib import import_module
from pathlib import Path

import pytest

from campaigns import actions
from campaigns.locking import locked
from campaigns.models import Entry
from campaigns.writing import posts
from combat.desk import reveals, rulings
from dice import seals
from tests.factories import GmFactory
from web.locks import LockNotHeld

ROOT = Path(__file__).parent.parent.parent
WRITING_METHODS = {
    "bulk_create",
    "bulk_update",
    "create",
    "delete",
    "get_or_create",
    "save",
    "update",
    "update_or_create",
}
PAGES_AND_FORMS = ("views/*.py", "views.py", "forms/*.py", "forms.py")

WRITE_WITHOUT_A_CALLERS_LOCK = {
    "campaigns.actions.create_campaign": "there is no campaign to lock yet",
    "campaigns.repeats.remember": "it also serves the form that makes a campaign",
    "combat.story_rolls.resolve": "it takes the lock itself",
    "campaigns.writing.upkeep.delete_unposted_by": "it takes each campaign's lock itself",
    "campaigns.writing.upkeep.recount": "it only forgets files that are gone, and takes the lock to count others",
    "campaigns.writing.uploads.in_use": "it updates a set",
}


def writes_in(node):
    calls = (each for each in ast.walk(node) if isinstance(each, ast.Call) and isinstance(each.func, ast.Attribute))
    return [ast.unparse(call) for call in calls if call.func.attr in WRITING_METHODS]


def parsed(packages, patterns):
    paths = [path for package in packages for pattern in patterns for path in (ROOT / package).glob(pattern)]
    return {".".join(path.relative_to(ROOT).with_suffix("").parts): ast.parse(path.read_text()) for path in paths}


def test_no_page_or_form_of_a_campaign_writes_a_row_itself():
    modules = parsed(("campaigns", "combat", "play", "archives"), PAGES_AND_FORMS)
    found = [(name, call) for name, tree in modules.items() for call in writes_in(tree)]
    assert "combat.views.desk" in modules
    # That one counts faces in a `Counter`.
    assert [name for name, _call in found] == ["play.views.dice"], found


def test_every_public_function_that_writes_says_that_it_needs_the_lock():
    unmarked = set()
    for name, tree in parsed(("campaigns", "combat"), ("*.py", "writing/*.py", "desk/*.py")).items():
        for function in (node for node in tree.body if isinstance(node, ast.FunctionDef)):
            is_marked = "needs_lock" in map(ast.unparse, function.decorator_list)
            if writes_in(function) and not (is_marked or function.name.startswith("_")):
                unmarked.add(f"{name}.{function.name}")
    assert unmarked == WRITE_WITHOUT_A_CALLERS_LOCK.keys()


@pytest.mark.parametrize(
    "write",
    [
        lambda table, post: actions.invite(table.campaign),
        lambda table, post: actions.set_removed(member=table.bea_member, removed=True),
        lambda table, post: posts.set_hidden(post, True),
        lambda table, post: reveals.reveal_roll(post.action),
        lambda table, post: rulings.hold_rounds(table.fight, True),
        lambda table, post: seals.seal_for(table.campaign.ledger, "someone", "somewhere"),
    ],
    ids=["a campaign", "a member by keyword", "a post", "an action", "a fight", "a ledger"],
)
def test_a_write_needs_its_own_campaigns_lock(table, write):
    table.post(table.ana, action="roll", dice="1d6")
    post = Entry.objects.get()
    table.start_fight()
    with pytest.raises(LockNotHeld):
        write(table, post)
    with locked(GmFactory().campaign_id), pytest.raises(LockNotHeld):
        write(table, post)
    with table.locked():
        write(table, post)


def test_a_real_site_does_not_check_so_that_released_callers_keep_working(table, settings):
    settings.CHECK_LOCKS = import_module("asalto.settings").CHECK_LOCKS
    assert actions.invite(table.campaign).pk
