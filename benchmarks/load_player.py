"""A player who never rests, and knows the site only by its pages."""

import json
import random
import re
import time
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from typing import Any
from urllib.parse import parse_qs, urlencode, urlsplit

from bs4 import BeautifulSoup

from benchmarks.isolation import Failed
from tests.visitor import form_values

PROSE = "The lamp gutters, and something heavy shifts behind the cellar door. " * 6
MAX_REFUSALS = 3
PATIENCE_SECONDS = 120


@dataclass(frozen=True)
class Reply:
    status: int
    location: str
    body: str
    asks_to_retry: bool = False
    """Whether it is the page that the site shows while its database is down."""

    def form(self, field: str) -> Any:
        """The form with that field, if any. Parsing whole pages would take the cores from the server."""
        forms = re.findall(r"<form\b.*?</form>", self.body, re.DOTALL)
        found = next((form for form in forms if f'name="{field}"' in form), None)
        return found and BeautifulSoup(found, "html.parser").form


class Player:
    def __init__(self, port: int, path: str, name: str, session: str) -> None:
        self.port, self.path, self.name = port, path, name
        self.acknowledged: dict[str, str] = {}
        """The first word of each post, which is unique, and the id that the site gave it."""
        self.tally = Counter[str]()
        self._cookies = f"sessionid={session}; csrftoken={'x' * 32}"
        self._rng = random.Random(name)

    def visit(self) -> None:
        page = self._send(self.path, expected=(200,))
        if question := page.form("question"):
            choice = self._rng.choice(question.select("button[name=choice]"))["value"]
            self._send(question["action"], self._filled(question) | {"choice": choice}, expected=(302,))
            self.tally["answers"] += 1
        else:
            self._post(page.form("turn"))

    def _post(self, form: Any) -> None:
        self.tally["written"] += 1
        mark = f"{self.name}n{self.tally['written']}"
        data = self._filled(form) | {"text": f"{mark} {PROSE}"}
        # Few are story alone: at this pace, others have nearly always posted meanwhile, and it is refused.
        if not data["action"] and self._rng.random() < 9 / 10:
            data |= {"action": "roll", "dice": "2d6"}
        for _attempt in range(MAX_REFUSALS):
            reply = self._send(self.path, data, expected=(302, 400))
            if reply.status == 302:
                self.acknowledged[mark] = parse_qs(urlsplit(reply.location).query)["at"][0]
                return
            self.tally["refused"] += 1
            data = self._filled(reply.form("turn"))
            if mark not in data["text"]:
                raise Failed(f"A refusal lost the text of {mark}.")

    def _filled(self, form: Any) -> dict[str, Any]:
        """A form's values. One time in ten it does as the page's script does, and asks for a seal first."""
        data: dict[str, Any] = form_values(form)
        if self._rng.random() < 1 / 10:
            token = {"csrfmiddlewaretoken": data["csrfmiddlewaretoken"]}
            seal = json.loads(self._send(form["data-seal-url"], token, expected=(200,)).body)
            data |= {"seal": seal["id"], "nonce": self._rng.randbytes(32).hex()}
        return data

    def _send(self, path: str, data: dict[str, Any] | None = None, *, expected: tuple[int, ...]) -> Reply:
        """Sends the same again until the site answers."""
        limit = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < limit:
            try:
                reply = self._request(path, data)
            except ConnectionRefusedError:
                pass
            except (OSError, HTTPException):
                self.tally["dropped"] += data is not None
            else:
                if reply.status in expected:
                    return reply
                if reply.status < 500:
                    raise Failed(f"{path} answered {reply.status}.")
                self.tally["unavailable" if reply.asks_to_retry else "server_errors"] += 1
            time.sleep(self._rng.uniform(0.3, 1))
        raise Failed(f"{path} gave no answer in {PATIENCE_SECONDS} seconds.")

    def _request(self, path: str, data: dict[str, Any] | None) -> Reply:
        headers = {"Cookie": self._cookies, "Content-Type": "application/x-www-form-urlencoded"}
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as link:
            link.request("POST" if data else "GET", path, urlencode(data, doseq=True) if data else None, headers)
            response = link.getresponse()
            # A server killed in mid-headers leaves what would pass for a whole, empty answer.
            if response.length is None:
                raise HTTPException("The answer has no length.")
            asks_to_retry = response.status == 503 and "Retry-After" in response.headers
            return Reply(response.status, response.getheader("Location", ""), response.read().decode(), asks_to_retry)
