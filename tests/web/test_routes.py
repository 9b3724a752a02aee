"""Every route, by GET and POST, for everyone who should and should not get in."""

import pytest
from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone

from campaigns import chapters
from campaigns.goods import Goods
from campaigns.models import Campaign, Character, Entry, Scene
from campaigns.writing import uploads
from lore import attachments, editing, revealing
from moderation.models import Report
from recruiting import applying
from recruiting.models import Listing
from rules_core.audience import EVERYONE
from rules_core.codec import dump
from rules_core.growth.contract import Advance
from tests.factories import CharacterFactory, GmFactory, SceneFactory, UserFactory
from tests.stored import everything_stored
from tests.visitor import Visitor
from web import addresses

# Who may use each route inside a campaign, and what its further arguments are.
MEMBERS = {
    "campaign": (),
    "campaign_rules": (),
    "ledger": (),
    "new_character": (),
    "scene": ("scene",),
    "seal": ("scene",),
    "character": ("character",),
    "answer": ("fight",),
    "away": (),
    "leave_campaign": (),
    **dict.fromkeys(("dice", "search", "book", "boundaries"), ()),
    **dict.fromkeys(("scene_news", "draft", "add_picture", "x_card"), ("scene",)),
    **dict.fromkeys(("portrait", "private_note"), ("character",)),
    "scene_results": ("scene", "results", "results"),
    "post_history": ("post",),
    "image": ("image",),
    "answer_request": ("scene",),
    "nudge": ("scene",),
    "background": ("fight",),
    **dict.fromkeys(("catalogue", "stash", "take_from_stash"), ()),
    **dict.fromkeys(("campaign_settings", "cast", "pages", "add_page_picture", "cover", "epub"), ()),
    **dict.fromkeys(("page", "page_history", "edit_page", "attach_to_page"), ("page",)),
    "restore_page": ("page", "version"),
    "attachment": ("page", "attachment"),
    "scene_picture": ("scene",),
    "vote": ("post",),
    "report_post": ("post",),
    "report_page": ("page",),
}
OWNERS = {
    "edit_character": ("character",),
    "orders": ("character",),
    "confirm_death": ("character",),
    "change_portrait": ("character",),
    "retire": ("character",),
    "edit_post": ("post",),
    "second_chance": ("post",),
    **dict.fromkeys(("advance", "character_history", "feature", "give", "items", "use_item"), ("character",)),
    "decide_purchase": ("character", "purchase"),
}
GMS = {
    "edit_campaign": (),
    "new_scene": (),
    "new_npc": (),
    "new_fight": ("scene",),
    "condition": ("character",),
    "stop_waiting": ("fight", "number"),
    "pace": (),
    "discord": (),
    "table": (),
    "house_rules": (),
    "export_campaign": (),
    "delete_campaign": (),
    "view_as": (),
    "change_member": ("member",),
    "edit_scene": ("scene",),
    "ask_for_rolls": ("scene",),
    "hide_post": ("post",),
    "reveal_roll": ("post",),
    **dict.fromkeys(("approve_sheet", "reassign", "second_look"), ("character",)),
    **dict.fromkeys(("desk", "decide", "plans", "reinforce", "reveal_fight", "rewind", "overrule"), ("fight",)),
    **dict.fromkeys(("modify", "remove_modifier", "send_back", "leave"), ("fight", "character")),
    "pause_campaign": (),
    "ask_for_posts": ("scene",),
    "order_group": ("fight",),
    "clock": ("fight",),
    "ground": ("fight",),
    "end_fight": ("fight",),
    **dict.fromkeys(("award", "catalogue_entry", "counters", "new_counter", "rest_party", "set_condition"), ()),
    "edit_counter": ("counter",),
    "clear_condition": ("character",),
    "decline_purchase": ("character", "purchase"),
    "refuse_claim": ("fight", "number"),
    "refuse_check_claim": ("post",),
    **dict.fromkeys(("look", "chapters", "new_chapter", "new_page", "new_face", "copy"), ()),
    **dict.fromkeys(("listing", "applications", "offer_place"), ()),
    **dict.fromkeys(("reveal_page", "delete_page"), ("page",)),
    "edit_chapter": ("chapter",),
    "edit_face": ("npc",),
    "application": ("application",),
}
IN_CAMPAIGN = MEMBERS | OWNERS | GMS
FOR_STRANGERS = ("game", "game_cover", "my_application", "report_listing")
OPERATORS = {
    **dict.fromkeys(("operator", "operator_record", "operator_site", "operator_links"), ()),
    **dict.fromkeys(("operator_accounts", "operator_campaigns"), ()),
    **dict.fromkeys(("operator_report", "operator_dismiss", "operator_settle", "operator_reopen"), ("report",)),
    "operator_report_file": ("report", "number"),
    **dict.fromkeys(("operator_account", "operator_suspend", "operator_reinstate"), ("account",)),
    "operator_reset_two_steps": ("account",),
    **dict.fromkeys(("operator_campaign", "operator_take_down", "operator_put_back"), ("slug",)),
    **dict.fromkeys(("operator_delete", "operator_name_owner"), ("slug",)),
}
ELSEWHERE = {
    "health",
    "home",
    "profile",
    "set_language",
    "first_account",
    "signup_link",
    "my_limits",
    *("jobs", "job", "job_file"),
    "account_signup",
    "account_login",
    "account_confirm_email",
    "account_email_verification_sent",
    "new_campaign",
    "import_campaign",
    "delete_account",
    "join",
    "system_rules",
    "offline_verifier",
    "news",
    "gm_overview",
    "mail_preferences",
    "unsubscribe",
    "alerts",
    "alert_devices",
    "answer_link",
    "manifest",
    "apple_icon",
    "service_worker",
    *("games", "person", "public_profile"),
    *("site_rules", "privacy", "mfa_activate_totp", "mfa_authenticate"),
    *FOR_STRANGERS,
    *OPERATORS,
}


def route_names(patterns):
    for pattern in patterns:
        if not isinstance(pattern, URLResolver):
            yield pattern.name
        elif pattern.app_name != "admin" and not getattr(pattern.urlconf_name, "__name__", "").startswith("allauth"):
            yield from route_names(pattern.url_patterns)


def test_every_route_is_known():
    assert set(route_names(get_resolver().url_patterns)) == IN_CAMPAIGN.keys() | ELSEWHERE


def furnish(table):
    """The ids of a page that players may edit, a chapter, an NPC, and someone on the waiting list."""
    with table.locked():
        page = editing.create_page(table.gm_member, "Diary", "Monday.", "notes", is_editable=True)
        revealing.set_readers(page, EVERYONE)
        editing.rewrite(page, table.gm_member, "Diary", "Tuesday.")
        application = applying.apply(table.campaign, UserFactory(), "A nurse.")
        applying.put_on_the_list(application, table.gm.user)
        return {
            "page": page.uid,
            "version": page.versions.get().uid,
            "attachment": attachments.attach(page, table.gm_member, "plan.pdf", b"a PDF").uid,
            "chapter": chapters.add_chapter(table.campaign, "Arrival").uid,
            "npc": table.ghoul.uid,
            "application": application.uid,
        }


@pytest.fixture
def ids(table):
    picture = uploads.store(table.ana_member, b"a picture")
    Character.objects.update(portrait=picture)
    table.post(table.ana, action="check", text=f"[img]{table.url('image', picture)}[/img]")
    post = Entry.objects.get()
    table.start_fight(background=uploads.store(table.gm_member, b"a picture"))
    Campaign.objects.update(cover=picture)
    Scene.objects.update(picture=picture)
    return furnish(table) | {
        "scene": table.scene.uid,
        "character": table.ines.uid,
        "fight": table.fight.uid,
        "post": post.uid,
        "results": table.scene.entries.filter(kind=Entry.Kind.RESULTS).latest("number").uid,
        "image": picture,
        "member": table.bea_member.uid,
        "number": 0,
        "counter": "experience",
        "purchase": table.ines.purchases.create(goods=dump(Goods(Advance("trait", "agility", 15))), cost=1).uid,
    }


def address(slug, name, ids):
    return reverse(name, args=[slug, *(ids[argument] for argument in IN_CAMPAIGN[name])])


def assert_shut_out(visitor, urls):
    before = everything_stored()
    for url in urls:
        assert visitor.send(url, {"text": "x", "title": "x"}).status == 404, url
        assert visitor.open(url).status in (404, 405), url
    assert everything_stored() == before


def test_anonymous_visitors_are_sent_to_log_in(table, ids):
    visitor = Visitor()
    for name in IN_CAMPAIGN:
        url = address(table.campaign.slug, name, ids)
        assert visitor.send(url).url.startswith("/accounts/login/"), url
        page = visitor.open(url)
        assert page.status == 405 or page.url.startswith("/accounts/login/"), url


def test_outsiders_removed_players_and_other_gms_read_and_change_nothing(table, ids):
    removed = table.join(UserFactory())
    removed.removed = True
    removed.save()
    for visitor in (table.outsider, Visitor(removed.user), Visitor(GmFactory().user)):
        assert_shut_out(visitor, [address(table.campaign.slug, name, ids) for name in IN_CAMPAIGN])


def test_an_unlisted_campaign_has_no_page_for_strangers(table, ids):
    assert_shut_out(table.outsider, [table.url(name) for name in FOR_STRANGERS])


def test_a_listed_campaign_opens_nothing_else_to_an_applicant(table, ids):
    Listing.objects.create(campaign=table.campaign, is_listed=True, language="es")
    applicant = Visitor(table.campaign.applications.get().user)
    assert {applicant.open(table.url(name)).status for name in FOR_STRANGERS} == {200}
    assert_shut_out(applicant, [address(table.campaign.slug, name, ids) for name in IN_CAMPAIGN])


def test_a_page_for_the_gm_alone_answers_like_a_missing_one(table, ids):
    table.campaign.pages.update(audience="")
    named = [name for name, arguments in IN_CAMPAIGN.items() if "page" in arguments]
    assert_shut_out(table.ana, [address(table.campaign.slug, name, ids) for name in named])


def test_ids_from_another_campaign_do_not_work_in_ones_own(table, ids):
    other = GmFactory()
    SceneFactory(campaign=other.campaign)
    CharacterFactory(campaign=other.campaign)
    # Every campaign has a counter with that key.
    named = [name for name, arguments in IN_CAMPAIGN.items() if arguments not in ((), ("counter",))]
    urls = [address(other.campaign.slug, name, ids) for name in named]
    assert_shut_out(Visitor(other.user), urls)


def test_players_cannot_use_the_gms_pages_or_each_others(table, ids):
    assert_shut_out(table.ana, [address(table.campaign.slug, name, ids) for name in GMS])
    assert_shut_out(table.bea, [address(table.campaign.slug, name, ids) for name in OWNERS])


@pytest.mark.parametrize(("who", "names"), [("ana", MEMBERS | OWNERS), ("gm", IN_CAMPAIGN)])
def test_those_allowed_get_in(table, ids, who, names):
    visitor = getattr(table, who)
    # Nobody edits another's words, not even the GM.
    for name in (name for name in names if (who, name) != ("gm", "edit_post")):
        assert visitor.open(url := address(table.campaign.slug, name, ids)).status in (200, 204, 405), url
    for name in (name for name in names if name not in ("edit_post", "portrait", "modify", "send_back", "leave")):
        assert visitor.send(url := address(table.campaign.slug, name, ids)).status in (200, 204, 400), url


def test_a_campaign_that_is_taken_down_shows_nothing_to_anyone(table, ids):
    Listing.objects.create(campaign=table.campaign, is_listed=True, language="es")
    Campaign.objects.update(is_open=True, taken_down_at=timezone.now())
    urls = [address(table.campaign.slug, name, ids) for name in IN_CAMPAIGN]
    applicant = Visitor(table.campaign.applications.get().user)
    for visitor in (table.gm, applicant):
        assert_shut_out(visitor, [*urls, *map(table.url, FOR_STRANGERS)])
    assert Visitor().open(table.scene).url.startswith("/accounts/login/")


def test_only_an_operator_gets_into_the_operators_pages(table, ids):
    table.bea.open(table.url("report_post", ids["post"])).press("Send", {"reason": "Rude."})
    ids |= {"report": Report.objects.get().uid, "account": table.ana.user.pk, "slug": table.campaign.slug}
    urls = [reverse(name, args=[ids[each] for each in arguments]) for name, arguments in OPERATORS.items()]
    for visitor in (table.gm, Visitor(UserFactory(is_staff=True))):
        assert_shut_out(visitor, urls)
    operator = Visitor(UserFactory(is_staff=True, is_superuser=True))
    for url in urls:
        assert Visitor().open(url).url.startswith("/accounts/login/"), url
        assert operator.open(url).status == 200, url


def test_a_quick_address_is_the_one_that_django_gives():
    for name, arguments in IN_CAMPAIGN.items():
        parts = ["la-mesa_2", *(7 if each == "number" else f"{at}abc" for at, each in enumerate(arguments))]
        assert addresses.address(name, *parts) == reverse(name, args=parts)
