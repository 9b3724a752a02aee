"""Running the whole site in one process: database, keys, web server and sweep."""

import logging
import signal
import threading
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection, connections
from django.db.migrations.executor import MigrationExecutor
from waitress.server import create_server

from asalto import environment
from asalto.sweep import sweep_without_waiting
from dice import keys
from notifications import couriers
from notifications.push import vapid

SWEEP_SECONDS = 15
log = logging.getLogger(__name__)


def prepare() -> None:
    """Creates or upgrades everything that the site stores. Safe to repeat."""
    try:
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        environment.secret_key(settings.DATA_DIR)
        executor = MigrationExecutor(connection)
    except OSError as error:
        raise CommandError(f"Cannot write to {settings.DATA_DIR}: {error.strerror}. Set ASALTO_DATA.") from error
    except OperationalError as error:
        raise CommandError(f"Cannot open the database: {error}") from error
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", verbosity=0)
    call_command("createcachetable", verbosity=0)
    keys.ensure()
    vapid.ensure()


def require_site() -> None:
    """Prepares a site that already exists, for commands that should not make an empty one by mistake."""
    if not (settings.DATA_DIR / "keys").exists():
        raise CommandError(f"There is no site in {settings.DATA_DIR}. Run `serve` or `demo` first, or set ASALTO_DATA.")
    prepare()


def address(host: str, port: int) -> str:
    if environment.site_url():
        return settings.SITE_URL
    shown = "127.0.0.1" if host in ("0.0.0.0", "::") else host
    return f"http://[{shown}]:{port}" if ":" in shown else f"http://{shown}:{port}"


def serve(host: str, port: int, announce: Callable[[str], None]) -> None:
    """Serves until Ctrl-C or SIGTERM. `announce` gets the address once the port is open."""
    from asalto.wsgi import application

    if not 0 <= port <= 65535:
        raise CommandError("The port must be between 0 and 65535.")
    try:
        server: Any = create_server(application, host=host, port=port, threads=8, ident="", **_proxy_options())
    except (OSError, ValueError) as error:
        raise CommandError(f"Cannot listen on {host}:{port}: {error}. Try another --port.") from error
    settings.SITE_URL = address(host, getattr(server, "effective_port", port))
    if not environment.site_url():
        (settings.DATA_DIR / "address").write_text(settings.SITE_URL)
    if host not in environment.LOOPBACK and not environment.site_url():
        # A home network, reached by whatever address the machine has. Mailed links use SITE_URL, not the host.
        settings.ALLOWED_HOSTS = ["*"]
    stop = threading.Event()
    sweeper = threading.Thread(target=_keep_sweeping, args=(stop,), name="sweep", daemon=True)
    for interruption in (signal.SIGINT, signal.SIGTERM):
        signal.signal(interruption, signal.default_int_handler)
    try:
        if settings.REDIS_URL:
            print("REDIS_URL is set, so deadlines and mail are left to `celery -A asalto worker` and `beat`.")
        else:
            sweeper.start()
        announce(settings.SITE_URL)
        server.run()
    except KeyboardInterrupt:
        pass
    finally:
        stop.set()
        server.close()
        if sweeper.is_alive():
            sweeper.join(timeout=10)
        couriers.stop_all()


def _proxy_options() -> dict[str, Any]:
    if not settings.SITE_URL.startswith("https:"):
        return {}
    # Waitress speaks plain HTTP, so an https address means that a proxy is in front.
    headers = {"x-forwarded-for", "x-forwarded-proto"}
    return {"trusted_proxy": "*", "trusted_proxy_count": 1, "trusted_proxy_headers": headers}


def _keep_sweeping(stop: threading.Event) -> None:
    while not stop.is_set():
        try:
            sweep_without_waiting()
        except Exception:
            log.exception("The sweep failed, and will be tried again")
        finally:
            connections.close_all()
        stop.wait(SWEEP_SECONDS)
