"""Plays a round of the installed demo over HTTP, with the standard library alone."""

import re
import subprocess
import sys
from html import unescape
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())


def play(site):
    def fetch(path, data=None):
        return browser.open(site + path, data and urlencode(data).encode(), timeout=60).read().decode()

    def hidden(html):
        return {
            name: unescape(value) for name, value in re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', html)
        }

    fetch("/accounts/login/", hidden(fetch("/accounts/login/")) | {"login": "ana", "password": "sesame street"})
    scene = re.search(r"/c/l5r-demo/s/\w+/", fetch("/c/l5r-demo/"))[0]
    before = fetch(scene)
    assert "Mi asalto 2" in before, "the page is not in Spanish"
    for asset in re.findall(r'"(/static/[^"]+)"', before):
        assert fetch(asset), asset
    assert "importmap" in fetch("/verifier.html")
    plan = {"action": "plan", "plan-stance": "center", "plan-if_control": "hold", "plan-center_bonus": "attack"}
    after = fetch(scene, hidden(before) | plan)
    assert "Asalto 3" in after or "El combate ha terminado" in after, "the round did not resolve"


command = [Path(sys.executable).with_name("asalto"), "demo", "--port", "0", "--password", "sesame street"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
    try:
        play(next(found[0] for line in server.stdout if (found := re.search(r"http://[\d.:]+", line))))
    finally:
        server.terminate()
print("The installed demo resolved a round.")
