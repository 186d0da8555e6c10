"""Expressions, compiled to functions of a solution."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from types import SimpleNamespace
from typing import Any, Protocol
from urllib.parse import urljoin

from rdflib import BNode, Literal, URIRef, Variable
from rdflib.plugins.sparql import operators
from rdflib.plugins.sparql.parserutils import CompValue
from rdflib.plugins.sparql.sparql import SPARQLError

from timegraph.errors import QueryError
from timegraph.rdf.dates import DATATYPES, literal
from timegraph.rdf.sparql import values
from timegraph.rdf.sparql.algebra import Operator
from timegraph.rdf.sparql.run import Expression, Run, Solution
from timegraph.rdf.terms import FALSE, RDF, TRUE, XSD, Term, integer, iri, string
from timegraph.vocabulary.document import MAX_TEXT_CHARACTERS

_CASTS = (XSD.float, XSD.double, XSD.decimal, XSD.integer, XSD.boolean)
_DATE_FIELDS = {"YEAR": "year", "MONTH": "month", "DAY": "day"}
_DATE_FIELDS |= {"HOURS": "hour", "MINUTES": "minute", "SECONDS": "second"}
_WRAPPERS = frozenset(
    f"{name}Expression"
    for name in ("ConditionalOr", "ConditionalAnd", "Relational", "Additive", "Multiplicative")
)
_FLAGS = {"i": re.IGNORECASE, "s": re.DOTALL, "m": re.MULTILINE, "x": re.VERBOSE}
_GROUP = re.compile(r"\\(.)|\$(\d)")
_NOT_IRI = re.compile(r'[\x00-\x20<>"{}|^`\\]')


class Scope(Protocol):
    """What compiling an expression needs from the query around it."""

    base: str

    def term(self, node: Any) -> Term: ...
    def group(self, node: CompValue) -> Operator: ...
    def aggregate(self, node: CompValue) -> Variable: ...


def bare(node: Any) -> Any:
    """The parser wraps each operand once for every level of precedence."""
    while isinstance(node, CompValue) and node.name in _WRAPPERS and node.other is None:
        node = node.expr
    return node


def value_of(expression: Expression, run: Run, solution: Solution) -> Term | None:
    try:
        return expression(run, solution)
    except SPARQLError:
        return None


def compile_expression(node: Any, scope: Scope) -> Expression:
    node = bare(node)
    if not isinstance(node, CompValue) or node.name in ("pname", "literal"):
        term = scope.term(node)
        return _variable(term) if isinstance(term, Variable) else lambda run, solution: term
    if node.name.startswith("Aggregate_"):
        return _variable(scope.aggregate(node))
    name = node.name.removeprefix("Builtin_").removesuffix("Expression")
    inner = partial(compile_expression, scope=scope)
    if name in ("ConditionalOr", "ConditionalAnd"):
        return _logic(name == "ConditionalOr", [inner(it) for it in (node.expr, *node.other)])
    if name == "Relational":
        return _relational(node, inner)
    if name in ("Additive", "Multiplicative"):
        result = inner(node.expr)
        for sign, other in zip(node.op, node.other, strict=True):
            result = _call(partial(values.arithmetic, sign), result, inner(other))
        return result
    if name == "UnaryNot":
        return _call(lambda term: FALSE if values.truth(term) else TRUE, inner(node.expr))
    if name in ("UnaryMinus", "UnaryPlus"):
        sign = "-" if name == "UnaryMinus" else "+"
        return _call(partial(values.arithmetic, sign, integer(0)), inner(node.expr))
    if name == "Function":
        return _function(scope.term(node.iri), [inner(it) for it in node.expr or ()])
    if name in ("EXISTS", "NOTEXISTS"):
        return _exists(scope.group(node.graph), name == "EXISTS")
    return _builtin(name, node, scope, inner)


def _builtin(
    name: str, node: CompValue, scope: Scope, inner: Callable[[Any], Expression]
) -> Expression:
    if name == "BOUND":
        variable = scope.term(node.arg)
        return lambda run, solution: TRUE if variable in solution else FALSE
    if name == "IF":
        test, yes, no = map(inner, (node.arg1, node.arg2, node.arg3))
        return lambda run, it: (yes if values.truth(test(run, it)) else no)(run, it)
    if name == "COALESCE":
        return _coalesce([inner(it) for it in _listed(node.arg)])
    if name == "CONCAT":
        return _call(_concat, *map(inner, _listed(node.arg)))
    if name in _DATE_FIELDS:
        return _call(partial(values.date_field, _DATE_FIELDS[name]), inner(node.arg))
    if name in ("IRI", "URI"):
        return _call(partial(_iri, scope.base), inner(node.arg))
    if name == "STR":
        return _call(_str, inner(node.arg))
    if name == "STRDT":
        return _call(
            lambda text, type: literal(_text(text), type), inner(node.arg1), inner(node.arg2)
        )
    arguments = {key: inner(value) for key, value in node.items()}
    if name == "SUBSTR":
        return _call(_substring, *arguments.values())
    if name in ("REGEX", "REPLACE"):
        return lambda run, it: _regex(run, **{key: get(run, it) for key, get in arguments.items()})
    return _borrowed(node._evalfn.__func__, arguments)


def _listed(node: Any) -> list[Any]:
    if isinstance(node, URIRef) and node == RDF.nil:
        return []
    return [node] if isinstance(node, CompValue) else list(node)


def _variable(variable: Variable) -> Expression:
    def get(run: Run, solution: Solution) -> Term:
        term = solution.get(variable)
        if term is None:
            raise SPARQLError("unbound")
        return term

    return get


def _call(function: Callable[..., Term], *arguments: Expression) -> Expression:
    def call(run: Run, solution: Solution) -> Term:
        try:
            return function(*[argument(run, solution) for argument in arguments])
        except ArithmeticError as error:
            raise SPARQLError(str(error)) from error

    return call


def _logic(decisive: bool, operands: Sequence[Expression]) -> Expression:
    """`||` or `&&`. One decisive operand outweighs an error in another."""

    def decide(run: Run, solution: Solution) -> Term:
        failed = False
        for operand in operands:
            try:
                if values.truth(operand(run, solution)) is decisive:
                    return TRUE if decisive else FALSE
            except SPARQLError:
                failed = True
        if failed:
            raise SPARQLError("undecided")
        return FALSE if decisive else TRUE

    return decide


def _relational(node: CompValue, inner: Callable[[Any], Expression]) -> Expression:
    def comparison(sign: str, right: Expression) -> Expression:
        test = values.COMPARISONS[sign]
        return lambda run, it: TRUE if test(left(run, it), right(run, it)) else FALSE

    left = inner(node.expr)
    if node.op in values.COMPARISONS:
        return comparison(node.op, inner(node.other))
    wanted = node.op == "IN"
    sign = "=" if wanted else "!="
    return _logic(wanted, [comparison(sign, inner(it)) for it in _listed(node.other)])


def _exists(pattern: Operator, wanted: bool) -> Expression:
    def test(run: Run, solution: Solution) -> Term:
        found = next(pattern.solve(replace(run, fixed=solution, kept={}), {}), None)
        return TRUE if (found is not None) is wanted else FALSE

    return test


def _coalesce(options: Sequence[Expression]) -> Expression:
    def first(run: Run, solution: Solution) -> Term:
        for option in options:
            if (term := value_of(option, run, solution)) is not None:
                return term
        raise SPARQLError("no value")

    return first


def _function(name: Term, arguments: Sequence[Expression]) -> Expression:
    if name not in (XSD.string, *_CASTS, *DATATYPES) or len(arguments) != 1:
        raise QueryError(f"unknown function <{name}> of {len(arguments)} arguments")
    if name == XSD.string:
        return _call(_str, *arguments)
    if name in DATATYPES:
        return _call(partial(values.cast_to_date, URIRef(name)), *arguments)
    return _call(partial(_cast, name), *arguments)


def _cast(datatype: Term, term: Term) -> Term:
    if datatype == XSD.integer and isinstance(term, Literal) and term.datatype in _CASTS:
        term = (
            Literal(int(term.value))
            if term.value == term.value and term.value is not None
            else term
        )
    return operators.default_cast(SimpleNamespace(iri=datatype, expr=[term]), None)  # type: ignore


def _text(term: Term) -> str:
    return str(operators.string(term))  # type: ignore[arg-type]


def _str(term: Term) -> Term:
    if isinstance(term, BNode):
        raise SPARQLError("a blank node has no text")
    return string(str(term))


def _iri(base: str, term: Term) -> Term:
    text = str(term) if isinstance(term, URIRef) else _text(term)
    if _NOT_IRI.search(text):
        raise SPARQLError("not an IRI")
    return iri(text if ":" in text else urljoin(base, text))


def _checked_length(length: int) -> None:
    if length > MAX_TEXT_CHARACTERS:
        raise QueryError(f"the query builds a string of over {MAX_TEXT_CHARACTERS:,} characters")


def _concat(*terms: Any) -> Term:
    _checked_length(sum(map(len, terms)))
    text, languages = "".join(map(_text, terms)), {term.language for term in terms}
    return Literal(text, languages.pop() if len(languages) == 1 else None)


def _substring(text: Any, *numbers: Term) -> Term:
    """Positions count from 1. rdflib counts a lower one from the end, as Python does."""
    if any(type(values.number(number)) is not int for number in numbers):
        raise SPARQLError("not an integer")
    start, *length = map(int, numbers)
    stop = max(start + length[0] - 1, 0) if length else None
    return Literal(_text(text)[max(start - 1, 0) : stop], text.language)


def _regex(run: Run, pattern: Term, flags: Term | None = None, **rest: Any) -> Term:
    """REGEX or REPLACE. Python's own `re` cannot be stopped when it backtracks without end."""
    import regex

    length, options = 0, "" if flags is None else _text(flags)

    def filled(match: Any) -> str:
        nonlocal length
        piece = _GROUP.sub(lambda it: it[1] or match[int(it[2])] or "", _text(rest["replacement"]))
        length += len(piece)
        _checked_length(length)
        return piece

    source = regex.escape(_text(pattern)) if "q" in options else _text(pattern)
    try:
        compiled = regex.compile(source, sum(_FLAGS.get(flag, 0) for flag in set(options)))
        if "text" in rest:
            return (
                TRUE if compiled.search(_text(rest["text"]), timeout=run.deadline.left()) else FALSE
            )
        text = compiled.sub(filled, _text(rest["arg"]), timeout=run.deadline.left())
    except TimeoutError:
        raise run.deadline.error() from None
    except (regex.error, IndexError) as error:
        raise SPARQLError(f"bad regular expression: {error}") from error
    return Literal(text, rest["arg"].language)


class _Arguments(dict[str, Term]):
    """Values, in the shape that rdflib's functions expect of a parsed call."""

    __getattr__ = dict.get


def _borrowed(function: Callable[[Any, Any], Term], arguments: dict[str, Expression]) -> Expression:
    def call(run: Run, solution: Solution) -> Term:
        given = _Arguments({key: argument(run, solution) for key, argument in arguments.items()})
        try:
            return function(given, SimpleNamespace(now=run.now, bnodes=defaultdict(BNode)))
        except (ArithmeticError, AttributeError, TypeError, ValueError) as error:
            raise SPARQLError(str(error)) from error

    return call
