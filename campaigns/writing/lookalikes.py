"""Refusing what was meant to be private but is no whisper: a misspelt tag, or one with no plain readers."""

import re
from difflib import get_close_matches

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaigns.writing.names import Names
from campaigns.writing.private_tags import FOREIGN_NAMES, OWN_NAMES, recognised, tags_in
from campaigns.writing.syntax.tag_names import PUBLIC
from rules_core.forms import folded

_SPEAKS_OF_PRIVACY = re.compile(
    r"priv|secre|susurr|whisp|ocult|hidden|invisib|confiden|only|al oido|\bsolo|^(?:gm|d[mj]|hide)"
)
_FOR_SOMEONE = re.compile(
    rf"(?!to )(?:{'|'.join((*OWN_NAMES, *FOREIGN_NAMES))}|for)"
    r"(?: (?:solo|only|a|al|para|to|for|lo lee|los ojos de))* (.+)"
)
_ONLY = re.compile(r"(?:'s)?(?: eyes)? only$")
# A chat's command, and a closing tag in brackets that are usually prose.
_COMMAND = re.compile(r"^ *(/(?:w|whisper|susurro|susurrar|pm|mp|msg|gmroll|gr)) ", re.IGNORECASE | re.MULTILINE)
_ROUND_CLOSER = re.compile(r"[(«] ?/([^()«»\n]{1,60})[)»]")
_CLOSES_ANYTHING = {"", "fin", "end"}
_OPENING_MARKS = re.compile(r"(?:\[[bius]\]|[*_]){1,4}$", re.IGNORECASE)
_NEVER_PROSE = ("note", "hide", "gmonly", "dmonly")
# Around text, these are as likely to say who speaks as who reads.
_NARRATORS = ("narrador", "narradora", "narrator")
_MAX_MISSPELT_LENGTH = 12


def refuse_lookalikes(text: str, names: Names) -> None:
    """Raises `ValidationError` for a tag that could publish a secret."""
    if command := _COMMAND.search(text):
        raise _not_a_whisper(command[1])
    for closer in _ROUND_CLOSER.finditer(text):
        if names.has_anyone(closer[1]):
            raise _not_a_whisper(closer[0])
    tags = tags_in(text)
    if not tags:
        return
    whispers = {tag.start: tag.to for tag in recognised(text, names)}
    closed = {folded(tag["name"]) for tag in tags if tag["closes"]}
    opened: set[str] = set()
    for tag in tags:
        if tag.start() in whispers:
            to = whispers[tag.start()]
            is_doubtful = to is not None and not tag["sign"] and not _has_readers(to, names)
        else:
            is_doubtful = _is_lookalike(tag, closed, names) or _closes_without_its_slash(tag, opened, names)
            name = folded(tag["name"])
            # With someone else's name between them, two tags are a list of speakers and not a pair.
            if opened and name not in PUBLIC and name not in opened and names.has_anyone(name):
                opened.intersection_update(FOREIGN_NAMES)
            opened.add(name)
        if is_doubtful:
            raise _not_a_whisper(text[tag.start() : tag.end("name")].strip())


def _not_a_whisper(tag: str) -> ValidationError:
    message = _(
        "“%(tag)s” is not a whisper, and everyone would read it. Write [whisper=Name]…[/whisper]. "
        "If it is no secret, write it without tags."
    )
    return ValidationError(message % {"tag": tag})


def _has_readers(to: str, names: Names) -> bool:
    return to in names.settled or (names.has_anyone(to) and folded(to) not in _NARRATORS)


def _is_lookalike(tag: re.Match[str], closed: set[str], names: Names) -> bool:
    name, value = folded(tag["name"]), (tag["value"] or "").strip("\"' ")
    first_word, is_square = name.partition(" ")[0], tag[0][0] in "[［"
    if first_word in ("ooc", "spoiler"):
        title = f"{name.removeprefix(first_word)} {value}"
        is_private = folded(title) in ("privado", "private") or _is_for_someone(title, names)
        return is_private or (name == "ooc" and names.has_anyone(value))
    if first_word in PUBLIC:
        return False
    if first_word in OWN_NAMES:
        # In square brackets it is refused as a broken whisper.
        return not is_square and (name in OWN_NAMES or tag["sign"] == "=" or _is_for_someone(name, names))
    if first_word in FOREIGN_NAMES and _is_meant_as_a_tag(tag, first_word in closed):
        return True
    if (tag["closes"] or value) and _is_misspelt(name):
        return True
    if tag["closes"]:
        return bool(_SPEAKS_OF_PRIVACY.search(name)) or any(map(names.has_anyone, name.split()))
    if value and (tag["sign"] == "=" or name in (*FOREIGN_NAMES, "off")) and _names_readers(value, names):
        return True
    # `[Marga]…[/]`, or `[chisme=Magra]…[/chisme]`.
    if closed & _CLOSES_ANYTHING or (value and name in closed):
        return names.resembles_anyone(value or tag["name"])
    return is_square and _is_for_someone(name, names)


def _is_meant_as_a_tag(tag: re.Match[str], is_closed: bool) -> bool:
    """Whether another forum's word for a private tag is one here. With a number it is a line from a sheet."""
    if tag["sign"] == "=" or (tag["sign"] and folded(tag["name"]) in ("oculto", "hidden", "confidencial")):
        return not tag["value"].strip()[:1].isdigit()
    is_before_a_number = tag.string[tag.end() : tag.end() + 2].strip()[:1].isdigit()
    return is_closed or (folded(tag["name"]) in _NEVER_PROSE and not (tag["sign"] or is_before_a_number))


def _is_misspelt(name: str) -> bool:
    return len(name) <= _MAX_MISSPELT_LENGTH and bool(get_close_matches(name, OWN_NAMES, cutoff=0.8))


def _is_for_someone(words: str, names: Names) -> bool:
    """Whether it says "only for Marga", or the like."""
    plain, says_only = _ONLY.subn("", folded(re.sub("[:!¡.()]", " ", words)))
    addressed = _FOR_SOMEONE.fullmatch(plain)
    return names.has_anyone(addressed[1]) if addressed else bool(says_only and names.has_anyone(plain))


def _names_readers(value: str, names: Names) -> bool:
    return names.has_anyone(value) or _is_for_someone(value, names)


def _closes_without_its_slash(tag: re.Match[str], opened: set[str], names: Names) -> bool:
    """`[Marga]…[Marga]`, `…[Marga/]` or `…[Fin Marga]`. A name that only starts lines says who speaks."""
    name, says_end = re.subn("^(?:fin|end)(?: de| of)? | ?/$", "", folded(tag["name"]))
    if name not in opened or name in PUBLIC or tag["sign"]:
        return False
    before = _OPENING_MARKS.sub("", tag.string[max(tag.start() - 20, 0) : tag.start()])[-1:]
    after = tag.string[tag.end() : tag.end() + 2].partition("\n")[0]
    ends_something = not before.isspace() or not after.strip() or bool(says_end)
    return ends_something and (name in FOREIGN_NAMES or names.has_anyone(name))
