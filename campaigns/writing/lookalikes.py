"""Refusing what was meant to be private but is no whisper: a misspelt tag, or one with no plain readers."""

import re
from difflib import get_close_matches

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaigns.writing.names import Names
from campaigns.writing.private_tags import FOREIGN_NAMES, OWN_NAMES, recognised, tags_in
from campaigns.writing.syntax.tag_names import PUBLIC
from rules_core.forms import folded

_SPEAKS_OF_PRIVACY = re.compile(r"priv|secre|susurr|whisp|ocult|hidden|invisib|confiden|only|\bsolo|^(?:gm|d[mj])")
_FOR_SOMEONE = re.compile(
    rf"(?!to )(?:{'|'.join((*OWN_NAMES, *FOREIGN_NAMES))})(?: (?:solo|only|a|al|para|to|for))* (.+)|(.+) only"
)
_NEVER_PROSE = ("note", "hide", "gmonly", "dmonly")
# Around text, these are as likely to say who speaks as who reads.
_NARRATORS = ("narrador", "narradora", "narrator")
_MAX_MISSPELT_LENGTH = 12


def refuse_lookalikes(text: str, names: Names) -> None:
    """Raises `ValidationError` for the first tag that could publish a secret."""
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
            opened.add(folded(tag["name"]))
        if is_doubtful:
            message = _(
                "“%(tag)s” is not a whisper, and everyone would read it. Write [whisper=Name]…[/whisper]. "
                "If it is no secret, write it without tags."
            )
            raise ValidationError(message % {"tag": text[tag.start() : tag.end("name")].strip()})


def _has_readers(to: str, names: Names) -> bool:
    return to in names.settled or (names.has_anyone(to) and folded(to) not in _NARRATORS)


def _is_lookalike(tag: re.Match[str], closed: set[str], names: Names) -> bool:
    name, value = folded(tag["name"]), (tag["value"] or "").strip("\"' ")
    first_word, is_square = name.partition(" ")[0], tag[0][0] in "[［"
    if first_word in PUBLIC:
        return (name == "ooc" and names.has_anyone(value)) or (name == "spoiler" and _is_for_someone(value, names))
    if first_word in OWN_NAMES:
        # In square brackets it is refused as a broken whisper.
        return not is_square and (name in OWN_NAMES or tag["sign"] == "=" or _is_for_someone(name, names))
    if first_word in FOREIGN_NAMES and _is_meant_as_a_tag(tag, first_word in closed):
        return True
    if (tag["closes"] or value) and _is_misspelt(name):
        return True
    if tag["closes"]:
        return bool(_SPEAKS_OF_PRIVACY.search(name)) or any(map(names.has_anyone, name.split()))
    if value and (tag["sign"] == "=" or name in FOREIGN_NAMES) and names.has_anyone(value):
        return True
    # `[Marga]…[/]`, or `[chisme=Magra]…[/chisme]`.
    if "" in closed or (value and name in closed):
        return names.resembles_anyone(value or tag["name"])
    return is_square and _is_for_someone(name, names)


def _is_meant_as_a_tag(tag: re.Match[str], is_closed: bool) -> bool:
    """Whether another forum's word for a private tag is one here. With a number it is a line from a sheet."""
    if tag["sign"] == "=":
        return not tag["value"].strip()[:1].isdigit()
    is_before_a_number = tag.string[tag.end() : tag.end() + 2].strip()[:1].isdigit()
    return is_closed or (folded(tag["name"]) in _NEVER_PROSE and not (tag["sign"] or is_before_a_number))


def _is_misspelt(name: str) -> bool:
    return len(name) <= _MAX_MISSPELT_LENGTH and bool(get_close_matches(name, OWN_NAMES, cutoff=0.8))


def _is_for_someone(words: str, names: Names) -> bool:
    """Whether it says "only for Marga", or the like."""
    addressed = _FOR_SOMEONE.fullmatch(folded(words))
    return bool(addressed and names.has_anyone(addressed[1] or addressed[2]))


def _closes_without_its_slash(tag: re.Match[str], opened: set[str], names: Names) -> bool:
    """`[Marga]…[Marga]` or `[Marga]…[Marga/]`. A name that only starts lines says who speaks."""
    name = folded(tag["name"]).rstrip("/ ")
    if name not in opened or name in PUBLIC or tag["sign"]:
        return False
    before, after = tag.string[tag.start() - 1], tag.string[tag.end() : tag.end() + 2].partition("\n")[0]
    ends_something = not before.isspace() or not after.strip() or "/" in tag["name"]
    return ends_something and (name in FOREIGN_NAMES or names.has_anyone(name))
