"""Where a story stands. Its main line moves it; an aside or a flashback does not."""

from __future__ import annotations

import math
from collections import deque
from dataclasses import dataclass, replace
from operator import itemgetter

from timegraph.analyser.times import clauses
from timegraph.analyser.times.arithmetic import middle
from timegraph.analyser.times.choosing import days_apart, leaning_in_story, priced
from timegraph.analyser.times.clauses import Tense
from timegraph.analyser.times.meanings import Point, Shift, root
from timegraph.analyser.times.mentions import Mention, joined, stated
from timegraph.analyser.times.rules import Around
from timegraph.vocabulary.calendar import CalendarTime, Unit

_MONTH_OF = {"START": 2, "MID": 6, "END": 11}
_SAME_PASSAGE = 120  # tokens
_REMEMBERED = 5
_LIFETIME = 40  # years: no story leaps so far ahead in the middle of a sentence
# Costs, in days of the story's time: of going on from an earlier date, and of each sign against.
_RESUMING, _MISFIT = 400.0, 200.0
_FROM_ASIDE = 60.0  # and of going on from an aside just made


@dataclass(slots=True)
class Anchor:
    time: CalendarTime
    id: str
    position: int = -1  # the token after it
    mod: str | None = None
    tense: Tense = Tense.UNKNOWN
    aside: bool = False
    heads: bool = False  # it stands in a heading
    fronted: bool = False
    logged: bool = False  # a time of day that labels a line
    reached: CalendarTime | None = None  # how far into this year the story had already come

    @property
    def place(self) -> CalendarTime:
        """The time, or the best guess at its month: after "late 1941", January is in 1942."""
        if self.time.unit == Unit.YEAR and self.mod in _MONTH_OF:
            return CalendarTime(Unit.MONTH, self.time.year, _MONTH_OF[self.mod])
        return self.reached or self.time


class Story:
    def __init__(self) -> None:
        self.quarter: Anchor | None = None  # the one whose results are being reported
        self.day: Anchor | None = None  # the last one told; of a log, the day on which it starts
        self._line: deque[Anchor] = deque(maxlen=_REMEMBERED)  # where it has stood, latest first
        self._latest: Anchor | None = None  # the last time mentioned, though it be an aside
        self._flashback = -1  # the token after the last date told in the past perfect
        self._section: tuple[int, int] | None = None  # the years in the last heading that had any

    @property
    def now(self) -> Anchor | None:
        return self._line[0] if self._line else None

    def place(
        self, point: Point, anchor: Anchor, mention: Mention, upcoming: list[CalendarTime]
    ) -> tuple[Anchor, CalendarTime | None]:
        """Give a month or a season its year, and say what that was counted from.

        The last date may prove to have been a glance ahead, if the heading and the dates to come
        say so. Then the story goes on from where it stood before.
        """
        around = mention.around
        leaning = leaning_in_story(around, mention.tense)
        starts = [(0.0, anchor)]
        if point.direction is None and anchor.position <= around.sentence[0]:
            paragraphs = around.tokens.paragraph_starts
            since = range(max(anchor.position, around.first - _SAME_PASSAGE), around.first + 1)
            toll = _RESUMING if paragraphs.isdisjoint(since) else _RESUMING / 2
            starts += [(toll + 10 * age, earlier) for age, earlier in enumerate(self._line)]
            if aside := self._just_told(around):
                starts.append((_FROM_ASIDE, aside))
            if self._was_glance(anchor, around):
                starts.append((0.0, self._line[1]))
        best: tuple[float, Anchor, CalendarTime | None] = (math.inf, anchor, None)
        for toll, start in starts if anchor.time.unit <= Unit.YEAR else ():
            for cost, time in priced(point, start.place, leaning) if toll < best[0] else ():
                if toll + cost < best[0]:
                    option = (toll + cost + self._misfit(time, upcoming), start, time)
                    best = min(best, option, key=itemgetter(0))
        return best[1:]

    def _just_told(self, around: Around) -> Anchor | None:
        """The last month or day, though in passing, if this paragraph has told it as past."""
        latest = self._latest
        if latest is None or latest.time.unit >= Unit.YEAR or latest.tense != Tense.PAST:
            return None
        since = range(latest.position, around.first + 1)
        near = len(since) <= _SAME_PASSAGE and around.tokens.paragraph_starts.isdisjoint(since)
        return latest if near else None

    def _was_glance(self, anchor: Anchor, around: Around) -> bool:
        """Whether a bare year, dropped in passing, broke into a paragraph told by the day."""
        if len(self._line) < 2 or anchor is not self._line[0] or anchor.time.unit != Unit.YEAR:
            return False
        earlier = self._line[1]
        since = range(earlier.position, around.first)
        if anchor.fronted or anchor.heads or earlier.time.unit >= Unit.YEAR:
            return False
        if len(since) > _SAME_PASSAGE or not around.tokens.paragraph_starts.isdisjoint(since):
            return False
        years = (anchor.time.year or 0) - (earlier.time.year or 0)
        return years < 0 or years > _LIFETIME

    def _misfit(self, time: CalendarTime, upcoming: list[CalendarTime]) -> float:
        year = time.year or 0
        outside = self._section and not self._section[0] <= year <= self._section[1]
        overshot = sum(days_apart(time, later) > 45 for later in upcoming)
        return _MISFIT * (overshot + bool(outside))

    def anchor(self, around: Around, tense: Tense, counting: bool = False) -> Anchor | None:
        """A sentence, or a flashback, goes on from its own last time.

        So does one that counts, as "the next day" does, from an aside just before it.
        """
        latest = self._latest
        if latest is None:
            return self.now
        if latest.position > around.sentence[0]:
            closed = "," in around.tokens.lower[latest.position : around.first - 1]
            left = latest.aside and closed and not counting and tense != Tense.PLUPERFECT
            left = left and not clauses.is_aside(around, tense)
            return self.now if left and self._lies_behind(latest) else latest
        ahead = self.now is not None and self.now.tense in (Tense.FUTURE, Tense.PRESENT)
        if counting and ahead and tense == latest.tense == Tense.PAST:
            return latest  # what has happened does not count from what is to come
        if around.sentence[0] - latest.position < 30:
            flashback = latest.tense == Tense.PLUPERFECT
            if (
                flashback
                and tense == Tense.PLUPERFECT
                and (counting or around.first - around.sentence[0] > 3)
            ):
                return latest
            if counting and not flashback and self.now:
                is_later = tense == latest.tense and days_apart(latest.time, self.now.time) > 0
                if latest.time.unit <= self.now.time.unit or is_later:
                    return latest
        return self.now

    def last_heard(self, around: Around) -> Anchor | None:
        """The last date, even an aside, if it stands in this sentence or the one before."""
        latest = self._latest
        near = latest and around.sentence[0] - latest.position < 20 and latest.time.unit > Unit.DAY
        return latest if near else None

    def day_resumed(self, anchor: Anchor | None, around: Around) -> Anchor | None:
        """Days and hours go on from the day being told, once a glance at an older month is over."""
        if not (anchor and self.day) or anchor.time.unit <= Unit.DAY:
            return anchor
        if anchor.heads or days_apart(anchor.time, self.day.time) > 0:
            return anchor
        since = range(max(anchor.position, around.first - _SAME_PASSAGE), around.first + 1)
        if anchor.fronted and not around.opens_item:
            return anchor
        if len(since) <= _SAME_PASSAGE and around.tokens.paragraph_starts.isdisjoint(since):
            return anchor
        return replace(self.day, position=around.sentence[0] - 1)

    def _lies_behind(self, aside: Anchor) -> bool:
        return self.now is not None and days_apart(aside.time, self.now.time) < 0

    def reported_quarter(self, around: Around) -> Anchor | None:
        near = self.quarter and around.first - self.quarter.position < 3 * _SAME_PASSAGE
        return self.quarter if near else None

    def hear(self, mention: Mention, previous: Mention | None) -> None:
        """Take in an expression that now has its time."""
        time, around, first = mention.time, mention.around, root(mention.meaning)
        assert time is not None
        tense = mention.tense
        heads, fronted = clauses.in_heading(around), clauses.is_fronted(around)
        aside = mention.aside and around.before() != "of" and not heads
        mod = mention.meaning.mod
        logged = time.unit <= Unit.HOUR and around.opens_item
        here = Anchor(time, mention.id, around.stop, mod, tense, aside, heads, fronted, logged)
        looks_back = isinstance(first, Shift) and first.direction < 0 and first.basis != "speech"
        reported = not mention.compares and (tense != Tense.FUTURE or self.quarter is None)
        if time.unit == Unit.QUARTER and time.span() and reported:
            self.quarter = here
        if time.year is None and time.month:
            self._latest = here  # the hours in its sentence are on that day, whatever the year
        if (
            mention.compares
            or (isinstance(first, Shift) and first.from_start)
            or not self._adds_to(time)
        ):
            return
        if (
            previous
            and previous.anchor_id == mention.id
            and previous.time
            and previous.time.unit < Unit.DAY
        ):
            return  # the day of an hour just told
        ends_range = previous and previous.time and joined(previous, mention)
        if not logged and self._is_within_entry(around):
            return
        if heads:
            if time.year is not None and time.unit <= Unit.YEAR:
                opened = self._section[0] if ends_range and self._section else time.year
                self._section = (opened, time.year)
            if not ends_range:  # a section starts at the start of its range
                self._line.clear()
                self._move(here)
            return
        if clauses.in_brackets(around):
            if self.now is None:
                self._move(here)
            return
        if not (looks_back or around.before() in ("since", "than")):
            self._latest = here
        if ends_range and previous and not (self.now and self.now.id == previous.id):
            return
        if self.now is None or not (looks_back or self._is_aside(here, mention)):
            self._move(here)
        elif tense == Tense.PLUPERFECT:
            self._flashback = here.position

    def _is_within_entry(self, around: Around) -> bool:
        """What an entry of a log mentions does not move the log."""
        now, tokens = self.now, around.tokens
        if not (now and now.logged) or around.first - now.position > _SAME_PASSAGE:
            return False
        return "\n" not in tokens.slice(now.position - 1, around.stop)

    def _move(self, here: Anchor) -> None:
        again = self.now and here.time.unit == Unit.YEAR and here.time.year == self.now.time.year
        if self.now and again and not here.fronted and self.now.place.unit < Unit.YEAR:
            here = replace(here, reached=self.now.place)
        if here.time.unit <= Unit.DAY and here.time.day:
            in_log = here.logged and self.now and self.now.logged
            self.day = self.day if in_log else here
        self._line.appendleft(here)
        self._latest = here
        if self._section and (here.time.year or 0) > self._section[1] + 1:
            self._section = None  # the story has outrun its heading

    def _adds_to(self, time: CalendarTime) -> bool:
        """ "The 1940s" adds nothing to a story that stands in 1943, and nor does an unknown day."""
        if self.now is None:
            return True
        if time.year is None:
            return self.now.time.year is None
        return time.unit <= Unit.YEAR or days_apart(time, self.now.time) != 0

    def _starts_afresh(self, around: Around) -> bool:
        """Whether a section opens by going back, or leaves the dates of an opening summary."""
        assert self.now is not None
        since = max(self.now.position, around.first - _SAME_PASSAGE)
        if not clauses.follows_heading(around, since):
            return False
        return self.now.position < _SAME_PASSAGE or clauses.is_in_main_clause(around)

    def _is_aside(self, here: Anchor, mention: Mention) -> bool:
        assert self.now is not None
        around = mention.around
        if middle(self.now.time) is None:
            return False
        days = days_apart(here.place, self.now.place)
        if stated(mention.meaning) and days < 0 and self._starts_afresh(around):
            return False
        if here.tense in (Tense.FUTURE, Tense.INTENDED) and days > 0 and clauses.is_plan(around):
            return True
        if days < 0 and self._flashback > around.sentence[0]:
            return True  # "he had joined in 1790 and married in 1792"
        if not mention.aside or (self.now.aside and days > 0):
            return False
        if days == 0 and self.now.heads and here.tense == Tense.PAST:
            return False  # the first date under a heading's year
        # What is mentioned in passing as having happened still shows how far the story has come.
        if around.before() in ("until", "till"):
            return not (here.tense == Tense.PAST and 0 < days < 300)
        return not (0 < days < 1100 and around.before() != "for")
