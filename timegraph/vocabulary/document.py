"""A text and its TimeML analysis. All offsets count characters of the text exactly as given."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from timegraph.vocabulary.relations import RELATIONS, Relation
from timegraph.vocabulary.viewable import Viewable

Factuality = Literal["happened", "hedged", "planned", "denied", "counterfactual"]
MAX_TEXT_CHARACTERS = 10_000_000


@dataclass(frozen=True, slots=True)
class Timex:
    """A TIMEX3. Its `id` is the `tid`."""

    id: str
    start: int
    end: int
    text: str
    type: str  # DATE, TIME, DURATION or SET
    value: str
    mod: str | None = None
    quant: str | None = None
    freq: str | None = None
    begin_point: str | None = None
    end_point: str | None = None
    anchor_id: str | None = None  # the timex that the value was counted from
    temporal_function: bool = False
    function_in_document: str = "NONE"
    # How far from its anchor it lies, signed: `P3D` for "three days later", `-P1Y` for "a year
    # earlier", `P0D` for "that day". Kept even where the anchor is an event or is unknown.
    offset: str | None = None
    invalid: bool = False  # no such day, as in "31 February"
    guessed: bool = False  # the text allows another reading, as in "03/04/2018"
    parse: Any = field(default=None, compare=False, repr=False)  # the grammar's reading


@dataclass(frozen=True, slots=True)
class Event:
    """One instance of an EVENT. Its `id` is the `eiid`; instances of one word share an `eid`."""

    id: str
    eid: str
    start: int
    end: int
    text: str
    event_class: str = "OCCURRENCE"
    tense: str = "NONE"
    aspect: str = "NONE"
    polarity: str = "POS"
    modality: str | None = None
    pos: str = "OTHER"
    lemma: str = ""  # with its particle: "break out"
    phrase: str = ""  # the event with its participants, for a person to read
    # Who did it and to whom, whatever the voice, with pronouns resolved where they can be.
    agent: str = ""
    patient: str = ""
    factuality: Factuality | None = None  # None: as the TimeML attributes and SLINKs imply
    confidence: float = 1.0


@dataclass(frozen=True, slots=True)
class Signal:
    id: str
    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Link:
    """`source RELATION target`, between the ids of event instances or timexes."""

    id: str
    kind: Literal["TLINK", "ALINK", "SLINK"]
    relation: str  # the TimeML relType
    source: str
    target: str
    signal: str | None = None
    sense: str | None = None  # a row of the relations table that says it more exactly
    # With BEFORE or AFTER, the gap between the two: `P3D` for "three days after the battle".
    offset: str | None = None
    # Read the target, a timex, as the whole MONTH or YEAR that holds it. A story that stood at
    # 6 April may only show that the next thing happened in that year.
    widen: str | None = None
    origin: str = "annotation"  # the rule or classifier behind it, or "correction"
    confidence: float = 1.0

    @property
    def meaning(self) -> Relation | None:
        """What the link says about order. An SLINK says nothing."""
        return None if self.kind == "SLINK" else RELATIONS.get(self.sense or self.relation)


@dataclass(frozen=True, repr=False)
class Document(Viewable):
    """`timexes` holds what the text says; the date it was written is `creation_time`."""

    text: str
    timexes: list[Timex] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    signals: list[Signal] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    sentences: list[tuple[int, int]] = field(default_factory=list)
    creation_time: Timex | None = None
    id: str | None = None

    @property
    def date(self) -> str | None:
        return self.creation_time.value if self.creation_time else None

    @cached_property
    def by_id(self) -> dict[str, Event | Timex]:
        """Everything that a link can name."""
        created = [self.creation_time] if self.creation_time else []
        things: list[Event | Timex] = [*created, *self.timexes, *self.events]
        return {thing.id: thing for thing in things}

    @cached_property
    def links_by_id(self) -> dict[str, Link]:
        return {link.id: link for link in self.links}

    def sentence_around(self, offset: int) -> tuple[int, int]:
        """The span of the sentence at a character offset."""
        index = bisect_right(self.sentences, offset, key=lambda span: span[0]) - 1
        return self.sentences[max(index, 0)] if self.sentences else (0, len(self.text))

    def to_timeml(self) -> str:
        from timegraph.vocabulary.timeml import write_timeml  # lxml loads only when it is needed

        return write_timeml(self)

    def __repr__(self) -> str:
        counts = f"{len(self.timexes)} times, {len(self.events)} events, {len(self.links)} links"
        return f"<Document {self.id or self.text[:30]!r}, dated {self.date}: {counts}>"


def creation_timex(value: str) -> Timex:
    """The `t0` of a text written at a calendar value. It has no place in the text."""
    kind = "TIME" if "T" in value else "DATE"
    return Timex("t0", 0, 0, value, kind, value, function_in_document="CREATION_TIME")
