import pytest

from asalto.sweep import sweep
from tests.channels.services import AUTHORITY, Phone, serving


@pytest.fixture
def table(clock, table):
    table.orders(table.ghoul, action="guard")
    return table


@pytest.fixture
def service(settings, monkeypatch):
    """The only host that the site may call."""
    with serving() as running, AUTHORITY.cert_pem.tempfile() as authority:
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", authority)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        settings.OUTBOUND_HOSTS = [running.host]
        yield running


@pytest.fixture
def phone_of(service):
    """Turns alerts on for a visitor, and gives the phone once its test alert has come."""

    def turn_on(visitor):
        phone = Phone(service)
        visitor.open("/accounts/alerts/").press("Turn alerts on", phone.subscription)
        sweep()
        assert len(phone.alerts()) == 1
        return phone

    return turn_on


@pytest.fixture
def takes_replies(settings):
    settings.REPLY_ADDRESS = "mesa@rol.example.org"
    settings.DEFAULT_FROM_EMAIL = "Asalto <asalto@rol.example.org>"
