from http.client import HTTPConnection

from tests.commands.shell import Shell
from tests.servers import free_port

PUBLIC = {"Host": "rol.example.org", "X-Forwarded-For": "192.0.2.7"}


def test_behind_a_proxy_the_site_keeps_to_https(tmp_path):
    shell, port = Shell(tmp_path / "data", ASALTO_URL="https://rol.example.org"), free_port()

    def answer(scheme):
        connection = HTTPConnection("127.0.0.1", port, timeout=20)
        connection.request("GET", "/accounts/login/", headers=PUBLIC | {"X-Forwarded-Proto": scheme})
        return connection.getresponse()

    with shell.serving("serve", "--port", port):
        plain, secure = answer("http"), answer("https")
    assert (plain.status, plain.headers["Location"]) == (301, "https://rol.example.org/accounts/login/")
    assert (secure.status, "Secure" in secure.headers["Set-Cookie"]) == (200, True)
    assert "no issues" in shell.run("check", "--deploy", "--fail-level", "WARNING")
