import pytest

from tests.moments.conftest import samurai
from tests.table import Table

__all__ = ["samurai"]


@pytest.fixture(params=["kult", "l5r"])
def either(request, site):
    """A table of each game system in turn."""
    return Table(request.param)
