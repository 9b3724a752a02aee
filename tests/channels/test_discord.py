import io
import json
from zipfile import ZipFile

import pytest

from accounts.models import User
from asalto.sweep import sweep
from campaigns.models import Character, Scene
from notifications.discord.forms import WebhookForm
from notifications.models import Webhook
from tests.web.test_secrets import WORD, plant

PATH = "/api/webhooks/123/s3cr3t-T0ken"


@pytest.fixture
def said(table, service):
    """Gives the messages that the channel has had since the last look."""

    def look():
        sweep()
        messages = [json.loads(request.body) for request in service.requests]
        service.requests.clear()
        assert all(message["allowed_mentions"] == {"parse": []} for message in messages)
        return [message["content"] for message in messages]

    table.gm.open(table.url("campaign_settings")).follow("Discord").press(
        "Save", {"url": f"https://{service.host}{PATH}"}
    )
    assert service.requests == []
    assert look() == ["Asalto will announce the rounds of **The Asylum** here."]
    return look


def test_each_round_is_announced_once_and_those_still_awaited_are_named_at_the_reminder(table, said, clock):
    table.start_fight(narration_hours=12)
    (first,) = said()
    assert first.startswith("**The Asylum** · The Cellar · Round 1\nWaiting for Inés and Marga.\nDeadline: <t:")
    table.guard(table.ana)
    assert said() == []
    clock.skip(hours=37)
    assert ["Waiting for Marga." in each for each in said()] == [True]
    table.guard(table.bea)
    assert ["Round 2\nWaiting for Inés, Marga and the GM." in each for each in said()] == [True]


def test_a_round_is_not_announced_again_when_someone_plans(table, said, clock):
    table.start_fight(narration_hours=12)
    table.guard(table.ana)
    table.guard(table.bea)
    assert len(said()) == 1
    table.guard(table.bea)
    clock.skip(hours=10)
    assert said() == []


def test_it_tells_only_what_every_member_may_see(table, said):
    plant(table)
    table.post(table.gm, table.campaign.characters.get(name=WORD), action="plan", plan_do1="decide")
    table.guard(table.ana)
    table.guard(table.bea)
    (message,) = said()
    assert ("Waiting for the GM." in message, WORD in message) == (True, False)


def test_a_limited_scene_is_never_announced(table, said):
    Scene.objects.update(audience=f"{table.ines.uid} {table.marga.uid}")
    table.scene.refresh_from_db()
    table.start_fight()
    assert said() == []


def test_names_stay_text_in_the_owners_language(table, said):
    User.objects.filter(username="gm").update(language="es")
    Character.objects.filter(pk=table.ines.pk).update(name="@everyone [a](https://e.test) <@1>")
    table.start_fight()
    (message,) = said()
    assert (r"\@everyone \[a\]\(https\://e.test\) \<\@1\> y Marga" in message, "Asalto 1" in message) == (True, True)


def test_a_429_waits_and_a_deleted_webhook_stops_and_tells_the_gm(table, said, service, clock):
    service.answers += [(429, {"Retry-After": "90.5"}), (404, {})]
    table.start_fight()
    assert (len(said()), said()) == (1, [])
    clock.skip(minutes=2)
    assert len(said()) == 1
    assert "no longer exists" in table.gm.open(table.url("discord")).text()
    table.guard(table.ana)
    table.guard(table.bea)
    assert said() == []


def test_the_address_is_in_no_page_or_archive_and_can_be_removed(table, said):
    page = table.gm.open(table.url("discord"))
    with ZipFile(io.BytesIO(table.gm.client.get(table.url("export_campaign")).getvalue())) as archive:
        assert "s3cr3t" not in page.html + archive.read("campaign.json").decode()
    table.gm.open(table.url("discord")).press("Stop announcing")
    assert ("no webhook to test" in page.press("Send a test").text(), Webhook.objects.count()) == (True, 0)


@pytest.mark.parametrize(
    ("pasted", "read"),
    [
        (f" <https://discord.com{PATH}>\u200b\n", PATH),
        (f"HTTPS://Canary.Discord.com{PATH}/", PATH),
        (f"discordapp.com{PATH.replace('/api', '/api/v10')}/slack?wait=true", PATH),
        (f"https://discord.com{PATH}?thread_id=7", f"{PATH}?thread_id=7"),
        ("https://discord.gg/abc", "not a webhook"),
        ("https://discord.com/channels/1/2", "not a webhook"),
        (f"http://discord.com{PATH}", "not a webhook"),
        (f"https://discord.com.other.test{PATH}", "may not call discord.com.other.test"),
    ],
)
def test_an_address_is_read_as_people_paste_it(settings, pasted, read):
    settings.OUTBOUND_HOSTS = ["discord.com"]
    form = WebhookForm({"url": pasted})
    if read.startswith("/"):
        assert (form.errors, form.cleaned_data["url"]) == ({}, f"https://discord.com{read}")
    else:
        assert read in form.errors["url"][0]
