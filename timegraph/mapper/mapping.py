"""Turns a document's timexes and links into claims about points."""

from __future__ import annotations

from functools import cached_property

from timegraph.mapper.factuality import statuses
from timegraph.mapper.lengths import AT_LEAST, AT_MOST, length_edges, offset_edges, usable
from timegraph.mapper.network import UNBOUNDED, UNREAL, Claim, Edge, Interval, Limit, Network, Shift
from timegraph.mapper.readings import EQUALITIES, comparisons, reading
from timegraph.mapper.times import (
    exact_time,
    inside,
    is_date,
    own_limits,
    stated_time,
    unit_interval,
    wider,
)
from timegraph.vocabulary.calendar import CalendarTime, Unit
from timegraph.vocabulary.document import Document, Event, Link, Timex
from timegraph.vocabulary.durations import Duration
from timegraph.vocabulary.memory import without_cycle_collection
from timegraph.vocabulary.relations import ALINK_TYPES

MIN_CONFIDENCE = 0.5  # a link that is less sure stays in the TimeML, and is not reasoned with

_REFERENCES = {"PAST_REF": "ENDS_BY", "PRESENT_REF": "HOLDS_AT", "FUTURE_REF": "STARTS_AFTER"}
# What an offset measures: from which point to which, where xs, xe, ys and ye are 0 to 3.
_OFFSETS = {"AFTER": (3, 0), "BEFORE": (1, 2), "STARTS_AFTER": (2, 0), "STARTS_BEFORE": (0, 2)}
# The source of one of these goes on for a while, so one date does not settle both of its ends.
_LASTING = frozenset(
    "HOLDS_AT STARTS_IN ENDS_IN STARTS_WITH ENDS_WITH BEGUN_BY ENDED_BY INCLUDES".split()
)
_WIDER = {"MONTH": Unit.MONTH, "YEAR": Unit.YEAR}


@without_cycle_collection()
def map_document(document: Document) -> Network:
    """The intervals of a document, and its claims in the order in which they are admitted."""
    return _Mapper(document).network()


class _Mapper:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.things = document.by_id
        self.numbers = {id: number for number, id in enumerate(self.things)}
        status = statuses(document)
        self.intervals = [
            unit_interval(id, exact_time(thing))
            if isinstance(thing, Timex)
            else Interval(id, *status[id])
            for id, thing in self.things.items()
        ]
        self.unreal = {id for id, (factuality, _) in status.items() if factuality in UNREAL}
        timexes = [thing for thing in self.things.values() if isinstance(thing, Timex)]
        self.sets = {timex.id for timex in timexes if timex.type == "SET"}
        self.lengths = {timex.id: timex for timex in timexes if not is_date(timex)}
        self.dates = {timex.id for timex in timexes} - self.lengths.keys()
        self.timexes = timexes
        self.wider: dict[Interval, int] = {}
        self.links = [
            (link, meaning.name)
            for link in document.links
            if (link.confidence >= MIN_CONFIDENCE or link.origin == "correction")
            and (meaning := link.meaning)
            and link.source in self.things
            and link.target in self.things
            and link.source not in self.sets  # a set of times is not one interval
            and link.target not in self.sets
        ]

    def network(self) -> Network:
        own = [claim for timex in self.timexes if (claim := self.own_claim(timex))]
        unreal = self.unreal
        created = self.document.creation_time and self.document.creation_time.id

        def priority(pair: tuple[Link, str]) -> tuple[bool, bool, float, bool]:
            link = pair[0]
            # What did not happen must never crowd out a link between things that did.
            is_unreal = link.source in unreal or link.target in unreal
            # In a tie, a link to the date of writing yields: it is the vaguest kind.
            return link.origin != "correction", is_unreal, -link.confidence, link.target == created

        claims = [self.link_claim(link, name) for link, name in sorted(self.links, key=priority)]
        return Network(self.intervals, own + claims)

    def own_claim(self, timex: Timex) -> Claim | None:
        number = self.numbers[timex.id]
        if self.intervals[number].time or timex.id in self.sets:
            return None
        claim = Claim(timex.id, is_link=False)
        if timex.value in _REFERENCES:
            created = self.document.creation_time
            anchor = timex.anchor_id or (created.id if created else None)
            if anchor in self.numbers and anchor != timex.id:
                claim.by_tense = True
                self.compare(claim, _REFERENCES[timex.value], number, self.numbers[anchor])
        elif timex.id in self.lengths:
            self.measure(claim, number, timex)
            for name, other in (("STARTS_IN", timex.begin_point), ("ENDS_IN", timex.end_point)):
                if other in self.numbers and other != timex.id and other not in self.sets:
                    self.compare(claim, name, number, self.numbers[other])
        else:
            claim.limits, claim.nominal_limits = own_limits(timex, 2 * number)
        return claim

    def link_claim(self, link: Link, name: str) -> Claim:
        by_tense = link.origin == "tense"
        claim = Claim(link.id, min(max(link.confidence, 0.0), 1.0), by_tense=by_tense)
        source, target = link.source, link.target
        name, swap = reading(name, source in self.dates, target in self.dates, by_tense)
        if swap or (name in EQUALITIES and source in self.lengths):
            source, target = target, source
        x, y = self.numbers[source], self.numbers[target]
        if link.widen in _WIDER and not swap and (time := self.intervals[y].time):
            y = self.widened(time, _WIDER[link.widen])
        if name in EQUALITIES:
            if target in self.lengths and target not in self.placed_lengths:
                self.measure(claim, x, self.lengths[target])
                return claim
            is_mixed = (source in self.unreal) != (target in self.unreal)
            if name == "IDENTITY" and is_mixed and target not in self.lengths:
                return claim  # a plan is never its outcome
            claim.same = (x, y)
        elif name in ("HOLDS_AT", "INCLUDES") and not by_tense and source not in self.dates:
            thing = self.things[target]
            time = self.intervals[y].time
            if isinstance(thing, Timex) and thing.mod == "APPROX":
                time = stated_time(thing)
            claim.holds = (x, time) if time else None
        if name in _OFFSETS and (offset := usable(link.offset)):
            self.offset(claim, name, x, y, offset)
        else:
            # Annotators pair "began" with BEFORE: then the word may just touch its argument.
            touching = link.kind == "ALINK" and frozenset((source, target)) in self.ordered
            self.compare(claim, name, x, y, touching)
        return claim

    def compare(self, claim: Claim, name: str, x: int, y: int, touching: bool = False) -> None:
        """Adds `x name y`. Against the calendar, a comparison is a limit on the other point."""
        points = (2 * x, 2 * x + 1, 2 * y, 2 * y + 1)
        sides = (self.intervals[x], self.intervals[y])
        for first, second, strict in comparisons(name):
            strict = strict and not touching
            early, late = sides[first >> 1], sides[second >> 1]
            if late.time and late.ticks:
                high = late.ticks[second & 1] - strict
                claim.limits.append(Limit(points[first], -UNBOUNDED, high, late.time))
            elif early.time and early.ticks:
                low = early.ticks[first & 1] + strict
                claim.limits.append(Limit(points[second], low, UNBOUNDED, early.time))
            else:
                claim.edges.append(Edge(points[first], points[second], strict))

    def measure(self, claim: Claim, number: int, timex: Timex) -> None:
        duration = usable(timex.value)
        if duration is None:
            return
        start = 2 * number
        claim.edges += length_edges(start, duration, timex.mod)
        if timex.mod not in AT_LEAST + AT_MOST:
            claim.length = (number, duration)
            claim.shifts = (
                Shift(start, (start + 1,), duration, 1),
                Shift(start + 1, (start,), duration, -1),
            )

    def offset(self, claim: Claim, name: str, x: int, y: int, offset: Duration) -> None:
        brief_x, brief_y = self.is_brief(x), self.is_brief(y, verbs_only=True)
        x, y = self.somewhere_in(claim, x), self.somewhere_in(claim, y)
        self.compare(claim, name, x, y)
        points = (2 * x, 2 * x + 1, 2 * y, 2 * y + 1)
        earlier, later = (points[end] for end in _OFFSETS[name])
        sign, mine, theirs = (1, later, earlier) if "AFTER" in name else (-1, earlier, later)
        # Something brief lies wholly at that distance.
        own = points[:2] if brief_x else (mine,)
        for point in own:
            earlier, later = (theirs, point)[::sign]
            claim.edges += offset_edges(earlier, later, offset)
        claim.shifts = (
            Shift(theirs, own, offset, sign),
            Shift(mine, points[2:] if brief_y else (theirs,), offset, -sign),
        )

    def somewhere_in(self, claim: Claim, number: int) -> int:
        """An offset counts from some moment of a date, not from its edge."""
        time = self.intervals[number].time
        if time is None:
            return number
        start = 2 * len(self.intervals)
        self.intervals.append(Interval(None))
        claim.limits += (inside(start, time), inside(start + 1, time))
        return start // 2

    def widened(self, time: CalendarTime, unit: Unit) -> int:
        whole = wider(time, unit)
        if whole not in self.wider:
            self.wider[whole] = len(self.intervals)
            self.intervals.append(whole)
        return self.wider[whole]

    def is_brief(self, number: int, verbs_only: bool = False) -> bool:
        """Whether an interval is an occurrence that one date settles, such as a death."""
        thing = self.things.get(self.intervals[number].id or "")
        if not isinstance(thing, Event):
            return isinstance(thing, Timex) and thing.id in self.dates
        return (
            thing.event_class not in ("STATE", "I_STATE")
            and "PROGRESSIVE" not in thing.aspect
            and thing.id not in self.lasting
            and (thing.pos == "VERB" or not verbs_only)
        )

    @cached_property
    def ordered(self) -> set[frozenset[str]]:
        return {frozenset((it.source, it.target)) for it, _ in self.links if it.kind == "TLINK"}

    @cached_property
    def lasting(self) -> set[str]:
        found = set()
        for link, name in self.links:
            if link.origin != "tense" and (name in _LASTING or link.target in self.lengths):
                found.add(link.source)
            elif name in ALINK_TYPES:
                found.add(link.target)
        return found

    @cached_property
    def placed_lengths(self) -> set[str]:
        """The durations that stand for a stretch of time. The others only give a length."""
        placed = {id for id, timex in self.lengths.items() if timex.begin_point or timex.end_point}
        for link, name in self.links:
            if name not in EQUALITIES or self.dates & {link.source, link.target}:
                placed.update((link.source, link.target))
        return placed
