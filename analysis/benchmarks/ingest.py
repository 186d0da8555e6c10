"""Ingest Reuters-21578 through the command line, at full size and at a tenth.

python -m analysis.benchmarks.ingest [--words N]
"""

import argparse
import tempfile
import time
from pathlib import Path
from statistics import median

from analysis.benchmarks.commands import run
from analysis.benchmarks.stores import built, first_texts, keep, write_records
from analysis.corpora.texts import Text
from timegraph import TimeGraph

FIRST_QUERY = "SELECT ?event WHERE { ?event a tg:Event ; tg:during cal:1986 } LIMIT 1"
QUESTIONS = (
    "When did Texaco file for bankruptcy?",
    "When did Brazil suspend interest payments?",
    "When did the earthquake hit Ecuador?",
)


def words_per_second(texts: list[Text], store: Path) -> float:
    """From the file to a first SPARQL result."""
    source = write_records(texts, store.with_suffix(".jsonl"))
    words = sum(len(text.text.split()) for text in texts)
    runs = run("ingest", source, "--db", store), run("sparql", FIRST_QUERY, "--db", store)
    seconds = sum(each.seconds for each in runs)
    print(
        f"{len(texts):,} documents, {words:,} words: {seconds:.1f} s, "
        f"{words / seconds:,.0f} words/s, {max(each.peak_bytes for each in runs) / 1e6:,.0f} MB "
        f"of memory, a store of {store.stat().st_size / 1e6:,.0f} MB"
    )
    return words / seconds


def cost_of_adding(texts: list[Text], empty: Path, full: Path) -> tuple[float, float]:
    """The stores take turns, so that both meet the same load and equally warm caches."""
    seconds: tuple[list[float], list[float]] = ([], [])
    with TimeGraph(empty) as small, TimeGraph(full) as large:
        for number, text in enumerate(texts):
            turns = list(zip((small, large), seconds, strict=True))
            for graph, times in turns[:: 1 if number % 2 else -1]:
                start = time.perf_counter()
                graph.add(text.text, text.date, "one more")
                times.append(time.perf_counter() - start)
                graph.remove("one more")
    return median(seconds[0]), median(seconds[1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, help="use only the first so many")
    words = parser.parse_args().words
    texts = first_texts(words)
    with tempfile.TemporaryDirectory() as folder:
        tenth, whole, empty = (Path(folder, f"{name}.tg") for name in ("tenth", "whole", "empty"))
        small, large = words_per_second(texts[::10], tenth), words_per_second(texts, whole)
        print(f"Speed per word at ten times the size: {large / small:.0%}")
        again = run("ingest", whole.with_suffix(".jsonl"), "--db", whole)
        print(f"Ingesting again, with nothing changed: {again.seconds:.1f} s")
        bare, loaded = cost_of_adding(texts[:60], empty, whole)
        print(
            f"Adding one document: {bare * 1e3:.1f} ms to an empty store, "
            f"{loaded * 1e3:.1f} ms to the full one ({loaded / bare:.2f} times)"
        )
        keep(whole, words)
        asks = [run("ask", question, "--db", built(words)).seconds for question in QUESTIONS]
        print(f"A cold `timegraph ask`: median {median(asks):.2f} s, most {max(asks):.2f} s")


if __name__ == "__main__":
    main()
