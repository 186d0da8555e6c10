"""How alike a word of a question and a word of a text are, by the lexicon."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from timegraph.analyser.lexicon import (
    broader,
    derivations,
    is_common,
    lemmatise,
    synonym_strengths,
    verb_class,
)
from timegraph.analyser.phases import words
from timegraph.answers.paraphrases import PARAPHRASES, SAME_THING, listed

STOP_WORDS = words("""
    a an the of in on at to for from by with into onto over about as and or but that this these
    those which who whom whose what it its he his him she her they their them we our you your i
    be is are was were been being do does did done have has had having will would can could may
    might shall should must s t not no than then there so such also when where while after before
    during since until up out off down against between among through under upon all any some
    himself herself itself themselves there actually finally exactly somebody someone anyone anybody
""")
WORD = re.compile(r"(?:[^\W\d_]\.){2,}|\d+(?:[.,]\d+)*(?![^\W_])|[^\W_]+")
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()
_SAME = {
    **{word: str(number) for number, word in enumerate(_NUMBERS)},
    "1st": "first",
    "2nd": "second",
    "3rd": "third",
    "maiden": "first",
    "final": "last",
}
_AGAIN = words("resume restore renew revive")
_NOT_AGAIN = words("""
    release report resign remove repeal retire return receive record refuse relay remark repair
    repulse request research reserve resolve resort retreat review recall reform repress restrain
""")
PREFIX = 6  # letters that two long words must share to pass for variants or misspellings


@lru_cache(maxsize=1 << 17)
def plain(word: str) -> str:
    """Without case, accents or the stops of "U.S."."""
    word = word.casefold().replace(",", "")
    if word.endswith("."):
        word = word.replace(".", "")
    if not word.isascii():
        letters = unicodedata.normalize("NFKD", word)
        word = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return _SAME.get(word, word)


@lru_cache(maxsize=1 << 16)
def forms(word: str) -> tuple[str, ...]:
    """The keys under which a plain word is found: itself, its lemmas and its first letters."""
    found = [word]
    if word.isalpha() and len(word) > 2:
        found += [lemmatise(word, "NNS"), lemmatise(word, "VBD")]
        found.append(word.replace("isation", "ization").replace("our", "or").replace("mme", "m"))
        if len(word) >= PREFIX:
            found.append(f"{word[:PREFIX]}~")
    elif word[:1].isalpha() and word.endswith("s"):
        found.append(word[:-1])  # "A380s"
    return tuple(dict.fromkeys(found))


@lru_cache(maxsize=1 << 13)
def likeness(word: str) -> dict[str, float]:
    """The keys that a word of a question may match, each with how well, up to 1."""
    own = [form for form in forms(word) if not form.endswith("~")] if " " not in word else [word]
    alike: dict[str, float] = {}

    def offer(others: Iterable[str], strength: float) -> None:
        for other in others:
            alike[other] = max(alike.get(other, 0), strength)

    for lemma in own:
        # Each source that lists a word takes away part of the doubt.
        doubt: dict[str, float] = defaultdict(lambda: 1.0)
        for others, chance in _sources(lemma):
            for other in others:
                doubt[other] *= 1 - chance
        for other, left in doubt.items():
            offer([other], min(1.1 - left, 0.88))
            offer(derivations(other) if left < 0.3 else (), 0.6)
        offer(derivations(lemma), 0.9)
        offer(SAME_THING.get(lemma, ()), 0.88)
    offer(forms(word), 0.7)
    offer(own, 1)
    return alike


def _sources(lemma: str) -> Iterator[tuple[Iterable[str], float]]:
    """Lists of words that may mean the same, each with the chance that one of them does."""
    for table, chance in zip(listed(), (0.5, 0.35, 0.45, 0.3), strict=True):
        yield table.get(lemma, ()), chance
    yield PARAPHRASES.get(lemma, ()), 0.45
    yield broader(lemma), 0.3
    yield [f"kind of {lemma}"], 0.5
    for synonym, strength in synonym_strengths(lemma).items():
        yield [synonym], min(0.15 + strength, 0.7)
    relatives = derivations(lemma)
    yield {other for one in relatives for other in listed()[0].get(one, ())}, 0.3
    yield {other for one in relatives for other in synonym_strengths(one)}, 0.2


def means_again(verb: str) -> bool:
    """
    >>> [means_again(verb) for verb in ("recapture", "reopen", "regain", "release", "report")]
    [True, True, True, False, False]
    """
    is_made = verb.startswith("re") and len(verb) > 5 and bool(verb_class(verb[2:]))
    return is_made and verb not in _NOT_AGAIN or verb in _AGAIN or verb.endswith(" back")


def looks_like_name(word: str) -> bool:
    """Judged without capitals, which people may not type."""
    is_word = any(is_common(form) for form in forms(word)) or word.endswith("ly")
    return not is_word and not word.isdigit()
