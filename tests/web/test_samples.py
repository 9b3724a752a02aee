import pytest

from accounts.models import User
from asalto import samples
from campaigns.models import Campaign
from rules_core import registry
from tests.factories import UserFactory
from tests.visitor import Visitor


@pytest.mark.parametrize("language", ["es", "en"])
def test_each_sample_waits_on_ana_alone_and_keeps_its_secrets(site, language):
    samples.load("sesame", language)
    for key in registry.systems():
        campaign = Campaign.objects.get(slug=f"{key}-demo")
        fight = campaign.fights.get()
        assert fight.state().round == 2
        assert [question.character.player.user.username for question in fight.questions.all()] == ["ana"]
        seen = {}
        for user in User.objects.exclude(username="operator"):
            html = "".join(Visitor(user).open(place).html for place in (campaign, fight.scene))
            seen[user.username] = ("ZAFIRO" in html, "Onibaba" in html)
        assert (campaign.is_open, campaign.listing.is_listed) == (False, False)
        ana = Visitor(User.objects.get(username="ana"))
        handout = ana.open(campaign.pages.get(kind="handout"))
        assert {ana.open(each["src"]).status for each in handout.soup.select(".prose img")} == {200}
        assert seen == {"gm": (True, True), "ana": (True, False), "bea": (False, False), "visitor": (False, False)}
    queue = Visitor(User.objects.get(username="operator")).open("/").follow("1 report is waiting")
    assert "Written by gm" in queue.text()


def test_an_interrupted_load_is_played_again(site, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr("asalto.samples.start_fight", lambda *args, **options: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            samples.load(None, "es")
    samples.load(None, "es")
    assert sorted(Campaign.objects.values_list("slug", flat=True)) == [f"{key}-demo" for key in registry.systems()]


def test_samples_are_not_added_to_a_real_site(site):
    UserFactory()
    with pytest.raises(samples.RealSite):
        samples.load(None, "es")
