"""Pages are read without the campaign's lock, so a write may land between two of their queries."""

from play.views import scenes


def test_a_fight_that_starts_while_a_page_is_read_does_not_break_it(table, monkeypatch):
    read = scenes.stage

    def read_and_then_start(*arguments, **options):
        staged = read(*arguments, **options)
        table.start_fight()
        return staged

    monkeypatch.setattr(scenes, "stage", read_and_then_start)
    page = table.ana.open(table.scene)
    assert table.fight.questions.exists()
    assert (page.status, page.soup.select('form[action$="/request/"]')) == (200, [])
