"""The lines that a mail program adds under what was typed."""

import re
from collections.abc import Sequence

DASHES = "-- "
_BRANDS = (
    "iPhone|iPad|iPod|Android|Galaxy|Samsung|Huawei|Xiaomi|Redmi|POCO|OPPO|realme|Pixel|Motorola|moto|Xperia|Nokia|LG"
    "|Mi|BlackBerry|Outlook|Gmail|Yahoo|Proton|Thunderbird|K-9|Mail|Correo"
)
_KINDS = "(?:smart)?phone|tableta?|teléfono|móvil|celular|dispositivo|mobile|device"
_MODEL = rf"(?: (?:[A-Z0-9][\w+-]*|{_BRANDS}|{_KINDS}|inteligente|for|para|iOS|secure email)){{0,6}}"
_SENT_FROM = "(?:(?:Enviado desde|Sent from)(?: mi| el| my)?|Enviado con|Sent with)"
_LINK = r"(?: ?<\S+>)?"
_ADDED_LINE = re.compile(
    rf"{_SENT_FROM} (?:{_BRANDS}|{_KINDS}){_LINK}{_MODEL}\.?{_LINK}"
    rf"|(?:Obtener|Get) Outlook (?:para|for) \w+{_LINK}"
    rf"|{_LINK} ?(?:Libre de virus|Virus-free)\. ?www\.av(?:ast|g)\.com{_LINK}"
)
_PERHAPS_ADDED = re.compile(r"(?:Enviado desde mi|Sent from my)(?: [^\s,]+){1,6}")
_MAX_LINES, _MAX_LENGTH = 8, 400
_MAX_DECLARED_LENGTH = 2000
_SMALL_WORDS_OF_A_SENTENCE = 4


def start_of_signature(lines: Sequence[str]) -> int:
    """Where the signature begins, or the number of lines if there is none that can be told from a story."""
    end = len(lines)
    while end and (not lines[end - 1].strip() or _ADDED_LINE.fullmatch(lines[end - 1].strip())):
        end -= 1
    dashes = max((at for at in range(end) if lines[at] == DASHES), default=None)
    return dashes if dashes is not None and _could_be_one(lines[dashes + 1 : end]) else end


def may_have_signature(lines: Sequence[str]) -> bool:
    """Whether what `start_of_signature` left has something that is a signature or story, with no telling which."""
    dashes = max((at for at, line in enumerate(lines) if line.strip() == "--"), default=None)
    has_bare_dashes = dashes is not None and _could_be_one(lines[dashes + 1 :])
    has_added_line = any(_ADDED_LINE.fullmatch(line.strip()) for line in lines)
    ends_like_one = bool(lines) and _PERHAPS_ADDED.fullmatch(lines[-1].strip()) is not None
    return DASHES in lines or has_bare_dashes or has_added_line or ends_like_one


def is_as_declared(lines: Sequence[str]) -> bool:
    """Whether to believe a mail program that calls these lines a signature. People type in there by mistake."""
    return sum(map(len, lines)) <= _MAX_DECLARED_LENGTH and not any(_is_play(line.strip()) for line in lines)


def _could_be_one(lines: Sequence[str]) -> bool:
    """A phone's keyboard adds a space after two dashes that were typed between two parts of a story."""
    written = [line.strip() for line in lines if line.strip()]
    is_short = len(written) <= _MAX_LINES and sum(map(len, written)) <= _MAX_LENGTH
    return is_short and not any(_is_play(line) or _is_sentence(line) for line in written)


def _is_play(line: str) -> bool:
    """Whether it is dialogue, or has dice or a whisper."""
    return re.match(r"(?:[—–]|--?) ?[^\s—–-]|/\w", line) is not None or "[/" in line


def _is_sentence(line: str) -> bool:
    """A signature is names, titles, numbers and addresses, which have few small words and no full stop."""
    small_words = [word for word in line.split() if word.rstrip(",:;").isalpha() and word.islower()]
    is_marked = line.startswith(("¡", "¿", "«", "“", '"')) or re.search(r"[^\W\d]{3}\.$|[!?…]$|\.\.$", line) is not None
    return is_marked or len(small_words) >= _SMALL_WORDS_OF_A_SENTENCE
