import pytest

from archives.background import RUNNER


@pytest.fixture
def held(settings):
    """Jobs wait for a worker, as under Celery. Calling this runs them."""
    settings.REDIS_URL = "redis://unused"
    return RUNNER.work


@pytest.fixture
def table(table):
    """Its visitors say that they are browsers."""
    for visitor in (table.gm, table.ana, table.bea, table.outsider):
        visitor.client.defaults["HTTP_ACCEPT"] = "text/html,*/*"
    return table
