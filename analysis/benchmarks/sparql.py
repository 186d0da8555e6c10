"""SPARQL and the store on Reuters: speed at a million words, and named queries beside two peers.

    python -m analysis.benchmarks.sparql [--words N] [--peer-words N]

The peers, rdflib's memory store and Oxigraph, hold our export of a smaller store: rdflib needs
minutes and gigabytes to load the large one. They infer nothing, so their queries compare bounds.
"""

import argparse
import io
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator, Sized
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median
from typing import Any

import pyoxigraph
from rdflib import Graph, Literal, URIRef
from rdflib.plugins.sparql import prepareQuery

from analysis.benchmarks.stores import MILLION, built
from timegraph.rdf import PREFIXES, export, named_queries, run_query
from timegraph.rdf.terms import CAL
from timegraph.store import Store, prepare

_START, _END = "time:hasBeginning/tg:{}", "time:hasEnd/tg:{}"


def _compared(*tests: tuple[str, str, str], period: tuple[str, str] = ("?period",) * 2) -> str:
    """Tests of an event's bound against the start (0) or end (1) of a unit of the calendar."""
    paths = {"start": _START, "end": _END}
    lines = []
    for number, (bound, sign, side) in enumerate(tests):
        point, name = bound.split(".")
        lines += [
            f"{period[side == 'end']} {paths[side].format('earliest')} ?limit{number} .",
            f"?event {paths[point].format(name)} ?at{number} .",
            f"FILTER (?at{number} {sign} ?limit{number})",
        ]
    return "\n".join([*lines, "?event a tg:Event"])


_WITHIN = ("start.earliest", ">=", "start"), ("end.latest", "<=", "end")
# What a peer runs in place of each inferred pattern.
PORTABLE = {
    "during": ("?event tg:during ?period", _compared(*_WITHIN)),
    "between": ("?event tg:during ?period", _compared(*_WITHIN, period=("?first", "?last"))),
    "before": ("?event tg:before ?period", _compared(("end.latest", "<=", "start"))),
    "after": ("?period tg:before ?event", _compared(("start.earliest", ">=", "end"))),
    "overlapping": (
        "?event tg:overlaps ?period",
        _compared(("start.latest", "<=", "end"), ("end.earliest", ">=", "start")),
    ),
    "costarts": (
        "?event tg:costarts ?period",
        """?period time:hasBeginning ?ours . ?ours tg:noLaterThan+ ?theirs .
           ?event time:hasBeginning ?theirs . FILTER EXISTS { ?theirs tg:noLaterThan+ ?ours }
           FILTER (?event != ?period) ?event a tg:Event""",
    ),
}


def seconds(job: Callable[[], object], repeats: int = 1) -> float:
    """The median CPU time."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return median(times)


def first_rows(path: Path) -> None:
    print("First 1,000 labelled rows, from a store just opened:")
    with Store(path) as store:
        rows = store.events_between(None, None)
        dated = [row for row in rows if row.when and row.when.startswith("1987-03-")]
    middle = f"<{dated[len(dated) // 2].iri}>"
    for pattern in (
        "?e tg:during cal:1987",
        "?e a tg:Event ; tg:during cal:1987-03",
        "?e tg:before cal:1987-03-15",
        f"?e tg:before {middle}",
        f"{middle} tg:before ?e",
    ):
        query = f"SELECT ?e ?label {{ {pattern} . ?e rdfs:label ?label }} LIMIT 1000"
        with Store(path) as store:
            took = seconds(partial(run_query, store, query))
            print(f"  {took:6.3f} s  {len(run_query(store, query)):5} rows  {pattern}")


def storage(paths: list[Path]) -> None:
    for path in paths:
        with Store(path) as store:
            ids, events = store.ids(), len(store.events())
            sample = [store.load(id).analysis for id in ids[:: len(ids) // 200 + 1]]
        with Store(path) as store:
            loading = median(seconds(partial(store.load, str(it.id))) for it in sample)
            words = [[word] for word in "company agree to sell its oil unit".split()]
            searching = seconds(partial(store.search, words, 20), 5)
        preparing = median(seconds(partial(prepare, "new", it)) for it in sample)
        ready = [prepare(f"new-{it.id}", it) for it in sample]
        with (
            tempfile.TemporaryDirectory() as folder,
            Store(shutil.copy(path, folder)) as full,
            Store(Path(folder, "new")) as new,
        ):
            into = [median(seconds(partial(it.put, [one])) for one in ready) for it in (full, new)]
        print(
            f"{len(ids):,} documents, {events:,} events, {path.stat().st_size / events:.0f} bytes"
            f" an event. Median ms: load {1e3 * loading:.2f}, search {1e3 * searching:.1f},"
            f" prepare {1e3 * preparing:.2f}, put {1e3 * into[0]:.2f}"
            f" ({1e3 * into[1]:.2f} into a new store)"
        )


def parameters(store: Store) -> Iterator[tuple[str, dict[str, URIRef | Literal]]]:
    rows = [row for row in store.events(happened=True) if row.when]
    event, day = URIRef(rows[len(rows) // 2].iri), CAL["1987-03-02"]
    chosen: dict[str, dict[str, URIRef | Literal]] = {
        "began": {"lemma": Literal("announce")},
        "ended": {"lemma": Literal("announce")},
        "between": {"first": CAL["1986"], "last": CAL["1987-02-26"]},
        "costarts": {"period": event},
        "provenance": {"event": event},
    }
    for name, query in named_queries().items():
        yield name, chosen.get(name, dict.fromkeys(query.required, day))


def beside_peers(path: Path) -> None:
    store, turtle = Store(path), io.BytesIO()
    export(store, "turtle", turtle)
    memory, oxigraph = Graph().parse(data=turtle.getvalue()), pyoxigraph.Store()
    oxigraph.bulk_load(turtle.getvalue(), pyoxigraph.RdfFormat.TURTLE)
    print(f"Named queries over {len(memory):,} triples, warm, in ms (rows):")
    print(f"  {'':12}{'timegraph':>18}{'rdflib':>18}{'Oxigraph':>18}")
    ratios = []
    for name, bindings in parameters(store):
        text = named_queries()[name].text.replace(*PORTABLE.get(name, ("", "")))
        # Oxigraph binds only variables that are selected.
        extra = "".join(f"?{it} " for it in bindings if f"SELECT ?{it} " not in text)
        values: dict[pyoxigraph.Variable, Any] = {
            pyoxigraph.Variable(key): (
                pyoxigraph.NamedNode if isinstance(term, URIRef) else pyoxigraph.Literal
            )(str(term))
            for key, term in bindings.items()
        }
        ask_rdflib = partial(memory.query, prepareQuery(text, PREFIXES), initBindings=bindings)
        selecting = text.replace("SELECT ", f"SELECT {extra}")
        ask_oxigraph = partial(oxigraph.query, selecting, prefixes=PREFIXES, substitutions=values)
        engines = (partial(run_query, store, name, bindings), ask_rdflib, ask_oxigraph)
        timed = [_timed(engine) for engine in engines]
        ratios.append([took / timed[0][0] for took, _ in timed[1:]])
        print(
            f"  {name:12}" + "".join(f"{f'{1e3 * t:.2f} ({n})':>18}" for t, n in timed), flush=True
        )
    for peer, column in zip(("rdflib", "Oxigraph"), zip(*ratios, strict=True), strict=True):
        print(
            f"{peer} takes {geometric_mean(column):.2f} times as long (geometric mean;"
            f" from {min(column):.2f} to {max(column):.1f})"
        )


def _timed(ask: Callable[[], object]) -> tuple[float, int]:
    rows: list[Sized] = []

    def job() -> None:
        rows[:] = [[tuple(row) for row in ask()]]  # type: ignore[attr-defined]

    first = seconds(job)
    return first if first > 1 else seconds(job, 5), len(rows[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=MILLION)
    parser.add_argument("--peer-words", type=int, default=50_000)
    options = parser.parse_args()
    small, large = built(options.peer_words), built(options.words)
    first_rows(large)
    storage([small, large])
    beside_peers(small)


if __name__ == "__main__":
    main()
