"""What WordNet knows of a word: its lemma, its class and its relatives.

The lexicon is a read-only SQLite file, so nothing is loaded but the words that a text uses.
"""

from __future__ import annotations

import sqlite3
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

LEXICON_FILE = Path(__file__).parents[1] / "models" / "lexicon.sqlite"

# Ending: what may stand in its place, likeliest first.
_NOUN_ENDINGS = (("s", ""), ("ies", "y"), ("es", ""), ("men", "man"))
_VERB_ENDINGS = (*_NOUN_ENDINGS[:3], ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", ""))
_CLITICS = {"'s": "be", "'re": "be", "'m": "be", "'ve": "have", "'d": "have"}


@dataclass(frozen=True, slots=True)
class Word:
    noun_class: str = ""
    verb_class: str = ""
    event_share: float = 0.0
    common: bool = False  # it has a sense that is not a name
    irregular_noun: str = ""  # the lemma, if this is an irregular form
    irregular_verb: str = ""
    derivations: str = ""  # these three are comma-separated
    synonyms: str = ""  # each led by a digit, 0 to 9, for how often the two mean the same
    broader: str = ""


@cache
def _connection() -> sqlite3.Connection:
    uri = f"{LEXICON_FILE.as_uri()}?immutable=1"
    return sqlite3.connect(uri, uri=True, check_same_thread=False)


@lru_cache(maxsize=1 << 16)
def _entry(word: str) -> Word:
    if not word.isascii():
        return Word()
    row = _connection().execute("SELECT * FROM words WHERE word = ?", (word,)).fetchone()
    return Word(*row[1:]) if row else Word()


@lru_cache(maxsize=1 << 16)
def lemmatise(word: str, tag: str) -> str:
    """The dictionary form of a lower-case word with its Penn tag.

    >>> [lemmatise(*pair) for pair in [("found", "VBD"), ("found", "VB"), ("crises", "NNS")]]
    ['find', 'found', 'crisis']
    """
    if tag in ("NNS", "NNPS"):
        stems = [stem for stem in _stems(word, _NOUN_ENDINGS) if noun_class(stem)]
        return _entry(word).irregular_noun or next(iter(stems), word)
    if not tag.startswith("VB"):
        return word
    if tag in ("VB", "VBP") and verb_class(word):
        return word
    if irregular := _CLITICS.get(word) or _entry(word).irregular_verb:
        return irregular
    stems = _stems(word, _VERB_ENDINGS)
    known = [stem for stem in stems if verb_class(stem)]
    if len(known) > 1 and known[1].endswith(("ng", "th", "ss", "ll", "ck")):
        return known[1]  # "singing" is not "singe"
    return known[0] if known else word if verb_class(word) or not stems else stems[-1]


@lru_cache(maxsize=1 << 12)
def irregular_forms(verb: str) -> list[str]:
    """
    >>> irregular_forms("sink")
    ['sank', 'sunk', 'sunken']
    """
    if not (verb.isascii() and verb_class(verb)):
        return []
    # Nearly all keep their first letter, which spares a scan of the whole table.
    query = "SELECT word FROM words WHERE word GLOB ? AND irregular_verb = ?"
    return [word for (word,) in _connection().execute(query, (f"{verb[0]}*", verb))]


def _stems(word: str, endings: tuple[tuple[str, str], ...]) -> list[str]:
    return [word.removesuffix(old) + new for old, new in endings if word.endswith(old)]


def noun_class(lemma: str) -> str:
    """The class of a noun's commonest sense, such as "act" or "person"; empty if it is no noun."""
    return _entry(lemma).noun_class


def is_common(lemma: str) -> bool:
    """False for names, and for words that the lexicon lacks.

    >>> is_common("bridge"), is_common("sweden"), is_common("odierno")
    (True, False, False)
    """
    return bool(_entry(lemma).common)


def verb_class(lemma: str) -> str:
    return _entry(lemma).verb_class


def event_share(lemma: str) -> float:
    """The share of a noun's uses in which it names something that happens."""
    return _entry(lemma).event_share


@lru_cache(maxsize=1 << 14)
def derivations(lemma: str) -> frozenset[str]:
    """
    >>> "accuse" in derivations("accusation") and "iran" in derivations("iranian")
    True
    """
    return frozenset(_listed(_entry(lemma).derivations))


@lru_cache(maxsize=1 << 14)
def synonym_strengths(lemma: str) -> dict[str, float]:
    """Each synonym, with a figure up to 1 for how often the two words mean the same."""
    return {item[1:]: (int(item[0]) + 1) / 10 for item in _listed(_entry(lemma).synonyms)}


def synonyms(lemma: str) -> frozenset[str]:
    return frozenset(synonym_strengths(lemma))


@lru_cache(maxsize=1 << 14)
def broader(lemma: str) -> frozenset[str]:
    """What it is a kind of, or brings about: to murder is to kill, and to kill makes die."""
    return frozenset(_listed(_entry(lemma).broader))


def _listed(text: str) -> list[str]:
    return text.split(",") if text else []


@lru_cache(maxsize=1 << 14)
def names_event(lemma: str) -> bool:
    """Whether a noun often does, or is plainly made from a verb.

    >>> [names_event(noun) for noun in ("siege", "capitulation", "government", "bridge")]
    [True, True, False, False]
    """
    if event_share(lemma) >= 0.3:
        return True
    derived = lemma.endswith(("tion", "sion")) and any(map(verb_class, derivations(lemma)))
    return derived and event_share(lemma) >= 0.15
