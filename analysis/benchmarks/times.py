"""Time `find_times` against HeidelTime, and on awkward input."""

import argparse
import time
from collections.abc import Sequence

from analysis.benchmarks import heideltime
from analysis.evaluation.times import corpus
from timegraph.analyser.times import find_times
from timegraph.analyser.tokens import tokenise
from timegraph.vocabulary.document import Document

AWKWARD = {
    "digits": "1234567890",
    "years": "1998 ",
    "month names": "January February March ",
    "no sentence break": "on 3 May the army marched for two days and then ",
}


def seconds_to_tag(texts: Sequence[tuple[str, str | None]]) -> float:
    start = time.process_time()
    for text, date in texts:
        find_times(text, date)
    return time.process_time() - start


def compare(kind: heideltime.Kind, documents: list[Document], with_peer: bool) -> None:
    whole = "\n\n".join(document.text for document in documents)
    words = len(whole.split())
    ours = words / seconds_to_tag([(document.text, document.date) for document in documents])
    start = time.process_time()
    tokenise(whole)
    limit = words / (time.process_time() - start)
    line = f"{kind}: {words:,} words, {ours:,.0f} words/s ({ours / limit:.0%} of tokenising alone)"
    if with_peer:
        theirs = heideltime.warm_words_per_second(whole, (documents[0].date or "")[:10], kind)
        line += f"; HeidelTime {theirs:,.0f} words/s; {ours / theirs:.0f} times as fast"
    print(line)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-peer", action="store_true", help="leave HeidelTime out")
    parser.add_argument("--bytes", type=int, default=1_000_000, help="size of the awkward texts")
    arguments = parser.parse_args()
    seconds_to_tag([(document.text, document.date) for document in corpus("aquaint")])  # warm up
    compare("news", corpus("timebank"), not arguments.no_peer)
    compare("narratives", corpus("wikiwars"), not arguments.no_peer)
    for name, piece in AWKWARD.items():
        text = piece * (arguments.bytes // len(piece))
        quarter = seconds_to_tag([(text[: len(text) // 4], "1998-03-06")])
        full = seconds_to_tag([(text, "1998-03-06")])
        print(f"{name}: {full:.2f} s; four times the text takes {full / quarter:.1f} times as long")


if __name__ == "__main__":
    main()
