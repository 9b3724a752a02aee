"""Both of `serve`'s web servers, behind a proxy, on a domain with an ñ."""

import gzip
import re
import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlencode, urljoin

import pytest

from tests.commands.shell import ROOT, Shell
from tests.servers import free_port

HOST = "xn--espaarol-g3a.es"
PROXY = {"Host": HOST, "X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.7", "Accept-Language": "en"}
MEGABYTE = 1024 * 1024
TOKEN = 32 * "x"
SIGN_IN = """
from asalto import embedded
from django.test import Client
embedded.prepare()
client = Client()
client.force_login(User.objects.create_user("ana"))
print(client.cookies["sessionid"].value)
"""


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    shell = Shell(tmp_path_factory.mktemp("serving") / "data", ASALTO_URL="https://españarol.es")
    for folder in ("0123abcd", "downloads"):
        (shell.data / "static" / folder).mkdir(parents=True)
    shell.session = shell.run("shell", "-c", SIGN_IN).split()[-1]
    return shell


@pytest.fixture(scope="module", params=[(), ("--workers", 2)], ids=["one process", "two workers"])
def server(request, prepared):
    port = free_port()
    with prepared.serving("serve", "--port", port, *request.param):
        yield SimpleNamespace(port=port, session=prepared.session, number=len(request.param))


def connect(server):
    return closing(HTTPConnection("127.0.0.1", server.port, timeout=30))


def ask(link, path, body=None, **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    link.request("GET" if body is None else "POST", path, body, PROXY | named)
    answer = link.getresponse()
    answer.body = answer.read()
    return answer


def fetch(server, path, body=None, **headers):
    with connect(server) as link:
        return ask(link, path, body, **headers)


def log_in(server, name, **headers):
    form = urlencode({"csrfmiddlewaretoken": TOKEN, "login": name, "password": ""})
    headers |= {"Cookie": f"csrftoken={TOKEN}", "Origin": f"https://{HOST}"}
    return fetch(server, "/accounts/login/", form, Content_Type="application/x-www-form-urlencoded", **headers)


def test_the_site_keeps_to_https(server):
    plain, secure = (fetch(server, "/accounts/login/", X_Forwarded_Proto=scheme) for scheme in ("http", "https"))
    assert (plain.status, plain.headers["Location"]) == (301, f"https://{HOST}/accounts/login/")
    assert (secure.status, "Secure" in secure.headers["Set-Cookie"]) == (200, True)


def test_the_settings_pass_the_deployment_checks(prepared):
    assert "no issues" in prepared.run("check", "--deploy", "--fail-level", "WARNING")


def test_each_client_has_a_rate_limit_of_its_own_however_its_address_is_written(server):
    one, other = f"198.51.100.{10 + server.number}", f"198.51.100.{20 + server.number}"
    assert any(log_in(server, "x", X_Forwarded_For=f"::ffff:{one}").status == 429 for _ in range(70))
    assert log_in(server, "x", X_Forwarded_For=f"::ffff:{other}").status == 200
    assert log_in(server, "x", X_Forwarded_For=f"203.0.113.9, {one}").status == 429


@pytest.mark.parametrize(
    ("path", "megabytes", "is_signed_in", "says"),
    [
        ("/accounts/login/", 600, False, "at most 3 MB"),
        ("/accounts/login/", 4, True, "at most 3 MB"),
        ("/campaigns/import/", 400, False, "your login has ended"),
        ("/campaigns/import/", 600, True, "at most 503 MB"),
        ("/c/any/thing/", 300, True, "at most 203 MB"),
    ],
)
def test_a_large_body_is_refused_before_it_is_sent(server, path, megabytes, is_signed_in, says):
    cookie = f"sessionid={server.session if is_signed_in else TOKEN}"
    answer = fetch(server, path, b"a=1", Content_Length=str(megabytes * MEGABYTE), Cookie=cookie)
    assert (answer.status, says in answer.body.decode()) == (413, True)


def test_a_member_may_send_a_large_file(server):
    parts = [f'name="csrfmiddlewaretoken"\r\n\r\n{TOKEN}', f'name="x"; filename="x.zip"\r\n\r\n{4 * MEGABYTE * "x"}']
    body = "".join(f"--edge\r\nContent-Disposition: form-data; {part}\r\n" for part in parts) + "--edge--\r\n"
    headers = {"Cookie": f"sessionid={server.session}; csrftoken={TOKEN}", "Origin": f"https://{HOST}"}
    answer = fetch(server, "/campaigns/import/", body, Content_Type="multipart/form-data; boundary=edge", **headers)
    assert b"This field is required" in answer.body


def test_a_body_of_no_stated_size_is_cut_short(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as link:
        link.sendall(f"POST /health/ HTTP/1.1\r\nHost: {HOST}\r\nTransfer-Encoding: chunked\r\n\r\n".encode())
        link.sendall(b"%x\r\n%s" % (600 * MEGABYTE, 3 * MEGABYTE * b"x"))
        assert link.recv(10) == b"HTTP/1.1 4"


def test_hundreds_of_connections_may_stay_open(server):
    with ExitStack() as stack:
        links = [stack.enter_context(connect(server)) for _ in range(200)]
        assert {ask(link, "/static/icon.svg").status for link in 2 * links} == {200}


def test_scripts_are_compressed_and_kept_for_ever(server):
    script = re.search(r'"(/static/[0-9a-f]{8}/js/forms\.js)"', fetch(server, "/").body.decode())[1]
    imported = fetch(server, urljoin(script, "./typing.js"), Accept_Encoding="gzip")
    assert gzip.decompress(imported.body) == (ROOT / "static/js/typing.js").read_bytes()
    assert "immutable" in imported.headers["Cache-Control"]


@pytest.mark.parametrize("path", ["/static/js/typing.js", "/static/00000000/js/typing.js"])
def test_any_other_address_of_a_script_is_checked_and_not_fetched_again(server, path):
    first = fetch(server, path, Accept_Encoding="gzip")
    assert (first.headers["Content-Encoding"], first.headers["Cache-Control"]) == ("gzip", "max-age=60, public")
    assert fetch(server, path, Accept_Encoding="gzip", If_None_Match=first.headers["ETag"]).status == 304


def test_only_an_earlier_versions_files_are_removed(server, prepared):
    assert [(prepared.data / "static" / name).exists() for name in ("0123abcd", "downloads")] == [False, True]
