"""The sweep, spread over workers. What is due is in the database, so a task may be lost or repeated."""

from typing import Any

from celery import signals

from archives import background
from asalto import sweep
from asalto.celery import app
from combat import due
from notifications import couriers, outbox

# Every tick sends again all that is still due, so an old copy is only clutter.
EXPIRES = 60


@app.task
def tick() -> None:
    for campaign_id, fight_id in due.due_fights():
        advance_fight.apply_async((campaign_id, fight_id), expires=EXPIRES)
    do_chores.apply_async(expires=EXPIRES)
    for batch in outbox.due_batches():
        send_batch.apply_async((batch,), expires=EXPIRES)


@app.task
def advance_fight(campaign_id: int, fight_id: int) -> None:
    due.advance_fight(campaign_id, fight_id)


@app.task
def do_chores() -> None:
    sweep.do_chores()
    sweep.start_errands()


@app.task
def send_batch(pks: list[int]) -> None:
    """Returns at once: a silent mail server would otherwise take every worker away from the fights."""
    couriers.FOR_SWEEPS.take(pks)


def _stop_threads(**_signal: Any) -> None:
    background.RUNNER.stop()
    couriers.stop_all()


signals.worker_process_shutdown.connect(_stop_threads)
