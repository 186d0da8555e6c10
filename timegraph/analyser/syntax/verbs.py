"""Tense, aspect, modality, polarity and voice, read off a verb group."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from timegraph.analyser.syntax import words
from timegraph.analyser.syntax.structure import Chunk

_MODALS = {
    "ca": "can",
    "cannot": "can",
    "'d": "would",
    **{modal: modal for modal in "can could may might must should would ought".split()},
}
_FUTURE = frozenset(("will", "shall", "'ll", "wo", "sha"))
_AUXILIARIES = words.BE | words.HAVE | words.DO | _FUTURE | {"'s", *_MODALS}
_TENSE_OF_TAG = {"VBD": "PAST", "VBZ": "PRESENT", "VBP": "PRESENT", "VBG": "PRESPART"}
_TENSE_OF_AUXILIARY = {
    **dict.fromkeys(("was", "were", "had", "did"), "PAST"),
    **dict.fromkeys(("being", "having"), "PRESPART"),
    **dict.fromkeys(_FUTURE, "FUTURE"),
    **dict.fromkeys((*_MODALS, "be"), "NONE"),
    "been": "PASTPART",
}


class Features(NamedTuple):
    tense: str
    aspect: str
    polarity: str
    modality: str | None
    passive: bool


@lru_cache(maxsize=1 << 12)
def features(others: tuple[str, ...], tag: str) -> Features:
    """From the main verb's tag and the other words of its group.

    >>> features(("had", "not", "been"), "VBN")
    Features(tense='PAST', aspect='PERFECTIVE', polarity='NEG', modality=None, passive=True)
    """
    negated = not words.NEGATIONS.isdisjoint(others) and "only" not in others
    polarity = "NEG" if negated or "cannot" in others or "longer" in others else "POS"
    auxiliaries = [word for word in others if word in _AUXILIARIES]
    if "going" in others:
        tense = "PAST" if auxiliaries[:1] in (["was"], ["were"]) else "FUTURE"
        modality = "going to" if tense == "PAST" else None  # "was going to" tells of no outcome
        return Features(tense, "NONE", polarity, modality, tag in ("VBN", "VBD"))
    if "to" in others:
        tense = "INFINITIVE"
    elif auxiliaries:
        tense = _TENSE_OF_AUXILIARY.get(auxiliaries[0], "PRESENT")
    else:
        tense = _TENSE_OF_TAG.get(tag, "PASTPART" if tag == "VBN" else "NONE")
        return Features(tense, "NONE", polarity, None, tag == "VBN")
    done = tag in ("VBN", "VBD")
    perfect = not words.HAVE.isdisjoint(auxiliaries) or auxiliaries[:2] == ["'s", "been"]
    progressive = tag == "VBG" or "being" in auxiliaries[1:]
    modality = _MODALS.get(auxiliaries[0]) if auxiliaries else None
    if auxiliaries == ["'s"] and done:
        perfect = True
    elif auxiliaries == ["'d"] and done:
        tense, modality, perfect = "PAST", None, True
    aspect = "_".join(["PERFECTIVE"] * perfect + ["PROGRESSIVE"] * progressive) or "NONE"
    return Features(
        tense, aspect, polarity, modality, done and not words.BE.isdisjoint(auxiliaries)
    )


def describe(verb: Chunk, others: list[str], tag: str) -> None:
    verb.tense, verb.aspect, verb.polarity, verb.modality, verb.passive = features(
        tuple(others), tag
    )


def is_auxiliary(word: str) -> bool:
    return word in _AUXILIARIES
