"""Running the whole site with one command: database, keys, web server and sweep."""

import logging
import signal
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.core.management import CommandError
from django.db import connections
from filelock import FileLock, Timeout

from asalto import environment
from asalto.preparing import prepare as prepare
from asalto.servers import one_process, several_processes
from asalto.sweep import sweep_without_waiting
from dice import keys
from dice.files import replacing
from notifications import couriers
from web.faults import log_failure

SWEEP_SECONDS = 15
log = logging.getLogger(__name__)


def require_site() -> None:
    """Prepares a site that already exists, for commands that should not make an empty one by mistake."""
    if not keys.folder().exists():
        raise CommandError(f"There is no site in {settings.DATA_DIR}. Run `serve` or `demo` first, or set ASALTO_DATA.")
    prepare()


def address(host: str, port: int) -> str:
    if environment.site_url():
        return settings.SITE_URL
    shown = "127.0.0.1" if host in ("0.0.0.0", "::") else host
    return f"http://[{shown}]:{port}" if ":" in shown else f"http://{shown}:{port}"


def serve(host: str, port: int, announce: Callable[[str], None], workers: int = 0) -> None:
    """Serves until Ctrl-C or SIGTERM. `announce` gets the address once the port is open.

    With `workers`, that many processes answer requests. Without, this one does.
    """
    from asalto.wsgi import application

    if workers and not several_processes.can_run():
        print("Gunicorn does not run on this system, so the site is served by one process.")
        workers = 0
    listeners = _listen(host, port)
    _take_address(host, listeners[0].getsockname()[1])
    if settings.REDIS_URL:
        print("REDIS_URL is set, so deadlines and mail are left to `celery -A asalto worker` and `beat`.")
    for interruption in (signal.SIGINT, signal.SIGTERM):
        signal.signal(interruption, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        announce(settings.SITE_URL)
        if workers:
            several_processes.run(application, listeners, workers, _background_work)
        else:
            with _background_work():
                one_process.run(application, listeners)


def _listen(host: str, port: int) -> list[socket.socket]:
    """A socket for each address of the host: `localhost` may have two."""
    if not 0 <= port <= 65535:
        raise CommandError("The port must be between 0 and 65535.")
    name = None if host == "*" else host.strip("[]")
    try:
        found = socket.getaddrinfo(name, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
        places = dict.fromkeys((family, place) for family, _kind, _protocol, _name, place in found)
        return [socket.create_server(place, family=family, backlog=1024) for family, place in places]
    except (OSError, ValueError) as error:
        raise CommandError(f"Cannot listen on {host}:{port}: {error}. Try another --port.") from error


def _take_address(host: str, port: int) -> None:
    settings.SITE_URL = address(host, port)
    if environment.site_url():
        return
    # A site on a full disk must still start, to be read.
    with suppress(OSError), replacing(settings.DATA_DIR / "address") as file:
        file.write(settings.SITE_URL.encode())
    if host not in environment.LOOPBACK:
        # A home network, reached by whatever address the machine has. Mailed links use SITE_URL, not the host.
        settings.ALLOWED_HOSTS = ["*"]


@contextmanager
def _background_work() -> Iterator[None]:
    """The threads of a process that answers requests."""
    stop = threading.Event()
    sweeper = threading.Thread(target=_keep_sweeping, args=(stop,), name="sweep", daemon=True)
    if not settings.REDIS_URL:
        sweeper.start()
    try:
        yield
    finally:
        stop.set()
        if sweeper.is_alive():
            sweeper.join(timeout=10)
        couriers.stop_all()


def _keep_sweeping(stop: threading.Event) -> None:
    # One sweeper is enough for a machine. If its process dies, another takes over.
    turn = FileLock(settings.DATA_DIR / "sweeping.lock", blocking=False)
    while not stop.is_set():
        try:
            if not turn.is_locked:
                turn.acquire()
            sweep_without_waiting()
        except Timeout:
            pass
        except Exception as error:
            log_failure(log, "The sweep failed, and will be tried again", error)
        finally:
            connections.close_all()
        stop.wait(SWEEP_SECONDS)
