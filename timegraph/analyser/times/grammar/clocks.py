"""Times of day. A zone belongs to the expression, and the time stays as it is written."""

import re

from timegraph.analyser.automata import label, one_of, optional
from timegraph.analyser.times.meanings import Point, Recurrence, step
from timegraph.analyser.times.quantities import ends_phrase, is_labelled
from timegraph.analyser.times.rules import Around, Level, rule
from timegraph.analyser.times.words import DAY_PART_NAMES, NUMBER, labels_of, whole, word_set
from timegraph.vocabulary.calendar import CalendarTime, Unit

_NAMED_ZONE = one_of(
    label("ZONE") + optional("+|-" + label("CLOCK", "HOUR", "FOUR_DIGITS")),
    "local|eastern|central|pacific|mountain" + optional("standard|daylight") + "time",
)
_ZONE = _NAMED_ZONE | "(" + _NAMED_ZONE + ")"
_HALF_DAY = one_of(
    label("am", "a.m.", "pm", "p.m.")("half"),
    label("a", "p")("half") + ". m",
    "in the" + label("DAY_PART")("half"),
    "at" + label("night")("half"),
)
_LEVELS = word_set("stood closed ended finished peaked settled traded fixed put estimated index")
_LEADS = word_set("at by until till from to before after around about between and since @")


def clock_time(figures: str, half: str = "") -> Point | None:
    """A time on a day not yet known. `half` is "am", "pm" or a part of the day."""
    hour, minute, second = (*map(whole, re.split("[:.,]", figures)), None, None)[:3]
    assert hour is not None
    if half and hour <= 12:
        small_hours = half == "night" and (hour < 5 or hour == 12)
        hour = hour % 12 + (0 if half in ("a", "am", "a.m.", "morning") or small_hours else 12)
    if (hour, minute or 0) > (24, 0) or (minute or 0) > 59:
        return None
    unit = Unit.MINUTE if second is None else Unit.SECOND
    return Point(CalendarTime(unit, hour=hour, minute=minute or 0, second=second))


@rule(
    label("HOUR", "CLOCK", "DOTTED_CLOCK")("figures")
    + one_of(optional("o'clock") + _HALF_DAY, "o'clock")
    + optional(_ZONE),
    accepts={
        "9:15 p.m. EST": "1998-03-06T21:15",
        "12am": "1998-03-06T00:00",
        "six in the evening": "1998-03-06T18:00",
    },
    rejects=["I am", "45 pm"],
)
def twelve_hour_clock(figures: str, half: str = "") -> Point | None:
    return clock_time(figures, half)


@rule(
    label("CLOCK")("figures") + optional("hours|hrs|h") + optional(_ZONE("zone")),
    accepts={
        "at 17:45": "1998-03-06T17:45",
        "08:10:05 UTC": "1998-03-06T08:10:05",
        "- 17:45 - Pump stops.": "1998-03-06T17:45",
    },
    rejects=["John 3:16", "a time of 2:05:38", "a 1:10 scale", "1:10 scale models"],
)
def clock(figures: str, around: Around, zone: str = "") -> Point | None:
    if " - " in around.text and zone[-1:].isdigit():
        return None  # the dash of "09:12 UTC - 3 pumps stop" is no offset
    point = clock_time(figures)
    ratio = figures[1] == ":" and around.after().isalpha() and not around.name_after
    ends_range = around.before() == "-" and (
        ":" in around.before(2) or around.before(2).endswith(("m", "m."))
    )
    starts_range = around.after() == "-" and ":" in around.after(2)
    if (
        point is None
        or zone
        or around.before() in _LEADS
        or figures[0] == "0"
        or ends_range
        or starts_range
        or (around.opens_item and not ratio)
    ):
        return point
    return Point(point.time, fragment=True)


@rule(
    label("FOUR_DIGITS", "DOTTED_CLOCK")("figures")
    + one_of(optional("hours|hrs") + _ZONE("zone"), "hours|hrs"),
    accepts={"1430 GMT": "1998-03-06T14:30", "at 0600 hours": "1998-03-06T06:00"},
    rejects=["2590 GMT", "flew for 1200 hours"],
)
def military_clock(figures: str, around: Around, zone: str = "") -> Point | None:
    if is_labelled(around) or not (zone or figures[0] == "0" or around.before() == "at"):
        return None
    return clock_time(figures if "." in figures else f"{figures[:2]}:{figures[2:]}")


@rule(
    label("FOUR_DIGITS")("figures"),
    accepts={"at 0400 on 9 July 1943": "1943-07-09T04:00", "at 1430 on Monday": "1998-03-02T14:30"},
    rejects=["call us at 0800 123 456", "it stood at 1430"],
)
def bare_military_clock(figures: str, around: Around) -> Point | None:
    following = labels_of(around.after(2)) | labels_of(around.after(3))
    dated = around.after() == "on" and not following.isdisjoint(("MONTH", "WEEKDAY"))
    if figures[0] == "0":
        timed = around.before() in _LEADS and ends_phrase(around)
    else:  # "the index closed at 1430 on Monday" is no time
        timed = dated and around.before() == "at" and _LEVELS.isdisjoint(around.words_before(5))
    return clock_time(f"{figures[:2]}:{figures[2:]}") if timed else None


@rule(
    one_of("half", optional("a") + "quarter", NUMBER + optional("minutes"))("minutes")
    + label("past", "to")("side")
    + label("HOUR")("hour")
    + optional("o'clock")
    + optional(_HALF_DAY),
    accepts={"at half past ten": "1998-03-06T10:30", "a quarter to 5 pm": "1998-03-06T16:45"},
    rejects=["five to ten", "cut by half to 3"],
)
def minutes_from_hour(minutes: str, side: str, hour: str, half: str = "") -> Point | None:
    count = 15 if "quarter" in minutes else 30 if minutes == "half" else whole(minutes.split()[0])
    start = clock_time(hour, half)
    if start is None or count > 30 or (side == "to" and not ("quarter" in minutes and half)):
        return None
    total = ((start.time.hour or 0) * 60 + (count if side == "past" else -count)) % 1440
    return clock_time(f"{total // 60}:{total % 60}")


@rule(
    optional("12|12:00|twelve") + label("noon", "midday", "midnight")("name") + optional(_ZONE),
    accepts={"at noon": "1998-03-06T12:00", "12 midnight": "1998-03-06T24:00"},
    rejects=["the band Midnight Oil"],
)
def noon_or_midnight(name: str, around: Around) -> Point | None:
    named = around.text.istitle() and around.name_after and not around.after().endswith("day")
    return None if named else clock_time("24" if name == "midnight" else "12")


def day_part(name: str) -> CalendarTime:
    return CalendarTime(Unit.DAY_PART, part=DAY_PART_NAMES[name])


@rule(
    optional("the" + optional(label("early", "late")("part")))
    + label("DAY_PART")("name")
    + optional("hours"),
    accepts={"They met on 2 May 1940 and left in the evening.": "1940-05-02 1940-05-02TEV"},
    rejects=["good morning", "the night shift"],
)
def part_of_day(name: str, around: Around, part: str = "") -> Point:
    led = around.before() in ("in", "during", "by", "until", "through", "throughout", "into")
    mod = {"early": "START", "late": "END"}.get(part)
    return Point(day_part(name), basis="story", mod=mod, fragment=not (led and ends_phrase(around)))


@rule(
    label("tonight", "overnight")("word"),
    accepts={"tonight": "1998-03-06TNI", "It froze overnight.": "1998-03-05TNI"},
    rejects=["an overnight success"],
)
def tonight(word: str, around: Around) -> Point | None:
    if word == "tonight":
        return Point(day_part("night"), step(0, Unit.DAY, "speech"))
    return Point(day_part("night"), step(-1, Unit.DAY, "speech")) if ends_phrase(around) else None


@rule(
    "at|by" + label("@DAY_PART")("only"),
    Level.MODIFIERS,
    accepts={"They marched at night.": "XXXX-XX-XXTNI"},
    rejects=["by morning"],
)
def by_night(only: Point, around: Around) -> Recurrence | None:
    return Recurrence(only.time) if around.text.lower() == "night" and ends_phrase(around) else None


@rule(
    label("dawn", "daybreak", "sunrise", "dusk", "nightfall", "sunset")("name"),
    accepts={
        "at dawn on 6 June 1944": "1944-06-06TMO",
        "They landed on 6 June 1944. By nightfall they held it.": "1944-06-06 1944-06-06TEV",
    },
    rejects=["the dawn of history", "a fine sunset"],
)
def edge_of_day(name: str, around: Around) -> Point | None:
    if around.before() not in ("at", "by", "before", "after", "until") or around.text.istitle():
        return None
    part = "evening" if name in ("dusk", "nightfall", "sunset") else "morning"
    # A bare dawn may be the next day's.
    return Point(day_part(part), basis="story", fragment=part == "morning" or around.after() == "-")
