"""A store behind rdflib's `Graph` interface."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, NoReturn

import rdflib
from rdflib import Graph, URIRef
from rdflib.plugins.stores.memory import SimpleMemory

from timegraph.errors import QueryError
from timegraph.rdf.patterns import Patterns
from timegraph.rdf.sparql.compiling import NOT_READ_ONLY, compile_query
from timegraph.rdf.sparql.run import Deadline
from timegraph.rdf.sparql.running import Rows, run_compiled
from timegraph.rdf.stored import all_triples
from timegraph.rdf.terms import PREFIXES, Triple
from timegraph.rdf.view import View
from timegraph.store import Store

_BATCH = 1024


class _Triples(rdflib.store.Store):
    """A pattern with a fixed term gives stored and inferred triples alike. With none it gives the
    stored ones, so that the length of the graph, and a copy of it, stay linear in the text."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        names = SimpleMemory()
        self.bind, self.namespaces = names.bind, names.namespaces  # type: ignore[method-assign]
        self.prefix, self.namespace = names.prefix, names.namespace  # type: ignore[method-assign]

    def triples(self, pattern: Any, context: Any = None) -> Iterator[tuple[Triple, Iterator[Any]]]:
        store = self._store
        found: Iterator[Triple]
        with store.reading():
            generation = store.generation
            if all(term is None for term in pattern):
                found = (triple for _, triples in all_triples(store) for triple in triples)
            else:
                named = [term for term in pattern if term is not None]
                found = Patterns(store.derived(View), named).triples(*pattern)
        # No transaction stays open while the caller has control: it may never come back.
        while True:
            with store.reading():
                if store.generation != generation:
                    raise QueryError("the store changed while its triples were being read")
                batch = list(islice(found, _BATCH))
            yield from ((triple, iter(())) for triple in batch)
            if len(batch) < _BATCH:
                return

    def __len__(self, context: Any = None) -> int:
        return self._store.derived(_count)

    def query(
        self,
        query: Any,
        initNs: Mapping[str, Any],
        initBindings: Mapping[str, Any],
        queryGraph: str,
        **options: Any,
    ) -> Rows:
        base = options.get("base")
        if not isinstance(query, str):  # rdflib prepared it, and kept what it was made from
            query, initNs, base = query._original_args
        prefixes = tuple((prefix, str(name)) for prefix, name in (initNs or {}).items())
        compiled = compile_query(query, prefixes, base or "")
        given = {k: v for k, v in (initBindings or {}).items() if str(k) in compiled.variables}
        return run_compiled(self._store, compiled, given, Deadline(options.get("timeout")))

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise QueryError(NOT_READ_ONLY)

    add = addN = remove = update = _refuse


def _count(store: Store) -> int:
    return sum(1 for _, triples in all_triples(store) for _ in triples)


class _Graph(Graph):
    def __bool__(self) -> bool:
        return next(iter(self), None) is not None

    def parse(self, *_: Any, **__: Any) -> NoReturn:
        raise QueryError(NOT_READ_ONLY)

    def serialize(self, *arguments: Any, **options: Any) -> Any:
        """The stored triples. Serialisers ask subject by subject, which would infer all pairs."""
        copy = Graph(namespace_manager=self.namespace_manager)
        copy += self
        return copy.serialize(*arguments, **options)


def as_graph(store: Store) -> Graph:
    """A live, read-only view: it shows later writes too."""
    graph = _Graph(_Triples(store), URIRef("urn:timegraph:graph"))
    for prefix, namespace in PREFIXES.items():
        graph.bind(prefix, namespace)
    return graph
