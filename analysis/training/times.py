"""Train the classifier of past and future: python -m analysis.training.times

No annotation is needed. "Yesterday" and "next month" say which way they point, and a date that is
close to the day of writing is far more likely to be that one than its twin a year away.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from analysis.corpora import texts
from analysis.training.rrm import train
from timegraph.analyser.learning.rrm import BIAS
from timegraph.analyser.times import mentions_in
from timegraph.analyser.times.arithmetic import cycle_of, occurrences
from timegraph.analyser.times.choosing import days_apart
from timegraph.analyser.times.clauses import Tense
from timegraph.analyser.times.direction import MODEL, clues
from timegraph.analyser.times.meanings import Meaning, Point, Shift, root
from timegraph.analyser.tokens import tokenise
from timegraph.vocabulary.calendar import CalendarTime, Unit, document_date

CLOSE_DAYS = 80
REGULARISATION = 30.0
LEAST_WEIGHT = 0.01


def side(meaning: Meaning, written: CalendarTime) -> float:
    """Below 0 for the past and above it for the future. 0 if the words alone do not tell."""
    first = root(meaning)
    if isinstance(first, Shift):
        return first.direction if first.basis == "speech" and not first.compares else 0
    if not isinstance(first, Point) or first.unit not in (Unit.DAY, Unit.MONTH, Unit.SEASON):
        return 0
    if first.direction is not None:
        return first.direction if first.basis == "speech" else 0
    if first.time.year is not None:
        return days if abs(days := days_apart(first.time, written)) < 300 else 0
    if cycle_of(first) != Unit.YEAR:
        return 0
    days = min((days_apart(time, written) for time in occurrences(first, written)), key=abs)
    return days if abs(days) <= CLOSE_DAYS else 0


def examples() -> Iterator[tuple[list[str], str]]:
    """Each wording counts once, so that the formulas of company news do not drown the rest."""
    seen = set()
    silver = (texts.Text("", one.date, one.text) for one in texts.timeml("tempeval3/silver.tar.xz"))
    for text in chain(silver, texts.meantime(), texts.reuters()):
        written = document_date(text.date)
        for mention in mentions_in(tokenise(text.text), written) if written else ():
            wording = (*mention.around.words_before(4), mention.around.after())
            if written and (days := side(mention.meaning, written)) and wording not in seen:
                seen.add(wording)
                found = clues(mention.around, mention.tense)
                names = {f"{kind}={word}" for kind, words in found.items() for word in words}
                yield sorted(names), "future" if days > 0 else "past"


def main() -> None:
    features, labels = zip(*examples(), strict=True)
    model = train(features, labels, regularisation=REGULARISATION, min_count=3)
    learnt = dict(zip(model.features, model.weights[:, 0].tolist(), strict=True))
    bias = learnt.pop(BIAS)
    for tense in Tense:  # every example has just one
        learnt[f"tense={tense.name}"] = learnt.get(f"tense={tense.name}", 0) + bias
    weights: dict[str, dict[str, float]] = defaultdict(dict)
    for name, weight in learnt.items():
        if abs(weight) >= LEAST_WEIGHT:
            kind, _, word = name.partition("=")
            weights[kind][word] = round(weight, 2)
    MODEL.write_text(json.dumps(weights, separators=(",", ":")) + "\n", "utf-8")
    print(f"{len(labels):,} examples, {sum(map(len, weights.values())):,} weights")


if __name__ == "__main__":
    main()
