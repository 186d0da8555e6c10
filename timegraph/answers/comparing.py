"""Answers about two events: their order, and the time between them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import product
from math import exp, inf, prod

from timegraph.answers.answer import Answer
from timegraph.answers.dates import evidence, join, report, span_between
from timegraph.answers.descriptions import describe, following
from timegraph.answers.judging import Verdict, find, value_of
from timegraph.answers.order import SEQUENCE, relation
from timegraph.answers.periods import Period, read_period
from timegraph.answers.questions import Question
from timegraph.answers.ranking import Candidate, Wanted
from timegraph.reasoner.reasoning import allen_relations
from timegraph.store import Store
from timegraph.vocabulary.calendar import Moment

Span = tuple[float, float]
Ends = tuple[Span, Span]
# The Allen relations under which each word is right, as people use it of two events.
_MEANS = {
    "before": set(SEQUENCE[:5]),
    "after": set(SEQUENCE[-2:]),
    "during": set(SEQUENCE[2:-2]),
}
_STARTS_LATER = set(SEQUENCE[-5:])
_OTHER_MENTIONS = 3
_NEARLY_AS_GOOD = 0.15  # in odds against the best
_PLAUSIBLE = 0.08  # a question that names two events vouches for both, so a weaker match will do


def _search(store: Store, parts: tuple[str, ...], doc: str | None) -> list[Verdict | None]:
    """A verdict for each part. Two parts never get the same event while another will do."""
    asked = [describe(parts[0])]
    asked += [following(asked[0], words) for words in parts[1:]]
    verdicts = [find(store, Wanted(description), doc) for description in asked]
    first, last = verdicts[0], verdicts[-1]
    if first and last and first is not last and first.finding.best.event is last.finding.best.event:
        weaker = int(last.finding.best.score <= first.finding.best.score)
        verdicts[weaker] = find(store, Wanted(asked[weaker], besides=first.finding.best.event), doc)
    return [
        verdict and replace(verdict, plausible=max(verdict.matched, verdict.right) >= _PLAUSIBLE)
        for verdict in verdicts
    ]


def _unanswerable(parts: list[Answer]) -> Answer | None:
    return next((part for part in parts if part.status in ("not-found", "did-not-happen")), None)


def answer_gap(store: Store, text: str, question: Question, doc: str | None) -> Answer:
    first, last = _search(store, question.parts, doc)
    parts = [report(text, verdict, None) for verdict in (first, last)]
    if failed := _unanswerable(parts):
        return failed
    if first is None or last is None or not (first.has_value and last.has_value):
        return join(text, parts)
    forward = span_between(text, first, last, question.unit)
    return forward if forward.value else span_between(text, last, first, question.unit)


def answer_order(store: Store, text: str, question: Question, doc: str | None) -> Answer:
    period = read_period(store, question.parts[1], doc)
    verdicts = _search(store, question.parts[: 1 if period else 2], doc)
    parts = [report(text, verdict, None) for verdict in verdicts]
    if failed := _unanswerable(parts):
        return failed
    found = [verdict for verdict in verdicts if verdict]
    answer = _ordered(store, join(text, parts), question, found, period)
    if answer.value is None and not (period or found[0].finding.features["statement"]):
        # Another mention of either event may be the one that the text has placed.
        pairs = sorted(product(*map(_mentions, found)), key=lambda pair: -_chance(pair))
        placed = []
        for pair in pairs[1:]:
            told = join(text, [report(text, verdict, None) for verdict in pair])
            if (other := _ordered(store, told, question, list(pair), None)).value:
                placed.append(other)
        return placed[0] if len({other.value for other in placed}) == 1 else answer
    return answer


def _mentions(verdict: Verdict) -> list[Verdict]:
    """The event that was found, and the next few that fit its description nearly as well."""
    best, found = verdict.finding.best, [verdict]
    for other in verdict.finding.others[:_OTHER_MENTIONS]:
        odds = min(exp(other.score - best.score), 0.9)
        if odds >= _NEARLY_AS_GOOD and other.placement.real == best.placement.real:
            finding = replace(verdict.finding, best=other, value=value_of(other, None))
            found.append(Verdict(finding, verdict.right * odds, verdict.matched * odds, True))
    return found


def _chance(verdicts: Iterable[Verdict]) -> float:
    return prod(max(verdict.right, verdict.matched) for verdict in verdicts)


def _ordered(
    store: Store, answer: Answer, question: Question, found: list[Verdict], period: Period | None
) -> Answer:
    if period:
        relations, confidence = _against(found[0], period), found[0].right
    else:
        relations, confidence, answer = _between(store, found, answer)
        if relations <= _STARTS_LATER and _is_brief(found[1].finding.best):
            relations = relations & _MEANS["after"] or relations
    value = _value(question, relations)
    if value is None:
        return replace(answer, notes=["Nothing proves their order."])
    if question.kind != "order" and value == question.parts[1]:
        answer = replace(answer, events=answer.events[::-1])
    confidence += (1 - confidence) / 2  # with a wrong match, it is still right half the time
    return replace(answer, status="answered", value=value, confidence=round(confidence, 3))


def _is_brief(candidate: Candidate) -> bool:
    """What starts later than a resignation comes after it. What starts later than a war may not."""
    event, place = candidate.event, candidate.placement
    lasts = candidate.features["state"] or "PROGRESSIVE" in event.aspect or place.length
    return event.pos == "VERB" and not lasts and place.begins == place.ends


def _between(store: Store, found: list[Verdict], answer: Answer) -> tuple[set[str], float, Answer]:
    """What the reasoner proves; where that leaves it open, what the two values show."""
    first, second = found
    if answer.events[0] == answer.events[1]:
        return set(SEQUENCE), 0, answer
    order = relation(store, *answer.events)
    relations = set(order.relations)
    by_value = _by_value(_ends(first), _ends(second))
    one_end = any(
        f"mode {side}" in one.finding.features for one in found for side in ("begin", "end")
    )
    if one_end and len(by_value) <= 2:
        relations = set(SEQUENCE)
    if not relations <= by_value:
        confidence = _chance(found) ** 0.5
        return relations & by_value or by_value, confidence, answer
    steps = list(order.steps) or answer.steps
    proved = replace(answer, steps=steps, evidence=evidence(answer.evidence, steps))
    return relations, (_chance(found) * order.confidence) ** 0.5, proved


def _ends(verdict: Verdict) -> Ends:
    """Where an event began and where it ended: by its values, or else by its bounds.

    In "after the battle began", only the one end is spoken of.
    """
    place = verdict.finding.best.placement
    dates = (place.begins, place.ends) if place.begins or place.ends else (place.when, place.when)
    begins, ends = (
        dated and dated.time.span() or (_or(bounds.earliest, -inf), _or(bounds.latest, inf))
        for dated, bounds in zip(dates, (place.start, place.end), strict=True)
    )
    if verdict.finding.features.get("mode begin"):
        return begins, begins
    return (ends, ends) if verdict.finding.features.get("mode end") else (begins, ends)


def _or(moment: Moment | None, unbounded: float) -> float:
    return unbounded if moment is None else moment


def _by_value(one: Ends, other: Ends) -> set[str]:
    """The relations that fit two events' values. Ends within one unit are not ordered."""
    proven = []
    for x, mine in zip(("xs", "xe"), one, strict=True):
        for y, theirs in zip(("ys", "ye"), other, strict=True):
            if mine[1] <= theirs[0]:
                proven.append((x, y, True))
            elif theirs[1] <= mine[0]:
                proven.append((y, x, True))
    return set(allen_relations(proven) or SEQUENCE)


def _against(verdict: Verdict, period: Period) -> set[str]:
    if period.span is None:
        return set(SEQUENCE)
    (begins, ends), (first, last) = _ends(verdict), period.span
    if ends[1] <= first:
        return {"before"}
    if begins[0] >= last:
        return {"after"}
    if begins[1] <= first:
        return _MEANS["before"]
    return {"during"} if first <= begins[0] and begins[1] <= last else set(SEQUENCE)


def _value(question: Question, relations: set[str]) -> str | None:
    """None unless every relation that remains possible gives the same answer."""
    if question.kind != "order":
        earlier = 0 if relations <= _MEANS["before"] else 1 if relations <= _STARTS_LATER else None
        return None if earlier is None else question.parts[earlier ^ (question.kind == "last")]
    if question.relation == "which":
        return next((word for word, names in _MEANS.items() if relations <= names), None)
    if relations <= _MEANS[question.relation]:
        return "yes"
    return "no" if relations.isdisjoint(_MEANS[question.relation]) else None
