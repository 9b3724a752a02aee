import pytest

from tests.factories import UserFactory
from tests.mail.server import smtp  # noqa: F401


@pytest.fixture
def readers(clock, site):
    return [UserFactory(username=name) for name in ("ana", "bea", "eva")]


@pytest.fixture
def table(clock, table):
    table.orders(table.ghoul, action="guard")
    return table
