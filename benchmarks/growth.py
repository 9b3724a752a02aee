"""Work that must not grow with the age of a fight, or with the number of fights."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.db import connection, connections, transaction
from django.test import TestCase

from asalto.sweep import sweep
from benchmarks.serving import connect, execute, interleave
from benchmarks.tables import MeasuredCampaign, clone, prose
from campaigns.models import Scene, new_uid
from combat.models import Fight, OpenQuestion
from tests.visitor import Page


def of_a_fight(late_round: int, times: int) -> float:
    answers = _answering(2), _answering(late_round)
    execute("ANALYZE")
    early, late = interleave(*answers, times)
    print(f"pages: an answer takes {early:.1f} ms in round 2, and {late:.1f} ms in round {late_round}")
    return late / early


def _answering(round_: int) -> Callable[[], None]:
    table = MeasuredCampaign(f"round{round_}-")
    fight = table.fight(round_)
    page = Page(None, table.client.get(fight.scene.get_absolute_url()))
    url, form = page.form("Post", {"text": prose(0), "action": "plan", "plan-do1": "wait", "plan-do2": "wait"})

    def answer() -> None:
        """Posts the last plan, which plays the round. It is rolled back, so that it can be timed again."""
        with transaction.atomic():
            with TestCase.captureOnCommitCallbacks(execute=True):
                table.client.post(url, form)
            assert Fight.objects.filter(pk=fight.pk, stored_state__round=round_ + 1).exists()
            transaction.set_rollback(True)

    return answer


def of_the_sweep(few: int, many: int, times: int) -> float:
    """An idle sweep's time with many fights, over its time with few.

    Each number of fights has a database of its own, so that their sweeps can take turns.
    """
    fight = MeasuredCampaign("sweep").fight(1)
    # The first sweep sends the mail that is due, and leaves the later ones idle.
    sweep()
    _multiply(fight, few)
    small = connections["default"]
    execute(f'CREATE DATABASE crowded TEMPLATE "{connection.settings_dict["NAME"]}"')
    large = connect(dict(small.settings_dict) | {"NAME": "crowded"})
    _multiply(fight, many)

    def idle(database: Any) -> None:
        connections["default"] = database
        sweep()

    quiet, crowded = interleave(partial(idle, small), partial(idle, large), times)
    print(f"pages: an idle sweep takes {quiet:.1f} ms with {few} fights, and {crowded:.1f} ms with {many}")
    return crowded / quiet


def _multiply(fight: Fight, total: int) -> None:
    """Copies a waiting fight, with its scene and open questions, until so many are live."""
    missing, questions = total - Fight.objects.filter(is_over=False).count(), list(fight.questions.all())
    scenes = Scene.objects.bulk_create((clone(fight.scene, uid=new_uid()) for _ in range(missing)), 1000)
    fights = Fight.objects.bulk_create((clone(fight, uid=new_uid(), scene=scene) for scene in scenes), 1000)
    OpenQuestion.objects.bulk_create((clone(q, fight=f, scene=f.scene) for f in fights for q in questions), 1000)
    execute("ANALYZE")
