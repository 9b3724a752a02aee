"""The lines that a mail program adds under what was typed."""

import re
from collections.abc import Sequence

_DASHES = "-- "
_SENT_FROM = r"(?:Enviado desde (?:mi |el )?|Sent from (?:my )?|Enviado con |Sent with |Obtener |Get )"
_DEVICES = (
    "iPhone|iPad|iPod|Android|Galaxy|Samsung|Huawei|Xiaomi|Redmi|POCO|OPPO|realme|Pixel|Motorola|moto |Xperia|Nokia|LG"
    "|BlackBerry|Outlook|Gmail|Yahoo|Proton|Thunderbird|K-9|(?:Mail|Correo) (?:for|para)"
)
_ANY_DEVICE = (
    "(?:(?:smart)?phone|tableta?|teléfono|móvil|celular|dispositivo|mobile|device)"
    "(?: inteligente| móvil| phone| device)?"
)
_ADDED_LINE = re.compile(
    rf"{_SENT_FROM}(?:{_DEVICES})[^,.!?…<]{{0,40}}\.?(?: ?<\S+>)?"
    rf"|(?:Enviado desde mi|Sent from my) {_ANY_DEVICE}(?: [A-Z0-9]\S*){{0,4}}\.?"
    r"|(?:<\S+> ?)?(?:Libre de virus|Virus-free)\. ?www\.av(?:ast|g)\.com(?: ?<\S+>)?"
)
_PERHAPS_ADDED = re.compile(r"(?:Enviado desde mi|Sent from my)(?: [^\s,]+){1,4}")
_MAX_LINES, _MAX_LENGTH = 8, 400
_WORDS_OF_A_SENTENCE = 5


def start_of_signature(lines: Sequence[str]) -> int:
    """Where the signature begins, or the number of lines if there is none that can be told from a story."""
    end = len(lines)
    while end and (not lines[end - 1].strip() or _ADDED_LINE.fullmatch(lines[end - 1].strip())):
        end -= 1
    dashes = max((at for at in range(end) if lines[at] == _DASHES), default=None)
    return dashes if dashes is not None and _could_be_one(lines[dashes + 1 : end]) else end


def may_have_signature(lines: Sequence[str]) -> bool:
    """Whether what `start_of_signature` left ends in something that is a signature or story, with no telling which."""
    dashes = max((at for at, line in enumerate(lines) if line.strip() == "--"), default=None)
    has_bare_dashes = dashes is not None and _could_be_one(lines[dashes + 1 :])
    return _DASHES in lines or has_bare_dashes or bool(lines and _PERHAPS_ADDED.fullmatch(lines[-1].strip()))


def _could_be_one(lines: Sequence[str]) -> bool:
    """A phone's keyboard adds a space after two dashes that were typed between two parts of a story."""
    written = [line.strip() for line in lines if line.strip()]
    return len(written) <= _MAX_LINES and sum(map(len, written)) <= _MAX_LENGTH and not any(map(_is_story, written))


def _is_story(line: str) -> bool:
    is_sentence = line.endswith((".", "!", "?", "…")) and len(line.split()) >= _WORDS_OF_A_SENTENCE
    return is_sentence or line.startswith(("—", "–", "-", "¡", "¿", "/")) or "[/" in line
