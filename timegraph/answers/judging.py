"""Weighs the ranked events: which value they support, and how likely it is to be right."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from math import exp

from timegraph.analyser.learning.rrm import MODELS, Classifier, probability
from timegraph.answers.ranking import Candidate, Wanted, gather, rank, ranker
from timegraph.store import Store
from timegraph.vocabulary.calendar import CalendarTime, Unit

JUDGE_FILE = MODELS / "judge.npz"
# Below these chances no value is given, and no event is said to match.
VALUE_THRESHOLD = 0.45
MATCH_THRESHOLD = 0.4
_SHARPNESS = 2.5  # turns differences of score into shares of belief
_SAME_EVENT = 0.45  # how near in score another mention must be to stand for the same event
_GUESSES = (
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
        return self.plausible or self.has_value or self.matched >= MATCH_THRESHOLD


def find(store: Store, wanted: Wanted, doc: str | None) -> Verdict | None:
    pool = gather(store, wanted, doc)
    if pool is None:
        return None
    finding = weigh(rank(pool, wanted, ranker()), wanted, doc is None)
    right, matched = probability(_judge().scores([finding.features]))[0].tolist()
    return Verdict(finding, right, matched)


@cache
def _judge() -> Classifier:
    return Classifier.load(JUDGE_FILE)


def at_unit(time: CalendarTime, unit: Unit | None) -> CalendarTime:
    """A day at finest, or the unit that was asked for where the text supports it."""
    if unit is not None and unit < Unit.DAY:
        return time
    return time.within(unit or Unit.DAY) or time


def value_of(candidate: Candidate, unit: Unit | None) -> str | None:
    if candidate.facet == "length":
        length = candidate.placement.length
        return length and str(length.duration)
    return candidate.dated and str(at_unit(candidate.dated.time, unit))


def _fits(coarse: str, fine: str) -> bool:
    if coarse.startswith("P") or coarse == fine:
        return coarse == fine
    outer, inner = (time and time.span() for time in map(CalendarTime.parse, (coarse, fine)))
    return bool(outer and inner and outer[0] <= inner[0] and inner[1] <= outer[1])


def weigh(ranked: list[Candidate], wanted: Wanted, in_collection: bool) -> Finding:
    ranked = _without_reprints(ranked)
    values = [value_of(candidate, wanted.unit) for candidate in ranked]
    total = sum(beliefs := [exp(_SHARPNESS * (one.score - ranked[0].score)) for one in ranked])
    shares = [belief / total for belief in beliefs]
    same = [n for n, one in enumerate(ranked) if _same_event(one, ranked[0])]
    chosen = _best_mention(ranked, values, same, wanted)
    best, value = ranked[chosen], values[chosen]

    def agrees(other: str | None) -> bool:
        return bool(value and other and (_fits(other, value) or _fits(value, other)))

    agreeing = {ranked[n].entry.id: ranked[n] for n in reversed(same) if agrees(values[n])}
    agreeing.pop(best.entry.id, None)
    differing = {
        values[n]: ranked[n] for n in reversed(same) if values[n] and not agrees(values[n])
    }
    rival = next((n for n, other in enumerate(values) if other and not agrees(other)), None)
    origins = _origins(best)
    features = best.features | {
        "score": best.score / 4,
        "share": shares[chosen],
        "share of value": sum(s for s, v in zip(shares, values, strict=True) if v == value),
        "share agreeing": sum(s for s, v in zip(shares, values, strict=True) if agrees(v)),
        "share undated": sum(s for s, v in zip(shares, values, strict=True) if v is None),
        "lead": 1.0 if rival is None else min(best.score - ranked[rival].score, 2) / 2,
        "sources": min(len(agreeing), 3) / 3,
        "in collection": float(in_collection),
        "terms": len(wanted.description.terms) / 8,
        "steps": min(len(origins), 6) / 4,
        f"mode {wanted.mode}": 1.0,
        f"unit {wanted.unit and wanted.unit.name}": 1.0,
        **{f"via {origin}": 1.0 for origin in origins if origin in _GUESSES},
    }
    if wanted.unit is not None and best.dated and best.dated.time.unit < wanted.unit:
        features["coarsened"] = 1.0
        features["doubt coarsened"] = 1 - best.dated.confidence
    others = [one for one in ranked if one is not best]
    return Finding(
        best, value, list(agreeing.values())[::-1], list(differing.values())[::-1], others, features
    )


def _without_reprints(ranked: list[Candidate]) -> list[Candidate]:
    """The same sentence with the same date is one source, however many documents carry it."""
    first: dict[tuple[object, ...], Candidate] = {}
    for one in ranked:
        words = " ".join(one.sentence.lower().split())
        first.setdefault((words, one.event.phrase, one.event.text, value_of(one, None)), one)
    return list(first.values())


def _same_event(one: Candidate, top: Candidate) -> bool:
    """Whether it fits the question about as well as the best, whatever its date."""
    if one is top:
        return True
    own, best = one.features, top.features
    fits = all(
        own[name] >= best[name] - slack
        for name, slack in (("predicate", 0.2), ("cover phrase", 0.15), ("names sentence", 0.01))
    )
    apart = own["roles swapped"] > best["roles swapped"] or own["denied"] != best["denied"]
    named = own["predicate"] >= 0.6
    return fits and not apart and (named or top.score - one.score <= _SAME_EVENT)


def _best_mention(
    ranked: list[Candidate], values: list[str | None], same: list[int], wanted: Wanted
) -> int:
    """Of the mentions of one event: what happened before a plan, and the finest date that fits."""
    dated = [n for n in same if values[n] is not None]
    happened = [n for n in dated if ranked[n].placement.real]
    if not wanted.description.planned and happened:
        dated = happened
    corrected = [n for n in dated if "correction" in _origins(ranked[n])]
    if corrected or not dated:
        return (corrected or [0])[0]
    chosen = dated[0]
    for n in dated[1:]:
        finer = values[n] != values[chosen] and _fits(values[chosen] or "", values[n] or "")
        if finer and ranked[n].features["date confidence"] >= 0.75:
            chosen = n
    return chosen


def _origins(candidate: Candidate) -> list[str]:
    entry = candidate.entry
    links = entry.document.links_by_id
    proof = entry.reasoning.proof(candidate.event.id, candidate.facet)
    return [links[id].origin for id in proof if id in links]
