"""Times that label a line of a log or chronology: "14:05 - Disk fills up", "1914: War begins"."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from timegraph.analyser.tokens import Tokens
from timegraph.vocabulary.document import Timex

_SEPARATORS = frozenset(("-", "--", "—", ":", "]", "|"))
_CLOSERS = frozenset(("*", ")", "_"))
_GOES_ON = ("V", "MD", "IN", "TO", "CC", "POS", ",", ".")


def find_labels(tokens: Tokens, tags: list[str], timexes: Sequence[Timex]) -> dict[int, int]:
    """For each sentence that has a label, by its first token, the first token after the label."""
    labels: dict[int, int] = {}
    lower = tokens.lower
    sentence = range_end = -1
    for timex in timexes:
        at = bisect_right(tokens.ends, timex.start)
        if at >= len(lower):
            continue
        if at != range_end:
            sentence = tokens.item_opened_by(at)
        if sentence < 0 or timex.type not in ("DATE", "TIME"):
            continue
        stop = tokens.sentences[sentence][1]
        rest = after = bisect_left(tokens.starts, timex.end)
        while rest < stop and (lower[rest] in _SEPARATORS or lower[rest] in _CLOSERS):
            rest += 1
        if rest >= stop:
            labels.pop(tokens.sentences[sentence][0], None)
            continue
        range_end = rest if lower[after] != ":" else -1
        hyphen = rest == after + 1 and lower[after] == "-"
        if hyphen and tokens.ends[after - 1] + 1 == tokens.starts[rest]:
            continue  # "1914-18", "Friday-night"
        stamp = timex.type == "TIME" and lower[at][0].isdigit()
        stamp = stamp and (tokens.words[rest][0].isupper() or not tags[rest].startswith(_GOES_ON))
        if stamp or not _SEPARATORS.isdisjoint(lower[after:rest]):
            labels[tokens.sentences[sentence][0]] = rest
    return labels
