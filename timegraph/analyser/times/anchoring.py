"""Give each expression its value, counting from the day of writing or from the story's time."""

from __future__ import annotations

from dataclasses import replace

from timegraph.analyser.times import clauses
from timegraph.analyser.times.arithmetic import coarsened, cycle_of, placed, shifted
from timegraph.analyser.times.choosing import (
    BACKWARD,
    FORWARD,
    ONWARD,
    chosen,
    days_apart,
    leaning_from_speech,
    leaning_in_story,
)
from timegraph.analyser.times.clauses import Tense
from timegraph.analyser.times.datelines import datelines
from timegraph.analyser.times.logs import next_entry, passes_midnight
from timegraph.analyser.times.meanings import Basis, Period, Point, Reference, Shift, root, step
from timegraph.analyser.times.mentions import Mention, joined, stated
from timegraph.analyser.times.passages import RECENT_DAYS, Passages
from timegraph.analyser.times.story import Anchor, Story
from timegraph.vocabulary.calendar import CalendarTime, Unit

_NARRATED = (Tense.PAST, Tense.PLUPERFECT, Tense.INTENDED, Tense.ABANDONED, Tense.UNKNOWN)
_LEFT_BEHIND = 5  # years
_LOOK_AHEAD = 10  # expressions
_WRITABLE_YEARS = range(-9998, 10_000)
_NEAR, _STALE = 60, 150  # tokens


def anchored(mentions: list[Mention], date: CalendarTime | None) -> list[Mention]:
    """The mentions, numbered, each with its time and its anchor where it has them."""
    printed = {} if date else {id(mentions[at]): day for at, day in datelines(mentions).items()}
    written = date or next(iter(printed.values()), None)
    passages = Passages(mentions, written)
    kept = [
        mention
        for index, mention in enumerate(mentions)
        if not (isinstance(mention.meaning, Reference) and mention.meaning.basis == "story")
        or passages.is_plainly_history(index)
    ]
    for number, mention in enumerate(kept, 1):
        mention.id = f"t{number}"
    speeches = {each.id: Anchor(printed[id(each)], each.id) for each in kept if id(each) in printed}
    reader = _Reader(
        kept,
        Anchor(date, "t0") if date else next(iter(speeches.values()), None),
        passages if len(kept) == len(mentions) else Passages(kept, written),
    )
    for index, mention in enumerate(kept):
        reader.speech = speeches.get(mention.id, reader.speech)
        reader.read(index)
    return kept


class _Reader:
    """Goes through a text in order."""

    def __init__(self, mentions: list[Mention], speech: Anchor | None, passages: Passages) -> None:
        self.mentions = mentions
        self.speech = speech
        self.passages = passages
        self.story = Story()
        self.index = 0

    @property
    def mention(self) -> Mention:
        return self.mentions[self.index]

    def read(self, index: int) -> None:
        self.index = index
        mention = self.mention
        if self._is_story_night():
            mention.meaning = Point(CalendarTime(Unit.DAY_PART, part="NI"), basis="story")
        if self._means_nowadays():
            mention.meaning = Reference(0)
            self._counted_from(self.speech)
        elif isinstance(meaning := mention.meaning, Point | Shift):
            time = self._resolve(meaning)
            mention.time = (
                time
                if (time.year or 0) in _WRITABLE_YEARS
                else CalendarTime(max(time.unit, Unit.DAY))
            )
            first = root(meaning)
            ago = isinstance(first, Shift) and first.basis == "speech" and first.unit <= Unit.DAY
            if not (ago and self.passages.is_plainly_history(index)):
                previous = self.mentions[index - 1] if index else None
                self.story.hear(mention, previous)
        elif isinstance(meaning, Reference) or (isinstance(meaning, Period) and meaning.direction):
            told = self.passages.is_history(index) and mention.tense in _NARRATED
            self._counted_from(self._story_anchor() if told else self.speech)

    def _is_story_night(self) -> bool:
        """In news, "overnight" is last night. In a history, it ends the day that is being told."""
        mention = self.mention
        if mention.around.tokens.lower[mention.around.first] != "overnight":
            return False
        return self.speech is None or self.passages.is_history(self.index)

    def _means_nowadays(self) -> bool:
        """In a history, "today" is no one day."""
        mention = self.mention
        if mention.around.text.lower() != "today" or mention.tense == Tense.FUTURE:
            return False
        return self.passages.is_plainly_history(self.index) and (
            mention.tense != Tense.PAST or self.passages.old_dates(self.index) > 5
        )

    def _counted_from(self, anchor: Anchor | None) -> CalendarTime | None:
        self.mention.anchor_id = anchor.id if anchor else None
        return anchor.time if anchor else None

    def _story_anchor(self, counting: bool = False) -> Anchor | None:
        around = self.mention.around
        if counting and "that" in around.tokens.lower[around.first : around.stop]:
            if told := self.story.last_heard(around):  # "that year" points at the nearest date
                return told
        return self.story.anchor(around, self.mention.tense, counting)

    def _anchor(self, basis: Basis, cycle: Unit) -> Anchor | None:
        """What an expression counts from, if it comes round once in a `cycle`."""
        if basis == "speech":
            return self.speech
        story = self._story_anchor(basis == "story")
        if basis == "story" or self.speech is None:
            return story
        if story is None or story.time.year is None:
            return self.speech
        return story if self._follows_story(story, self.speech, cycle) else self.speech

    def _follows_story(self, story: Anchor, speech: Anchor, cycle: Unit) -> bool:
        """Whether a bare month or weekday is in the story's time, and not the writer's."""
        around, passages, index = self.mention.around, self.passages, self.index
        narrated = self.mention.tense in _NARRATED
        if passages.is_plainly_history(index):
            return narrated or not passages.opens_as_news
        recent = days_apart(story.time, speech.time) >= -RECENT_DAYS
        if recent or not narrated or story.aside or story.time.unit > Unit.YEAR:
            return False
        if passages.is_history(index) and not passages.opens_as_news:
            return cycle != Unit.WEEK or story.time.unit <= Unit.DAY
        # News that tells some history goes on with it only a sentence at a time.
        if cycle == Unit.WEEK or around.sentence[0] - story.position > 30:
            return False
        last = self.mentions[index - 1].time
        if last and (last.year or 0) > (story.time.year or 0) + _LEFT_BEHIND:
            return False  # "founded in May 1921, it has lost money since 2005. In December..."
        fronted = clauses.is_fronted(around)
        if story.time.unit == Unit.YEAR:
            return fronted and passages.is_history(index) and not clauses.opens_paragraph(around)
        if story.position > around.sentence[0]:
            return not clauses.compares_figures(around) and not clauses.is_attribute(around)
        return fronted

    def _resolve(self, meaning: Point | Shift) -> CalendarTime:
        if isinstance(meaning, Shift):
            return self._resolve_shift(meaning)
        if meaning.time.year is not None:
            return placed(meaning, meaning.time) if meaning.day_in else meaning.time
        if meaning.within:
            return placed(meaning, self._resolve(meaning.within))
        if meaning.unit < Unit.DAY:
            if time := self._after_last_clock(meaning):
                return time
            day = self._day_of_clock(meaning)
            return placed(meaning, coarsened(day, Unit.DAY)) if day else meaning.time
        return self._from_range(meaning) or self._resolve_point(meaning)

    def _resolve_shift(self, shift: Shift) -> CalendarTime:
        if shift.origin:
            return shifted(shift, self._resolve(shift.origin))
        if time := self._in_accounts(shift):
            return time
        anchor = self._anchor(shift.basis, Unit.WEEK if shift.unit <= Unit.WEEK else Unit.YEAR)
        if shift.unit > Unit.DAY and self._said_within_story(shift):
            anchor = self._story_anchor()
        if shift.unit <= Unit.DAY and not self.passages.is_plainly_history(self.index):
            anchor = self.story.day_resumed(anchor, self.mention.around)
        time = self._counted_from(anchor)
        self.mention.guessed |= shift.from_start
        stale = (
            anchor
            and anchor is not self.speech
            and self.mention.around.first - anchor.position > _STALE
        )
        if time and stale and time.unit <= Unit.DAY and shift.unit <= Unit.DAY:
            time = coarsened(time, Unit.MONTH)  # so much has been told that days have passed
        return shifted(shift, time)

    def _in_accounts(self, shift: Shift) -> CalendarTime | None:
        """In a company's results, "the quarter" is the one reported, and "a year ago" its twin."""
        mention = self.mention
        quarter = self.story.reported_quarter(mention.around)
        if shift.unit == Unit.QUARTER and shift.basis == "either" and not shift.direction:
            if quarter is None and self.speech and mention.tense in _NARRATED:
                return shifted(step(-1, Unit.QUARTER, "speech"), self._counted_from(self.speech))
            return self._counted_from(quarter) if quarter else None
        if not (shift.compares and clauses.compares_figures(mention.around)):
            return None
        mention.compares = True
        if quarter:
            return shifted(replace(shift, unit=Unit.QUARTER), self._counted_from(quarter))
        told = shift.basis != "speech" and self.passages.is_history(self.index)
        own = self._story_anchor()
        if shift.basis == "story" and own and (told or own.position > mention.around.sentence[0]):
            return shifted(shift, self._counted_from(own))
        return shifted(shift, self._counted_from(own if told else self.speech))

    def _said_within_story(self, meaning: Point | Shift) -> bool:
        """Whether "this year" or "next spring" is the story's, and not the writer's."""
        tense = self.mention.tense
        if meaning.basis != "speech" or self.story.now is None or (meaning.direction or 0) < 0:
            return False
        if meaning.unit > Unit.YEAR:
            return False
        if self.passages.is_plainly_history(self.index):
            return tense in _NARRATED or self.passages.old_dates(self.index) > 5
        alone = self.passages.news_signs(self.index) == 1 and self.passages.old_dates(self.index)
        return bool(alone) and meaning.direction == 1 and tense == Tense.PAST

    def _resolve_point(self, point: Point) -> CalendarTime:
        cycle, mention = cycle_of(point), self.mention
        anchor = self._story_anchor() if self._said_within_story(point) else None
        anchor = anchor or self._anchor(point.basis, cycle)
        if point.unit == Unit.QUARTER and not self.passages.is_history(self.index):
            anchor = self.speech if point.basis == "either" else anchor
        if cycle == Unit.MONTH:  # "on the 9th" goes on from a day just named
            anchor = self._story_anchor() or anchor
        if anchor is None or (anchor is not self.speech and self._is_habitual(point)):
            return point.time
        if anchor is not self.speech and self._is_yet_to_come(anchor):
            return point.time
        if anchor is self.speech:
            is_weekday = cycle == Unit.WEEK and point.unit == Unit.DAY and point.direction is None
            if is_weekday and mention.around.before() == "since":
                point = replace(point, direction=-1)  # so not the day of writing itself
            time = chosen(
                point, anchor.time, leaning_from_speech(point, mention.around, mention.tense)
            )
        elif cycle == Unit.YEAR and anchor.time.year is not None:
            anchor, time = self.story.place(point, anchor, mention, self._upcoming())
        else:
            time = chosen(point, anchor.time, leaning_in_story(mention.around, mention.tense))
        self._counted_from(anchor)
        return time or placed(point, coarsened(anchor.time, cycle))

    def _is_habitual(self, point: Point) -> bool:
        """Whether, as in "it snows in winter", the present tense keeps it out of the story."""
        if self.mention.tense != Tense.PRESENT or point.direction is not None or point.time.day:
            return False
        return self.speech is None or point.unit != Unit.MONTH

    def _is_yet_to_come(self, anchor: Anchor) -> bool:
        """Whether "will" sets it in the writer's time, which a year told as past does not give."""
        around = self.mention.around
        if self.speech or "will" not in around.words_before(20) + around.words_after(12):
            return False
        told = anchor.tense in _NARRATED and anchor.position <= around.sentence[0]
        remote = anchor.time.unit >= Unit.YEAR or around.first - anchor.position > _STALE
        return self.mention.tense == Tense.FUTURE and told and remote and not anchor.heads

    def _after_last_clock(self, point: Point) -> CalendarTime | None:
        """The next time in a log, or in a night told by the hour."""
        now, around = self.story.now, self.mention.around
        if not now or max(now.time.unit, point.unit) > Unit.HOUR or self._day_named_after(False):
            return None
        if not (now.logged and around.opens_item):
            follows = 0 <= around.sentence[0] - now.position < _NEAR
            if not (follows and self.mention.tense == Tense.PAST and passes_midnight(now, point)):
                return None
        following = self.mentions[self.index + 1 : self.index + 2]
        self.mention.anchor_id = now.id
        self.mention.guessed = self.mentions[int(now.id[1:]) - 1].guessed
        return next_entry(now, point, around, following[0].meaning if following else None)

    def _day_named_after(self, has_own: bool) -> tuple[str, Point | Shift] | None:
        """A day that follows a time of day in its sentence, and the id of its expression."""
        around = self.mention.around
        if around.opens_item and around.after() in ("-", "--", "—", ":", "]"):
            return None  # "14:05 - Friday's build is withdrawn"
        for later in self.mentions[self.index + 1 : self.index + 3]:
            day = later.meaning
            while isinstance(day, Point) and day.unit < Unit.DAY and day.within:
                day = day.within
            gap = later.around.first - around.stop
            close = later.around.sentence == around.sentence and gap < (3 if has_own else 12)
            if close and isinstance(day, Point | Shift) and day.unit == Unit.DAY:
                return later.id, day
        return None

    def _day_of_clock(self, point: Point) -> CalendarTime | None:
        """The day of a bare time of day: one named in its sentence, or else the story's."""
        around = self.mention.around
        story = self._story_anchor(counting=True)
        own = story and story.position > around.sentence[0] and story.time.unit <= Unit.DAY
        if named := self._day_named_after(bool(own)):
            time = self._resolve(named[1])
            self.mention.anchor_id = named[0]
            return time
        # News gives the hours of its own day. A report gives those of the day that it tells of.
        reported = point.unit <= Unit.HOUR and (
            around.opens_item or (self.mention.tense in _NARRATED and not self.passages.cites)
        )
        if reported:
            story = self.story.day_resumed(story, around)
        if story and self.speech and not own and not self.passages.is_history(self.index):
            days = days_apart(story.time, self.speech.time)
            near = around.first - story.position < _NEAR
            told = reported and (days <= 0 or around.opens_item)
            if story.time.unit > Unit.DAY or not (near or told or -7 < days <= 0):
                story = None
        habitual = not around.opens_item and self._is_habitual(point)
        if story and not own and habitual and self.passages.is_history(self.index):
            return None
        if (
            story
            and story.time.year
            and not story.time.month
            and story.position <= around.sentence[0]
        ):
            return None  # a year alone is no setting for an hour
        self.mention.guessed = story is None and self.speech is not None
        return self._counted_from(story or self.speech)

    def _upcoming(self) -> list[CalendarTime]:
        """The next two full dates on the story's main line."""
        return [
            point.time
            for mention in self.mentions[self.index + 1 : self.index + _LOOK_AHEAD]
            if (point := stated(mention.meaning)) and point.unit <= Unit.YEAR and not mention.aside
        ][:2]

    def _from_range(self, point: Point) -> CalendarTime | None:
        """One end of a range is placed by the other."""
        mentions, index, mention = self.mentions, self.index, self.mention
        if point.direction is not None:
            return None
        if cycle_of(point) != Unit.WEEK and (end := self._dated_end()):
            mention.anchor_id = end[0]
            return chosen(point, end[1], BACKWARD)
        if index and (start := mentions[index - 1]).time and joined(start, mention):
            listed = (
                start.around.after() in ("and", "or", ",") and start.around.before() != "between"
            )
            first = root(start.meaning)
            weekly = isinstance(first, Point) and cycle_of(first) == Unit.WEEK and not listed
            if start.time.unit < Unit.YEAR and (weekly or cycle_of(point) != Unit.WEEK):
                mention.anchor_id = start.id
                return chosen(point, start.time, ONWARD if listed else FORWARD)
        return None

    def _dated_end(self) -> tuple[str, CalendarTime] | None:
        """The end of the range or list that starts here, if its year is given."""
        run = self.mentions[self.index : self.index + 5]
        for before, end in zip(run, run[1:], strict=False):
            listed = end.around.first - before.around.stop == 1 and end.around.before() == ","
            if not (joined(before, end) or listed) or not isinstance(end.meaning, Point):
                break
            given = stated(end.meaning) or isinstance(end.meaning.within, Shift)
            if (
                given
                and Unit.DAY <= end.meaning.unit < Unit.YEAR
                or stated(end.meaning)
                and end.meaning.unit < Unit.DAY
            ):
                return None if listed else (end.id, self._resolve(end.meaning))
        return None
