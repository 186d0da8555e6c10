"""Relations in time, worked out when they are asked for.

Each is a few comparisons of points. A comparison is proved by the two points' bounds or, within one
document, by a path of its links. So the pairs are complete, and none is stored.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from timegraph.mapper.network import UNBOUNDED, Tick
from timegraph.rdf.nodes import Thing, UnitNode
from timegraph.rdf.order import Order
from timegraph.rdf.terms import TG, TIME, Term
from timegraph.rdf.view import View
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


@dataclass(frozen=True)
class Rule:
    ways: tuple[tuple[Comparison, ...], ...]  # any one way proves it
    parties: tuple[Callable[[Thing], bool], Callable[[Thing], bool]]  # who may stand at each end

    @cached_property
    def shared(self) -> tuple[int, int] | None:
        """A side of the subject and a side of the object that must be one point, if any."""
        way, *others = self.ways
        sides = ((it.side, it.later_side) for it in way if not it.party and not it.strict)
        both_ways = ((a, b) for a, b in sides if Comparison(1, b, a, False) in way)
        return None if others else next(both_ways, None)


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


def _proved(rule: Rule, parties: tuple[Thing, Thing], order: Order | None, anchor: int) -> bool:
    """`order` is that of their document, if they share one. It searches from party `anchor`."""
    for way in rule.ways:
        for party, side, later_side, strict in way:
            earlier, later = parties[party], parties[1 - party]
            high, low = earlier.ticks[2 * side + 1], later.ticks[2 * later_side]
            if high < low or (high == low and not strict and not high & 1):
                continue
            if order is None:
                break
            index = order.reasoning.index
            p = 2 * index[earlier.id] + earlier.sides[side]
            q = 2 * index[later.id] + later.sides[later_side]
            forward = party == anchor
            if (q if forward else p) not in order.reach(p if forward else q, forward, strict):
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
        self._last_order: tuple[str, Order] | None = None
        self._last_object: Term | None = None

    def holds(self, rule: Rule, subject: Term, object: Term) -> bool:
        anchor, self._last_object = int(object is self._last_object), object
        for x in self._things(subject, rule, 0):
            for y in self._things(object, rule, 1):
                order = self._order(x.doc) if x.doc is not None and x.doc == y.doc else None
                if _proved(rule, (x, y), order, anchor):
                    return subject != object or _is_reflexive(rule)
        return False

    def partners(self, rule: Rule, term: Term, party: int) -> Iterator[Term]:
        """Everything that stands at the other end, when `term` is the subject (0) or object (1)."""
        seen = set() if _is_reflexive(rule) else {term}
        admits = rule.parties[1 - party]
        for known in self._things(term, rule, party):
            for others, order in self._candidates(rule, known, party):
                self._check()
                for other in others:
                    pair = (other, known) if party else (known, other)
                    if other.real and admits(other) and _proved(rule, pair, order, party):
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

    def _order(self, doc: str) -> Order:
        if self._last_order is None or self._last_order[0] != doc:
            self._last_order = doc, Order(self._view.reasoning(doc))
        return self._last_order[1]

    def _candidates(
        self, rule: Rule, known: Thing, party: int
    ) -> Iterator[tuple[Iterable[Thing], Order | None]]:
        """What links join to the known thing, and then whatever has bounds that may be enough."""
        view, admits = self._view, rule.parties[1 - party]
        if known.doc is not None:
            order, own = self._order(known.doc), view.facts.by_document.get(known.doc)
            if not _stands_apart(rule, known, party, order):
                yield own or _with_points(_linked(view, rule, known, party, order), admits), order
        for way in rule.ways:
            limits = _limits(way, known, party)
            if limits is None:
                continue
            shapes = [limits]
            if admits in _POINTS_TOO:  # one of its points may meet them, though the whole does not
                shapes += [{2 * side + n % 2: at for n, at in limits.items()} for side in (0, 1)]
            for shape in shapes:
                yield _with_points(view.events(*_condition(shape)), admits), None
                yield _with_points(_meeting(shape, self._calendar()), admits), None
            for things in view.facts.by_document.values():
                yield _meeting(limits, things), None


_POINTS_TOO = (_is_instant, _is_anything)


def _linked(view: View, rule: Rule, known: Thing, party: int, order: Order) -> list[Thing]:
    """The events for which links prove some comparison. Bounds alone must prove any other."""
    start = 2 * order.reasoning.index[known.id]
    numbers: set[int] = set()
    for it in chain(*rule.ways):
        forward = it.party == party
        point = start + known.sides[it.side if forward else it.later_side]
        numbers.update([other >> 1 for other in order.reach(point, forward, False)])
    ids, events = order.reasoning.tables.ids, view.events_of(known.doc or "")
    return [event for number in sorted(numbers) if (event := events.get(ids[number] or ""))]


def _stands_apart(rule: Rule, known: Thing, party: int, order: Order) -> bool:
    """Whether the rule asks for a shared point, and nothing in the document can share it."""
    if rule.shared is None or _is_reflexive(rule):
        return False
    side = rule.shared[party]
    point = 2 * order.reasoning.index[known.id] + known.sides[side]
    is_pinned = known.ticks[2 * side] == known.ticks[2 * side + 1]  # the calendar could prove it
    return not is_pinned and order.is_alone(point)


def _is_reflexive(rule: Rule) -> bool:
    """An interval equals itself. Our own properties relate two different things."""
    return rule is RULES[TIME.intervalEquals]


def _with_points(things: Iterable[Thing], admits: Callable[[Thing], bool]) -> Iterable[Thing]:
    if admits not in _POINTS_TOO:
        return things
    return (each for thing in things for each in (thing, *thing.points()))


def _limits(way: Sequence[Comparison], known: Thing, party: int) -> dict[int, Tick] | None:
    """What the other party's ticks must reach, by their places. None if none could be enough.

    An even place holds an earliest, which must be at least the limit; an odd one, at most.
    """
    limits: dict[int, Tick] = {}
    for it in way:
        ours, theirs = 2 * it.side + 1, 2 * it.later_side
        if it.party != party:
            ours, theirs = theirs, ours
        limits[theirs] = known.ticks[ours]
    is_open = UNBOUNDED in map(abs, limits.values())
    is_empty = any(limits.get(n, -UNBOUNDED) > limits.get(n + 1, UNBOUNDED) for n in (0, 2))
    return None if is_open or is_empty else limits


def _meeting(limits: dict[int, Tick], things: Sequence[Thing]) -> Sequence[Thing]:
    for place, limit in limits.items():
        if place % 2:
            things = [thing for thing in things if thing.ticks[place] <= limit]
        else:
            things = [thing for thing in things if thing.ticks[place] >= limit]
    return things


def _condition(limits: dict[int, Tick]) -> tuple[str, list[int]]:
    """The same in SQL, rounded outwards to whole seconds."""
    seconds = {place: (limit + place % 2) >> 1 for place, limit in limits.items()}
    terms = [(f"{_COLUMNS[n]} {'<=' if n % 2 else '>='} ?", at) for n, at in seconds.items()]
    # What follows from those, so that SQLite sees which index is narrow.
    if 0 in seconds and (highs := [seconds[place] for place in (1, 3) if place in seconds]):
        terms.append(("start_earliest <= ?", min(highs)))
    if 2 in seconds and 3 in seconds:
        terms.append(("end_latest >= ?", seconds[2]))
    lasting = 1 in seconds and 2 in seconds and seconds[1] <= seconds[2]
    hints = ["start_latest <= end_earliest"] * lasting
    return " AND ".join([HAPPENED, *hints, *(sql for sql, _ in terms)]), [at for _, at in terms]
