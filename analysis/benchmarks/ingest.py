"""Ingest Reuters-21578 through the command line, at full size and at a tenth.

python -m analysis.benchmarks.ingest [--documents N]
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path
from statistics import median

import psutil

from analysis.corpora.texts import Text, reuters
from timegraph import TimeGraph

FIRST_QUERY = "SELECT ?event WHERE { ?event a tg:Event ; tg:during cal:1986 } LIMIT 1"
QUESTIONS = (
    "When did Texaco file for bankruptcy?",
    "When did Brazil suspend interest payments?",
    "When did the earthquake hit Ecuador?",
)


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_bytes: int  # of the command and its workers together


def run(*arguments: object) -> Run:
    start, peak = time.perf_counter(), 0
    command = [sys.executable, "-m", "timegraph", *map(str, arguments)]
    process = psutil.Popen(command, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
            process.wait(0.25)
    if process.returncode:
        raise SystemExit(f"timegraph {arguments[0]} failed")
    return Run(time.perf_counter() - start, peak)


def words_per_second(texts: list[Text], store: Path) -> float:
    """From the file to a first SPARQL result."""
    source = store.with_suffix(".jsonl")
    source.write_text("".join(json.dumps(asdict(text)) + "\n" for text in texts))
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
    parser.add_argument("--documents", type=int, help="use only the first so many")
    texts = list(islice(reuters(), parser.parse_args().documents))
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
        asks = [run("ask", question, "--db", whole).seconds for question in QUESTIONS]
        print(f"A cold `timegraph ask`: median {median(asks):.2f} s, most {max(asks):.2f} s")


if __name__ == "__main__":
    main()
