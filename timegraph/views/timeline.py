"""Bars on a calendar axis. A long timeline shows a sample, under a count of all its events."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from timegraph.answers.timeline import KINDS, Placed, Timeline
from timegraph.views.axis import Axis
from timegraph.views.markup import Content, Html, Locate, counted, heading, join, link, note, tag
from timegraph.views.quotes import document_name, event_phrase, status_label
from timegraph.views.sampling import merit, sample
from timegraph.vocabulary.calendar import DAY_SECONDS, CalendarTime, Moment, Unit

ROWS = 50
_BINS = 48
_THINNEST, _OPEN_END = 0.9, 5.0  # per cent of the axis
_MEANINGS = {"exact": "dated", "bounded": "somewhere within limits", "planned": "planned"}


def timeline_view(timeline: Timeline, locate: Locate, limit: int = ROWS) -> Html:
    if not timeline:
        return join(heading("Timeline"), note("No event here has a date or limits."))
    spans = [known_span(item) for item in timeline]
    axis = Axis.around([moment for span in spans for moment in span])
    ticks = [(axis.percent(moment), label) for moment, label in axis.ticks()]
    grid = join(tag("line.grid", x1=_at(x), x2=_at(x), y1=0, y2="100%") for x, _ in ticks)
    shown = sample(timeline, limit, lambda it: merit(it.placement, it.event.phrase))
    kinds: Counter[str] = Counter(item.kind for item in timeline)
    is_mixed = any(item.event.doc != timeline[0].event.doc for item in timeline)
    head = [_row("axis", None, _labels(ticks), None)]
    remarks: list[Content] = []
    if len(shown) < len(timeline):
        bins = tag("svg", grid, _histogram(axis, spans, locate), width="100%", height=44)
        head.insert(0, _row("counts", None, bins, "shown or not, by when they begin"))
        advice = "Choose a column of the counts, or cut" if locate("timeline") else "Cut"
        remarks.append(
            f"{len(shown):,} shown, the surest of each stretch, and {len(timeline) - len(shown):,} "
            f"left out. {advice} by document, period or words to see the rest. "
        )
    if strays := sum(last < axis.first or first > axis.last for first, last in spans):
        remarks.append(f"Off the axis, marked « or »: {counted(strays, 'event')}.")
    return join(
        heading(
            "Timeline",
            None if is_mixed else document_name(timeline[0].event.doc),
            tag("span.muted", counted(len(timeline), "event")),
        ),
        tag("p.legend", (_key(kind, kinds[kind]) for kind in KINDS), _open_key()),
        note(remarks) if remarks else None,
        tag("div.timeline", head, (_event_row(it, axis, grid, is_mixed, locate) for it in shown)),
    )


def known_span(item: Placed) -> tuple[Moment, Moment]:
    """The part of an event's span that is not open, in order."""
    first, last = item.span
    if first is not None and last is not None:
        return (first, last) if first <= last else (last, first)
    placement = item.placement
    if dated := placement.begins or placement.ends:
        return dated.time.span() or (0, 0)
    limits = (first, last) if (first, last) != (None, None) else _inner_limits(item)
    moments = [moment for moment in limits if moment is not None]
    return min(moments, default=0), max(moments, default=0)


def _inner_limits(item: Placed) -> tuple[Moment | None, Moment | None]:
    return item.placement.start.latest, item.placement.end.earliest


def _at(percent: float) -> str:
    return f"{percent:.2f}%"


def _row(style: str, date: Content, drawn: Html, words: Content) -> Html:
    return tag(f"div.row.{style}", tag("span.date", date), drawn, tag("span.what", words))


def _labels(ticks: Sequence[tuple[float, str]]) -> Html:
    texts = (tag("text", label, x=_at(x), y=13, text_anchor="middle") for x, label in ticks)
    return tag("svg", texts, width="100%", height=18)


def _histogram(axis: Axis, spans: Sequence[tuple[Moment, Moment]], locate: Locate) -> list[Html]:
    length = axis.last - axis.first
    counts = Counter((first - axis.first) * _BINS // length for first, _ in spans)
    tallest = max(counts.values())
    unit = Unit.YEAR if length > _BINS * 366 * DAY_SECONDS else Unit.DAY
    columns = []
    for n in filter(counts.__contains__, range(_BINS)):
        start, end = (CalendarTime.at(axis.first + length * m // _BINS, unit) for m in (n, n + 1))
        height = max(round(40 * counts[n] / tallest), 2)
        title = tag("title", f"{start} to {end}: {counted(counts[n], 'event')}")
        x, width = _at(100 * n / _BINS), _at(85 / _BINS)
        column = tag("rect.count", title, x=x, width=width, y=44 - height, height=height)
        columns.append(link(locate("timeline", first=start, last=end), column))
    return columns


def _event_row(item: Placed, axis: Axis, grid: Html, is_mixed: bool, locate: Locate) -> Html:
    event = item.event
    words = join(
        link(locate("event", doc=event.doc, id=event.id), event_phrase(event)),
        status_label(event.factuality),
        join(" ", tag("cite", document_name(event.doc))) if is_mixed else None,
    )
    drawn = tag("svg", grid, _bar(item, axis), width="100%", height=22, aria_hidden="true")
    return _row("entry", item.date, drawn, words)


def _bar(item: Placed, axis: Axis) -> list[Html]:
    first, last = known_span(item)
    if last < axis.first:
        return [tag("text.stray", "«", x=0, y=16)]
    if first > axis.last:
        return [tag("text.stray", "»", x="100%", y=16, text_anchor="end")]
    left = min(axis.percent(first), 100 - _THINNEST)
    right = max(axis.percent(last), left + _THINNEST)
    tails = [(left, max(left - _OPEN_END, 0))] * (item.span[0] is None)
    tails += [(right, min(right + _OPEN_END, 100))] * (item.span[1] is None)
    return [
        *(tag(f"line.open.{item.kind}", x1=_at(a), x2=_at(b), y1=11, y2=11) for a, b in tails),
        tag(f"rect.bar.{item.kind}", x=_at(left), width=_at(right - left), y=5, height=12, rx=2),
    ]


def _key(kind: str, count: int) -> Html:
    swatch = tag(f"rect.bar.{kind}", x=1, y=1, width=24, height=10, rx=2)
    return tag("span", tag("svg", swatch, width=26, height=12), f"{count:,} {_MEANINGS[kind]}")


def _open_key() -> Html:
    swatch = tag("line.open.exact", x1=0, x2=26, y1=6, y2=6)
    return tag("span", tag("svg", swatch, width=26, height=12), "open end")
