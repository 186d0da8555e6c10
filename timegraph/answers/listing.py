"""Answers to "what happened before, during or after" a date or an event."""

from __future__ import annotations

from dataclasses import replace
from math import inf

from timegraph.answers.answer import Answer
from timegraph.answers.dates import report
from timegraph.answers.descriptions import describe
from timegraph.answers.judging import find
from timegraph.answers.periods import read_period
from timegraph.answers.proofs import bound_text
from timegraph.answers.questions import Question
from timegraph.answers.ranking import Candidate, Wanted
from timegraph.answers.results import quote, row_ref
from timegraph.store import EventRow, Store
from timegraph.vocabulary.calendar import Moment

_QUOTED = 20  # the list is whole; only its first events are quoted
Limits = tuple[Moment | None, Moment | None]


def answer_list(store: Store, text: str, question: Question, doc: str | None) -> Answer:
    period = read_period(store, question.parts[0], doc)
    if period is None and question.relation == "dated":
        return Answer(text, "unsupported", notes=["Ask what happened before, during or after it."])
    if period is None:
        return _around_event(store, text, question, doc)
    if period.span is None:
        return Answer(text, "undated", notes=[f'Nothing says which "{period.text}" is meant.'])
    start, end = period.span
    limits = {"before": (None, start), "after": (end, None)}.get(question.relation, (start, end))
    return _listed(
        store,
        Answer(text, "answered", confidence=1.0),
        store.events_between(*limits, doc=doc),
        limits,
    )


def _around_event(store: Store, text: str, question: Question, doc: str | None) -> Answer:
    verdict = find(store, Wanted(describe(question.parts[0])), doc)
    anchor = report(text, verdict, None)
    if verdict is None or anchor.status in ("not-found", "did-not-happen"):
        return anchor
    best = verdict.finding.best
    start, end = best.placement.start, best.placement.end
    sides = {"before": (None, start.earliest), "after": (end.latest, None)}
    limits = sides.get(question.relation, (start.latest, end.earliest))
    usable = limits != (None, None) and (question.relation in sides or None not in limits)
    rows = store.events_between(*limits, doc=doc) if usable else []
    rows = [row for row in rows if row.doc != best.entry.id] + _in_its_document(
        store, best, question
    )
    note = f'The question matches "{anchor.events[0].phrase}" in {best.entry.id}.'
    confidence = round(max(verdict.matched, verdict.right), 3)
    answer = Answer(text, "answered", confidence=confidence, evidence=anchor.evidence, notes=[note])
    return _listed(store, answer, rows, limits if usable else (None, None))


def _in_its_document(store: Store, anchor: Candidate, question: Question) -> list[EventRow]:
    reasoning, id = anchor.entry.reasoning, anchor.event.id
    if question.relation == "during":
        itself = reasoning.related(id, "during")  # what lies within it and holds it is another name
        related = set(reasoning.related(id, "during", inverse=True)).difference(itself)
    else:
        related = set(reasoning.related(id, "before", inverse=question.relation == "before"))
    return [row for row in store.events(anchor.entry.id, happened=True) if row.id in related]


def _listed(store: Store, answer: Answer, rows: list[EventRow], limits: Limits) -> Answer:
    if not rows:
        return replace(answer, status="not-found", notes=[*answer.notes, "No event provably did."])
    rows.sort(key=_in_time)
    events = list(map(row_ref, rows))
    quotes = [quote(store.load(row.doc), [(row.start, row.end)]) for row in rows[:_QUOTED]]
    return replace(
        answer,
        events=events,
        evidence=[*answer.evidence, *quotes],
        earliest=bound_text(limits[0], "earliest"),
        latest=bound_text(limits[1], "latest"),
    )


def _in_time(row: EventRow) -> tuple[float, str, int]:
    known = row.start_earliest if row.start_earliest is not None else row.end_latest
    return inf if known is None else known, row.doc, row.start
