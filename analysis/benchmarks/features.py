"""Every feature, through Python, the command line and HTTP, from a sentence to a Reuters store.

Python and HTTP are warm, and each command is a fresh process. A job that takes Python more than
two seconds is not repeated through the other two, whose own cost shows on the smaller subjects,
unless `--all` is given. On the Reuters store, the jobs on one text use one article.
"""

import argparse
import io
import os
import re
import shutil
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from http.client import HTTPConnection
from itertools import accumulate
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

from analysis.benchmarks.commands import run, start, watched
from analysis.benchmarks.stores import MILLION, built
from analysis.corpora.texts import Text, brown, reuters
from timegraph import TimeGraph, analyse, find_times, read_timeml, views
from timegraph.rdf import named_queries
from timegraph.store import prepare

LONG_SECONDS = 2.0
DOC = "subject"
SENTENCE = "The strike began on 3 March 1987, two days after the talks collapsed."
FRESH = {
    "import": "import timegraph",
    "add and a first answer": f"""import timegraph
graph = timegraph.TimeGraph()
graph.add({SENTENCE!r})
assert graph.ask("When did the strike begin?").value""",
}
Cell = tuple[float | None, float | None, float | None]


@dataclass(frozen=True)
class Subject:
    name: str
    text: Text
    question: str
    store: Path | None = None  # what the text is added to


@dataclass(frozen=True)
class Feature:
    name: str
    python: Callable[[], object]
    command: Sequence[object] = ()
    address: str = ""
    undo: Callable[[], object] | None = None  # restores the state that it must start from


def text_features(graph: TimeGraph, text: Text, folder: Path) -> Iterator[Feature]:
    """They leave the text in the store."""
    source, marked = folder / "text.txt", folder / "text.tml"
    source.write_text(text.text, "utf-8")
    dated = ("--date", text.date) if text.date else ()
    add = partial(graph.add, text.text, text.date, DOC)

    def forget(id: str) -> None:
        if id in graph.store:
            graph.remove(id)

    yield Feature("find_times", partial(find_times, text.text, text.date))
    yield Feature("analyse", partial(analyse, text.text, text.date), ("annotate", source, *dated))
    yield Feature("add", add, undo=partial(forget, DOC))
    document = graph.document(DOC)
    yield Feature(
        "TimeML out",
        lambda: marked.write_text(document.to_timeml(), "utf-8"),
        ("export", "--format", "timeml", "--doc", DOC),
    )
    yield Feature("TimeML in", partial(read_timeml, marked))
    ingest = partial(graph.ingest, source, text.date)
    yield Feature("ingest", ingest, ("ingest", source, *dated), undo=partial(forget, source.name))
    restore = partial(graph.store.put, [prepare(source.name, document)])
    remove = partial(graph.remove, source.name)
    yield Feature("remove", remove, ("remove", source.name), undo=restore)
    forget(source.name)


def store_features(graph: TimeGraph, question: str) -> Iterator[Feature]:
    def page(view: str, **fields: str) -> str:
        return "/?" + urlencode({"view": view, **fields})

    events = graph.events(doc=DOC)
    relation = partial(graph.relation, events[0], events[len(events) // 2])
    ask = partial(graph.ask, question)
    yield Feature("ask", ask, ("ask", question), "/ask?" + urlencode({"q": question}))
    yield Feature("relation", relation)
    yield Feature("timeline", graph.timeline, ("timeline",))
    yield Feature("conflicts", graph.conflicts, ("conflicts",))
    yield Feature("corrections", graph.corrections, ("correct", "list"))
    values = {"lemma": "announce", "event": events[0].iri, "first": "1986", "last": "1987-02"}
    for name, query in named_queries().items():
        bound = {key: values.get(key, "1987-03-03") for key in query.required}
        options = [part for key, value in bound.items() for part in ("--bind", f"{key}={value}")]
        fields = {f"${key}": value for key, value in bound.items()}
        yield Feature(
            f"query {name}",
            partial(graph.sparql, name, **bound),
            ("sparql", name, *options, "--format", "csv"),
            page("sparql", query=query.text, **fields),
        )
    for format in ("turtle", "csv"):
        export = partial(graph.export, os.devnull, format)
        yield Feature(f"export {format}", export, ("export", "--format", format))
    shown: dict[str, tuple[Callable[[], object], str]] = {
        "graph": (lambda: graph, page("documents")),
        "answer": (ask, page("ask", q=question)),
        "document": (partial(graph.document, DOC), page("document", doc=DOC)),
        "order": (partial(views.order, graph, DOC), page("order", doc=DOC)),
        "relation": (relation, ""),
        "timeline": (graph.timeline, page("timeline")),
        "conflicts": (graph.conflicts, page("conflicts")),
    }
    for name, (result, address) in shown.items():
        command = ("timeline", "--html") if name == "timeline" else ()
        yield Feature(f"view {name}", partial(_draw, result), command, address)


def _draw(result: Callable[[], object]) -> None:
    views.save(result(), io.BytesIO(), limit=50)


@contextmanager
def served(store: Path) -> Iterator[tuple[Callable[[str], None], int]]:
    """A function that gets an address from a server of our own, and that server's process id."""
    with start("serve", "--db", store, "--port", 0) as server:
        try:
            said = server.stderr.readline() if server.stderr else ""
            if not (port := re.search(r":(\d+)/", said)):
                raise SystemExit(f"timegraph serve failed: {said}")

            def get(address: str) -> None:
                connection = HTTPConnection("127.0.0.1", int(port[1]))
                connection.request("GET", address)
                response = connection.getresponse()
                response.read()
                connection.close()
                if response.status != 200:
                    raise SystemExit(f"{address[:60]} gave status {response.status}")

            yield get, server.pid
        finally:
            server.terminate()


def warm_seconds(job: Callable[[], object], undo: Callable[[], object] | None = None) -> float:
    """The best of three runs, or of fewer when they are long."""
    times: list[float] = []
    while len(times) < 3 and sum(times) < LONG_SECONDS / (2 if times[1:] else 1):
        if undo:
            undo()
        began = time.perf_counter()
        job()
        times.append(time.perf_counter() - began)
    return min(times)


def measure(subject: Subject, everything: bool) -> tuple[dict[str, Cell], Cell]:
    """Seconds for each feature, and the peak bytes."""
    cells: dict[str, Cell] = {}
    commands_peak = 0
    with tempfile.TemporaryDirectory() as name:
        store = Path(name, "subject.tg")
        if subject.store:
            shutil.copy(subject.store, store)
        with (
            TimeGraph(store) as graph,
            served(store) as (get, pid),
            watched(pid) as server,
            watched(os.getpid(), with_workers=False) as own,
        ):
            get("/documents")
            for features in (
                text_features(graph, subject.text, Path(name)),
                store_features(graph, subject.question),
            ):
                for feature in features:
                    python, command, http = warm_seconds(feature.python, feature.undo), None, None
                    is_repeated = everything or python < LONG_SECONDS
                    if feature.command and is_repeated:
                        if feature.undo:
                            feature.undo()
                        done = run(*feature.command, "--db", store)
                        command, commands_peak = done.seconds, max(commands_peak, done.peak_bytes)
                    if feature.address and (is_repeated or feature.name.startswith("view")):
                        http = warm_seconds(partial(get, feature.address))
                    cells[feature.name] = python, command, http
    return cells, (own.peak_bytes, commands_peak, server.peak_bytes)


def subjects(book_words: int, store_words: int | None) -> list[Subject]:
    samples = [sample.text for sample in brown()]
    totals = accumulate(len(sample.split()) for sample in samples)
    book = "\n\n".join(it for it, n in zip(samples, totals, strict=True) if n <= book_words)
    article, showers = next(reuters()), "When did the showers in Bahia begin?"
    return [
        Subject("sentence", Text(DOC, "1987-03-10", SENTENCE), "When did the strike begin?"),
        Subject(f"article, {len(article.text.split())} words", article, showers),
        Subject(
            f"book, {len(book.split()):,} words", Text(DOC, None, book), "When did the jury meet?"
        ),
        Subject(
            f"Reuters, {f'{store_words:,} words' if store_words else 'all'}",
            article,
            showers,
            built(store_words),
        ),
    ]


def _row(label: str, cells: Sequence[Cell], scale: float) -> str:
    def number(value: float | None) -> str:
        return "-" if value is None else f"{value * scale:,.{int(value * scale < 10)}f}"

    return f"{label:19}" + "".join(
        f"|{number(a):>8}{number(b):>7}{number(c):>7} " for a, b, c in cells
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--small", action="store_true", help="a twentieth of the book and store")
    parser.add_argument("--all", action="store_true", help="all of Reuters, and every interface")
    options = parser.parse_args()
    share = 20 if options.small else 1
    chosen = subjects(500_000 // share, None if options.all and share == 1 else MILLION // share)
    helps = median(run("--help").seconds for _ in range(5))
    print(f"From a fresh process: --help {helps:.3f} s", end="", flush=True)
    for label, code in FRESH.items():
        print(
            f", {label} {median(run(code, program=['-c']).seconds for _ in range(3)):.3f} s", end=""
        )
    print(f"\n{'ms':19}" + "".join(f"| {subject.name:22}" for subject in chosen))
    print(" " * 19 + f"|{'Python':>8}{'CLI':>7}{'HTTP':>7} " * len(chosen), flush=True)
    rows: dict[str, list[Cell]] = defaultdict(list)
    peaks = []
    for subject in chosen:
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:  # so that its peak is its own
            cells, peak = fresh.submit(measure, subject, options.all).result()
        peaks.append(peak)
        for name, cell in cells.items():
            rows[name].append(cell)
    print("\n".join(_row(name, row, 1e3) for name, row in rows.items()))
    print(_row("peak memory, MB", peaks, 1e-6))


if __name__ == "__main__":
    main()
