from campaigns.models import Campaign
from tests.visitor import Visitor


def test_a_gm_creates_a_campaign_and_a_player_joins_by_link(table):
    form = table.gm.open("/").follow("New campaign").form("Create", {"title": "Año cero"})
    front = table.gm.send(*form)
    assert table.gm.send(*form).url == front.url
    assert Campaign.objects.filter(title="Año cero").count() == 1
    link = front.soup.select_one("#invitation")["value"]
    assert "Sign up to join" in Visitor().open(link).text()
    assert table.outsider.open(front.url).status == 404
    assert "Make my character" in table.outsider.open(link).press("Join").text()


def test_players_are_not_shown_the_invitation(table):
    assert table.campaign.invitations.get().token not in table.ana.open(table.campaign).html


def test_a_scene_opens_with_its_first_post(table):
    page = table.gm.open(table.campaign).follow("New scene").press("Open", {"title": "Attic", "text": "It *creaks*."})
    assert page.soup.select_one(".post em").text == "creaks"


def test_the_rules_page_marks_rulings_and_owns_up_to_the_damage_table(table):
    page = table.ana.open(table.campaign).follow("Rules")
    assert "Asalto's ruling A d20 plus the final FED gives the wound. This table is Asalto's own" in page.text()
    assert "Asalto's ruling" in Visitor().open("/rules/kult/").text()


def test_pages_forbid_inline_and_foreign_scripts(table):
    page = table.ana.open(table.scene)
    policy = page.response["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
    assert not page.soup.select("script:not([src]), [style], style")
