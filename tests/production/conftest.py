import shutil
from contextlib import closing

import pytest

from tests.production.stack import SERVICES, Stack
from tests.servers import MailServer, RedisServer, postgres, postgres_programs, running, wait_for


@pytest.fixture(scope="session")
def programs():
    if not postgres_programs():
        pytest.skip("PostgreSQL is missing. On Debian or Ubuntu: apt install postgresql")
    if not shutil.which("redis-server"):
        pytest.skip("Redis is missing. On Debian or Ubuntu: apt install redis-server")


@pytest.fixture(scope="module")
def stack(programs, tmp_path_factory):
    folder = tmp_path_factory.mktemp("production")
    with (
        postgres() as database,
        running(RedisServer(SERVICES["redis"]["command"])) as redis,
        running(MailServer()) as smtp,
        closing(Stack(folder, DATABASE_URL=database, REDIS_URL=redis.url, EMAIL_URL=smtp.url)) as stack,
    ):
        stack.redis, stack.smtp = redis, smtp
        stack.start("web")
        wait_for(lambda: stack.is_healthy("web"))
        stack.start("worker")
        stack.start("beat")
        yield stack


@pytest.fixture(scope="module")
def fights(stack):
    """Made together, since starting Django costs more than a fight does."""
    fights = stack.seed(9)
    wait_for(lambda: all(stack.smtp.to(p.email, "Your turn") for f in fights for p in (f.ana, f.bea)))
    return fights


@pytest.fixture
def fight(stack, fights):
    wait_for(lambda: stack.health()[1]["outbox_backlog"] == 0)
    yield fights.pop()
    assert stack.exited() == {}
