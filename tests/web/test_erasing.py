from accounts.models import User
from asalto.sweep import sweep
from campaigns import actions
from campaigns.models import Bookmark, Campaign, PrivateNote
from campaigns.writing import uploads
from dice.models import Ledger
from notifications.models import Mail
from tests.visitor import Visitor


def delete(user, password="sesame street"):
    user.set_password("sesame street")
    user.save()
    return Visitor(user).send("/accounts/delete/", {"password": password})


def test_a_deleted_account_leaves_the_story_and_the_ledger(table):
    ana = table.ana.user
    table.post(table.ana, text="I knock.", action="check")
    table.start_fight()
    unposted = uploads.store(table.ana_member, b"a picture")
    PrivateNote.objects.create(member=table.ana_member, character=table.ines, text="mine")
    Bookmark.objects.update_or_create(member=table.ana_member, scene=table.scene, defaults={"draft": {"text": "x"}})
    Visitor().send("/accounts/password/reset/", {"email": ana.email})
    assert "not your password" in delete(ana, "wrong").error_beside("password")
    assert delete(ana).status == 200
    assert not User.objects.filter(username="ana").exists()
    assert not PrivateNote.objects.exists()
    assert not table.ana_member.bookmarks.exists()
    assert ana.email not in str(list(Mail.objects.values()))
    assert not uploads.path_of(table.campaign, unposted).exists()
    assert "I knock." in table.bea.open(table.scene).text()
    table.guard(table.bea)
    sweep()
    assert table.fight.state().round == 2
    assert table.verify(table.bea).checked


def test_an_owner_hands_over_first_and_a_campaign_with_nobody_else_goes(table):
    uploads.store(table.gm_member, b"a picture")
    assert "Hand each one over" in delete(table.gm.user).text()
    for member in (table.ana_member, table.bea_member):
        with table.locked():
            actions.set_removed(member, True)
    delete(table.gm.user)
    assert not Ledger.objects.exists()
    assert not uploads.folder(table.campaign).exists()


def test_only_the_owner_deletes_a_campaign_by_typing_its_title(table):
    table.start_fight()
    sweep()
    with table.locked():
        actions.set_role(table.ana_member, is_gm=True)
    assert table.ana.send(table.url("delete_campaign"), {"title": table.campaign.title}).status == 404
    form = table.gm.open(table.url("table")).follow("Delete the campaign")
    assert form.press("Delete", {"title": "something else"}).status == 400
    form.press("Delete", {"title": table.campaign.title})
    sweep()
    assert not Campaign.objects.exists()
