"""What a question gets back."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from timegraph.answers.proofs import Step
from timegraph.answers.results import EventRef, Quote
from timegraph.vocabulary.document import Factuality
from timegraph.vocabulary.viewable import Viewable

Status = Literal["answered", "bounded", "undated", "did-not-happen", "not-found", "unsupported"]


@dataclass(frozen=True, slots=True)
class Alternative:
    """Another value for what was asked: a source that disagrees, or a second time it happened."""

    value: str
    kind: Literal["disagrees", "another occurrence", "planned"]
    event: EventRef
    quote: Quote
    claimed_by: str | None  # who the text says reported it


@dataclass(frozen=True, repr=False)
class Answer(Viewable):
    """`value` is None unless the status is `answered`; a list of events has none either.

    `earliest` and `latest` are the first and last day that the texts allow.
    """

    question: str
    status: Status
    value: str | None = None
    earliest: str | None = None
    latest: str | None = None
    confidence: float = 0.0  # the chance that the value is right; without one, that the match is
    factuality: Factuality | None = None  # of the event matched: "planned", "hedged"...
    claimed_by: str | None = None
    events: list[EventRef] = field(default_factory=list)
    evidence: list[Quote] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    alternatives: list[Alternative] = field(default_factory=list)
    candidates: list[EventRef] = field(default_factory=list)  # the next nearest events

    @property
    def summary(self) -> str:
        """The result in a few words."""
        if self.value is not None:
            marked = self.factuality not in (None, "happened")
            return f"{self.value} ({self.factuality})" if marked else self.value
        if self.status == "answered":
            return f"{len(self.events)} event{'s' * (len(self.events) != 1)}"
        if self.status != "bounded" or not (self.earliest or self.latest):
            return self.status
        limits = (("no earlier than", self.earliest), ("no later than", self.latest))
        return " and ".join(f"{words} {limit}" for words, limit in limits if limit)

    def explain(self) -> str:
        """The chain of steps, for a person to read."""
        is_list = self.status == "answered" and self.value is None
        matched = [] if is_list else self.events[:2]
        lines = [f'The question matches "{event.phrase}" in {event.doc}.' for event in matched]
        lines += [step.text for step in self.steps] + self.notes
        lines = [f"{number}. {line}" for number, line in enumerate(lines, 1)]
        lines.append(f"So: {self.summary}.")
        for other in self.alternatives:
            source = other.event.doc + (f", citing {other.claimed_by}" if other.claimed_by else "")
            lines.append(f'Also {other.value} ({other.kind}): "{other.event.phrase}" in {source}.')
        if self.status == "not-found":
            lines += [f'Nearest: "{event.phrase}" in {event.doc}.' for event in self.candidates]
        return "\n".join(lines)

    def to_dict(self) -> dict[str, Any]:
        """Its fields as plain values, ready for JSON."""
        steps = [
            {"text": step.text, "link": step.link.id, "quote": step.quote and asdict(step.quote)}
            for step in self.steps
        ]
        return asdict(self) | {"steps": steps, "explanation": self.explain()}

    def __repr__(self) -> str:
        return f"<Answer {self.summary}, confidence {self.confidence:.2f}>"
