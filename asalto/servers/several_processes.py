"""Gunicorn, for `serve --workers`. It does not run on Windows."""

import socket
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from importlib.util import find_spec
from typing import Any

from django.db import connections

from asalto.servers import capacity


def can_run() -> bool:
    return sys.platform != "win32" and find_spec("gunicorn") is not None


def run(
    application: Any,
    listeners: list[socket.socket],
    workers: int,
    in_each_worker: Callable[[], AbstractContextManager[None]],
) -> None:
    """Serves until it is interrupted, and then ends this process. A worker that dies is replaced."""
    from gunicorn.app.base import BaseApplication

    started = ExitStack()
    options = {
        "bind": [f"fd://{listener.detach()}" for listener in listeners],
        "workers": workers,
        "worker_class": "gthread",
        "threads": capacity.THREADS,
        "worker_connections": capacity.make_room(),
        "keepalive": capacity.KEEP_ALIVE_SECONDS,
        "limit_request_line": 8190,
        # The settings decide whether a proxy's headers are believed.
        "forwarded_allow_ips": "",
        "control_socket_disable": True,
        "loglevel": "warning",
        "post_worker_init": lambda worker: started.enter_context(in_each_worker()),
        "worker_exit": lambda server, worker: started.close(),
    }

    class Site(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name, value in options.items():
                self.cfg.set(name, value)

        def load(self) -> Any:
            return application

    # Workers are copies of this process, and must not share its connection.
    connections.close_all()
    Site().run()
