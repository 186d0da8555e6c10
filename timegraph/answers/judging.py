"""Weighs the ranked events: which value they support, and how likely it is to be right."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from math import exp, log

import numpy as np

from timegraph.analyser.learning.rrm import MODELS, Floats
from timegraph.answers.network import Model
from timegraph.answers.ranking import Candidate, Wanted, gather, rank, ranker
from timegraph.store import Store
from timegraph.vocabulary.calendar import CalendarTime, Unit

JUDGE_FILE = MODELS / "judge.npz"
# Below these chances no value is given, and no event is said to match.
VALUE_THRESHOLD = 0.5
MATCH_THRESHOLD = 0.4
_SAME_EVENT = 1.0  # how near in score another mention must be to stand for the same event
_SOME_SUPPORT = 0.02
_VALUES = 4  # at most this many are judged
_GUESSES = (
    "correction",
    "story",
    "context",
    "setting",
    "when",
    "coreference",
    "conjunct",
    "participle",
    "by",
    "classifier",
)


@dataclass(frozen=True, slots=True)
class Finding:
    """The event that a description means, as far as the texts show."""

    best: Candidate
    value: str | None
    agreeing: list[Candidate]  # mentions in other documents that give the same value
    differing: list[Candidate]  # mentions that fit as well and give another
    others: list[Candidate]
    features: dict[str, float]


@dataclass(frozen=True, slots=True)
class Verdict:
    finding: Finding
    right: float  # the chance that its value is right
    matched: float  # the chance that the text has the event at all, and that this is it
    plausible: bool = False  # taken as found on other grounds

    @property
    def has_value(self) -> bool:
        return self.finding.value is not None and self.right >= VALUE_THRESHOLD

    @property
    def is_found(self) -> bool:
        seen = self.finding.features
        word_for_word = seen["predicate same"] > 0 and seen["cover same sentence"] > 0.99
        word_for_word &= not (seen["another name"] or seen["roles swapped"])
        return self.plausible or self.has_value or word_for_word or self.matched >= MATCH_THRESHOLD


def find(store: Store, wanted: Wanted, doc: str | None) -> Verdict | None:
    pool = gather(store, wanted, doc)
    if pool is None:
        return None
    return decide(_judge(), weigh(rank(pool, wanted, ranker()), wanted))


def decide(judge: Model, findings: list[Finding]) -> Verdict:
    """The likeliest value; or, if none is likely enough, the event that the ranker put first."""
    judged = chances(judge, findings).tolist()
    verdicts = [Verdict(one, *row) for one, row in zip(findings, judged, strict=True)]
    if "via correction" in findings[0].features:
        verdicts[0] = replace(verdicts[0], right=max(judged[0]))  # only the match is in doubt
    valued = [verdict for verdict in verdicts if verdict.has_value]
    return max(valued, key=lambda verdict: verdict.right, default=verdicts[0])


@cache
def _judge() -> Model:
    return Model.load(JUDGE_FILE)


def inputs(findings: list[Finding], names: list[str]) -> Floats:
    """Each feature twice. A missing word means little in an article and much in a lone statement,
    so a statement has weights of its own as well."""
    rows = np.array([[one.features.get(name, 0) for name in names] for one in findings], np.float32)
    statement = rows[:, [names.index("statement")]]
    rows[:, [names.index("other documents")]] *= 1 - statement
    return np.hstack([rows, rows * statement * 1.5])


def chances(judge: Model, findings: list[Finding]) -> Floats:
    """For each finding, the chance that its value is right and the chance that its event is."""
    rows = inputs(findings, judge.features)
    odds: Floats = np.exp(rows @ judge.linear + judge.network.scores(rows))
    return np.asarray(np.clip(odds / (1 + odds), 0.01, 0.99))


def at_unit(time: CalendarTime, unit: Unit | None) -> CalendarTime:
    """A day at finest, or the unit that was asked for where the text supports it."""
    if unit is not None and unit < Unit.DAY:
        return time
    if unit == Unit.YEAR and time.unit == Unit.SEASON:
        return CalendarTime(unit, time.year)  # "the winter of 1944", though it began in 1943
    return time.within(unit or Unit.DAY) or time


def value_of(candidate: Candidate, unit: Unit | None) -> str | None:
    if candidate.facet == "length":
        length = candidate.placement.length
        return str(length.duration) if length else None
    return str(at_unit(candidate.dated.time, unit)) if candidate.dated else None


def _fits(coarse: str, fine: str) -> bool:
    if coarse.startswith("P") or coarse == fine:
        return coarse == fine
    outer, inner = (time and time.span() for time in map(CalendarTime.parse, (coarse, fine)))
    return bool(outer and inner and outer[0] <= inner[0] and inner[1] <= outer[1])


def weigh(ranked: list[Candidate], wanted: Wanted) -> list[Finding]:
    """A finding for the best event, then one for each other value that has some support."""
    ranked = _denial_first(_without_reprints(ranked))
    values = [value_of(candidate, wanted.unit) for candidate in ranked]
    total = sum(beliefs := [exp(one.score - ranked[0].score) for one in ranked])
    shares = [belief / total for belief in beliefs]
    same = [n for n, one in enumerate(ranked) if _same_event(one, ranked[0])]
    first, settled = _best_mention(ranked, values, same, wanted)
    if ranked[first].placement.real and not wanted.description.planned:
        for n in same:  # a plan is no rival to its outcome
            if not ranked[n].placement.real:
                shares[first], shares[n] = shares[first] + shares[n], 0.0
    chosen = {values[first]: first}
    for n, value in enumerate(values):
        if value and shares[n] >= _SOME_SUPPORT and not settled:
            chosen.setdefault(value, n)
    field = _Field(ranked, values, shares, wanted, first)
    return [_finding(field, n, same if n in same else [n]) for n in list(chosen.values())[:_VALUES]]


@dataclass(frozen=True, slots=True)
class _Field:
    """The ranked events with their values, and each one's share of the ranker's belief."""

    ranked: list[Candidate]
    values: list[str | None]
    shares: list[float]
    wanted: Wanted
    first: int

    def share(self, test: Callable[[str], bool]) -> float:
        return sum(s for s, v in zip(self.shares, self.values, strict=True) if v and test(v))


def _finding(field: _Field, chosen: int, same: list[int]) -> Finding:
    ranked, values = field.ranked, field.values
    best, value = ranked[chosen], values[chosen] or ""
    agreeing: dict[str, Candidate] = {}
    differing: dict[str, Candidate] = {}
    for n in same:
        if (other := values[n]) and value:
            if not (_fits(other, value) or _fits(value, other)):
                differing.setdefault(other, ranked[n])
            elif ranked[n].entry is not best.entry:
                agreeing.setdefault(ranked[n].entry.id, ranked[n])
    features = best.features | _of_value(field, chosen) | _of_proof(best, field.wanted)
    features["share of event"] = sum(field.shares[n] for n in same)
    features["sources"] = min(len(agreeing), 3) / 3
    if best.features["phase"]:  # the answer is about the crisis, not about the word "began"
        twins = (
            one for n, one in enumerate(ranked) if one.entry is best.entry and values[n] == value
        )
        best = next((one for one in twins if one.features["predicate"] >= 0.9), best)
    others = [one for one in ranked if one is not best]
    return Finding(
        best, value or None, list(agreeing.values()), list(differing.values()), others, features
    )


def _of_value(field: _Field, chosen: int) -> dict[str, float]:
    best, top, wanted = field.ranked[chosen], field.ranked[0], field.wanted
    value, top_value = field.values[chosen] or "?", field.values[0] or "?"
    own = field.share(lambda other: other == value)
    return {
        "bias": 1.0,
        "score": best.score / 10,
        "behind": min(top.score - best.score, 4) / 4,
        "preferred": chosen == field.first,
        "share": field.shares[chosen],
        "share of value": own,
        "log share of value": log(own + 0.02) / 4,
        "share coarser": field.share(lambda other: other != value and _fits(other, value)),
        "share finer": field.share(lambda other: other != value and _fits(value, other)),
        "share undated": 1 - field.share(bool),
        "refines the top": value != top_value and _fits(top_value, value),
        "top is undated": top_value == "?",
        "top is undated and named": (top_value == "?") * top.features["predicate"],
        "outcome of plan": best.placement.real and not top.placement.real,
        "other documents": min(len({one.entry.id for one in field.ranked}) - 1, 2) / 2,
        "terms": len(wanted.description.terms) / 8,
        f"mode {wanted.mode}": 1.0,
        f"unit {wanted.unit and wanted.unit.name}": 1.0,
    }


def _of_proof(best: Candidate, wanted: Wanted) -> dict[str, float]:
    origins = _origins(best)
    features = {f"via {origin}": 1.0 for origin in origins if origin in _GUESSES}
    features["steps"] = min(len(origins), 6) / 4
    if wanted.unit is not None and best.dated and best.dated.time.unit < wanted.unit:
        features["coarsened"] = 1.0
        features["doubt coarsened"] = 1 - best.dated.confidence
    return features


def _without_reprints(ranked: list[Candidate]) -> list[Candidate]:
    """The same sentence with the same date is one source, however many documents carry it."""
    first: dict[tuple[object, ...], Candidate] = {}
    for one in ranked:
        words = " ".join(one.sentence.lower().split())
        first.setdefault((words, one.event.phrase, one.event.text, value_of(one, None)), one)
    return list(first.values())


def _denial_first(ranked: list[Candidate]) -> list[Candidate]:
    """If the text denies the very thing asked, something only like it is no answer."""
    top = ranked[0].features
    for one in ranked[1:]:
        own = one.features
        is_closer = own["predicate"] >= 0.9 > top["predicate"]
        if own["denied"] and is_closer and own["cover same phrase"] > 0.99:
            return [replace(one, score=ranked[0].score), *(o for o in ranked if o is not one)]
    return ranked


def _is_denied(candidate: Candidate) -> bool:
    return candidate.placement.factuality == "denied"


def _same_event(one: Candidate, top: Candidate) -> bool:
    """Whether it fits the question about as well as the best, whatever its date."""
    if one is top:
        return True
    own, best = one.features, top.features
    fits = all(
        own[name] >= best[name] - slack
        for name, slack in (("predicate", 0.2), ("cover phrase", 0.15), ("names sentence", 0.01))
    )
    if one.entry is top.entry and top.placement.factuality == "planned" and one.placement.real:
        # An outcome is told more briefly than its plan: "It finally opened in May."
        told = max(own["predicate lexicon"], own["cue"] >= 0.99) >= 0.9
        others = max(own["another agent"], own["another patient"], own["another subject"])
        fits = fits or told and not others and own["cover context"] >= best["cover context"] - 0.01
    apart = own["roles swapped"] > best["roles swapped"] or _is_denied(one) != _is_denied(top)
    named = own["predicate"] >= 0.6 or own["cue"] >= 0.99
    return fits and not apart and (named or top.score - one.score <= _SAME_EVENT)


def _best_mention(
    ranked: list[Candidate], values: list[str | None], same: list[int], wanted: Wanted
) -> tuple[int, bool]:
    """The mention that speaks for the best event, and whether it overrules all other values.

    A correction does, and so does a denial, and what happened overrules what was planned.
    """
    dated = [n for n in same if values[n] is not None]
    if corrected := [n for n in dated if "correction" in _origins(ranked[n])]:
        return corrected[0], True
    happened = [n for n in dated if ranked[n].placement.real]
    if happened and not wanted.description.planned and not ranked[0].placement.real:
        return happened[0], True
    for ordinal, pick in (("first", min), ("last", max)):  # "when did it first extend the offer?"
        if ordinal in wanted.description.terms and not ranked[0].features["ordinal"] and happened:
            return pick(happened, key=lambda n: ranked[n].placement.start.earliest or 0), False
    return (dated or [0])[0], bool(ranked[0].features["denied"])


def _origins(candidate: Candidate) -> list[str]:
    entry = candidate.entry
    links = entry.document.links_by_id
    proof = entry.reasoning.proof(candidate.event.id, candidate.facet)
    return [links[id].origin for id in proof if id in links]
