"""A text with its times, events and signals marked. A long one is shown a part at a time."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from timegraph.answers.results import Span
from timegraph.views.arcs import arcs, drawable, link_text
from timegraph.views.markup import (
    Content,
    Html,
    Locate,
    clipped,
    counted,
    heading,
    join,
    left_out,
    link,
    note,
    tag,
)
from timegraph.views.quotes import status_label
from timegraph.vocabulary.document import Document, Event, Link, Signal, Timex

SENTENCES = 60
_LEAD_IN = 3  # sentences before the one that a link leads to
_LONGEST = 1500  # characters; a longer sentence takes several rows
_MOST_LISTED = 40
_PARAGRAPH = re.compile(r"\S.*(?:\n[ \t]*\S.*)*")
Marked = Event | Timex | Signal


@dataclass(frozen=True, slots=True)
class _Setting:
    document: Document
    locate: Locate
    marks: Sequence[Span]
    set_aside: Collection[str]


def document_view(
    document: Document,
    locate: Locate,
    start: int = 0,
    limit: int = SENTENCES,
    marks: Sequence[Span] = (),
    set_aside: Collection[str] = (),
) -> Html:
    """`limit` sentences from the character `start`, or around `marks`, which stand out."""
    spans = list(_rows(document))
    first = bisect_right(spans, min(marks)[0] if marks else start, key=lambda span: span[1])
    if marks:
        first = 0 if first < limit - _LEAD_IN else first - _LEAD_IN
    first = max(min(first, len(spans) - 1), 0)
    shown = spans[first : first + limit]
    things, links = _by_row(document, shown)
    setting = _Setting(document, locate, marks, set_aside)
    drawn = [drawable(links[n], document.by_id, *span) for n, span in enumerate(shown)]
    rows = [_row(setting, span, things[n], links[n], drawn[n]) for n, span in enumerate(shown)]
    paging = _paging(setting, spans, first, limit)
    counts = {
        "time": len(document.timexes),
        "event": len(document.events),
        "signal": len(document.signals),
    }
    return join(
        heading(
            clipped(document.id or "Document"),
            tag("span.muted", f"written {document.date}" if document.date else "no date"),
            *(tag(f"span.{kind}", counted(count, kind)) for kind, count in counts.items()),
        ),
        _arcs_note(sum(map(len, drawn)), sum(map(len, links.values()))),
        paging,
        rows,
        paging,
    )


def _rows(document: Document) -> Iterator[Span]:
    """Annotation read from a file may have no sentences: then paragraphs stand in."""
    for start, end in document.sentences or map(re.Match.span, _PARAGRAPH.finditer(document.text)):
        while end - start > _LONGEST:
            cut = document.text.rfind(" ", start + _LONGEST // 2, start + _LONGEST) + 1
            cut = cut or start + _LONGEST
            yield start, cut
            start = cut
        yield start, end


def _by_row(
    document: Document, spans: Sequence[Span]
) -> tuple[dict[int, list[Marked]], dict[int, list[Link]]]:
    """A link goes with its source, or with its target if the source is not in the text."""
    things: dict[int, list[Marked]] = defaultdict(list)
    links: dict[int, list[Link]] = defaultdict(list)
    if not spans:
        return things, links
    starts, last = [start for start, _ in spans], spans[-1][1]
    row_of = {}
    marked: list[Marked] = [*document.timexes, *document.events, *document.signals]
    for thing in marked:
        if starts[0] <= thing.start < last and thing.end > thing.start:
            row_of[thing.id] = bisect_right(starts, thing.start) - 1
            things[row_of[thing.id]].append(thing)
    by_id = document.by_id
    for each in document.links:
        if each.source in row_of:
            if each.target in by_id:
                links[row_of[each.source]].append(each)
        elif each.target in row_of and (it := by_id.get(each.source)) and it.start == it.end:
            links[row_of[each.target]].append(each)
    return things, links


def _row(
    setting: _Setting, span: Span, things: list[Marked], links: list[Link], drawn: list[Link]
) -> Html:
    document, (start, end) = setting.document, span
    parts: list[Content] = []
    done = start
    for thing in sorted(things, key=lambda it: (it.start, -it.end)):
        if thing.start >= done:
            parts += [document.text[done : thing.start], _marked(setting, thing, end)]
            done = min(thing.end, end)
    parts.append(document.text[done:end])
    is_found = any(start <= mark[0] < end for mark in setting.marks)
    is_first = is_found and start <= min(setting.marks)[0]
    return tag(
        "div.sentence.found" if is_found else "div.sentence",
        tag("div.words", parts, _listed(setting, [it for it in links if it not in drawn])),
        arcs(drawn, document.by_id, setting.set_aside) if drawn else None,
        id="found" if is_first else None,
    )


def _marked(setting: _Setting, thing: Marked, end: int) -> Html:
    words: Content = setting.document.text[thing.start : min(thing.end, end)]
    if any(first < thing.end and thing.start < last for first, last in setting.marks):
        words = tag("mark", words)
    if isinstance(thing, Signal):
        return tag("span.signal", words, title="signal")
    if isinstance(thing, Timex):
        doubt = "no such day" if thing.invalid else "guessed" if thing.guessed else None
        value = " ".join(filter(None, (thing.mod or thing.quant, thing.value)))
        label = tag("span.value", f" {clipped(value, 40)}") if value != thing.text else None
        title = f"{thing.id}: {thing.type}"
        return join(tag("span.time", words, label, title=title), status_label(doubt))
    facts = (thing.event_class, thing.tense, thing.aspect, thing.modality)
    title = f"{thing.id}: {', '.join(it.lower() for it in facts if it and it != 'NONE')}"
    href = setting.locate("event", doc=setting.document.id, id=thing.id)
    title = clipped(f"{title}. {thing.phrase}", 240)
    return join(tag("span.event", link(href, words), title=title), status_label(thing.factuality))


def _listed(setting: _Setting, links: list[Link]) -> Html | None:
    if not links:
        return None
    items = (
        tag(
            "li",
            f"{each.id}: {link_text(each, setting.document.by_id)}",
            status_label("set aside" if each.id in setting.set_aside else None),
        )
        for each in sorted(links, key=lambda it: -it.confidence)[:_MOST_LISTED]
    )
    return tag(
        "details",
        tag("summary", f"{counted(len(links), 'link')} not drawn"),
        tag("ul", items),
        left_out(len(links), _MOST_LISTED, "link"),
    )


def _arcs_note(drawn: int, total: int) -> Html | None:
    if drawn == total:
        return None
    return note(
        f"Arcs show {drawn:,} of the {counted(total, 'link')} here: the surest that a sentence "
        "states in words. Links to other sentences, and those that come from tense, the run of the "
        "story or a classifier, are listed under their sentence."
    )


def _paging(setting: _Setting, spans: Sequence[Span], first: int, limit: int) -> Html | None:
    last = min(first + limit, len(spans))
    if last - first == len(spans):
        return None
    parts: list[Content] = [f"Sentences {first + 1:,} to {last:,} of {len(spans):,}."]
    for name, row in (("Earlier", max(first - limit, 0)), ("Later", last)):
        if row not in (first, len(spans)):
            start = spans[row][0]
            href = setting.locate("document", doc=setting.document.id, start=start)
            call = tag("code", f"views.show(document, start={start})")
            parts += [" ", link(href, name) if href else join(f"{name}: ", call)]
    return note(parts)
