"""Which addresses the server calls. No test here may open a connection but to its own server."""

import socket

import pytest
import requests
from django.core.exceptions import ImproperlyConfigured

from asalto import environment
from asalto.sweep import sweep
from notifications.calls import hosts
from notifications.models import Device, Mail
from tests.channels.services import Phone, serving


@pytest.fixture
def connections(monkeypatch):
    """Every name that is looked up. A connection starts with that, so none is made."""
    tried = []

    def refuse(host, *arguments, **options):
        tried.append(host)
        raise OSError

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    return tried


@pytest.mark.parametrize(
    "url",
    [
        "http://push.test/a",
        "https://push.test:8443/a",
        "https://push.test.other.test/a",
        "https://otherpush.test/a",
        "https://push.test@other.test/a",
        "https://other.test\\@push.test/a",
        "https://other.test#.many.test/a",
        "https://other.test/.many.test/a",
        "https://many.test/a",
        "https://push.test/a\n",
        "https://puśh.test/a",
        "https://push.test/" + "a" * 2000,
    ],
)
def test_no_connection_is_tried_to_an_address_off_the_list(settings, connections, url):
    settings.OUTBOUND_HOSTS = ["push.test", "*.many.test"]
    with pytest.raises(hosts.NotAllowed):
        hosts.post(requests.Session(), url, hosts.Call(b"", {}))
    assert connections == []


def test_a_connection_is_tried_to_one_on_it(settings, connections, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    settings.OUTBOUND_HOSTS = ["push.test", "*.many.test"]
    for url in ("https://PUSH.test:443/a", "https://one.many.test/a?b=c"):
        with pytest.raises(requests.ConnectionError):
            hosts.post(requests.Session(), url, hosts.Call(b"", {}))
    assert connections == ["push.test", "one.many.test"]


def test_a_subscription_off_the_list_is_refused_and_one_taken_off_it_is_not_called(table, phone_of, service, settings):
    phone_of(table.ana)
    before, settings.OUTBOUND_HOSTS = service.connections, ["none"]
    page = table.bea.send("/accounts/alerts/devices/", Phone(service).subscription)
    assert (f"may not call {service.host}" in page.text(), Device.objects.count()) == (True, 1)
    table.start_fight()
    sweep()
    assert service.connections == before
    assert Mail.objects.get(kind="turn", channel="push").outcome == "given up: host not allowed"


def test_no_redirect_is_followed_even_to_a_host_on_the_list(table, phone_of, service, settings):
    phone_of(table.ana)
    with serving() as other:
        settings.OUTBOUND_HOSTS = [service.host, other.host]
        service.answers.append((307, {"Location": f"https://{other.host}/"}))
        table.start_fight()
        sweep()
        assert (len(service.requests), other.connections) == (1, 0)


def test_an_untrusted_certificate_is_sent_nothing_and_no_log_has_the_address(table, phone_of, monkeypatch, caplog):
    phone = phone_of(table.ana)
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", requests.certs.where())
    table.start_fight()
    table.post(table.gm, text="Psst", recipients=[table.ines.uid])
    before = phone.service.connections
    sweep()
    assert (phone.requests, phone.service.connections - before) == ([], 1)
    assert ("SSLError" in caplog.text, phone.path in caplog.text) == (True, False)


def test_the_list_is_the_push_services_and_discord_until_the_operator_changes_it(monkeypatch):
    monkeypatch.setenv("ASALTO_OUTBOUND_HOSTS", "")
    assert {"fcm.googleapis.com", "discord.com"} <= set(environment.outbound_hosts())
    monkeypatch.setenv("ASALTO_OUTBOUND_HOSTS", " Push.test:8443, *.many.test ")
    assert environment.outbound_hosts() == ["push.test:8443", "*.many.test"]
    for bad in ("https://push.test", "*"):
        monkeypatch.setenv("ASALTO_OUTBOUND_HOSTS", bad)
        with pytest.raises(ImproperlyConfigured, match="lists hosts such as"):
            environment.outbound_hosts()
