"""What the reasoner concludes."""

from __future__ import annotations

from dataclasses import dataclass

from timegraph.mapper.network import UNREAL
from timegraph.vocabulary.calendar import CalendarTime, Moment
from timegraph.vocabulary.document import Factuality
from timegraph.vocabulary.durations import Duration


@dataclass(frozen=True, slots=True)
class Bounds:
    """`earliest <= point <= latest`, soundly. A bound `by_tense` only says past or future."""

    earliest: Moment | None = None
    latest: Moment | None = None
    earliest_by_tense: bool = False
    latest_by_tense: bool = False

    @property
    def stated(self) -> bool:
        """Whether a bound rests on more than tense."""
        return (self.earliest is not None and not self.earliest_by_tense) or (
            self.latest is not None and not self.latest_by_tense
        )


@dataclass(frozen=True, slots=True)
class Dated:
    time: CalendarTime
    confidence: float = 1.0


@dataclass(frozen=True, slots=True)
class Lasting:
    duration: Duration
    confidence: float = 1.0


@dataclass(frozen=True, slots=True)
class Placement:
    """Where an interval lies: sound bounds, and nominal values as fine as the text supports.

    `when` is the unit that holds the whole interval or, failing that, one when it was under way.
    """

    start: Bounds = Bounds()
    end: Bounds = Bounds()
    begins: Dated | None = None
    ends: Dated | None = None
    when: Dated | None = None
    length: Lasting | None = None
    factuality: Factuality = "happened"
    reporter: str | None = None

    @property
    def bounded(self) -> bool:
        """Whether anything but tense limits it."""
        return self.start.stated or self.end.stated

    @property
    def real(self) -> bool:
        """Whether it happened, or is thought to have."""
        return self.factuality not in UNREAL


@dataclass(frozen=True, slots=True)
class Conflict:
    """A link that was set aside, and the links that cannot all hold, starting with itself.

    If a timex contradicts its own length or end points, its id stands for the link.
    """

    link: str
    cycle: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Possible:
    """The Allen relations that remain possible, and the links that rule out the others."""

    relations: frozenset[str]  # keys of `vocabulary.relations.ALLEN`
    proof: tuple[str, ...]
