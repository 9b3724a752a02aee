"""What `celery -A asalto` runs. The web server never imports this, so no request can wait on Redis."""

import os
import sys
from pathlib import Path
from typing import Any

import django
from celery import Celery, signals
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from asalto import environment

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "asalto.settings")
try:
    _broker = settings.REDIS_URL
    TICK_SECONDS = environment.seconds("ASALTO_TICK", 5)
except ImproperlyConfigured as error:
    sys.exit(str(error))
if not _broker:
    # Celery would otherwise wait for ever for a RabbitMQ on this host.
    sys.exit("Celery needs REDIS_URL, such as redis://127.0.0.1:6379/0. Without it, `serve` does the sweeping.")

app = Celery("asalto", broker=_broker, include=["asalto.tasks"])
app.conf.update(
    # Ticks expire, so that workers that were down or busy do not come back to a pile of them.
    beat_schedule={"tick": {"task": "asalto.tasks.tick", "schedule": TICK_SECONDS, "options": {"expires": 15}}},
    # In memory: the default keeps a file in the working folder, and there is nothing to remember.
    beat_scheduler="celery.beat:Scheduler",
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_transport_options={
        # A frozen Redis must count as a stopped one.
        "socket_timeout": 10,
        "socket_connect_timeout": 5,
        "socket_keepalive": True,
        # Acknowledging in Redis a task that outlasted its connection kills the worker (Kombu 5.7).
        # Nothing needs Redis to redeliver: the next tick sends a lost task again.
        "ack_emulation": False,
    },
    task_acks_late=True,
    task_ignore_result=True,
    task_time_limit=600,
    # A task needs no broker once it has started.
    worker_cancel_long_running_tasks_on_connection_loss=False,
    # Its reply queues are the one thing in Redis that a tick would not rebuild.
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_prefetch_multiplier=1,
)


def _show_life(**_signal: Any) -> None:
    """Touches the heartbeat file. A process that is merely running may have stopped doing anything."""
    if path := os.environ.get("ASALTO_HEARTBEAT"):
        Path(path).touch()


def _wait_for_the_site(**_signal: Any) -> None:
    """A worker may start before any web server has migrated the database."""
    django.setup()
    from asalto import preparing

    try:
        preparing.wait()
    except ImproperlyConfigured as error:
        sys.exit(str(error))


signals.worker_init.connect(_wait_for_the_site)
signals.after_task_publish.connect(_show_life)
signals.task_postrun.connect(_show_life)
