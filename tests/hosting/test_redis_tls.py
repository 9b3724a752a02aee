import shutil
import subprocess

import pytest
import trustme
from kombu import Connection
from redis import ConnectionError as Refused

from asalto import environment
from tests.servers import free_port, listens, wait_for


@pytest.fixture
def tls_redis(tmp_path):
    """The port of a server whose certificate is for 127.0.0.1, and its authority's file."""
    if not shutil.which("redis-server"):
        pytest.skip("Redis is missing. On Debian or Ubuntu: apt install redis-server")
    authority, port, pem = trustme.CA(), free_port(), tmp_path / "server.pem"
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem)
    tls = ["--tls-port", str(port), "--tls-cert-file", pem, "--tls-key-file", pem, "--tls-auth-clients", "no"]
    command = ["redis-server", "--save", "", "--bind", "127.0.0.1", "--port", "0", *tls]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            wait_for(lambda: listens(port))
            yield port, tmp_path / "ca.pem"
        finally:
            server.kill()


def test_a_certificate_must_be_trusted_and_name_the_host(tls_redis, monkeypatch):
    port, authority = tls_redis

    def ping(url):
        monkeypatch.setenv("REDIS_URL", url)
        with Connection(environment.redis_url()) as broker:
            return broker.channel().client.ping()

    assert ping(f"rediss://127.0.0.1:{port}/0?ssl_ca_certs={authority}")
    for url in (f"rediss://127.0.0.1:{port}/0", f"rediss://localhost:{port}/0?ssl_ca_certs={authority}"):
        with pytest.raises(Refused, match="certificate verify failed"):
            ping(url)
