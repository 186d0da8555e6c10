"""The store as RDF: a graph, SPARQL, exports, and users' own facts.

Names load on first use: listing the named queries needs no RDF library.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from timegraph.rdf.named import NamedQuery, named_queries

if TYPE_CHECKING:
    from timegraph.rdf.entailment import ontology as ontology
    from timegraph.rdf.exporting import export as export
    from timegraph.rdf.facts import prepare_facts as prepare_facts
    from timegraph.rdf.graph import as_graph as as_graph
    from timegraph.rdf.sparql.running import run_query as run_query
    from timegraph.rdf.terms import PREFIXES as PREFIXES

_HOMES = {
    "PREFIXES": "terms",
    "as_graph": "graph",
    "export": "exporting",
    "ontology": "entailment",
    "prepare_facts": "facts",
    "run_query": "sparql.running",
}
__all__ = ["NamedQuery", "named_queries"]
__all__ += _HOMES


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'timegraph.rdf' has no attribute {name!r}")
    return getattr(import_module(f"timegraph.rdf.{_HOMES[name]}"), name)
