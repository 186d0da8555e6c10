"""Relations in time, worked out when they are asked for.

Each is a few comparisons of points. A comparison is proved by the two points' bounds or, within one
document, by a path of its links. So the pairs are complete, and none is stored.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from timegraph.mapper.network import UNBOUNDED
from timegraph.rdf.nodes import Thing, UnitNode
from timegraph.rdf.terms import TG, TIME, Term
from timegraph.rdf.view import View
from timegraph.reasoner import Reasoning
from timegraph.reasoner.reasoning import PROPERTIES
from timegraph.store.store import HAPPENED
from timegraph.vocabulary.relations import ALLEN, RELATIONS, Constraint

_COLUMNS = ("start_earliest", "start_latest", "end_earliest", "end_latest")


class Comparison(NamedTuple):
    """A point of one party is no later than a point of the other. Party 0 is the subject."""

    party: int
    side: int  # 0 for its start, 1 for its end
    later_side: int
    strict: bool


def _is_event_or_unit(thing: Thing) -> bool:
    return not thing.is_boundary


def _is_interval(thing: Thing) -> bool:
    return thing.sides == (0, 1)


def _is_instant(thing: Thing) -> bool:
    return thing.sides != (0, 1)


def _is_anything(thing: Thing) -> bool:
    return True


@dataclass(frozen=True, slots=True)
class Rule:
    ways: tuple[tuple[Comparison, ...], ...]  # any one way proves it
    parties: tuple[Callable[[Thing], bool], Callable[[Thing], bool]]  # who may stand at each end


def _way(constraints: Iterable[Constraint]) -> tuple[Comparison, ...]:
    pairs = sorted(constraints)
    pairs += [(b, sign, a) for a, sign, b in pairs if sign == "="]
    return tuple(
        Comparison("xy".index(a[0]), "se".index(a[1]), "se".index(b[1]), sign == "<")
        for a, sign, b in pairs
    )


def _rules() -> dict[Term, Rule]:
    allen = {name: _way(relation.strict) for name, relation in ALLEN.items()}
    intervals, anything = (_is_interval, _is_interval), (_is_anything, _is_anything)
    # Within, and not equal: it is enough that one end is proved to be strictly inside.
    within = tuple(
        tuple(it._replace(strict=it is strict) for it in allen["during"])
        for strict in allen["during"]
    )
    return {
        **{
            TG[name]: Rule((_way((a, "<=", b) for a, b in pairs),), (_is_event_or_unit,) * 2)
            for name, pairs in PROPERTIES.items()
        },
        **{TIME[it.owl_time or ""]: Rule((allen[name],), intervals) for name, it in ALLEN.items()},
        TG.overlaps: Rule((_way(RELATIONS["HOLDS_AT"].strict),), (_is_event_or_unit,) * 2),
        TIME.intervalIn: Rule(within, intervals),
        TIME.intervalDisjoint: Rule((allen["before"], allen["after"]), intervals),
        TIME.before: Rule((allen["before"],), anything),
        TIME.after: Rule((allen["after"],), anything),
        TIME.inside: Rule((allen["contains"],), (_is_interval, _is_instant)),
    }


RULES = _rules()


def _by_bounds(comparison: Comparison, earlier: Thing, later: Thing) -> bool:
    high, low = earlier.ticks[2 * comparison.side + 1], later.ticks[2 * comparison.later_side]
    return high < low or (high == low and not comparison.strict and not high & 1)


def _by_links(reasoning: Reasoning, comparison: Comparison, earlier: Thing, later: Thing) -> bool:
    p = 2 * reasoning.index[earlier.id] + earlier.sides[comparison.side]
    q = 2 * reasoning.index[later.id] + later.sides[comparison.later_side]
    if not reasoning.paths.leads(p, q):
        return False
    if not comparison.strict:
        return True
    path = reasoning.paths.strongest(p, q, reasoning.tables.confidences, False)
    return bool(path and path[0])


def _proved(rule: Rule, parties: tuple[Thing, Thing], reasoning: Reasoning | None) -> bool:
    for way in rule.ways:
        for comparison in way:
            earlier, later = parties[comparison.party], parties[1 - comparison.party]
            if not _by_bounds(comparison, earlier, later) and not (
                reasoning and _by_links(reasoning, comparison, earlier, later)
            ):
                break
        else:
            return True
    return False


class Relations:
    """The inferred pairs in one view. `check` is called often, and raises if time is up."""

    def __init__(
        self, view: View, calendar: Callable[[], Sequence[UnitNode]], check: Callable[[], None]
    ) -> None:
        self._view = view
        self._calendar = calendar
        self._check = check
        self._last: tuple[str, Reasoning] | None = None

    def holds(self, rule: Rule, subject: Term, object: Term) -> bool:
        for x in self._things(subject, rule, 0):
            for y in self._things(object, rule, 1):
                linked = self._reasoning(x.doc) if x.doc is not None and x.doc == y.doc else None
                if _proved(rule, (x, y), linked):
                    return subject != object or _is_reflexive(rule)
        return False

    def partners(self, rule: Rule, term: Term, party: int) -> Iterator[Term]:
        """Everything that stands at the other end, when `term` is the subject (0) or object (1)."""
        seen = set() if _is_reflexive(rule) else {term}
        admits = rule.parties[1 - party]
        for known in self._things(term, rule, party):
            for other, reasoning in self._candidates(rule, known, party):
                pair = (other, known) if party else (known, other)
                if other.real and admits(other) and _proved(rule, pair, reasoning):
                    size = len(seen)
                    seen.add(other.iri)
                    if len(seen) > size:
                        yield other.iri

    def pairs(self, rule: Rule) -> Iterator[tuple[Term, Term]]:
        view = self._view
        things = chain(view.events(HAPPENED), self._calendar())
        names = (thing.iri for thing in _with_points(things, rule.parties[0]))
        for subject in chain(names, view.facts.things):
            self._check()
            for object in self.partners(rule, subject, 0):
                yield subject, object

    def _things(self, term: Term, rule: Rule, party: int) -> list[Thing]:
        node = self._view.node(term)
        things = [node] if isinstance(node, Thing) else self._view.facts.things.get(term, ())
        return [thing for thing in things if thing.real and rule.parties[party](thing)]

    def _reasoning(self, doc: str) -> Reasoning:
        if self._last is None or self._last[0] != doc:
            self._last = doc, self._view.store.load(doc).reasoning
        return self._last[1]

    def _candidates(
        self, rule: Rule, known: Thing, party: int
    ) -> Iterator[tuple[Thing, Reasoning | None]]:
        view, admits = self._view, rule.parties[1 - party]
        if known.doc is not None:
            reasoning = self._reasoning(known.doc)
            own = view.facts.by_document.get(known.doc)
            for thing in own or _with_points(view.events_of(known.doc), admits):
                self._check()
                yield thing, reasoning
        for way in rule.ways:
            limits = _limits(way, known, party)
            if limits is None:
                continue
            conditions = _conditions(limits, admits)
            events = chain.from_iterable(view.events(*condition) for condition in conditions)
            for thing in _with_points(events, admits):
                yield thing, None
            for thing in _with_points(self._calendar(), admits):
                yield thing, None
            for things in view.facts.by_document.values():
                yield from ((thing, None) for thing in things)


def _is_reflexive(rule: Rule) -> bool:
    """An interval equals itself. Our own three properties relate two different things."""
    return rule is RULES[TIME.intervalEquals]


def _with_points(things: Iterable[Thing], admits: Callable[[Thing], bool]) -> Iterable[Thing]:
    if admits not in (_is_instant, _is_anything):
        return things
    return (each for thing in things for each in (thing, *thing.points()))


def _limits(way: Sequence[Comparison], known: Thing, party: int) -> dict[int, int] | None:
    """What the other party's four bounds must reach. None if no bounds could be enough."""
    limits: dict[int, int] = {}
    for comparison in way:
        if comparison.party == party:  # the other's earliest must be at least our latest
            column, tick, tighter = (
                2 * comparison.later_side,
                known.ticks[2 * comparison.side + 1],
                max,
            )
        else:
            column, tick, tighter = (
                2 * comparison.side + 1,
                known.ticks[2 * comparison.later_side],
                min,
            )
        if abs(tick) == UNBOUNDED:
            return None
        limits[column] = tighter(limits.get(column, tick >> 1), tick >> 1)
    return limits


def _conditions(
    limits: dict[int, int], admits: Callable[[Thing], bool]
) -> Iterator[tuple[str, list[int]]]:
    """SQL for the events that may meet the limits: a sieve, which `_proved` has the last word on.

    The bounds of events are in seconds, and a strict one rounds outwards, hence the 1.
    """
    shapes = [limits]
    if admits in (_is_instant, _is_anything):  # one of its points may, though the whole does not
        shapes += [{2 * side + column % 2: at for column, at in limits.items()} for side in (0, 1)]
    for shape in shapes:
        terms = [
            (f"{_COLUMNS[column]} {'<=' if column % 2 else '>='} ?", at + column % 2)
            for column, at in shape.items()
        ]
        # What follows from those, so that SQLite sees which index is narrow.
        if 0 in shape and (highs := [shape[column] for column in (1, 3) if column in shape]):
            terms.append(("start_earliest <= ?", min(highs) + 1))
        if 2 in shape and 3 in shape:
            terms.append(("end_latest >= ?", shape[2]))
        lasting = 1 in shape and 2 in shape and shape[1] < shape[2]
        hints = ["start_latest <= end_earliest"] * lasting
        yield " AND ".join([HAPPENED, *hints, *(sql for sql, _ in terms)]), [at for _, at in terms]
