"""The lines that a mail program puts above what it quotes: "El … escribió:", or a block of headers."""

import re
from collections.abc import Callable, Sequence
from email.utils import parseaddr

from django.conf import settings

_DATE = r"(?:\d{1,4}[/.-]\d{1,2}[/.-]\d{1,4}|\d{1,2} (?:de )?\w+\.?,? (?:del? )?\d{4}|\w+\.? \d{1,2}\w{0,2},? \d{4})"
_WROTE = "(?:wrote|escribió)"
_DATED = re.compile(rf"(?:On|El|En) (?:\w+\.?,? ){{0,2}}{_DATE}(?P<sender>.{{1,200}}){_WROTE} ?:")
_UNDATED = re.compile(rf"(?P<sender>.{{1,150}}) {_WROTE}(?: (?:on|el) {_DATE}.{{0,25}})? ?:")
_MOST_WRAPPED_LINES = 4
_HEADER = re.compile(
    r"(?P<name>From|De|Sent|Enviado(?: el)?|Date|Fecha|To|Para|Cc|Reply-To|Responder a|Subject|Asunto) ?:",
    re.IGNORECASE,
)
_MOST_HEADER_LINES = 16
_BANNER = re.compile(r"\[?(?:No suele recibir correo|You don.t often get email)")
"""What Microsoft 365 puts at the top of a mail from a new sender."""
_RULE = re.compile(
    r"_{8,}|-{2,} ?(?:Original Message|Mensaje original|Forwarded message|Mensaje reenviado) ?-{2,}"
    r"|Begin forwarded message:|Inicio del mensaje reenviado:",
    re.IGNORECASE,
)


def start_of_introduction(lines: Sequence[str], is_typed: Callable[[str], bool], site_name: str = "") -> int | None:
    """Where the introduction that ends these lines begins. They have no quote marks, and the last is not blank."""
    start = _start_of_headers(lines, is_typed, site_name)
    if start is None:
        start = _start_of_attribution(lines, site_name)
    if start is None:
        return None
    above = max((at for at in range(start) if lines[at]), default=None)
    return above if above is not None and _RULE.fullmatch(lines[above]) else start


def has_introduction(text: str, site_name: str = "") -> bool:
    """Whether one seems to be anywhere in a text, such as in the middle of a line."""
    attributed = [found["sender"] for found in _DATED.finditer(" ".join(text.split()))]
    in_headers = re.findall(r"(?im)^(?:From|De) ?:(.*)$", text)
    return any(_names_the_site(sender, site_name) for sender in (*attributed, *in_headers))


def _start_of_attribution(lines: Sequence[str], site_name: str) -> int | None:
    # The fewest lines that make one, so that a story's last line is never taken with it.
    for start in reversed(range(max(len(lines) - _MOST_WRAPPED_LINES, 0), len(lines))):
        found = _DATED.fullmatch(" ".join(lines[start:]))
        sender = found["sender"] if found and all(lines[start:]) else ""
        # With a second date, a story's own sentence has run into it.
        if _names_the_site(sender, site_name) and not re.search(_DATE, sender):
            return start
    found = _UNDATED.fullmatch(lines[-1])
    sender = re.sub(r" ?\(?<.*>\)?$", "", found["sender"]).strip('"') if found else ""
    return len(lines) - 1 if sender in _site_names(site_name) else None


def _start_of_headers(lines: Sequence[str], is_typed: Callable[[str], bool], site_name: str) -> int | None:
    start = None
    names: dict[str, str] = {}
    for at in reversed(range(max(len(lines) - _MOST_HEADER_LINES, 0), len(lines))):
        found = _HEADER.match(lines[at])
        name = found["name"].lower() if found else ""
        has_sender = not names.keys().isdisjoint(("from", "de"))
        # Above the sender there may be more headers, but nothing else. Below it, a long one may have been wrapped.
        if name in names or (not name and (has_sender or (is_typed(lines[at]) and not _BANNER.match(lines[at])))):
            break
        if name:
            start, names[name] = at, lines[at]
    is_ours = _names_the_site(names.get("from") or names.get("de") or "", site_name)
    return start if is_ours and not names.keys().isdisjoint(("subject", "asunto")) else None


def _site_names(site_name: str) -> set[str]:
    return {"Asalto", site_name, *parseaddr(settings.DEFAULT_FROM_EMAIL)} - {""}


def _names_the_site(sender: str, site_name: str) -> bool:
    """A reader may have it in their contacts under any name, but then its address is there too."""
    return "@" in sender or any(
        re.search(rf"(?<!\w){re.escape(name)}(?!\w)", sender) for name in _site_names(site_name)
    )
