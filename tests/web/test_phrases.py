from datetime import UTC, datetime

import pytest
from django.utils import translation

from accounts.models import User
from web.phrases import listed


@pytest.mark.parametrize(
    ("language", "names", "sentence"),
    [
        ("en", [], ""),
        ("en", ["Inés"], "Inés"),
        ("en", ["Ana", "Marga", "Inés"], "Ana, Marga and Inés"),
        ("es", ["Ana", "Inés", "Marga"], "Ana, Inés y Marga"),
        ("es", ["Marga", "Inés"], "Marga e Inés"),
        ("es", ["Marga", "Íñigo"], "Marga e Íñigo"),
        ("es", ["Marga", "Hida"], "Marga e Hida"),
        ("es", ["Marga", "Hierro"], "Marga y Hierro"),
    ],
)
def test_names_are_listed_as_each_language_would(language, names, sentence):
    with translation.override(language):
        assert listed(names) == sentence


@pytest.mark.parametrize(
    ("pace", "sentence"),
    [
        ({}, "A round lasts up to 48 hours."),
        ({"round_hours": "24", "skips_weekends": "on"}, "A round lasts up to 24 hours. Weekends do not count."),
        (
            {"weekdays": ["0", "3"], "time_zone": "America/Mexico_City"},
            "Rounds fall due every Monday and Thursday at 22:00 (America/Mexico City).",
        ),
    ],
)
def test_players_see_the_pace(table, pace, sentence):
    table.gm.open(table.url("pace")).press("Save", pace)
    assert sentence in table.ana.open(table.url("campaign_settings")).text()


def test_the_table_sees_when_someone_is_back(clock, table):
    table.ana.open(table.url("away")).press("Save", {"until": "2027-03-09"})
    assert "ana away until March 9" in table.bea.open(table.url("campaign_settings")).text()


@pytest.mark.parametrize(("language", "written"), [("en", "9 Jan 2026"), ("es", "9 ene 2026")])
def test_a_month_is_written_as_each_language_would(table, language, written):
    table.post(table.gm, text="Dusk.")
    table.scene.entries.update(created_at=datetime(2026, 1, 9, 12, tzinfo=UTC))
    User.objects.update(language=language)
    assert written in table.ana.open(table.scene).text(".post .meta")
