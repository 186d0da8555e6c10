"""The stored triples as Turtle, N-Quads or JSON-LD, written a document at a time.

rdflib's serialisers need the whole graph in memory, which is many times the size of the store.
"""

from __future__ import annotations

import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import IO, Any

from rdflib import Literal

from timegraph.errors import InputError
from timegraph.rdf.stored import all_triples
from timegraph.rdf.terms import PREFIXES, RDF, XSD, Term, Triple
from timegraph.store import Store
from timegraph.vocabulary.memory import without_cycle_collection

Graphs = Iterable[tuple[str, Iterable[Triple]]]

_ESCAPES = {code: f"\\u{code:04X}" for code in (*range(0x20), 0x7F, 0x85, 0x2028, 0x2029)}
_ESCAPES |= str.maketrans({'"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"})
_PREFIXED = re.compile(f"({'|'.join(map(re.escape, PREFIXES.values()))})([A-Za-z0-9][A-Za-z0-9-]*)")
_PREFIX_OF = {namespace: prefix for prefix, namespace in PREFIXES.items()}


@without_cycle_collection()
def export(store: Store, format: str, stream: IO[str] | IO[bytes]) -> None:
    """Write one state of the store to a text or binary stream."""
    if format not in FORMATS:
        raise InputError(f"unknown RDF format {format!r}: choose from {', '.join(FORMATS)}")
    is_text = isinstance(stream, io.TextIOBase)
    with store.reading():
        for piece in FORMATS[format](all_triples(store)):
            stream.write(piece if is_text else piece.encode())  # type: ignore[arg-type]


def _full(name: str) -> str:
    return f"<{name}>"


@lru_cache(maxsize=1 << 12)
def _short(name: str) -> str:
    match = _PREFIXED.fullmatch(name)
    return f"{_PREFIX_OF[match[1]]}:{match[2]}" if match else f"<{name}>"


@lru_cache(maxsize=1 << 10)  # a sentence comes back with each of its events and links
def _quoted(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"'


def _written(term: Term, named: Callable[[str], str]) -> str:
    if not isinstance(term, Literal):
        return named(str(term))
    text = _quoted(str(term))
    if term.language:
        return f"{text}@{term.language}"
    return f"{text}^^{named(str(term.datatype))}" if term.datatype else text


def _by_subject(triples: Iterable[Triple]) -> Iterator[tuple[str, Iterator[Triple]]]:
    return groupby(triples, lambda triple: str(triple[0]))


def _turtle(graphs: Graphs) -> Iterator[str]:
    yield "".join(f"@prefix {prefix}: <{namespace}> .\n" for prefix, namespace in PREFIXES.items())
    for _, triples in graphs:
        for subject, about in _by_subject(triples):
            lines = " ;\n    ".join(
                [f"{_short(str(p))} {_written(o, _short)}" for _, p, o in about]
            )
            yield f"\n{_short(subject)}\n    {lines} .\n"


def _n_quads(graphs: Graphs) -> Iterator[str]:
    for name, triples in graphs:
        for subject, about in _by_subject(triples):
            yield "".join(
                f"<{subject}> <{p}> {_written(o, _full)} <{name}> .\n" for _, p, o in about
            )


def _json_ld(graphs: Graphs) -> Iterator[str]:
    yield f'{{"@context": {json.dumps(PREFIXES)},\n"@graph": ['
    comma = "\n"
    for _, triples in graphs:
        for subject, about in _by_subject(triples):
            node: dict[str, Any] = {}
            for _, predicate, object in about:
                is_class = predicate == RDF.type and not isinstance(object, Literal)
                key = "@type" if is_class else _compact(predicate)
                node.setdefault(key, []).append(_compact(object) if is_class else _value(object))
            node = {key: values if values[1:] else values[0] for key, values in node.items()}
            yield comma + json.dumps({"@id": subject} | node, ensure_ascii=False)
            comma = ",\n"
    yield "\n]}\n"


def _compact(term: Term) -> str:
    return _short(str(term)).strip("<>")


def _value(term: Term) -> object:
    if not isinstance(term, Literal):
        return {"@id": str(term)}
    if term.language:
        return {"@value": str(term), "@language": term.language}
    if term.datatype in (None, XSD.string):
        return str(term)
    return {"@value": str(term), "@type": _compact(term.datatype)}


FORMATS: dict[str, Callable[[Graphs], Iterator[str]]] = {
    "turtle": _turtle,
    "nquads": _n_quads,
    "json-ld": _json_ld,
}
