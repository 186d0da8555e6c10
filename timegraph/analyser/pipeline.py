"""The analyser from end to end: tokens, times, tags, chunks, events, links."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace

from timegraph.analyser.events import EventSpan, find_events, find_signals
from timegraph.analyser.links.context import link_context
from timegraph.analyser.links.draft import Draft
from timegraph.analyser.links.instances import add_plain_events, instances
from timegraph.analyser.links.participants import describe, resolve_pronouns
from timegraph.analyser.links.rules import link_by_rules
from timegraph.analyser.pairs import add_classified_links
from timegraph.analyser.syntax import parse
from timegraph.analyser.syntax.structure import Parse
from timegraph.analyser.tagger import tag
from timegraph.analyser.times import Rule, times_in
from timegraph.analyser.tokens import Tokens, tokenise
from timegraph.vocabulary.calendar import DateLike, document_date
from timegraph.vocabulary.document import Document, Event, Signal, Timex, creation_timex
from timegraph.vocabulary.memory import without_cycle_collection


@without_cycle_collection()
def analyse(text: str, date: DateLike = None, rules: Iterable[Rule] = ()) -> Document:
    """The TimeML analysis of a text written on `date`. `rules` are your own for times."""
    return _linked(*draft_of(text, date, rules))


def draft_of(text: str, date: DateLike, rules: Iterable[Rule] = ()) -> tuple[Draft, list[Timex]]:
    """The parse, times and events of a text, with no links yet."""
    written = document_date(date)
    tokens = tokenise(text)
    timexes = times_in(tokens, written, rules)
    parsed = parse(tokens, tag(tokens), timexes)
    created = creation_timex(str(written)) if written else None
    return _with_events(_draft(parsed, timexes, created), find_events(parsed, timexes)), timexes


def link_events(
    parsed: Parse, timexes: list[Timex], created: Timex | None, spans: Sequence[EventSpan]
) -> Document:
    """The document, given its times and the classifier's events. Rules may add events to those."""
    return _linked(_with_events(_draft(parsed, timexes, created), spans), timexes)


def _with_events(draft: Draft, spans: Sequence[EventSpan]) -> Draft:
    for span in spans:
        draft.add(span.first, span.stop, span.event_class, span.confidence)
    add_plain_events(draft)
    return draft


def _linked(draft: Draft, timexes: list[Timex]) -> Document:
    link_context(draft, link_by_rules(draft))
    tokens = draft.parse.tokens
    document = Document(
        tokens.text,
        timexes,
        instances(draft),
        _signals(draft),
        draft.links,
        _sentences(tokens),
        draft.created,
    )
    return add_classified_links(draft.parse, document)


def complete(document: Document) -> Document:
    """Give an annotated document the sentences, lemmas and phrases that questions are matched with.

    Its annotation stays as it is.
    """
    if document.sentences and all(event.lemma for event in document.events):
        return document
    tokens = tokenise(document.text)
    timexes = [timex for timex in document.timexes if token_range(tokens, timex)]
    draft = _draft(parse(tokens, tag(tokens), timexes), timexes, document.creation_time)
    resolve_pronouns(draft)
    events = [event if event.lemma else _described(draft, event) for event in document.events]
    return replace(document, events=events, sentences=document.sentences or _sentences(tokens))


def token_range(tokens: Tokens, thing: Timex | Event) -> range:
    return range(bisect_right(tokens.ends, thing.start), bisect_left(tokens.starts, thing.end))


def _described(draft: Draft, event: Event) -> Event:
    covered = token_range(draft.parse.tokens, event)
    if not covered:
        return event
    mention = draft.add(covered.start, covered.stop, event.event_class, 1.0)
    phrase, agent, patient = describe(draft, mention)
    return replace(event, lemma=mention.lemma, phrase=phrase, agent=agent, patient=patient)


def _draft(parsed: Parse, timexes: list[Timex], created: Timex | None) -> Draft:
    covered = {token for timex in timexes for token in token_range(parsed.tokens, timex)}
    return Draft(parsed, created, timex_tokens=covered)


def _sentences(tokens: Tokens) -> list[tuple[int, int]]:
    return [(tokens.starts[first], tokens.ends[stop - 1]) for first, stop in tokens.sentences]


def _signals(draft: Draft) -> list[Signal]:
    tokens, signals = draft.parse.tokens, list[Signal]()
    for span in find_signals(draft.parse):
        covered = range(span.first, span.stop)
        if not any(token in draft.at_token or token in draft.timex_tokens for token in covered):
            start, end = tokens.starts[span.first], tokens.ends[span.stop - 1]
            signals.append(Signal(f"s{len(signals) + 1}", start, end, tokens.text[start:end]))
    return signals
