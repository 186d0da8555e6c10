"""Answers about one event: its date or its length, read from the reasoner's placement."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from timegraph.answers.answer import Alternative, Answer
from timegraph.answers.descriptions import describe
from timegraph.answers.judging import VALUE_THRESHOLD, Verdict, at_unit, find, value_of
from timegraph.answers.proofs import Step, bound_text, steps
from timegraph.answers.questions import Question
from timegraph.answers.ranking import Candidate, Wanted
from timegraph.answers.results import EventRef, Quote, event_ref, quote
from timegraph.reasoner import Bounds, Placement
from timegraph.store import Entry, Store
from timegraph.vocabulary.calendar import CalendarTime, Unit
from timegraph.vocabulary.document import Event
from timegraph.vocabulary.durations import Duration, nominal_length

_OFFERED = 4
_ONLY_ONE_END = {"begins": "That is when it began.", "ends": "That is when it ended."}


def answer_date(store: Store, text: str, question: Question, doc: str | None) -> Answer:
    description = describe(question.parts[0], question.side, question.context)
    verdict = find(store, Wanted(description, question.unit), doc)
    answer = report(text, verdict, question.unit)
    if verdict is None or not verdict.is_found:
        return answer
    best = verdict.finding.best
    if answer.value and not (description.side or description.leans) and best.facet != "when":
        return replace(answer, notes=[*answer.notes, _ONLY_ONE_END[best.facet]])
    if (
        question.limit_will_do
        and answer.status == "bounded"
        and (limit := _stated_limit(answer, best))
    ):
        return replace(answer, status="answered", value=str(at_unit(limit, question.unit)))
    return answer


def _stated_limit(answer: Answer, best: Candidate) -> CalendarTime | None:
    """The date in "had fallen by March", which is all that "by when?" asks for."""
    for step in answer.steps:
        if step.link.sense in ("ENDS_BY", "HOLDS_AT") and step.link.source == best.event.id:
            timex = best.entry.document.by_id[step.link.target]
            if not isinstance(timex, Event) and step.link.origin in ("by", "correction"):
                return CalendarTime.parse(timex.value)
    return None


def answer_length(store: Store, text: str, question: Question, doc: str | None) -> Answer:
    description = replace(describe(question.parts[0], None, question.context), side=None)
    answer = report(text, find(store, Wanted(description, length=True), doc), None)
    if answer.value is not None or answer.status == "did-not-happen":
        return answer
    # Its two ends may be told as separate events, or in separate documents.
    ends = [find(store, Wanted(replace(description, side=side)), doc) for side in ("begin", "end")]
    first, last = ends
    if first and last and first.has_value and last.has_value:
        if first.finding.best.event is not last.finding.best.event:
            between = span_between(text, first, last, question.unit)
            return between if between.value else answer
    return answer


def span_between(text: str, first: Verdict, last: Verdict, unit: Unit | None) -> Answer:
    """The nominal length from one finding's date to another's."""
    times = [verdict.finding.best.dated for verdict in (first, last)]
    clock = unit is not None and unit < Unit.DAY
    one, other = (dated and dated.time for dated in times)
    if one and other and not (clock or one.within(Unit.DAY) == other.within(Unit.DAY)):
        one, other = at_unit(one, unit), at_unit(other, unit)
    length = one and other and nominal_length(one, other)
    if length and unit is None:
        length = _in_natural_unit(length)
    parts = [report(text, verdict, None) for verdict in (first, last)]
    joined = join(text, parts)
    if not length or not length.mean_seconds():
        return joined
    note = f"From {one} to {other} is {length}."
    confidence = round(first.right * last.right, 3)
    return replace(
        joined, status="answered", value=str(length), confidence=confidence, notes=[note]
    )


def _in_natural_unit(length: Duration) -> Duration:
    """Whole hours are hours, not so many minutes."""
    count, unit = length.amounts[0]
    if unit == Unit.MINUTE and count and count % 60 == 0:
        return Duration.of(count // 60, Unit.HOUR)
    return length


def join(text: str, parts: list[Answer]) -> Answer:
    """The events and evidence of several answers, with no value yet."""
    return Answer(
        text,
        "undated",
        confidence=min(part.confidence for part in parts),
        events=[event for part in parts for event in part.events[:1]],
        evidence=list(dict.fromkeys(quoted for part in parts for quoted in part.evidence)),
        steps=[step for part in parts for step in part.steps],
    )


def when(store: Store, event: EventRef) -> Answer:
    """The date of one known event."""
    entry = store.load(event.doc)
    found = event_ref(entry, event.id)
    placement = entry.reasoning.placements[found.id]
    facet = next((name for name in ("when", "begins", "ends") if getattr(placement, name)), "when")
    dated = getattr(placement, facet)
    value = dated and str(at_unit(dated.time, None))
    text = f'When was "{found.phrase}"?'
    if dated and dated.confidence >= VALUE_THRESHOLD:
        answer = _of_event(text, entry, found, facet, value)
        notes = [_ONLY_ONE_END[facet]] if answer.value and facet != "when" else []
        return replace(answer, confidence=round(dated.confidence, 3), notes=notes)
    answer = _of_event(text, entry, found, facet, None)
    return replace(answer, confidence=1.0, notes=_withheld(answer, value))


def _withheld(answer: Answer, value: str | None) -> list[str]:
    if value is None or answer.status == "did-not-happen":
        return []
    return [f"The text suggests {value}, but too weakly to give it."]


def report(text: str, verdict: Verdict | None, unit: Unit | None) -> Answer:
    if verdict is None:
        return Answer(text, "not-found", notes=["No event has any of the question's words."])
    finding = verdict.finding
    best = finding.best
    offered = [_ref(one) for one in finding.others[:_OFFERED]]
    if not verdict.is_found:
        nearest = [_ref(best), *offered[: _OFFERED - 1]]
        note = "No event matches the question well enough."
        return Answer(text, "not-found", notes=[note], candidates=nearest)
    value = finding.value if verdict.has_value else None
    answer = _of_event(text, best.entry, _ref(best), best.facet, value)
    if answer.value is None:
        notes = _withheld(answer, finding.value)
        confidence = round(verdict.matched, 3)
        return replace(answer, confidence=confidence, candidates=offered, notes=notes)
    # Each further source takes away part of the remaining doubt.
    doubt = (1 - verdict.right) * 0.7 ** len(finding.agreeing)
    return replace(
        answer,
        confidence=round(1 - doubt, 3),
        events=[*answer.events, *map(_ref, finding.agreeing)],
        evidence=[*answer.evidence, *map(_quote, finding.agreeing)],
        notes=[f"{one.entry.id} agrees." for one in finding.agreeing],
        alternatives=[_alternative(one, best, unit) for one in finding.differing],
        candidates=offered,
    )


def _of_event(text: str, entry: Entry, event: EventRef, facet: str, value: str | None) -> Answer:
    reasoning = entry.reasoning
    placement = reasoning.placements[event.id]
    own = quote(entry, [(event.start, event.end)])
    answer = Answer(
        text,
        "did-not-happen",
        factuality=placement.factuality,
        claimed_by=_reporter(entry, placement),
        events=[event],
        evidence=[own],
    )
    if placement.factuality in ("denied", "counterfactual"):
        return answer
    low, high = ("end" if facet == "ends" else "start"), ("start" if facet == "begins" else "end")
    first: Bounds = getattr(placement, low)
    last: Bounds = getattr(placement, high)
    earliest = None if first.earliest_by_tense else first.earliest
    latest = None if last.latest_by_tense else last.latest
    if value is not None:
        links = reasoning.proof(event.id, facet)
        earliest, latest = first.earliest, last.latest
    elif facet == "length" or earliest is None and latest is None:
        return replace(answer, status="undated")
    else:
        links = reasoning.proof(event.id, f"{low}.earliest") * (earliest is not None)
        links += reasoning.proof(event.id, f"{high}.latest") * (latest is not None)
    proof = steps(entry, links)
    return replace(
        answer,
        status="bounded" if value is None else "answered",
        value=value,
        earliest=bound_text(earliest, "earliest"),
        latest=bound_text(latest, "latest"),
        steps=proof,
        evidence=evidence([own], proof),
    )


def evidence(quotes: Iterable[Quote], proof: Iterable[Step]) -> list[Quote]:
    """Each passage once, with all its marks, in the order of the text."""
    merged: list[Quote] = []
    every = [*quotes, *(step.quote for step in proof if step.quote)]
    for one in sorted(every, key=lambda quoted: (quoted.doc, quoted.start, -quoted.end)):
        if merged and merged[-1].doc == one.doc and one.start < merged[-1].end:
            last = merged.pop()
            text = last.text + one.text[last.end - one.start :]
            marks = tuple(sorted({*last.marks, *one.marks}))
            one = Quote(one.doc, last.start, max(last.end, one.end), text, marks)
        merged.append(one)
    return merged


def _ref(candidate: Candidate) -> EventRef:
    return event_ref(candidate.entry, candidate.event.id)


def _quote(candidate: Candidate) -> Quote:
    return quote(candidate.entry, [(candidate.event.start, candidate.event.end)])


def _reporter(entry: Entry, placement: Placement) -> str | None:
    saying = entry.document.by_id.get(placement.reporter or "")
    return saying.agent or None if isinstance(saying, Event) else None


def _alternative(other: Candidate, best: Candidate, unit: Unit | None) -> Alternative:
    claimed_by = _reporter(other.entry, other.placement)
    value = value_of(other, unit) or ""
    if other.placement.real != best.placement.real:
        kind = "another occurrence" if other.placement.real else "planned"
    elif other.entry is best.entry:
        disputed = claimed_by != _reporter(best.entry, best.placement)
        kind = "disagrees" if disputed else "another occurrence"
    else:
        kind = "another occurrence" if _happened_twice(best, other) else "disagrees"
    return Alternative(value, kind, _ref(other), _quote(other), claimed_by)  # type: ignore[arg-type]


def _happened_twice(one: Candidate, other: Candidate) -> bool:
    """A text says "again", or told of its event before the other's date had come."""
    for told, rest in ((one, other), (other, one)):
        if {"again", "another"} & set(told.sentence.lower().replace(",", " ").split()):
            return True
        written = CalendarTime.parse(told.entry.document.date or "")
        span, starts = written and written.span(), rest.placement.start.earliest
        if span and starts is not None and told.placement.real and span[1] <= starts:
            return True
    return False
