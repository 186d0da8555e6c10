"""An answer: its value, the event that it is about, the words behind it, and the derivation."""

from __future__ import annotations

from collections.abc import Sequence

from timegraph.answers.answer import Alternative, Answer
from timegraph.answers.results import EventRef
from timegraph.views.chains import proof_view
from timegraph.views.markup import (
    Content,
    Html,
    Locate,
    clipped,
    heading,
    join,
    left_out,
    note,
    tag,
)
from timegraph.views.quotes import event_line, quotation

EVENTS = 20
_MOST_QUOTES = 6


def answer_view(answer: Answer, locate: Locate, limit: int = EVENTS) -> Html:
    is_list = answer.status == "answered" and answer.value is None
    nearest = answer.candidates if answer.status == "not-found" else []
    others = (_alternative(it, locate) for it in answer.alternatives[:_MOST_QUOTES])
    return join(
        tag("p.question", clipped(answer.question, 400)),
        heading(
            tag("span.answer", answer.summary),
            tag(f"span.label.{answer.status}", answer.status)
            if answer.summary != answer.status
            else None,
            tag("span.muted", "; ".join(_remarks(answer))),
        ),
        (note(clipped(line, 600)) for line in answer.notes[:limit]),
        _section("Events" if is_list else "Matched", _events(answer.events, locate, limit)),
        _section(
            "Evidence",
            (quotation(quote, locate) for quote in answer.evidence[:_MOST_QUOTES]),
            left_out(len(answer.evidence), _MOST_QUOTES, "quote"),
        ),
        _section("Derivation", proof_view(answer.steps, locate) if answer.steps else None),
        _section("Also", others, left_out(len(answer.alternatives), _MOST_QUOTES, "other value")),
        _section("Nearest events", _events(nearest, locate, limit)),
    )


def _remarks(answer: Answer) -> list[str]:
    remarks = [f"confidence {answer.confidence:.2f}"] if answer.events else []
    if answer.claimed_by:
        remarks.append(f"according to {clipped(answer.claimed_by, 80)}")
    if answer.value and answer.earliest and answer.latest and answer.earliest != answer.latest:
        remarks.append(f"between {answer.earliest} and {answer.latest}")
    return remarks


def _section(title: str, *content: Content) -> Html | None:
    body = join(content)
    return join(tag("div.section", title), body) if body else None


def _events(events: Sequence[EventRef], locate: Locate, limit: int) -> Html | None:
    if not events:
        return None
    items = (tag("li", event_line(event, locate)) for event in events[:limit])
    return join(tag("ul.plain", items), left_out(len(events), limit, "event"))


def _alternative(other: Alternative, locate: Locate) -> Html:
    source = f"according to {clipped(other.claimed_by, 80)}" if other.claimed_by else None
    label = tag("span.label.unreal", other.kind)
    return join(
        tag("p", tag("b", other.value), " ", label, " ", source), quotation(other.quote, locate)
    )
