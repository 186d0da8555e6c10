"""From the text of a query to its operators. What is refused is refused here, before it runs."""

from __future__ import annotations

import re
import sys
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations
from typing import Any
from urllib.parse import urljoin

from rdflib import BNode, URIRef, Variable
from rdflib.plugins.sparql.parser import parseQuery, parseUpdate
from rdflib.plugins.sparql.parserutils import CompValue

from timegraph.errors import QueryError
from timegraph.rdf.dates import literal
from timegraph.rdf.inferred import RULES
from timegraph.rdf.patterns import STORED
from timegraph.rdf.properties import Inverse, Merged
from timegraph.rdf.sparql import algebra
from timegraph.rdf.sparql.algebra import Condition, Extend, Join, Kept, Operator, Values
from timegraph.rdf.sparql.expressions import bare, compile_expression
from timegraph.rdf.sparql.modifiers import Aggregate, Group, Order, Project, Slice
from timegraph.rdf.sparql.triples import Chain, Excluding, Path, Pattern, Repeated
from timegraph.rdf.stored import unit_named
from timegraph.rdf.terms import CAL, PREFIXES, TG, Term, Triple, shared_iri
from timegraph.store.text import is_storable

MAX_QUERY_CHARACTERS = 200_000
_PARSER = threading.Lock()  # pyparsing keeps state in its grammar
NOT_READ_ONLY = "updates and LOAD are refused: the graph is read-only; use add, ingest or remove"
_REFUSED = {
    "ServiceGraphPattern": "SERVICE is refused: a query never reaches the network",
    "GraphGraphPattern": "GRAPH is refused: there is one graph; choose a document by tg:document",
    "InversePath": "^ within a negated property set is refused: write !a | ^(!b)",
    "DistinctPath": "DISTINCT within a property path is not SPARQL 1.1",
}
_ESCAPED = re.compile(r"\\(.)")
_HIDDEN = " "  # starts the names of variables that a query cannot write


@dataclass(frozen=True, slots=True)
class Query:
    form: str  # SELECT, ASK, CONSTRUCT or DESCRIBE
    operator: Operator
    columns: Sequence[Variable]
    template: Sequence[Triple]  # of a CONSTRUCT
    described: Sequence[Term]
    variables: dict[str, Variable]
    patterns: Sequence[Pattern]
    named: Sequence[Term]  # the units of the calendar that it names


@lru_cache(maxsize=128)
def compile_query(text: str, prefixes: tuple[tuple[str, str], ...] = (), base: str = "") -> Query:
    if len(text) > MAX_QUERY_CHARACTERS:
        raise QueryError(
            f"the query has {len(text):,} characters; the limit is {MAX_QUERY_CHARACTERS:,}"
        )
    try:
        prologue, tree = _parse(text)
        return _Compiler(PREFIXES | dict(prefixes), base, prologue).query(tree)
    except RecursionError:
        raise QueryError("the query is nested too deeply, or has too many patterns") from None


def _parse(text: str) -> Any:
    with _PARSER:
        try:
            return parseQuery(text)
        except RecursionError:
            raise
        except Exception as error:  # pyparsing's, or whatever one of rdflib's actions raised
            if _is_update(text):
                raise QueryError(NOT_READ_ONLY) from None
            raise QueryError(f"malformed SPARQL: {' '.join(str(error).split())[:200]}") from None


def _is_update(text: str) -> bool:
    try:
        return bool(parseUpdate(text).request)
    except Exception:
        return False


class _Compiler:
    def __init__(self, prefixes: dict[str, str], base: str, prologue: Sequence[CompValue]) -> None:
        self.prefixes, self.base = prefixes, base
        self.variables: dict[str, Variable] = {}
        self.patterns: list[Pattern] = []
        self.named: list[Term] = []
        self.mentioned: list[Variable] = []  # in the order of reading, with repeats
        self.aggregates: list[Aggregate] | None = None  # None where there may be none
        for line in prologue:
            if line.name == "Base":
                self.base = str(self.term(line.iri))
            else:
                self.prefixes[line.prefix or ""] = str(self._absolute(line.iri))

    def query(self, tree: CompValue) -> Query:
        if tree.datasetClause:
            raise QueryError("FROM is refused: there is one graph, and nothing is ever fetched")
        form = tree.name.removesuffix("Query").upper()
        described = [self.term(node) for node in tree.var or ()]
        operator, columns = self._select(tree)
        template = tree.template
        if tree.where and tree.where.name == "FakeGroupGraphPatten":  # CONSTRUCT WHERE
            template = tree.where.part[0].triples
        triples = [tuple(map(self.term, triple)) for triple in _triples(template or ())]
        described = described or [*columns]
        found = self.variables, self.patterns, self.named
        return Query(form, operator, columns, triples, described, *found)  # type: ignore[arg-type]

    def term(self, node: Any) -> Term:
        if isinstance(node, Variable):
            self.mentioned.append(self._variable(str(node)))
            return self.mentioned[-1]
        if isinstance(node, CompValue) and node.name == "literal":
            if not is_storable(node.string):
                raise QueryError("the query has a string that is not valid Unicode")
            return literal(str(node.string), node.datatype and self.term(node.datatype), node.lang)
        if isinstance(node, CompValue):
            if (node.prefix or "") not in self.prefixes:
                raise QueryError(f"unknown prefix {node.prefix or ''}: in the query")
            node = URIRef(
                self.prefixes[node.prefix or ""] + _ESCAPED.sub(r"\1", node.localname or "")
            )
        if not isinstance(node, URIRef):
            return node  # type: ignore[no-any-return]
        name = self._absolute(node)
        if str.startswith(name, CAL.base) and name != URIRef(CAL.base):
            unit = unit_named(URIRef(name.partition("/")[0]))
            if unit is None:
                raise QueryError(
                    f"cal:{name[len(CAL.base) :]} is not in the calendar: write cal:2003,"
                    " cal:2003-05, cal:2003-05-17, cal:BC0490 or cal:1981--1989"
                )
            self.named.append(unit.iri)
        return name

    def _absolute(self, name: URIRef) -> URIRef:
        return shared_iri(str(name) if ":" in name else urljoin(self.base, str(name)))

    def _variable(self, name: str) -> Variable:
        return self.variables.setdefault(name, Variable(name))

    def _hidden(self) -> Variable:
        return self._variable(f"{_HIDDEN}{len(self.variables)}")

    def aggregate(self, node: CompValue) -> Variable:
        aggregates, self.aggregates = self.aggregates, None
        if aggregates is None:
            raise QueryError("an aggregate can stand only in SELECT, HAVING and ORDER BY")
        expression = None if node.vars == "*" else compile_expression(node.vars, self)
        separator = " " if node.separator is None else str(node.separator)
        function = node.name.removeprefix("Aggregate_")
        aggregates.append(
            Aggregate(self._hidden(), function, expression, bool(node.distinct), separator)
        )
        self.aggregates = aggregates
        return aggregates[-1].variable

    def _select(self, tree: CompValue) -> tuple[Operator, list[Variable]]:
        outer, self.aggregates = self.aggregates, None
        first = len(self.mentioned)
        operator = self.group(tree.where) if tree.where is not None else Join([])
        keys = []
        for key in tree.groupby.condition if tree.groupby else ():
            if isinstance(key, CompValue) and key.name == "GroupAs":
                operator = self._bind(operator, key.var, key.expr) if key.var else operator
                key = key.var or key.expr
            keys.append(compile_expression(key, self))
        aggregates = self.aggregates = []
        selected = [
            (self.term(item.var or item.evar), item.evar and compile_expression(item.expr, self))
            for item in tree.projection or ()
        ]
        having = self._conditions(tree.having.condition if tree.having else ())
        order = [
            (compile_expression(key.expr, self), key.order == "DESC")
            for key in (tree.orderby.condition if tree.orderby else ())
        ]
        self.aggregates = outer
        if keys or aggregates:
            operator = Group(operator, keys, aggregates)
        operator = operator.where(having)
        if tree.valuesClause:
            operator = _joined([operator, self._values(tree.valuesClause)])
        columns: list[Any] = [name for name in self.mentioned[first:] if name in operator.variables]
        columns = list(dict.fromkeys([name for name, _ in selected] or columns))
        for variable, expression in selected:
            operator = Extend(operator, variable, expression) if expression else operator  # type: ignore
        operator = Project(
            Order(operator, order) if order else operator, columns, bool(tree.modifier)
        )
        if cut := tree.limitoffset:
            offset, limit = (
                None if n is None else min(int(n), sys.maxsize) for n in (cut.offset, cut.limit)
            )
            operator = Slice(operator, offset or 0, limit)
        is_whole = tree.name == "SubSelect" and (cut or keys or aggregates)
        return Kept(operator) if is_whole else operator, columns

    def group(self, node: CompValue) -> Operator:
        operator, conditions = self._unfiltered(node)
        return operator.where(conditions)

    def _unfiltered(self, node: CompValue) -> tuple[Operator, list[Condition]]:
        if node.name == "SubSelect":
            return self._select(node)[0], []
        parts: list[Operator] = []
        filters = []
        for part in node.part or ():
            if part.name in _REFUSED:
                raise QueryError(_REFUSED[part.name])
            if part.name == "TriplesBlock":
                parts += [it for triple in _triples(part.triples) for it in self._triple(*triple)]
            elif part.name == "Filter":
                filters.append(part.expr)
            elif part.name == "InlineData":
                parts.append(self._values(part))
            elif part.name == "GroupOrUnionGraphPattern":
                branches = [self.group(branch) for branch in part.graph]
                parts.append(algebra.Union(branches) if branches[1:] else branches[0])
            elif part.name == "OptionalGraphPattern":
                parts = [self._optional(_joined(parts), part.graph)]
            elif part.name == "MinusGraphPattern":
                parts = [algebra.Minus(_joined(parts), self.group(part.graph))]
            else:
                parts = [self._bind(_joined(parts), part.var, part.expr)]
        certain = algebra.NONE.union(*(part.certain for part in parts))
        pinned = [
            it for it in map(self._pinned, _conjuncts(filters)) if it and it.certain <= certain
        ]
        return _joined([*pinned, *parts]), self._conditions(filters)

    def _pinned(self, node: Any) -> Operator | None:
        """`FILTER (?x = <iri>)` as a value to start from, lest all pairs be listed to find it."""
        if not isinstance(node, CompValue) or node.name != "RelationalExpression" or node.op != "=":
            return None
        for name, value in permutations((bare(node.expr), bare(node.other))):
            is_iri = isinstance(value, URIRef) or getattr(value, "name", "") == "pname"
            if isinstance(name, Variable) and is_iri:
                variable = self._variable(str(name))
                return Values([variable], [{variable: self.term(value)}])
        return None

    def _optional(self, left: Operator, node: CompValue) -> Operator:
        right, conditions = self._unfiltered(node)
        own = [it for it in conditions if it.variables and it.variables <= right.certain]
        return algebra.Optional(left, right.where(own), [it for it in conditions if it not in own])

    def _bind(self, operator: Operator, variable: Variable, expression: Any) -> Operator:
        compiled = compile_expression(expression, self)
        return Extend(operator, self.term(variable), compiled)  # type: ignore[arg-type]

    def _conditions(self, nodes: Sequence[Any]) -> list[Condition]:
        conditions = []
        for node in _conjuncts(nodes):
            first = len(self.mentioned)
            test = compile_expression(node, self)
            is_random = "Builtin_RAND" in repr(node)
            conditions.append(
                Condition(test, frozenset(() if is_random else self.mentioned[first:]))
            )
        return conditions

    def _values(self, node: CompValue) -> Operator:
        variables: list[Any] = [self.term(variable) for variable in node.var or ()]
        rows = []
        for row in node.value or ():
            cells = [row] if isinstance(row, str | CompValue) else list(row)
            if variables and len(cells) != len(variables):
                raise QueryError("a row of VALUES does not have one value for each variable")
            pairs = zip(variables, cells, strict=False)
            rows.append({name: self.term(cell) for name, cell in pairs if type(cell) is not str})
        return Kept(Values(variables, rows))

    def _triple(self, subject: Any, path: Any, object: Any) -> list[Operator]:
        ends = [
            self._variable(f"{_HIDDEN}_{end}") if isinstance(end, BNode) else end
            for end in (subject, object)
        ]
        return self._along(self._end(ends[0]), path, ends[1])

    def _end(self, node: Any) -> Term:
        is_hidden = isinstance(node, Variable) and node[0] == _HIDDEN
        return node if is_hidden else self.term(node)

    def _along(self, subject: Any, path: Any, object: Any) -> list[Operator]:
        """Sequences, inverses and alternatives become plain patterns, which can be reordered."""
        path = _bare_path(path)
        kind = path.name if isinstance(path, CompValue) else "pname"
        if kind == "PathEltOrInverse":
            return self._along(object, path.part, subject)
        if kind == "PathAlternative":
            return [algebra.Union([_joined(self._along(subject, it, object)) for it in path.part])]
        if kind == "PathSequence":
            ends = [subject, *(self._hidden() for _ in path.part[1:]), object]
            steps = zip(ends, path.part, ends[1:], strict=False)
            return [pattern for step in steps for pattern in self._along(*step)]
        first = self._end(subject)
        predicate = self._predicate(path) if kind == "pname" else self._path(path)
        self.patterns.append(Pattern(first, predicate, self._end(object)))
        return [self.patterns[-1]]

    def _predicate(self, node: Any) -> Term:
        name = self.term(node)
        if str.startswith(name, TG.base) and name not in STORED and name not in RULES:
            raise QueryError(f"tg:{name[len(TG.base) :]} is not in the vocabulary")
        return name

    def _path(self, node: Any) -> Path:
        node = _bare_path(node)
        if not isinstance(node, CompValue) or node.name == "pname":
            name = self._predicate(node)
            return lambda patterns: patterns.property(name)
        if node.name in _REFUSED:
            raise QueryError(_REFUSED[node.name])
        if node.name == "PathNegatedPropertySet":
            if any(
                isinstance(it, CompValue) and it.name == "InversePath" for it in node.part or ()
            ):
                raise QueryError(_REFUSED["InversePath"])
            excluded = [self.term(it) for it in node.part or ()]
            return lambda patterns: Excluding(patterns, excluded)
        if node.name in ("PathElt", "PathEltOrInverse"):
            step, mark = self._path(node.part), node.mod
            return lambda it: Repeated(it, step(it), mark) if mark else Inverse(step(it))
        steps = [self._path(part) for part in node.part]
        if node.name == "PathSequence":
            return lambda patterns: Chain([step(patterns) for step in steps], patterns.check)
        return lambda patterns: Merged([step(patterns) for step in steps])


def _joined(parts: Sequence[Operator]) -> Operator:
    flat: list[Operator] = []
    for part in parts:
        flat += part.parts if isinstance(part, Join) and not part.conditions else [part]
    if len(flat) == 1 and not isinstance(flat[0], Pattern):
        return flat[0]
    others = [algebra.NONE.union(*(it.variables for it in flat if it is not part)) for part in flat]
    return Join(list(map(algebra.looked_up, flat, others)))


def _conjuncts(nodes: Sequence[Any]) -> Iterator[Any]:
    for node in map(bare, nodes):
        if isinstance(node, CompValue) and node.name == "ConditionalAndExpression":
            yield from _conjuncts([node.expr, *node.other])
        else:
            yield node


def _triples(blocks: Sequence[Sequence[Any]]) -> Iterator[tuple[Any, ...]]:
    terms = iter([term for block in blocks for term in block])
    return zip(terms, terms, terms, strict=True)


def _bare_path(node: Any) -> Any:
    while isinstance(node, CompValue):
        if node.name in ("PathAlternative", "PathSequence") and len(node.part) == 1:
            node = node.part[0]
        elif node.name == "PathElt" and not node.mod:
            node = node.part
        else:
            break
    return node
