"""Whether the words round a date point to the past or to the future: a small RRM classifier.

Its weights are plain JSON, summed here, so that finding times needs no NumPy.
"""

from __future__ import annotations

import json
from functools import cache
from itertools import repeat
from pathlib import Path

from timegraph.analyser.times import clauses
from timegraph.analyser.times.rules import Around

MODEL = Path(__file__).parents[2] / "models" / "times.json"


def clues(around: Around, tense: clauses.Tense) -> dict[str, list[str]]:
    """The features, by kind. They leave out the date itself, so "yesterday" can teach "Friday"."""
    before = around.words_before(16)
    if before and before[-1] in ("on", "in"):
        before.pop()
    third, second, first = ["", "", "", *before][-3:]
    following = around.after()
    opens = len(before) <= 2 or first in (",", "said", "that", "and", "but")
    return {
        "tense": [tense.name, f"{tense.name} {first}", f"{tense.name} _ {following}"],
        "beside": [first, f"{second} {first}", f"{third} {second} {first}", f"_ {following}"],
        "near": before[-4:],
        "clause": before[-9:],
        "far": before[:-9],
        "opened" if opens else "after": around.words_after(12 if opens else 4),
    }


@cache
def _weights() -> dict[str, dict[str, float]]:
    weights: dict[str, dict[str, float]] = json.loads(MODEL.read_text("utf-8"))
    return weights


def forwardness(around: Around, tense: clauses.Tense) -> float:
    """About -1 for a date that is surely past, and 1 for one that is surely to come."""
    weights, nothing = _weights(), repeat(0.0)
    return sum(
        [
            sum(map(weights[kind].get, words, nothing))
            for kind, words in clues(around, tense).items()
        ]
    )
