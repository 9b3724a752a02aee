from campaigns.models import Entry
from campaigns.timeline import PAGE_SIZE
from tests.visitor import Visitor


def test_unread_marks_count_only_what_i_may_see_and_lead_to_the_first(table):
    for n in range(PAGE_SIZE):
        table.write(f"old {n}")
    table.bea.open(table.scene)
    table.write("the one more")
    table.write("secret", recipients=[table.ines.uid])
    front = table.bea.open(table.campaign)
    assert "The Cellar 1 unread" in front.text()
    assert front.follow("The Cellar").text("#unread ~ .post .prose") == "the one more"
    assert "unread" not in table.bea.open(table.campaign).text()


def test_news_shows_unread_posts_and_mentions(table):
    table.bea.open(table.post(table.ana, text="Earlier").url)
    table.post(table.ana, text="Over here, @marga! [spoiler]ZAFIRO[/spoiler]")
    news = table.bea.open("/news/")
    assert ("Inés mentions you The Cellar" in news.text(), "ZAFIRO" in news.html) == (True, False)
    assert "Over here" in news.follow("First unread in The Cellar").text("#unread ~ .post")
    assert "read everything" in table.ana.open("/news/").text()


def test_the_story_alone_has_no_dice_or_notes(table):
    table.post(table.ana, text="I run.", notes="brb", action="roll", dice="d6")
    table.start_fight()
    page = table.bea.open(table.scene).follow("Read only the story")
    assert (page.text(".story .prose"), page.text(".story .card, .story .notes")) == ("I run.", "")


def test_a_poll_brings_what_is_new_and_costs_three_queries_when_nothing_is(table, django_assert_max_num_queries):
    table.write("first")
    poll = table.bea.open(table.scene).soup.select_one("#poll")["hx-get"]
    with django_assert_max_num_queries(3):
        assert table.bea.open(poll).status == 204
    table.write("secret", recipients=[table.ines.uid])
    assert table.bea.open(poll).status == 204
    table.write("second")
    assert table.bea.open(poll).text(".prose") == "second"


def test_search_ignores_case_and_accents_and_follows_edits(table):
    table.post(table.ana, text="El *Murciélago* despertó.")

    def hits(query):
        return table.bea.open(table.url("search") + f"?q={query}").text("mark")

    assert (hits("MURCIELAGO desp"), hits("murciélago ballena"), hits('"*%00(')) == ("Murciélago despertó", "", "")
    table.ana.open(table.scene).follow("Edit").press("Save", {"text": "La ballena."})
    assert (hits("murcielago"), hits("ballena")) == ("", "ballena")


def test_spectators_read_an_open_campaign_and_change_nothing(table):
    table.post(table.ana, text="For all")
    table.gm.open(table.url("edit_campaign")).press("Save", {"is_open": "on"})
    for visitor in (Visitor(), table.outsider):
        page = visitor.open(table.campaign).follow("The Cellar")
        assert (page.text(".post .prose"), page.soup.select("main form")) == ("For all", [])
        assert "Off topic" not in visitor.open(table.campaign).html
        assert visitor.send(page.url, {"text": "Hi"}).status in (403, 404)
    assert Entry.objects.filter(kind="post").count() == 1


def test_people_speak_as_themselves_off_topic(table):
    assert (
        table.ana.open(table.campaign).follow("Off topic").press("Post", {"text": "Pizza?"}).text(".post h2") == "ana"
    )


def test_the_x_card_pauses_the_scene_and_its_fight_and_names_nobody(clock, table):
    table.start_fight()
    table.ana.open(table.scene).press("Raise the X-card")
    assert Entry.objects.filter(notice__code="x_card", author=None, character=None).count() == 1
    assert not table.bea.open(table.scene).soup.select(".composer")
    clock.skip(days=5)
    table.gm.open(table.scene).press("Go on with the scene")
    clock.skip(hours=47)
    assert table.fight.state().round == 1
    clock.skip(hours=2)
    assert table.fight.state().round == 2


def test_anyone_adds_a_line_or_a_veil(table):
    table.ana.open(table.url("boundaries")).press("Add", {"text": "Spiders", "kind": "veil"})
    assert table.bea.open(table.url("boundaries")).text(".list") == "veil Spiders"


def test_a_name_that_is_only_an_accent_does_not_break_mentions(table):
    table.character("´", table.bea_member)
    table.post(table.ana, text="Over here, @marga!")
    assert "mentions you" in table.bea.open("/news/").text()
