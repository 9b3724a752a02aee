import pytest

from tests.table import Table


@pytest.fixture
def samurai(site):
    """A table that plays L5R."""
    return Table("l5r")
