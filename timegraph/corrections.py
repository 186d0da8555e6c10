"""Corrections as a user sees them, and how they follow a text that has been edited."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from timegraph.store.corrections import Correction, Mention
from timegraph.vocabulary.document import Document

_NOWHERE = -1  # the offset of words that are no longer in the text
_VERBS = {"when": "happened in", "begin": "began in", "end": "ended in"}


@dataclass(frozen=True, slots=True, repr=False)
class Stated:
    """A correction, and the document that it belongs to."""

    doc: str
    correction: Correction

    @property
    def detached(self) -> bool:
        """Its sentence has changed or gone. It is kept for the record, and has no effect."""
        return is_detached(self.correction)

    def __str__(self) -> str:
        correction = self.correction
        source = _words(correction.source)
        if correction.target is None:
            text = f"{source} {_VERBS[correction.kind]} {correction.value}"
        else:
            text = f"{source} {correction.value} {_words(correction.target)}"
        return "not: " * (correction.kind == "reject") + text + " (detached)" * self.detached

    def __repr__(self) -> str:
        return f"<Correction in {self.doc}: {self}>"


def _words(mention: Mention) -> str:
    if mention.text:
        return f'"{" ".join(mention.text.split())}"'
    return "a date that was stated" if mention.end else "the document's date"


def is_detached(correction: Correction) -> bool:
    return any(end and end.start == _NOWHERE for end in (correction.source, correction.target))


def carried_over(
    corrections: Iterable[Correction], old: Document, new: Document
) -> list[Correction]:
    """A correction moves with its sentence. It is detached if the sentence's words changed."""
    if old.text == new.text:
        return list(corrections)
    before, after = _sentences(old), _sentences(new)

    def moved(mention: Mention) -> Mention:
        if not mention.text or mention.start == _NOWHERE:
            return mention
        start, end = old.sentence_around(mention.start)
        words = _squeezed(old.text[start:end])
        twins, found = before.get(words, []), after.get(words, [])
        if not found or len(found) != len(twins) or mention.end > end:
            return replace(mention, start=_NOWHERE, end=_NOWHERE)
        inked = [
            match.start() for match in _INK.finditer(new.text, *found[twins.index((start, end))])
        ]
        first = inked[len(_squeezed(old.text[start : mention.start]))]
        stop = inked[len(_squeezed(old.text[start : mention.end])) - 1] + 1
        return replace(mention, start=first, end=stop, text=new.text[first:stop])

    return [
        replace(each, source=moved(each.source), target=each.target and moved(each.target))
        for each in corrections
    ]


_INK = re.compile(r"\S")


def _squeezed(text: str) -> str:
    """Wrapping lines anew changes no sentence."""
    return "".join(text.split())


def _sentences(document: Document) -> dict[str, list[tuple[int, int]]]:
    spans: dict[str, list[tuple[int, int]]] = {}
    for start, end in document.sentences:
        spans.setdefault(_squeezed(document.text[start:end]), []).append((start, end))
    return spans
