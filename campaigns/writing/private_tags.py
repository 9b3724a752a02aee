"""Finding the tags of whispers: our own, and other forums' where they name their readers."""

import re
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaigns.writing.names import Names
from campaigns.writing.syntax.tag_names import DROPPED, MARKS, PUBLIC
from rules_core.forms import folded

MAX_WHISPERS = 50
OWN_NAMES = ("whisper", "susurro", "secreto", "secret", "private", "privado")
FOREIGN_NAMES = (
    *("note", "notes", "nota", "notas", "pm", "mp", "w", "susurrar", "priv", "privada", "secreta", "aside", "aparte"),
    *("hide", "hidden", "oculto", "oculta", "ocultar", "esconder", "confidential", "confidencial"),
    *("only", "solo", "to", "para", "gmonly", "dmonly", "pvt"),
)
_TAG = re.compile(
    r"""[\[［<{] \s{0,9}+ (?P<closes>[/\\]?)
        (?P<name>[^\[\]［］<>{}\n=:]{0,100}+)
        (?: (?P<sign>[=:]) (?P<value>[^\[\]［］<>{}\n]{0,600}+) )?
        [\]］>}]""",
    re.VERBOSE,
)
_HTML = ("a", "p", "em", "strong", "span", "div", "script", "style", "html", "head", "body", "title")

# Words that people wrap text in. They are not taken for a name, even with a capital.
_STAGE_DIRECTION = re.compile(
    r"flashback|recuerdo|sueno|dream|vision|thought|sarcasmo?|ironia|irony|carta|letter|diario|diary|radio|telefono"
    r"|phone|sms|chat|voz|voice|musica|music|magia|magic|latin|aspecto|accion|action|off|offrol|offtopic|fdp|youtube"
    r"|video|\w+(?:ando|iendo|iento|ico|cion|patia|pathy|ing|ish)"
)
_OWN, _FOREIGN = "|".join(OWN_NAMES), "|".join(FOREIGN_NAMES)
_CLOSING_WORD = re.compile(r"[\[［]\s{0,9}[/\\]\s{0,9}(\w{1,100})")
# A number after it makes `[Hide] 45%` or `[PM=3]` a line from a sheet.
_ANYTHING_LIKE_IT = re.compile(
    rf"""[\[［] \s{{0,9}} (?:{_OWN}) \b
       | [\[［] \s{{0,9}} (?:note|hide) \s{{0,9}} \] (?!\s?\d)
       | [\[［<{{(«] \s{{0,9}} [/\\] \s{{0,9}} (?:{_OWN}|{_FOREIGN}|susurró) \b
       | [\[［<{{(«] \s{{0,9}} (?:{_OWN}|{_FOREIGN}|susurró) \s{{0,9}} = (?!\s?\d)""",
    re.IGNORECASE | re.VERBOSE,
)
_LOOKS = re.compile(rf"\[/?(?:{'|'.join((*MARKS, *DROPPED))})(?:=[^\[\]\n]{{0,60}})?\]|[*~`]", re.IGNORECASE)


@dataclass(frozen=True)
class WhisperTag:
    start: int
    end: int
    to: str | None
    """The names as typed. None in a closing tag."""


def whisper_tags(text: str, names: Names) -> list[WhisperTag]:
    """The tags that open and close whispers, by turns. Raises `ValidationError` if any is broken."""
    found = recognised(text, names)
    opens_in_turn = all((tag.to is None) == bool(place % 2) for place, tag in enumerate(found))
    starts = {tag.start for tag in found}
    has_strays = any(near.start() not in starts for near in _ANYTHING_LIKE_IT.finditer(text))
    if len(found) % 2 or not opens_in_turn or has_strays or _has_disguised_tags(text, len(found), names):
        raise malformed()
    if len(found) > 2 * MAX_WHISPERS:
        raise ValidationError(_("A post can have at most %(most)d whispers.") % {"most": MAX_WHISPERS})
    return found


def malformed() -> ValidationError:
    message = _(
        "A whisper is broken. Write each as [whisper=Name]…[/whisper], one after another. "
        "If a word such as “secret” or “private” is only prose, take it out of its square brackets."
    )
    return ValidationError(message)


def has_any(text: str, names: Names) -> bool:
    """Whether a text has a whisper, even a broken one."""
    return bool(_ANYTHING_LIKE_IT.search(text) or recognised(text, names))


def _has_disguised_tags(text: str, count: int, names: Names) -> bool:
    """Whether bold or italics hide some tags, as when a name is pasted in bold."""
    plain = _LOOKS.sub("", text)
    return plain != text and max(len(_ANYTHING_LIKE_IT.findall(plain)), len(recognised(plain, names))) > count


def tags_in(text: str) -> list[re.Match[str]]:
    """Everything with the shape of a tag, in any brackets, except common HTML."""
    return [tag for tag in _TAG.finditer(text) if not (tag[0][0] == "<" and tag["name"].lower() in _HTML)]


def recognised(text: str, names: Names) -> list[WhisperTag]:
    """The tags of whispers, whether or not they pair up."""
    tags = tags_in(text)
    closed = {folded(tag["name"]) for tag in tags if tag["closes"]} | set(map(folded, _CLOSING_WORD.findall(text)))
    # As in `[Marga]…[/Marga]`. The capital may be on either tag.
    paired = {(tag["name"].strip(), tag[0][0] == "[") for tag in tags if folded(tag["name"]) in closed}
    people = {folded(name) for name, is_square in paired if _could_be_someone(name, is_square, names)}

    found = []
    for tag in tags:
        name, value = folded(tag["name"]), tag["value"]
        is_private = name in OWN_NAMES or (name in FOREIGN_NAMES and name in closed)
        if tag["closes"] and (is_private or name in people):
            found.append(WhisperTag(tag.start(), tag.end(), None))
        elif is_private and value is not None:
            found.append(WhisperTag(tag.start(), tag.end(), value))
        elif name in people and value is None:
            found.append(WhisperTag(tag.start(), tag.end(), tag["name"].strip()))
    return found


def _could_be_someone(name: str, is_square: bool, names: Names) -> bool:
    plain = folded(name)
    if plain in PUBLIC or plain in (*OWN_NAMES, *FOREIGN_NAMES) or not any(map(str.isalpha, plain)):
        return False
    if _STAGE_DIRECTION.fullmatch(plain) or len(plain) < 3:
        return name in names.settled or names.has_anyone(name)
    return (is_square and name.istitle()) or names.resembles_anyone(name)
