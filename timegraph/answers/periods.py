"""A date or a range of dates that a question names in place of an event."""

from __future__ import annotations

from dataclasses import dataclass

from timegraph.answers.words import STOP_WORDS, WORD
from timegraph.store import Store
from timegraph.vocabulary.calendar import CalendarTime, Moment

_FILLERS = STOP_WORDS | {"year", "month", "period", "years"}


@dataclass(frozen=True, slots=True)
class Period:
    text: str
    span: tuple[Moment, Moment] | None  # None for "last week" with nothing to count from


def read_period(store: Store, words: str, doc: str | None) -> Period | None:
    """None if the words say more than a date. "Yesterday" counts from the date of `doc`."""
    from timegraph.analyser.times import find_times  # most questions never need the grammar

    written = CalendarTime.parse(store.load(doc).document.date or "") if doc else None
    text = f"from {words}" if " and " not in words else f"between {words}"
    timexes = find_times(text, str(written) if written and written.span() else None)
    timexes = [timex for timex in timexes if timex.type in ("DATE", "TIME")]
    rest = text
    for timex in reversed(timexes):
        rest = f"{rest[: timex.start]} {rest[timex.end :]}"
    if not timexes or not _FILLERS.issuperset(WORD.findall(rest.lower())):
        return None
    times = [CalendarTime.parse(timex.value) for timex in (timexes[0], timexes[-1])]
    first, last = (time and time.span() for time in times)
    if not first or not last:
        return Period(words, None)
    return Period(words, (min(first[0], last[0]), max(first[1], last[1])))
