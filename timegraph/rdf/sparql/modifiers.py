"""What a SELECT does with its solutions: groups, sorts, projects and cuts them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial, reduce
from itertools import islice
from typing import Any, NamedTuple

from rdflib import Literal, Variable
from rdflib.plugins.sparql.sparql import SPARQLError

from timegraph.rdf.sparql.algebra import NONE, Operator, Unary
from timegraph.rdf.sparql.expressions import value_of
from timegraph.rdf.sparql.run import Expression, Run, Solution, check_size, held
from timegraph.rdf.sparql.values import arithmetic, sort_key
from timegraph.rdf.terms import TRUE, Term, integer


class Aggregate(NamedTuple):
    variable: Variable
    function: str  # as the parser names it: Count, Sum, Avg, Min, Max, Sample or GroupConcat
    expression: Expression | None  # None for COUNT(*)
    distinct: bool
    separator: str


def _sum(terms: Sequence[Term]) -> Term:
    zero: Term = integer(0)
    return reduce(partial(arithmetic, "+"), terms, zero)


_FUNCTIONS: dict[str, Callable[[list[Term]], Term | None]] = {
    "Count": lambda terms: integer(len(terms)),
    "Sum": _sum,
    "Avg": lambda terms: arithmetic("/", _sum(terms), integer(len(terms))) if terms else integer(0),
    "Min": lambda terms: min(terms, key=sort_key, default=None),
    "Max": lambda terms: max(terms, key=sort_key, default=None),
    "Sample": lambda terms: next(iter(terms), None),
}


class Group(Unary):
    def __init__(
        self,
        inner: Operator,
        keys: Sequence[Expression],
        aggregates: Sequence[Aggregate],
    ) -> None:
        super().__init__(inner)
        self.keys, self.aggregates = keys, aggregates
        self.variables |= {aggregate.variable for aggregate in aggregates}
        self.certain = NONE

    def solve(self, run: Run, hints: Solution) -> Iterator[Solution]:
        groups: dict[tuple[Term | None, ...], tuple[Solution, list[Any]]] = {}
        size = 0
        for solution in self.inner.solve(run, {}):
            key = tuple([value_of(expression, run, solution) for expression in self.keys])
            if key not in groups:
                groups[key], size = (solution, self._empty()), size + 1
            states = groups[key][1]
            for number, aggregate in enumerate(self.aggregates):
                size += _collect(aggregate, _term(aggregate, run, solution), states, number)
            check_size(size)
        if not groups and not self.keys:
            groups[()] = run.fixed, self._empty()
        # A variable that is neither grouped nor aggregated keeps its first value, as with SAMPLE.
        for first, states in groups.values():
            results = zip(self.aggregates, map(_result, self.aggregates, states), strict=True)
            yield first | {it.variable: term for it, term in results if term is not None}

    def _empty(self) -> list[Any]:
        return [
            {} if it.distinct else 0 if it.function == "Count" else [] for it in self.aggregates
        ]


def _term(aggregate: Aggregate, run: Run, solution: Solution) -> object:
    if aggregate.expression:
        return value_of(aggregate.expression, run, solution)
    return frozenset(solution.items()) if aggregate.distinct else TRUE


def _collect(aggregate: Aggregate, term: object, states: list[Any], number: int) -> bool:
    """Returns whether one more value is now held."""
    state = states[number]
    if term is None or (aggregate.distinct and term in state):
        return False
    if aggregate.distinct:
        state[term] = None
    elif aggregate.function == "Count":
        states[number] += 1
        return False
    else:
        state.append(term)
    return True


def _result(aggregate: Aggregate, state: Any) -> Term | None:
    if isinstance(state, int):
        return integer(state)
    if aggregate.function == "GroupConcat":
        return Literal(aggregate.separator.join(map(str, state)))
    try:
        return _FUNCTIONS[aggregate.function](list(state))
    except SPARQLError:
        return None


class Order(Unary):
    def __init__(self, inner: Operator, keys: Sequence[tuple[Expression, bool]]) -> None:
        super().__init__(inner)
        self.keys = keys  # each with whether it descends

    def solve(self, run: Run, hints: Solution) -> Iterator[Solution]:
        def key(expression: Expression, solution: Solution) -> Any:
            run.deadline.check()
            return sort_key(value_of(expression, run, solution))

        solutions = held(self.inner.solve(run, hints))
        for expression, descending in reversed(self.keys):
            solutions.sort(key=partial(key, expression), reverse=descending)
        return iter(solutions)


class Project(Unary):
    def __init__(self, inner: Operator, columns: Sequence[Variable], distinct: bool) -> None:
        super().__init__(inner)
        self.columns, self.distinct = columns, distinct
        self.variables = frozenset(columns)
        self.certain &= self.variables

    def cost(self, bound: frozenset[Variable]) -> float:
        return self.inner.cost(bound & self.variables)

    def solve(self, run: Run, hints: Solution) -> Iterator[Solution]:
        names = [*self.columns, *run.fixed]
        solutions = self.inner.solve(run, {it: hints[it] for it in self.columns if it in hints})
        if self.distinct:
            solutions = self._distinct(solutions)
        return ({name: it[name] for name in names if name in it} for it in solutions)

    def _distinct(self, solutions: Iterable[Solution]) -> Iterator[Solution]:
        seen = set()
        for solution in solutions:
            key = tuple(map(solution.get, self.columns))
            if key not in seen:
                seen.add(key)
                check_size(len(seen))
                yield solution


class Slice(Unary):
    def __init__(self, inner: Operator, offset: int, limit: int | None) -> None:
        super().__init__(inner)
        self.offset, self.limit = offset, limit

    def solve(self, run: Run, hints: Solution) -> Iterator[Solution]:
        return islice(islice(self.inner.solve(run, {}), self.offset, None), self.limit)
