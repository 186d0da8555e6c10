"""Passages with the words that matter marked, and the way from a result to its text."""

from __future__ import annotations

import re
from collections.abc import Iterable

from timegraph.answers.results import EventRef, Quote, Span
from timegraph.views.markup import Content, Html, Locate, clipped, join, link, tag

_MOST_MARKS, _LONGEST_ID = 12, 36


def words_href(locate: Locate, doc: str, spans: Iterable[Span]) -> str | None:
    marks = ",".join(f"{start}-{end}" for start, end in list(spans)[:_MOST_MARKS])
    return locate("document", doc=doc, marks=marks)


def quotation(quote: Quote, locate: Locate, context: int = 240) -> Html:
    """No more than `context` characters stand on either side of a mark."""
    parts: list[Content] = []
    done = 0
    for start, end in sorted(quote.marks)[:_MOST_MARKS]:
        start, end = max(start - quote.start, done), end - quote.start
        if start < end <= len(quote.text):
            parts.append(_shortened(quote.text[done:start], context if done else 0, context))
            parts.append(tag("mark", _shortened(quote.text[start:end], context, context)))
            done = end
    parts.append(_shortened(quote.text[done:], context, 0))
    href = words_href(locate, quote.doc, quote.marks or [(quote.start, quote.end)])
    return tag("blockquote", parts, " ", tag("cite", link(href, document_name(quote.doc))))


def event_line(event: EventRef, locate: Locate) -> Html:
    href = words_href(locate, event.doc, [(event.start, event.end)])
    source = tag("cite", link(href, document_name(event.doc)))
    return join(event_phrase(event), " ", status_label(event.factuality), " ", source)


def event_phrase(event: EventRef) -> Html:
    phrase = clipped(event.phrase, 120)
    word = re.search(rf"(?<!\w){re.escape(event.text)}(?!\w)", phrase)
    if word is None:
        return join(phrase)
    return join(phrase[: word.start()], tag("b", word[0]), phrase[word.end() :])


def status_label(factuality: str | None) -> Html | None:
    return None if factuality in (None, "happened") else tag("span.label.unreal", factuality)


def document_name(doc: str) -> Html:
    """A long id keeps its end, where a file's name is."""
    if len(doc) <= _LONGEST_ID:
        return tag("bdi", doc)
    end = doc[1 - _LONGEST_ID :]
    return tag("bdi", f"…{end[max(end.find('/'), 0) :]}", title=doc[-500:])


def _shortened(text: str, head: int, tail: int) -> str:
    """The first `head` and last `tail` characters, in whole words.

    >>> _shortened("one two three four five six seven eight nine ten", 9, 6)
    'one two … ten'
    """
    if len(text) <= head + tail + 20:
        return text
    first, last = text[:head].rpartition(" ")[0], text[len(text) - tail :].partition(" ")[2]
    return f"{first} … {last}"
