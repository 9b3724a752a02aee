from functools import partial
from unittest.mock import Mock

from django.core.files.storage import default_storage

from campaigns.models import Campaign, Entry
from campaigns.writing import uploads
from lore import attachments, editing, revealing
from moderation import reports
from moderation.models import Measure, Report
from play.erasing import erase_account
from quotas import kinds
from quotas.limits import OverQuota
from recruiting.models import Listing
from rules_core.audience import EVERYONE
from tests.at_once import at_once
from tests.forms.test_every_form import second_connection
from tests.operator.steps import campaign_page, decide, swept_mail
from web import storage


def report(page, reason="Insults."):
    return page.follow("Report").press("Send", {"reason": reason})


def test_a_report_reaches_the_operator_and_nobody_else(table, operator):
    table.post(table.ana, text="You **fool**.")
    assert "Report" not in table.ana.open(table.scene).text(".post")
    assert "has your report" in report(table.bea.open(table.scene), "<b>Rude</b>").text()
    report(table.gm.open(table.scene))
    assert [letter.to for letter in swept_mail()] == [["root@example.com"]]

    page = operator.open("/").follow("2 reports are waiting").follow("Rude")
    for shown in ("You fool", "<b>Rude</b> Reported by bea", "Insults. Reported by gm", "Written by ana"):
        assert shown in page.text()
    assert "There are none" in decide(page, "Dismiss the report", "In character.").text()
    assert "report" not in table.ana.open("/").text()
    decide(operator.open("/operator/?closed").follow("Rude"), "Reopen the report")
    assert reports.waiting().count() == 2
    assert [(each.kind, each.account_name) for each in Measure.objects.all()] == [
        ("reopened", "ana"),
        ("dismissed", "ana"),
    ]


def test_an_operator_who_is_reported_is_not_told_by_whom(table, operator):
    table.join(operator.user)
    table.post(operator, text="Hm.")
    report(table.bea.open(table.scene))
    assert "bea" not in operator.open(Report.objects.get()).text()


def test_twice_is_once_and_a_day_has_its_limit(clock, table, monkeypatch):
    monkeypatch.setattr(reports, "MAX_A_DAY", 2)
    first, second, third = (table.url("report_post", table.write(text).uid) for text in "ABC")
    url, data = table.ana.open(first).form("Send", {"reason": "No."})
    at_once(*(partial(client.post, url, data) for client in (table.ana.client, second_connection(table.ana))))
    assert "has your report" in table.ana.open(first).text()
    assert table.ana.open(second).press("Send").error_beside("reason")
    table.ana.open(second).press("Send", {"reason": "No."})
    refused = table.ana.open(third).press("Send", {"reason": "Nor this."})
    assert ("at most 2" in refused.text(), refused.value("reason"), Report.objects.count()) == (True, "Nor this.", 2)
    clock.skip(hours=25)
    refused.press("Send")
    assert Report.objects.count() == 3


def test_the_copy_has_only_what_its_reporter_could_see(table, operator):
    private = table.url("image", uploads.store(table.gm_member, b"the GM's own"))
    table.post(table.ana, text=f"Hello. [whisper=GM]A secret.[/whisper]\n\n[img]{private}[/img]")
    report(table.bea.open(table.scene))
    page = operator.open(Report.objects.get())
    assert ("Hello." in page.text(), "A secret" in page.text(), page.soup.select("main img")) == (True, False, [])
    Entry.objects.update(audience="")
    assert table.bea.open(table.url("report_post", Entry.objects.get().uid)).status == 404


def test_the_copy_outlives_an_edit_the_campaign_and_both_accounts(clock, table, operator):
    picture = table.url("image", uploads.store(table.ana_member, b"a picture"))
    table.post(table.ana, text=f"You fool.\n\n[img]{picture}[/img]")
    form = table.bea.open(table.scene).follow("Report")
    table.ana.open(table.scene).follow("Edit").press("Save", {"text": "You dear."})
    form.press("Send", {"reason": "Insults."})
    decide(campaign_page(operator, table.campaign), "Delete the campaign", title="the asylum")
    assert erase_account(table.ana.user)
    assert erase_account(table.bea.user)

    page = operator.open(Report.objects.get())
    assert ("You fool." in page.text(), "Reported by a deleted account" in page.text()) == (True, True)
    assert operator.open(page.soup.select_one(".prose img")["src"]).raw == b"a picture"

    decide(page, "Mark it as dealt with")
    clock.skip(days=89)
    assert Report.objects.exists()
    clock.skip(days=2)
    assert (Report.objects.exists(), list(storage.names_in("reports"))) == (False, [])
    assert Measure.objects.filter(kind="settled").exists()


def test_a_spectator_reports_a_post_a_page_and_a_listing(table, operator):
    table.post(table.ana, text="Hello.")
    with table.locked():
        page = editing.create_page(table.gm_member, "Diary", "Monday.", "notes")
        revealing.set_readers(page, EVERYONE)
        attachments.attach(page, table.gm_member, "plan.pdf", b"a PDF")
    cover = uploads.store(table.gm_member, b"a cover")
    Campaign.objects.update(is_open=True, cover=cover)
    Listing.objects.create(campaign=table.campaign, is_listed=True, language="es", wanted="Cheap pills")
    for place in (table.scene, page, table.url("game")):
        report(table.outsider.open(place))
    default_storage.delete(uploads.name_of(table.campaign, cover))

    of_post, of_page, of_listing = map(operator.open, reports.waiting())
    assert "Hello." in of_post.text()
    assert ("Monday." in of_page.text(), of_page.follow("plan.pdf").raw) == (True, b"a PDF")
    assert "Cheap pills" in of_listing.text()
    assert operator.open(of_listing.soup.select_one("main img")["src"]).raw == b"a cover"


def test_a_report_of_a_page_names_all_its_editors_and_hides_its_reporter_from_them(table, operator):
    seat = table.join(operator.user)
    page = table.gm.open(table.url("new_page")).press("Save", {"title": "Notes", "text": "Harmless."})
    stored = table.campaign.pages.get()
    stored.versions.create(title="Notes", text="Rude.", author=seat)
    table.campaign.pages.update(audience=str(EVERYONE))
    report(table.bea.open(page.url))
    said = operator.open(Report.objects.get()).text()
    assert ("Last edited by gm" in said, "earlier editor: root" in said, "bea" in said) == (True, True, False)


def test_a_report_keeps_no_name_of_a_deleted_account(table, operator):
    table.post(table.ana, text="Hm.")
    Entry.objects.update(character=None)
    report(table.bea.open(table.scene))
    erase_account(table.ana.user)
    assert "ana" not in operator.open("/operator/").text(".tile").split()


def test_whoever_is_over_the_quota_of_text_can_still_report_and_raise_the_x_card(table, monkeypatch):
    table.post(table.ana, text="Hm.")
    monkeypatch.setattr("quotas.writing.check", Mock(side_effect=OverQuota(kinds.WRITING)))
    assert table.post(table.bea, text="More.").status == 403
    assert "has your report" in report(table.bea.open(table.scene)).text()
    table.bea.open(table.scene).press("Raise the X-card")
    assert table.campaign.scenes.get(pk=table.scene.pk).is_stopped


def test_a_member_can_leave_a_campaign_that_is_taken_down(table, operator):
    decide(campaign_page(operator, table.campaign), "Take")
    assert "Leave" not in table.gm.open(table.campaign).text()
    assert "You have left" in table.bea.open(table.campaign).press("Leave the campaign").text()
    assert table.campaign.members.get(user=table.bea.user).has_left


def test_the_page_that_says_sent_needs_a_report_and_points_to_nothing_unreadable(table):
    public, secret = (table.url("report_post", table.write(text).uid) + "?sent" for text in "AB")
    Entry.objects.filter(text="B").update(audience="")
    assert "has your report" not in table.bea.open(public).text()
    assert table.bea.open(secret).status == 404
    table.bea.open(public).press("Send", {"reason": "No."})
    assert table.bea.open(secret).soup.select_one("main .button")["href"] == table.campaign.get_absolute_url()
