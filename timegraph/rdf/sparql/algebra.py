"""The operators of a graph pattern.

`solve` gives an operator's own solutions, each with the run's fixed values. `hints` are values that
the caller is about to join them with: an operator may leave out what would not fit those, but its
expressions never see them. So scope is as the standard has it, and a join still works row by row.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rdflib import Variable
from rdflib.plugins.sparql.sparql import SPARQLError

from timegraph.rdf.sparql.run import Expression, Run, Solution, held
from timegraph.rdf.sparql.values import truth

Variables = frozenset[Variable]
NONE: Variables = frozenset()
_PASSING = 0.05  # the share of solutions that a condition is expected to pass


class Condition(NamedTuple):
    test: Expression
    variables: Variables  # none if it must be tried on each whole solution, as RAND() must


class Operator:
    variables: Variables = NONE  # that a solution may bind
    certain: Variables = NONE  # that every solution binds

    def solve(self, run: Run, hints: Solution) -> Iterator[Solution]:
        raise NotImplementedError

    def cost(self, bound: Variables) -> float:
        """Roughly how many solutions there are when these variables have values."""
        raise NotImplementedError

    def join(self, run: Run, solutions: Iterable[Solution]) -> Iterator[Solution]:
        check = run.deadline.check
        for left in solutions:
            for right in self.solve(run, left):
                check()
                if compatible(left, right):
                    yield left | right

    def where(self, conditions: Sequence[Condition]) -> Operator:
        return Filter(self, conditions) if conditions else self


def compatible(left: Solution, right: Solution) -> bool:
    for variable, term in right.items():
        other = left.get(variable, term)
        if other is not term and other != term:
            return False
    return True


def passing(run: Run, condition: Condition, solutions: Iterable[Solution]) -> Iterator[Solution]:
    test = condition.test
    for solution in solutions:
        try:
            passed = truth(test(run, solution))
        except SPARQLError:
            continue
        if passed:
            yield solution


class Join(Operator):
    """Its parts run cheapest first, and each condition as soon as its variables have values."""

    def __init__(self, parts: Sequence[Operator], conditions: Sequence[Condition] = ()) -> None:
        self.parts, self.conditions = parts, conditions
        self.variables = NONE.union(*(part.variables for part in parts))
        self.certain = NONE.union(*(part.certain for part in parts))
        self._plans: dict[Variables, tuple[list[Operator | Condition], float]] = {}

    def where(self, conditions: Sequence[Condition]) -> Operator:
        return Join(self.parts, [*self.conditions, *conditions])

    def cost(self, bound: Variables) -> float:
        return self._plan(bound & self.certain)[1]

    def solve(self, run: Run, hints: Solution) -> Iterator[Solution]:
        seed = {variable: hints[variable] for variable in self.certain if variable in hints}
        seed.update(run.fixed)
        solutions = iter([seed])
        for step in self._plan(self.variables.intersection(seed))[0]:
            is_test = isinstance(step, Condition)
            solutions = passing(run, step, solutions) if is_test else step.join(run, solutions)  # type: ignore
        return solutions

    def _plan(self, given: Variables) -> tuple[list[Operator | Condition], float]:
        if given in self._plans:
            return self._plans[given]
        steps: list[Operator | Condition] = []
        parts, waiting = list(self.parts), list(self.conditions)
        bound, certain, total = given, given, 1.0

        def cost(part: Operator) -> float:
            tested = _ready(waiting, self.variables, certain | part.certain)
            return part.cost(bound) * (_PASSING if tested else 1)

        while parts:
            part = min(parts, key=cost)
            parts.remove(part)
            total *= max(cost(part), 1)
            own = _ready(waiting, self.variables, part.certain)
            if own and steps and bound.isdisjoint(part.variables):  # sift it once, not for each row
                part, waiting = Kept(Join([part], own)), [it for it in waiting if it not in own]
            bound, certain = bound | part.variables, certain | part.certain
            ready = _ready(waiting, self.variables, certain)
            waiting = [it for it in waiting if it not in ready]
            steps += [part, *ready]
        return self._plans.setdefault(given, (steps + waiting, total))


def _ready(conditions: Sequence[Condition], scope: Variables, known: Variables) -> list[Condition]:
    """The conditions that already have each value that their scope can give them."""
    return [it for it in conditions if it.variables and it.variables & scope <= known]


class Unary(Operator):
    def __init__(self, inner: Operator) -> None:
        self.inner, self.variables, self.certain = inner, inner.variables, inner.certain

    def cost(self, bound: Variables) -> float:
        return self.inner.cost(bound)


class Filter(Unary):
    def __init__(self, inner: Operator, conditions: Sequence[Condition]) -> None:
        super().__init__(inner)
        self.conditions = conditions

    def solve(self, run: Run, hints: Solution) -> Iterator[Solution]:
        solutions = self.inner.solve(run, hints)
        for condition in self.conditions:
            solutions = passing(run, condition, solutions)
        return solutions


class RowByRow(Unary):
    """It adds to, or drops, each solution of `inner`. So a condition on those can go first."""

    def where(self, conditions: Sequence[Condition]) -> Operator:
        early = _ready(conditions, self.variables, self.inner.certain)
        self.inner = self.inner.where(early)
        return super().where([it for it in conditions if it not in early])


class Extend(RowByRow):
    def __init__(self, inner: Operator, variable: Variable, expression: Expression) -> None:
        super().__init__(inner)
        self.variable, self.expression = variable, expression
        self.variables |= {variable}

    def solve(self, run: Run, hints: Solution) -> Iterator[Solution]:
        variable, expression = self.variable, self.expression
        for solution in self.inner.solve(run, hints):
            try:
                term = expression(run, solution)
            except SPARQLError:
                yield solution
                continue
            known = solution.get(variable, term)
            if known is term or known == term:
                yield solution | {variable: term}


class Optional(RowByRow):
    def __init__(self, inner: Operator, right: Operator, conditions: Sequence[Condition]) -> None:
        super().__init__(inner)
        self.right, self.conditions = looked_up(right, inner.variables), conditions
        self.variables |= right.variables

    def solve(self, run: Run, hints: Solution) -> Iterator[Solution]:
        for left in self.inner.solve(run, hints):
            joined = self.right.join(run, (left,))
            for condition in self.conditions:
                joined = passing(run, condition, joined)
            yield next(joined, left)
            yield from joined


class Minus(RowByRow):
    def __init__(self, inner: Operator, right: Operator) -> None:
        super().__init__(inner)
        self.right = looked_up(right, inner.variables)
        self.shared = inner.variables & right.variables

    def solve(self, run: Run, hints: Solution) -> Iterator[Solution]:
        for left in self.inner.solve(run, hints):
            shared = self.shared.intersection(left)
            rights = self.right.solve(run, left) if shared else ()
            if not any(compatible(left, it) and not shared.isdisjoint(it) for it in rights):
                yield left


class Union(Operator):
    def __init__(self, parts: Sequence[Operator]) -> None:
        self.parts = parts
        self.variables = NONE.union(*(part.variables for part in parts))
        self.certain = self.variables.intersection(*(part.certain for part in parts))

    def cost(self, bound: Variables) -> float:
        return sum(part.cost(bound) for part in self.parts)

    def solve(self, run: Run, hints: Solution) -> Iterator[Solution]:
        for part in self.parts:
            yield from part.solve(run, hints)


class Values(Operator):
    def __init__(self, variables: Iterable[Variable], rows: Sequence[Solution]) -> None:
        self.variables, self.rows = frozenset(variables), rows
        self.certain = self.variables.intersection(*rows)

    def cost(self, bound: Variables) -> float:
        return len(self.rows)

    def solve(self, run: Run, hints: Solution) -> Iterator[Solution]:
        return (run.fixed | row for row in self.rows if compatible(run.fixed, row))


class Kept(Unary):
    """Solved once, and then looked up by the hints: a hash join."""

    def cost(self, bound: Variables) -> float:
        return 1 if bound & self.variables else min(self.inner.cost(NONE), 100)

    def solve(self, run: Run, hints: Solution) -> Iterator[Solution]:
        if self not in run.kept:
            rows = held(self.inner.solve(run, {}))
            run.kept[self] = (
                rows,
                [name for name in self.variables if all(name in it for it in rows)],
            )
        rows, always = run.kept[self]
        keys = tuple(variable for variable in always if variable in hints)
        if (self, keys) not in run.kept:
            index = run.kept[self, keys] = {}
            for row in rows:
                index.setdefault(tuple(row[key] for key in keys), []).append(row)
        found: list[Solution] = run.kept[self, keys].get(tuple(hints[key] for key in keys), [])
        return iter(found)


def looked_up(operator: Operator, bound: Variables) -> Operator:
    """The operator, kept if the values that it shares with its left side cannot narrow it."""
    shared = operator.variables & bound
    narrows = not shared or shared & operator.certain or isinstance(operator, Kept | Union)
    return operator if narrows else Kept(operator)
