"""Trains the model that dates an event from the dates around it.

It learns from two kinds of model-made label: a date or none for every event of some documents,
and the answers to questions, which say more about the events that people ask after.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from analysis.corpora.texts import json_lines
from analysis.questions import FOLDER, own_questions, own_texts, source_texts
from analysis.training.rrm import fit
from timegraph.analyser.learning.rrm import BIAS, Classifier, encode
from timegraph.analyser.links.context import CONTEXT_FILE, WIDTHS, guesses
from timegraph.analyser.links.rules import link_by_rules
from timegraph.analyser.pipeline import draft_of
from timegraph.answers.questions import read_question
from timegraph.vocabulary.calendar import CalendarTime, Unit

REGULARISATION = 20.0
ASKED_WEIGHT = 2.0


@dataclass(frozen=True)
class Label:
    time: CalendarTime | None
    finest: Unit = Unit.DAY  # "in what year?" says nothing of the month
    weight: float = 1.0


@dataclass(frozen=True)
class Example:
    doc: str
    features: list[str]
    holds: list[bool | None]  # at each width; None where the label cannot tell
    weight: float


def labels() -> dict[str, dict[int, Label]]:
    """By document, then by the offset of the event's word."""
    found: dict[str, dict[int, Label]] = defaultdict(dict)
    for record in json_lines(FOLDER / "dates.jsonl"):
        for value, offsets in record["dates"].items():
            found[record["doc"]].update(dict.fromkeys(offsets, Label(CalendarTime.parse(value))))
    for one in own_questions():
        question = read_question(one.question)
        if one.kind == "when" and one.events and question and question.kind == "date":
            time = CalendarTime.parse(one.answer or "")
            found[one.doc][one.events[0][0]] = Label(time, question.unit or Unit.DAY, ASKED_WEIGHT)
    return found


def examples() -> Iterator[Example]:
    texts = source_texts() | own_texts()[0]
    for doc, labelled in labels().items():
        draft, _ = draft_of(texts[doc].text, texts[doc].date)
        for event, station, features in guesses(draft, link_by_rules(draft)):
            if label := labelled.get(draft.parse.tokens.starts[event.first]):
                holds = [_holds(label, station.time, unit) for unit in WIDTHS]
                yield Example(doc, features, holds, label.weight)


def _holds(label: Label, guess: CalendarTime, unit: Unit) -> bool | None:
    if guess.unit > unit:
        return None
    time = label.time
    if time is None:
        return False
    if time.unit <= unit:
        return time.within(unit) == guess.within(unit)
    return None if label.finest > unit and guess.within(time.unit) == time else False


def train(data: list[Example]) -> Classifier:
    seen: dict[str, set[str]] = defaultdict(set)
    for example in data:
        for name in example.features:
            seen[name].add(example.doc)
    names = sorted({BIAS, *(name for name, docs in seen.items() if len(docs) >= 3)})
    rows = {name: row for row, name in enumerate(names)}
    encoded = encode([example.features for example in data], rows)
    matrix = csr_array(encoded, (len(data), len(names) + 1))[:, :-1]
    columns = [
        fit(
            matrix,
            [bool(example.holds[width]) for example in data],
            [example.weight * (example.holds[width] is not None) for example in data],
            REGULARISATION,
        )
        for width in range(len(WIDTHS))
    ]
    return Classifier([unit.name for unit in WIDTHS], names, np.stack(columns, 1))


def main() -> None:
    train(list(examples())).save(CONTEXT_FILE)


if __name__ == "__main__":
    main()
