import pytest

from tests.web.test_admin import new_operator


@pytest.fixture
def operator(site):
    return new_operator()
