"""Pages are read without the campaign's lock, so a write may land between two of their queries."""

from play.views import scenes


def test_a_fight_that_starts_while_a_page_is_read_waits_for_the_next_page(table, monkeypatch):
    read = scenes._fights_in

    def read_and_then_start(*arguments):
        fights = read(*arguments)
        table.start_fight()
        return fights

    monkeypatch.setattr(scenes, "_fights_in", read_and_then_start)
    page = table.ana.open(table.scene)
    assert table.fight.questions.exists()
    assert (page.status, page.soup.select('form[action$="/request/"]')) == (200, [])
