"""The question sets that come with the corpora, split into studied and held-out documents."""

import re
from dataclasses import replace

from analysis.corpora import SHARED
from analysis.corpora.texts import held_out
from analysis.questions import Labelled, read

SETS = {
    "articles": ("documents.jsonl", "questions.jsonl"),
    "squad": ("squad-documents.jsonl", "squad-questions.jsonl"),
}


def shared_questions(name: str, test: bool) -> list[Labelled]:
    documents, questions = SETS[name]
    aside = held_out(documents)
    found = [one for one in read(SHARED / "questions" / questions) if (one.doc in aside) == test]
    return [replace(one, needs="squad") for one in found] if name == "squad" else found


def is_right(value: str | None, labelled: Labelled) -> bool:
    """SQuAD's answers are as coarse as its crowd workers left them, so a finer value will do."""
    if labelled.needs == "squad":
        return value is not None and value.startswith(labelled.answer or "")
    return value == labelled.answer


def is_sound(value: str, labelled: Labelled) -> bool:
    """Right, or a coarser form of the right value."""
    coarser = not value.startswith("P") and (labelled.answer or "").startswith(value)
    return coarser or is_right(value, labelled)


def evidence_spans(labelled: Labelled, text: str) -> list[tuple[int, int]]:
    """Where the labels say the answer stands: at its events, or else in its quoted evidence."""
    if labelled.events:
        return list(labelled.events)
    pieces = [piece.split() for piece in (labelled.evidence or "").split("…")]
    found = (re.search(r"\s+".join(map(re.escape, words)), text) for words in pieces if words)
    return [match.span() for match in found if match]
