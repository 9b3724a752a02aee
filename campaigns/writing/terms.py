"""The terms under which a text is found. They are made here, so that SQLite and PostgreSQL find the same posts.

A change to `indexed` needs a migration that indexes every passage and every page again.
"""

import re
from dataclasses import dataclass

from Stemmer import Stemmer

from rules_core.forms import folded
from rules_core.text import normalized

MAX_WORD_LENGTH = 100
WORD = re.compile(r"[^\W_]+")

# Letters that neither language has, and that both databases leave alone.
ENYE = "ŋ"
"""Stands for ñ, which SQLite would read as n."""
_STEM_MARKS = {"spanish": "ʒ", "english": "ʃ"}
"""What each language's stems start with, so that no typed word is the start of one."""

_PHRASE = re.compile(r'["“”«»„]([^"“”«»„]*)["“”«»„]')


def spelling(word: str) -> str:
    """A word without case or accents, but with its ñ."""
    if word.isascii():
        return word.lower()[:MAX_WORD_LENGTH]
    return "".join(WORD.findall(folded(word.lower().replace("ñ", ENYE))))[:MAX_WORD_LENGTH]


def words_in(text: str) -> list[str]:
    return [word for word in WORD.findall(normalized("NFKC", text).lower()) if spelling(word)]


class Stems:
    """Snowball's stemmers. They are not to be shared between threads."""

    def __init__(self) -> None:
        self._stemmers = {mark: Stemmer(language, 0) for language, mark in _STEM_MARKS.items()}

    def of(self, word: str) -> set[str]:
        """A word's stems in both languages. Spanish endings differ by their accents, which people leave out."""
        forms = {word[:MAX_WORD_LENGTH], spelling(word).replace(ENYE, "ñ")}
        if word.endswith("ces"):
            # Snowball does not take "luces" back to "luz".
            forms.add(f"{word[:-3]}z")
        return {mark + spelling(stemmer.stemWord(form)) for mark, stemmer in self._stemmers.items() for form in forms}

    def finding(self, word: str) -> set[str]:
        """All the terms that find a word. One with ñ is found without it too, by those whose keyboard has none."""
        terms = {spelling(word), *self.of(word)}
        return terms | {term.replace(ENYE, "n") for term in terms}


def indexed(text: str) -> str:
    """A text's words in order, for phrases, and after a bar all the other terms that find it."""
    words, stems = words_in(text), Stems()
    spellings = {word: spelling(word) for word in set(words)}
    others = {term for word in spellings for term in stems.finding(word)} - set(spellings.values())
    return f" {' '.join(spellings[word] for word in words)} | {' | '.join(sorted(others))}"


@dataclass(frozen=True)
class Wanted:
    """One word of a query. It is found by the start of a word, or by any of its stems."""

    start: str
    stems: frozenset[str]

    def is_met_by(self, terms: set[str]) -> bool:
        return not self.stems.isdisjoint(terms) or any(term.startswith(self.start) for term in terms)


@dataclass(frozen=True)
class Query:
    words: list[Wanted]
    phrases: list[str]
    """Words that must be found whole and in order, as they are in `indexed`."""


def read_query(typed: str, max_words: int) -> Query:
    phrases = [" ".join(map(spelling, words_in(phrase))) for phrase in _PHRASE.findall(typed)]
    stems = Stems()
    wanted = [Wanted(word, frozenset()) for phrase in phrases for word in phrase.split()]
    wanted += [Wanted(spelling(word), frozenset(stems.of(word))) for word in words_in(_PHRASE.sub(" ", typed))]
    return Query(wanted[:max_words], [f" {phrase} " for phrase in phrases[:max_words] if phrase])
