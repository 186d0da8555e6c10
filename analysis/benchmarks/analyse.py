"""Time `analyse` against HeidelTime, which finds times only, on one core and in one run."""

import argparse
import time
from collections.abc import Sequence

from analysis.benchmarks import heideltime
from analysis.corpora.texts import timeml
from timegraph.analyser.pipeline import analyse


def words_per_second(texts: Sequence[str], dates: Sequence[str]) -> float:
    start = time.process_time()
    for text, date in zip(texts, dates, strict=False):
        analyse(text, date)
    return sum(len(text.split()) for text in texts) / (time.process_time() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-peer", action="store_true", help="leave HeidelTime out")
    parser.add_argument("--documents", type=int, help="use only so many of TimeBank's")
    arguments = parser.parse_args()
    documents = timeml("tempeval3/timebank")[: arguments.documents]
    texts, dates = [one.text for one in documents], [(one.date or "")[:10] for one in documents]
    whole = "\n\n".join(texts)
    analyse("The ferry sailed on Monday, and sank.", dates[0])  # neither side's start-up counts
    ours = words_per_second(texts, dates)
    print(f"{len(whole.split()):,} words in {len(texts)} documents: {ours:,.0f} words/s")
    print(f"the same as one document: {words_per_second([whole], dates):,.0f} words/s")
    if not arguments.no_peer:
        theirs = heideltime.warm_words_per_second(whole, dates[0])
        print(f"HeidelTime: {theirs:,.0f} words/s; analyse is {ours / theirs:.1f} times as fast")


if __name__ == "__main__":
    main()
