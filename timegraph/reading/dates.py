"""The date of a document, as records, metadata and datelines spell it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta

from timegraph.errors import InputError
from timegraph.vocabulary.calendar import document_date

_NO_DATE = frozenset(("", "-", "?", "na", "n/a", "#n/a", "nan", "nat", "none", "null", "unknown"))
_ISO = re.compile(r"(?:BC)?\d{4}(?:-(?:\d\d(?:-\d\d(?:[T ].+)?)?|[A-Z].+))?")
_NUMERIC = re.compile(r"(?<![\d:/.-])(\d\d?) ?([/. -]) ?(\d\d?) ?\2 ?\d{4}")
_SPREADSHEET_DAYS = re.compile(r"\d{5}(?:\.\d+)?")
_UNIX_TIME = re.compile(r"(\d{9,10})(?:\d{3}|\.\d+)?")
_MIDNIGHT = re.compile(r"T00:00(?::00)?$")


class AmbiguousDate(InputError):
    """The day and the month could be either way round."""


def read_date(value: object, day_first: bool | None = None) -> str | None:
    """An ISO value, no finer than what is written. The clock time is kept and its zone dropped.

    >>> read_date("Sun, 9 Aug 1998 14:05 -0400"), read_date("August 1998"), read_date("n/a")
    ('1998-08-09T14:05', '1998-08', None)
    """
    text = " ".join(str(value).split()).lstrip("'")
    if text.lower() in _NO_DATE:
        return None
    try:
        return _MIDNIGHT.sub("", _spelt(text, day_first))  # spreadsheets give every day a midnight
    except AmbiguousDate:
        raise
    except (ValueError, OverflowError) as error:
        raise InputError(f"bad date {text[:40]!r}: write it like 1998-08-09") from error


def date_or_none(value: object, day_first: bool | None = None) -> str | None:
    """For a date that the file can do without."""
    with suppress(InputError):
        return read_date(value, day_first)
    return None


def _spelt(text: str, day_first: bool | None) -> str:
    if _ISO.fullmatch(text):
        with suppress(InputError):
            return str(document_date(text))
    if _SPREADSHEET_DAYS.fullmatch(text):
        moment = datetime(1899, 12, 30) + timedelta(seconds=round(float(text) * 86_400))
        return moment.isoformat(timespec="seconds")
    if unix := _UNIX_TIME.fullmatch(text):
        return (datetime(1970, 1, 1) + timedelta(seconds=int(unix[1]))).isoformat()
    numeric = _NUMERIC.search(text)
    if numeric and day_first is None:
        day_first = order_shown([text])
        if day_first is None and int(numeric[1]) != int(numeric[3]):
            raise AmbiguousDate(
                f"the date {text!r} can be read two ways: give --day-first or --month-first"
            )
    return _fields_written(text, bool(numeric and day_first))


def _fields_written(text: str, day_first: bool) -> str:
    from dateutil.parser import parse

    # A field that is written comes out the same whatever stands in for the missing ones.
    one, other = (
        parse(text[:100], default=default, dayfirst=day_first, ignoretz=True)
        for default in (datetime(2000, 1, 1), datetime(2004, 3, 2, 1, 1, 1))
    )
    if f"{one.year:04}" not in text:
        raise ValueError("the century would have to come from the clock")
    lengths = {"month": 4, "day": 7, "hour": 10, "minute": 13, "second": 16}
    missing = [size for name, size in lengths.items() if getattr(one, name) != getattr(other, name)]
    return one.isoformat()[: min(missing, default=19)]


def order_shown(values: Iterable[object]) -> bool | None:
    """Whether these dates put the day first, if some of them show it and none disagrees.

    >>> order_shown(["03/04/2018", "25/04/2018"]), order_shown(["03/04/2018"])
    (True, None)
    """
    shown = set()
    for match in filter(None, (_NUMERIC.search(str(value)) for value in values)):
        if int(match[3]) > 12:
            shown.add(False)
        elif int(match[1]) > 12 or match[2] == ".":
            shown.add(True)
    return shown.pop() if len(shown) == 1 else None


_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[A-Za-z]{0,6}\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
FULL_DATE = rf"""
    (?:(?i:mon|tue|wed|thu|fri|sat|sun)[A-Za-z]{{0,6}}\.?,?\s+)?
    (?P<date> {_DAY}\s+(?:of\s+)?{_MONTH},?\s+\d{{4}} | {_MONTH}\s+{_DAY},?\s+\d{{4}}
            | \d{{4}}[-/]\d\d[-/]\d\d | \d\d?[/.]\d\d?[/.]\d{{4}} ) (?!\d)"""
_PLACE = r"[A-Z][\w.'’-]*(?:,?[ ][A-Z][\w.'’-]*){0,5}"
_AGENCY = r"(?:\s*(?:\([^()]{1,30}\)|/\w{1,30}/))?"
_CLOCK = r"(?:,?[ ]*(?:at[ ]|T)?\d\d?:\d\d[\w .:+]{0,15})?"
_DATELINES = [
    re.compile(pattern, re.VERBOSE | re.MULTILINE)
    for pattern in (
        # Published: 4 March 2018
        rf"""(?:^|[|·•])[ \t]* (?i: (?:(?:report|issue|publication)[ ])?date(?:[ ]of[ ]report)?:
             | (?:dated|sent|issued|written|posted|filed|(?:first[ ])?published)(?:[ ]on)?:? )
             \s* {FULL_DATE} (?!,?[ ]+(?!at[ ]\d|by[ ])[a-z])""",
        # LEITH, March 4, 2018 (Agency) -
        rf"""^[ \t]* {_PLACE} {_AGENCY} (?:,|[ ][-–—]+|[ ]\() \s* {FULL_DATE} \)? {_AGENCY}
             (?: [ \t]*$(?!\n\S) | \s*(?:[-–—]+|:)\s*(?=[A-Z"“]) (?!{_MONTH}\s+\d) )""",
        # The date on a line of its own, or after a byline.
        rf"^[ \t]* (?:By[ ][^\n]{{1,60}}?[ ]?[|·•,–—-][ ])? {FULL_DATE} {_CLOCK} [ \t]*$",
    )
]
_OPEN_LINE = re.compile(r"\b[a-z]+,?[ \t]*\n\Z")
_HEAD_CHARACTERS = 500


def dateline(text: str, day_first: bool | None = None) -> str | None:
    """The date that stands at the head of a text as a label, not in one of its sentences.

    >>> dateline("Port shut\\n\\nLEITH, March 4, 2018 (Agency) - The port shut on Friday.")
    '2018-03-04'
    >>> dateline("The flood of 31 January 1953\\n\\nThe sea rose at night.")
    """
    head = text[:_HEAD_CHARACTERS].replace("\xa0", " ") + "…" * (len(text) > _HEAD_CHARACTERS)
    for pattern in _DATELINES:
        match = pattern.search(head)
        if match is None:
            continue
        # A hard wrap can put any date at the start of a line, in the middle of a sentence.
        wrapped = not match[0].lstrip()[0].isupper() and _OPEN_LINE.search(head, 0, match.start())
        # Dates that head one entry after another make a diary, which has no one date.
        later = pattern.finditer(text, match.end())
        if not wrapped and all(other["date"] == match["date"] for other in later):
            return date_or_none(match["date"], day_first)
    return None
