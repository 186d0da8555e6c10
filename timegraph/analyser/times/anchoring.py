"""Give each expression its value, counting from the day of writing or from the story's time."""

from __future__ import annotations

from dataclasses import dataclass

from timegraph.analyser.times import clauses
from timegraph.analyser.times.arithmetic import coarsened, cycle_of, placed, shifted
from timegraph.analyser.times.choosing import BACKWARD, FORWARD, chosen, costs, days_apart
from timegraph.analyser.times.clauses import Tense
from timegraph.analyser.times.meanings import Basis, Meaning, Period, Point, Shift
from timegraph.analyser.times.mentions import Mention, joined, stated
from timegraph.vocabulary.calendar import CalendarTime, Unit

_RECENT_DAYS = 300  # a date this near the day of writing is news, not history
_NEARBY = 12  # expressions on each side that show what kind of passage this is
_NARRATED = (Tense.PAST, Tense.PLUPERFECT, Tense.INTENDED, Tense.UNKNOWN)


@dataclass(frozen=True, slots=True)
class Anchor:
    time: CalendarTime
    id: str
    position: int = -1  # the token after it


def anchor_all(mentions: list[Mention], date: CalendarTime | None) -> None:
    """Set the time and the anchor of each mention that has them."""
    reader = _Reader(mentions, date)
    for index in range(len(mentions)):
        reader.read(index)


def _root(meaning: Meaning) -> Meaning:
    """The part that is placed first: "yesterday" in "noon yesterday"."""
    if isinstance(meaning, Point) and meaning.within:
        return _root(meaning.within)
    if isinstance(meaning, Shift) and meaning.origin:
        return _root(meaning.origin)
    return meaning


def _news_sign(meaning: Meaning, date: CalendarTime | None) -> int:
    """1 for an expression that marks a passage as news, -1 as history."""
    root = _root(meaning)
    if isinstance(root, Shift):
        return int(root.basis == "speech")
    if not isinstance(root, Point):
        return 0
    if root.time.year is None:
        return int(root.basis == "speech" or root.time.weekday is not None)
    if date is None or abs(days_apart(root.time, date)) > _RECENT_DAYS:
        return -1
    return int(root.unit <= Unit.DAY)


class _Reader:
    """Goes through a text in order, keeping track of where its story stands."""

    def __init__(self, mentions: list[Mention], date: CalendarTime | None) -> None:
        self.mentions = mentions
        self.speech = Anchor(date, "t0") if date else None
        self.signs = [_news_sign(mention.meaning, date) for mention in mentions]
        self.story: Anchor | None = None
        self.latest: Anchor | None = None  # the last time mentioned, though it be an aside
        self.index = 0
        self.tense = Tense.UNKNOWN

    @property
    def mention(self) -> Mention:
        return self.mentions[self.index]

    def read(self, index: int) -> None:
        self.index = index
        mention = self.mention
        meaning = mention.meaning
        if isinstance(meaning, Period) and meaning.direction:
            self.tense = clauses.tense(mention.around)
            anchor = self._anchor("either")
            mention.anchor_id = anchor.id if anchor else None
        elif isinstance(meaning, Point | Shift):
            self.tense = clauses.tense(mention.around)
            mention.time = self._resolve(meaning)
            self._move_story(mention.time)

    def _is_history(self) -> bool:
        signs = self.signs[max(self.index - _NEARBY, 0) : self.index + _NEARBY]
        return signs.count(-1) > 4 * signs.count(1)

    def _story_anchor(self) -> Anchor | None:
        """A sentence, or a flashback, goes on from its own last time."""
        latest = self.latest
        if latest and latest.position > self.mention.around.sentence[0]:
            return latest
        return self.story

    def _anchor(self, basis: Basis, unit: Unit = Unit.YEAR) -> Anchor | None:
        """What an expression counts from. `unit` is how exactly the anchor must be known."""
        story = self._story_anchor()
        if basis == "story":
            return story
        if basis == "speech":
            return self.speech
        if story is None or self.speech is None:
            return story or self.speech
        if abs(days_apart(story.time, self.speech.time)) <= _RECENT_DAYS:
            return story if unit <= Unit.DAY else self.speech
        if self._is_history():
            lone = self.signs[max(self.index - _NEARBY, 0) : self.index + _NEARBY].count(-1) < 3
            return self.speech if lone and self.tense not in _NARRATED else story
        near = self.mention.around.sentence[0] - story.position < 25
        exact = story.time.unit < Unit.YEAR
        if near and exact and self.tense in _NARRATED and unit != Unit.WEEK:
            return story
        return self.speech

    def _resolve(self, meaning: Point | Shift) -> CalendarTime:
        if isinstance(meaning, Shift):
            return self._resolve_shift(meaning)
        if meaning.time.year is not None:
            return placed(meaning, meaning.time) if meaning.day_in else meaning.time
        if meaning.within:
            return placed(meaning, self._resolve(meaning.within))
        return self._from_range(meaning) or self._resolve_point(meaning)

    def _resolve_shift(self, shift: Shift) -> CalendarTime:
        if shift.origin:
            return shifted(shift, self._resolve(shift.origin))
        anchor = self._anchor(shift.basis)
        counted = (shift.distance.amounts[0][0] or 2) > 1
        if (
            shift.basis == "speech"
            and shift.unit > Unit.DAY
            and self._tells_history(shift, counted)
        ):
            anchor = self._story_anchor()
        elif shift.basis == "story" and anchor is None and shift.direction < 0:
            anchor = self.speech if shift.unit >= Unit.MONTH and not counted else None
        self.mention.anchor_id = anchor.id if anchor else None
        return shifted(shift, anchor.time if anchor else None)

    def _tells_history(self, meaning: Point | Shift, counted: bool = False) -> bool:
        """Whether "this year" or "next spring" is said from within a story about the past."""
        if counted or self.story is None or self.tense not in _NARRATED:
            return False
        if (meaning.direction or 0) < 0:
            return False
        signs = self.signs[max(self.index - _NEARBY, 0) : self.index + _NEARBY]
        onward = meaning.direction == 1 and self.tense == Tense.PAST and signs.count(1) == 1
        return self._is_history() or (onward and -1 in signs)

    def _resolve_point(self, point: Point) -> CalendarTime:
        cycle = cycle_of(point)
        anchor = self._anchor(point.basis, cycle)
        if point.basis == "speech" and self._tells_history(point):
            anchor = self._story_anchor()
        if cycle == Unit.DAY and not self._is_history():
            anchor = self._day_anchor() or self.speech
        if anchor is None:
            return point.time
        self.mention.anchor_id = anchor.id
        from_story = anchor is not self.speech
        day_costs = costs(self.tense, from_story)
        before = self.mention.around.before()
        if before == "since":
            day_costs = BACKWARD
        elif before in ("until", "till", "by", "through") and not from_story:
            day_costs = day_costs if self.tense in (Tense.PAST, Tense.PLUPERFECT) else FORWARD
        upcoming = self._upcoming() if from_story else None
        time = chosen(point, anchor.time, day_costs, upcoming)
        return time or placed(point, coarsened(anchor.time, cycle))

    def _day_anchor(self) -> Anchor | None:
        """The day that a bare time of day falls on: its sentence's, or else the last one named."""
        story = self._story_anchor()
        return story if story and story.time.unit <= Unit.DAY else None

    def _upcoming(self) -> CalendarTime | None:
        for mention in self.mentions[self.index + 1 : self.index + 5]:
            if point := stated(mention.meaning):
                aside = clauses.is_aside(mention.around, clauses.tense(mention.around))
                if not aside:
                    return point.time
        return None

    def _from_range(self, point: Point) -> CalendarTime | None:
        """One end of a range is placed by the other."""
        mentions, index, mention = self.mentions, self.index, self.mention
        if point.direction is not None:
            return None
        if index + 1 < len(mentions) and joined(mention, end := mentions[index + 1]):
            known = stated(end.meaning)
            if known and known.unit < Unit.YEAR and cycle_of(point) != Unit.WEEK:
                mention.anchor_id = end.id
                return chosen(point, known.time, BACKWARD)
        if index and (start := mentions[index - 1]).time and joined(start, mention):
            listed = start.around.after() in ("and", "or") and start.around.before() != "between"
            if start.time.unit < Unit.YEAR and (not listed or cycle_of(point) == Unit.YEAR):
                mention.anchor_id = start.id
                return chosen(point, start.time, (1.6, 1.0) if listed else FORWARD)
        return None

    def _move_story(self, time: CalendarTime) -> None:
        mention, story = self.mention, self.story
        around, root = mention.around, _root(mention.meaning)
        if isinstance(root, Shift) and not root.distance.known:
            return
        if time.year is None and not time.month and time.weekday is None and story:
            return
        here = Anchor(time, mention.id, around.stop)
        if story and time.unit >= Unit.YEAR and days_apart(time, story.time) == 0:
            if time.unit > Unit.YEAR:
                return  # "the 1940s" adds nothing to a story that stands in 1943
        previous = self.mentions[self.index - 1] if self.index else None
        if previous and previous.time and time.unit >= Unit.YEAR and joined(previous, mention):
            if clauses.in_heading(around):
                return  # the section starts at the start of its range
        if clauses.in_heading(around):
            self.story = self.latest = here
            return
        if not clauses.in_brackets(around):
            self.latest = here
        looks_back = isinstance(root, Shift) and root.basis == "story" and root.direction < 0
        aside = looks_back or clauses.is_aside(around, self.tense)
        if not aside or (story is None and not clauses.in_brackets(around)):
            self.story = here
