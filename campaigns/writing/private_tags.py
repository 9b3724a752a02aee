"""Finding whispers, and other forums' private tags. Anything doubtful is refused, or it would publish its secret."""

import re
from dataclasses import dataclass
from difflib import get_close_matches

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaigns.writing.names import Names
from campaigns.writing.syntax.tag_names import DROPPED, MARKS, PUBLIC
from rules_core.forms import folded

MAX_WHISPERS = 50
OWN_NAMES = ("whisper", "susurro", "secreto", "secret", "private", "privado")

_HIDING = ("note", "hide", "pm", "mp", "priv", "gmonly", "dmonly")
"""Other forums' private tags that are never ordinary words in brackets."""
_FOREIGN = (
    *_HIDING,
    *("notes", "nota", "notas", "hidden", "oculto", "oculta", "ocultar", "esconder", "privada", "secreta"),
    *("confidential", "confidencial", "only", "solo", "to", "para", "aside", "aparte", "susurrar", "w"),
)
_STAGE_DIRECTIONS = {
    *("flashback", "recuerdo", "sueno", "dream", "pensamiento", "thought", "sarcasmo", "sarcasm", "ironia", "irony"),
    *("carta", "letter", "off", "offrol", "offtopic", "ic", "fdp", "youtube", "video"),
}
"""Words that people wrap text in, and that are not taken for a name even with a capital."""

_OWN, _OTHERS = "|".join(OWN_NAMES), "|".join(_FOREIGN)
_TAG = re.compile(
    r"""[\[［<{] \s{0,9}+ (?P<closes>[/\\]?)
        (?P<name>[^\[\]［］<>{}\n=:]{0,100}+)
        (?: (?P<sign>[=:]) (?P<value>[^\[\]［］<>{}\n]{0,600}+) )?
        [\]］>}]""",
    re.VERBOSE,
)
_CLOSING_WORD = re.compile(r"[\[［]\s{0,9}[/\\]\s{0,9}(\w{1,100})")
_ANYTHING_LIKE_IT = re.compile(
    rf"""[\[［] \s{{0,9}} [/\\]? \s{{0,9}} (?:{_OWN}) \b
       | [\[［] \s{{0,9}} (?:{"|".join(_HIDING)}) \s{{0,9}} \]
       | [\[［<{{(] \s{{0,9}} (?: [/\\] \s{{0,9}} (?:{_OWN}|{_OTHERS}) \b | (?:{_OWN}|{_OTHERS}) \s{{0,9}} = )""",
    re.IGNORECASE | re.VERBOSE,
)
_LOOKS = re.compile(rf"\[/?(?:{'|'.join((*MARKS, *DROPPED))})(?:=[^\[\]\n]{{0,60}})?\]|[*_~`]", re.IGNORECASE)
_FOR_SOMEONE = re.compile(rf"(?:(?:{_OTHERS}|a|al|for) )+(.+)|(.+) only")


@dataclass(frozen=True)
class WhisperTag:
    start: int
    end: int
    to: str | None
    """The names as typed. None in a closing tag."""


def whisper_tags(text: str, names: Names) -> list[WhisperTag]:
    """The tags that open and close whispers, by turns. Raises `ValidationError` if any is broken."""
    found = _recognised(text, names)
    opens_in_turn = all((tag.to is None) == bool(place % 2) for place, tag in enumerate(found))
    starts = {tag.start for tag in found}
    near = [each.start() for each in _ANYTHING_LIKE_IT.finditer(text)]
    # A paste can put bold or italics in the middle of a tag.
    is_disguised = len(_ANYTHING_LIKE_IT.findall(_LOOKS.sub("", text))) > len(near)
    if len(found) % 2 or not opens_in_turn or not starts.issuperset(near) or is_disguised:
        raise malformed()
    if len(found) > 2 * MAX_WHISPERS:
        raise ValidationError(_("A post can have at most %(most)d whispers.") % {"most": MAX_WHISPERS})
    return found


def malformed() -> ValidationError:
    return ValidationError(_("A whisper is broken. Write each as [whisper=Name]…[/whisper], one after another."))


def has_any(text: str, names: Names) -> bool:
    """Whether a text has a whisper, even a broken one."""
    return bool(_ANYTHING_LIKE_IT.search(text) or _recognised(text, names))


def _recognised(text: str, names: Names) -> list[WhisperTag]:
    tags = list(_TAG.finditer(text))
    closed = {tag["name"].strip() for tag in tags if tag["closes"]} | set(_CLOSING_WORD.findall(text))
    closed_names = {folded(name) for name in closed}
    # As in `[Marga]…[/Marga]`. The capital may be on either tag.
    paired = {tag["name"].strip() for tag in tags if folded(tag["name"]) in closed_names} | closed
    people = {folded(name) for name in paired if _could_be_someone(name, names)}

    found = []
    for tag in tags:
        name, value = folded(tag["name"]), tag["value"]
        is_private = name in OWN_NAMES or (name in _FOREIGN and name in closed_names)
        if tag["closes"] and (is_private or name in people):
            found.append(WhisperTag(tag.start(), tag.end(), None))
        elif is_private and value is not None:
            found.append(WhisperTag(tag.start(), tag.end(), value))
        elif name in people and value is None:
            found.append(WhisperTag(tag.start(), tag.end(), tag["name"].strip()))
    return found


def _could_be_someone(name: str, names: Names) -> bool:
    plain = folded(name)
    if plain in PUBLIC or plain in (*OWN_NAMES, *_FOREIGN) or not any(map(str.isalpha, plain)):
        return False
    if plain in _STAGE_DIRECTIONS or len(plain) < 3:
        return names.has_anyone(name)
    return (name[0].isupper() and not name.isupper()) or names.resembles_anyone(name)


def refuse_lookalikes(text: str, names: Names) -> None:
    """Refuses a misspelt whisper tag, or another forum's with no plain readers, which would be published as text."""
    whispers = {tag.start: tag for tag in _recognised(text, names)}
    tags = list(_TAG.finditer(text))
    closed = {folded(tag["name"]) for tag in tags if tag["closes"]}
    for tag in {tag[0]: tag for tag in tags}.values():
        if tag.start() not in whispers:
            is_doubtful = _is_lookalike(tag, closed, names)
        else:
            to = whispers[tag.start()].to
            is_doubtful = to is not None and not tag["sign"] and not _has_readers(to, names)
        if is_doubtful:
            message = _("“%(tag)s” is not a whisper, and everyone would read it. Write [whisper=Name]…[/whisper].")
            raise ValidationError(message % {"tag": tag[0][: tag.end("name") - tag.start()].strip()})


def _has_readers(to: str, names: Names) -> bool:
    return to in names.settled or names.has_anyone(to)


def _is_lookalike(tag: re.Match[str], closed: set[str], names: Names) -> bool:
    name, value = folded(tag["name"]), tag["value"] or ""
    first_word = name.partition(" ")[0]
    if first_word in PUBLIC or first_word in OWN_NAMES:
        return False
    if first_word in _FOREIGN and (first_word in closed or (name in _HIDING and not value) or tag["sign"] == "="):
        return True
    if (tag["closes"] or value) and len(name) < 13 and get_close_matches(name, OWN_NAMES, cutoff=0.8):
        return True
    if value and (tag["sign"] == "=" or name in closed or name in _FOREIGN) and names.has_anyone(value):
        return True
    if addressed := _FOR_SOMEONE.fullmatch(name):
        return names.has_anyone(addressed[1] or addressed[2])
    # `[Marga]…[/]`, or a misspelling in `[para Marga]…[/parra]`.
    is_closed_otherwise = "" in closed or bool(value and name in closed)
    return is_closed_otherwise and not tag["closes"] and names.resembles_anyone(value or tag["name"])
