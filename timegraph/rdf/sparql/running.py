"""Running a query, by its text or its name."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from typing import Any

from rdflib import BNode, Graph, Literal, URIRef, Variable
from rdflib.query import Result, ResultRow

from timegraph.errors import QueryError
from timegraph.extras import require
from timegraph.rdf.named import named_query
from timegraph.rdf.patterns import Patterns
from timegraph.rdf.sparql.compiling import Query, compile_query
from timegraph.rdf.sparql.parameters import bind
from timegraph.rdf.sparql.run import Deadline, Run, Solution, held
from timegraph.rdf.terms import PREFIXES, Term, Triple
from timegraph.rdf.view import View
from timegraph.store import Store
from timegraph.vocabulary.viewable import Viewable


class Rows(Viewable, Result):
    """An rdflib Result that is complete, and so outlives its store."""

    def __iter__(self) -> Iterator[Any]:
        """rdflib's own leaves out a row in which no variable is bound."""
        if self.type != "SELECT":
            return super().__iter__()
        return (ResultRow(solution, self.vars or []) for solution in self.bindings)

    def to_pandas(self) -> Any:
        """A column for each variable. IRIs are strings, and literals are Python values."""
        pandas = require("pandas", "pandas", "to_pandas()")
        if self.type == "ASK":
            return pandas.DataFrame({"answer": [self.askAnswer]})
        names: list[Any] = ["subject", "predicate", "object"] if self.vars is None else self.vars
        rows = (
            self.graph if self.graph is not None else (map(it.get, names) for it in self.bindings)
        )
        return pandas.DataFrame(
            [list(map(_plain, row)) for row in rows], columns=list(map(str, names))
        )

    def __repr__(self) -> str:
        if self.type == "ASK":
            return f"<ASK result: {self.askAnswer}>"
        return f"<{self.type} result: {len(self)} {'rows' if self.type == 'SELECT' else 'triples'}>"


def _plain(term: Any) -> object:
    value = term.value if isinstance(term, Literal) else None
    if value is None or isinstance(value, str):
        return None if term is None else str(term)
    return float(value) if isinstance(value, Decimal) else value


def run_query(
    store: Store,
    query: str,
    bindings: Mapping[str, object] | None = None,
    timeout: float | None = None,
) -> Rows:
    """Answer SPARQL, or a named query, from one state of the store. `timeout` is in seconds."""
    if not isinstance(query, str):
        raise QueryError(f"a query must be a string, not {type(query).__name__}")
    deadline = Deadline(timeout)
    if named := named_query(query):
        named.check(bindings or {})
        query = named.text
    return run_compiled(store, compile_query(query), bindings or {}, deadline)


def run_compiled(
    store: Store, query: Query, bindings: Mapping[str, object], deadline: Deadline
) -> Rows:
    with store.reading():
        fixed = bind(store, query, bindings)
        patterns = Patterns(store.derived(View), [*query.named, *fixed.values()], deadline.check)
        try:
            return _result(query, Run(patterns, deadline, fixed))
        except RecursionError:
            raise QueryError("the query is nested too deeply") from None


def _result(query: Query, run: Run) -> Rows:
    result = Rows(query.form)
    solutions = query.operator.solve(run, {})
    if query.form == "ASK":
        result.askAnswer = next(solutions, None) is not None
    elif query.form == "SELECT":
        result.vars = list(query.columns)
        if extra := run.fixed.keys() - query.columns:
            solutions = ({k: v for k, v in it.items() if k not in extra} for it in solutions)
        result.bindings = held(solutions)
    else:
        build = _constructed if query.form == "CONSTRUCT" else _described
        result.graph = Graph()
        for prefix, namespace in PREFIXES.items():
            result.graph.bind(prefix, namespace)
        for triple in held(build(query, run, solutions)):
            run.deadline.check()
            result.graph.add(triple)
    return result


def _constructed(query: Query, run: Run, solutions: Iterable[Solution]) -> Iterator[Triple]:
    for solution in solutions:
        fresh: dict[Term, Term] = defaultdict(BNode)
        for triple in query.template:
            s, p, o = (
                solution.get(it)
                if isinstance(it, Variable)
                else fresh[it]
                if isinstance(it, BNode)
                else it
                for it in triple
            )
            if isinstance(s, URIRef | BNode) and isinstance(p, URIRef) and o is not None:
                yield s, p, o


def _described(query: Query, run: Run, solutions: Iterable[Solution]) -> Iterator[Triple]:
    """The stored triples of each resource, and of the points where it starts and ends."""
    variables = [term for term in query.described if isinstance(term, Variable)]
    found = (
        held(it[name] for it in solutions for name in variables if name in it) if variables else []
    )
    for resource in dict.fromkeys([*query.described, *found]):
        run.deadline.check()
        yield from run.patterns.description(resource)
