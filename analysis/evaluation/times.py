"""Score `find_times`: python -m analysis.evaluation.times [--test] [--errors CORPUS]"""

import argparse
from collections.abc import Sequence

from analysis.corpora import SHARED
from analysis.corpora.texts import held_out, json_lines, timeml
from analysis.evaluation.entities import aligned, score_entities
from timegraph.analyser.times import find_times
from timegraph.vocabulary.document import Document, Timex

DEVELOPMENT = ("timebank", "aquaint", "wikiwars", "tweets")
TEST = ("platinum", "wikiwars-held-out")


def corpus(name: str) -> list[Document]:
    if not name.startswith("wikiwars"):
        return timeml("tweets.tar.xz" if name == "tweets" else f"tempeval3/{name}")
    unseen = held_out()
    return [
        document
        for document in timeml("wikiwars")
        if (f"war-{(document.id or '')[:2]}" in unseen) == (name in TEST)
    ]


def print_scores(name: str, pairs: Sequence[tuple[Sequence[Timex], Sequence[Timex]]]) -> None:
    scores = score_entities(pairs, ("type", "value"))
    columns = "  ".join(f"{measure} {score.f1:.1f}" for measure, score in scores.items())
    value = scores["value"]
    print(f"{name:18} {columns}  (P {value.precision:.1f}, R {value.recall:.1f}, n {value.gold})")


def print_errors(document: Document) -> None:
    for gold, found in aligned(document.timexes, find_times(document.text, document.date)):
        either = gold or found
        if either and not (gold and found and gold.value == found.value):
            before = document.text[max(either.start - 50, 0) : either.start]
            context = " ".join(f"{before}[{either.text}]{document.text[either.end :][:30]}".split())
            values = f"{gold.value if gold else '-'} {found.value if found else '-'}"
            print(f"{(document.id or '')[:8]} {document.date} {values} | {context}")


def print_cases() -> None:
    cases = json_lines(SHARED / "cases" / "times.jsonl")
    failed = [
        case["kind"]
        for case in cases
        if [(time.text, time.type, time.value) for time in find_times(case["text"], case["date"])]
        != [(time["text"], time["type"], time["value"]) for time in case["expect"]]
    ]
    print(f"{'cases':18} {len(cases) - len(failed)} of {len(cases)}", *failed, sep="\n  failed: ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--test", action="store_true", help="also score the held-out sets")
    parser.add_argument("--errors", choices=DEVELOPMENT, help="list a development set's errors")
    arguments = parser.parse_args()
    if arguments.errors:
        for document in corpus(arguments.errors):
            print_errors(document)
        return
    for name in DEVELOPMENT + TEST * arguments.test:
        print_scores(name, [(d.timexes, find_times(d.text, d.date)) for d in corpus(name)])
    print_cases()


if __name__ == "__main__":
    main()
