import json
import shutil
import sys

import pytest


def test_a_short_run_gives_every_figure_and_leaves_the_site_alone(shell, tmp_path):
    database = tmp_path / "real.sqlite3"
    figures = json.loads(
        shell.run("benchmark", "pace", "odds", "--json", "--quick", DATABASE_URL=f"sqlite:///{database}")
    )
    names = ("days", "questions", "automatic", "strict_days", "default_days", "default_automatic")
    names += ("alerted_days", "alerted_automatic")
    pace = {f"pace_{key}_{name}" for key in ("kult", "l5r") for name in names}
    assert set(figures) == {"odds_preview_ms", *pace}
    assert all(isinstance(value, float) for value in figures.values())
    assert not shell.data.exists()
    assert not database.exists()
    assert json.loads(shell.run("benchmark", "pace", "--json", "--quick")) == {key: figures[key] for key in pace}


def test_the_verifier_is_timed_on_two_ledgers(shell):
    assert json.loads(shell.run("benchmark", "verify", "--json", "--quick"))["verify_growth"] > 0


def test_every_kind_of_input_is_timed(shell):
    figures = json.loads(shell.run("benchmark", "inputs", "--json", "--quick"))
    kinds = ("notation", "markup", "table", "playtest", "archive")
    assert all(figures[f"inputs_{kind}_growth"] > 0 for kind in kinds)


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")
def test_every_kind_of_picture_is_weighed(shell):
    assert json.loads(shell.run("benchmark", "pictures", "--json", "--quick"))["pictures_rss_mb"] > 0


def test_an_unknown_name_lists_the_benchmarks(shell):
    assert "Choose from: pace, odds" in shell.run("benchmark", "speed", status=1)


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("chromium"), reason="It needs /proc and Chromium.")
def test_a_small_big_site_gives_a_figure_for_each_goal(shell):
    figures = json.loads(shell.run("benchmark", "big", "--json", "--quick"))
    goals = ("round_growth", "web_rss_mb", "blocked_s", "verify_kb", "news_growth", "digest_queries")
    assert all(figures[f"big_{goal}"] > 0 for goal in goals)
