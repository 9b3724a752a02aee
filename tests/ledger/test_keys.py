import stat

import pytest

from dice import keys
from dice.chain import start_ledger


def test_the_key_is_private_to_its_owner(site):
    assert stat.S_IMODE((keys.folder() / f"{keys.current()}.key").stat().st_mode) == 0o600


def test_a_missing_key_is_an_error_and_is_not_replaced(site):
    start_ledger()
    for path in keys.folder().iterdir():
        path.unlink()
    with pytest.raises(keys.MissingKey):
        keys.ensure()
    assert list(keys.folder().iterdir()) == []
