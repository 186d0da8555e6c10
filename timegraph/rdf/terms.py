"""Namespaces, and literals that are quick to make."""

from __future__ import annotations

import logging
from functools import lru_cache, partial
from typing import Any

import rdflib
from rdflib import Literal, URIRef
from rdflib.term import Identifier

from timegraph.store.text import storable

# rdflib logs a traceback for every date that Python cannot hold, such as a valid one BC.
logging.getLogger("rdflib.term").addHandler(logging.NullHandler())

Term = Identifier
Triple = tuple[Term, Term, Term]


@lru_cache(maxsize=1 << 12)
def shared_iri(text: str) -> URIRef:
    """One object for each IRI. rdflib compares terms slowly unless they are the same object."""
    return URIRef(text)


class Names:
    """A namespace whose terms are shared. Unlike rdflib's, no name is taken by a `str` method."""

    def __init__(self, base: str) -> None:
        self.base = base

    def __getitem__(self, name: str) -> URIRef:
        return shared_iri(self.base + name)

    def __getattr__(self, name: str) -> URIRef:
        if name.startswith("__"):
            raise AttributeError(name)
        term = self.__dict__[name] = self[name]
        return term


TG = Names("urn:timegraph:vocabulary:")
CAL = Names("urn:timegraph:calendar:")
TIME = Names(str(rdflib.TIME))
DAML = Names("http://www.isi.edu/~pan/damltime/time-entry.owl#")
RDF = Names(str(rdflib.RDF))
RDFS = Names(str(rdflib.RDFS))
OWL = Names(str(rdflib.OWL))
XSD = Names(str(rdflib.XSD))
PREFIXES = {
    "tg": TG.base,
    "cal": CAL.base,
    "time": TIME.base,
    "daml": DAML.base,
    "prov": str(rdflib.PROV),
    "rdf": RDF.base,
    "rdfs": RDFS.base,
    "owl": OWL.base,
    "xsd": XSD.base,
}

iri: partial[URIRef] = partial(str.__new__, URIRef)  # for text that is known to be a valid IRI


def typed(text: str, datatype: URIRef | None, value: Any) -> Literal:
    """A literal whose value is known. rdflib would parse it again, and log an error for BC."""
    literal = str.__new__(Literal, text)
    literal._language, literal._ill_typed = None, None if datatype is None else False
    literal._datatype, literal._value = datatype, value
    return literal


@lru_cache(maxsize=1 << 15)
def string(text: str) -> Literal:
    text = storable(text)
    return typed(text, None, text)


@lru_cache(maxsize=1 << 13)
def integer(number: int) -> Literal:
    return typed(str(number), XSD.integer, number)


@lru_cache(maxsize=1 << 11)
def decimal(number: float) -> Literal:
    return Literal(str(round(float(number), 3)), datatype=XSD.decimal)


TRUE, FALSE = Literal(True), Literal(False)
