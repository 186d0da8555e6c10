"""Triple patterns and property paths, and what each is expected to cost."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

from rdflib import Variable

from timegraph.rdf.patterns import STORED, Patterns, is_inferred
from timegraph.rdf.properties import Pair, Property, matches
from timegraph.rdf.sparql.algebra import Operator, Variables
from timegraph.rdf.sparql.run import Run, Solution
from timegraph.rdf.terms import RDF, RDFS, TG, TIME, Term

Path = Callable[[Patterns], Property]

_ALL = 100_000  # the events of a large store; only the proportions matter
# How many subjects share one object.
_SUBJECTS: dict[Term, float] = {
    **dict.fromkeys((TIME.hasBeginning, TIME.hasEnd, TG.value, TG.id, TG.setAside), 1),
    **dict.fromkeys((TG.phrase, TG["from"], TG.to, TG.cycle, TG.reportedBy, TG.noLaterThan), 2),
    **dict.fromkeys((TG.document, TG.source), 30),
    **dict.fromkeys((TG.lemma, RDFS.label), 50),
    **dict.fromkeys((TG.begins, TG.ends, TG.when, TG.plannedFor, TG.length), 200),
}
_MEMBERS: dict[Term, float] = {TG.Year: 20, TG.Month: 200, TG.Conflict: 500, TG.Day: 2000}
_MEMBERS |= {TG.CalendarUnit: 3000, TG.Document: 5000, TG.Event: _ALL}
# How many objects a subject has, and how many subjects an object.
_PARTNERS: dict[Term, tuple[float, float]] = {TG.costarts: (60, 60), TG.during: (100, _ALL / 20)}
_TRANSITIVE = (TG.before, TG.during, TG.costarts, TIME.before, TIME.after)


class Pattern(Operator):
    """A triple pattern. Its predicate is a variable, an IRI, or a path that needs a search."""

    def __init__(self, subject: Term, predicate: Term | Path, object: Term) -> None:
        self.subject, self.predicate, self.object = subject, predicate, object
        terms = (subject, predicate, object)
        self.variables = self.certain = frozenset(it for it in terms if isinstance(it, Variable))

    def cost(self, bound: Variables) -> float:
        s, p, o = (
            not isinstance(term, Variable) or term in bound
            for term in (self.subject, self.predicate, self.object)
        )
        predicate = self.predicate
        if callable(predicate) or isinstance(predicate, Variable):
            return (_ALL**3, _ALL / 4, 2)[s + o] / (1 + p)
        if is_inferred(predicate):
            objects, subjects = _PARTNERS.get(predicate, (_ALL / 3, _ALL / 3))
            return 0.9 if s and o else objects if s else subjects if o else _ALL * objects
        if s:
            return 0.5 if o else 1
        if predicate == RDF.type and o:
            ours = str.startswith(self.object, (TG.base, TIME.base))
            return _MEMBERS.get(self.object, 2 * _ALL if ours or self.object in bound else 100)
        if predicate not in STORED:  # a user's own, most likely
            return 10 if o else _ALL / 2
        return _SUBJECTS.get(predicate, _ALL / 2) if o else 1.5 * _ALL

    def solve(self, run: Run, hints: Solution) -> Iterator[Solution]:
        seed = {variable: hints[variable] for variable in self.certain if variable in hints}
        return self.join(run, (seed | run.fixed,))

    def join(self, run: Run, solutions: Iterable[Solution]) -> Iterator[Solution]:
        predicate, patterns = self.predicate, run.patterns
        if isinstance(predicate, Variable):
            return self._any_predicate(run, predicate, solutions)
        source = predicate(patterns) if callable(predicate) else patterns.property(predicate)
        return self._one_predicate(run, source, solutions)

    def _one_predicate(
        self, run: Run, source: Property, solutions: Iterable[Solution]
    ) -> Iterator[Solution]:
        check = run.deadline.check
        subject, object = self.subject, self.object
        s_name = subject if isinstance(subject, Variable) else None
        o_name = object if isinstance(object, Variable) else None
        for solution in solutions:
            s = subject if s_name is None else solution.get(s_name)
            o = object if o_name is None else solution.get(o_name)
            if s is not None and o is not None:
                check()
                if source.holds(s, o):
                    yield solution
            elif s is not None:
                for o in source.objects(s):
                    check()
                    yield {**solution, object: o}  # type: ignore[dict-item]
            elif o is not None:
                for s in source.subjects(o):
                    check()
                    yield {**solution, subject: s}  # type: ignore[dict-item]
            else:
                for s, o in source.pairs():
                    check()
                    if subject is not object or s == o:
                        yield {**solution, subject: s, object: o}  # type: ignore[dict-item]

    def _any_predicate(
        self, run: Run, variable: Variable, solutions: Iterable[Solution]
    ) -> Iterator[Solution]:
        patterns = run.patterns
        for solution in solutions:
            unbound = self.variables.difference(solution)
            is_open = self.subject in unbound and self.object in unbound
            named = [solution[variable]] if variable in solution else None
            for predicate in named or patterns.predicates(is_open):
                source = patterns.property(predicate)
                yield from self._one_predicate(run, source, [solution | {variable: predicate}])


class _Searched:
    """A path whose pairs are found by following it from one end."""

    def objects(self, subject: Term) -> Iterable[Term]:
        raise NotImplementedError

    def holds(self, subject: Term, object: Term) -> bool:
        return object in self.objects(subject)


class Chain(_Searched):
    def __init__(self, steps: Sequence[Property], check: Callable[[], None]) -> None:
        self._steps, self._check = steps, check

    def _follow(self, term: Term, moves: Iterable[Callable[[Term], Iterable[Term]]]) -> list[Term]:
        terms = [term]
        for move in moves:
            following: dict[Term, None] = {}
            for each in terms:
                self._check()
                following.update(dict.fromkeys(move(each)))
            terms = list(following)
        return terms

    def objects(self, subject: Term) -> Iterable[Term]:
        return self._follow(subject, [step.objects for step in self._steps])

    def subjects(self, object: Term) -> Iterable[Term]:
        return self._follow(object, [step.subjects for step in reversed(self._steps)])

    def pairs(self) -> Iterator[Pair]:
        return _from_each(self, (subject for subject, _ in self._steps[0].pairs()), self._check)


class Repeated(_Searched):
    """A path with `*`, `+` or `?`."""

    def __init__(self, patterns: Patterns, step: Property, mark: str) -> None:
        self._patterns, self._step, self._mark = patterns, step, mark
        # One step of these already reaches everything, unless an IRI joins two documents.
        self._closed = any(step is patterns.property(name) for name in _TRANSITIVE) and all(
            len(things) == 1 for things in patterns.view.facts.things.values()
        )

    def _reach(self, start: Term, forward: bool) -> Iterator[Term]:
        move = self._step.objects if forward else self._step.subjects
        seen = set() if self._mark == "+" else {start}
        yield from seen
        frontier = [start]
        for term in frontier:
            for found in move(term):
                self._patterns.check()
                if found not in seen:
                    seen.add(found)
                    yield found
                    if self._mark != "?" and not self._closed:
                        frontier.append(found)
        if self._closed and start not in seen:
            pairs = ((it, start) if forward else (start, it) for it in seen)
            if any(self._step.holds(*pair) for pair in pairs):
                yield start

    def objects(self, subject: Term) -> Iterable[Term]:
        return self._reach(subject, True)

    def subjects(self, object: Term) -> Iterable[Term]:
        return self._reach(object, False)

    def holds(self, subject: Term, object: Term) -> bool:
        if self._closed and subject != object:
            return self._step.holds(subject, object)
        return super().holds(subject, object)

    def pairs(self) -> Iterator[Pair]:
        patterns = self._patterns
        starts: Iterable[Term] = (subject for subject, _ in self._step.pairs())
        if self._mark != "+":  # a path of no steps joins every term of the graph to itself
            names = dict.fromkeys([*STORED, *patterns.view.facts.forward])
            starts = (
                it for name in names for pair in patterns.property(name).pairs() for it in pair
            )
        return _from_each(self, starts, patterns.check)


def _from_each(
    path: _Searched, starts: Iterable[Term], check: Callable[[], None]
) -> Iterator[Pair]:
    seen = set()
    for start in starts:
        check()
        if start not in seen:
            seen.add(start)
            yield from ((start, end) for end in path.objects(start))


class Excluding(_Searched):
    """`!(a|b)`: any other predicate."""

    def __init__(self, patterns: Patterns, excluded: Sequence[Term]) -> None:
        self._patterns, self._excluded = patterns, excluded

    def _matches(self, subject: Term | None, object: Term | None) -> Iterator[Pair]:
        patterns = self._patterns
        names = patterns.predicates(subject is None and object is None)
        sources = (patterns.property(name) for name in names if name not in self._excluded)
        return chain.from_iterable(matches(source, subject, object) for source in sources)

    def objects(self, subject: Term) -> Iterable[Term]:
        return (object for _, object in self._matches(subject, None))

    def subjects(self, object: Term) -> Iterable[Term]:
        return (subject for subject, _ in self._matches(None, object))

    def pairs(self) -> Iterator[Pair]:
        return self._matches(None, None)
