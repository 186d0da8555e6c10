"""Close the export of each gold document with owlrl, and count the inconsistent ones.

    python -m analysis.evaluation.consistency [--every N]

A full closure takes seconds a document, so `--every` takes a sample.
"""

import argparse
import io

from owlrl import DeductiveClosure, OWLRL_Semantics
from rdflib import Graph, URIRef

from analysis.corpora import CORPORA
from analysis.corpora.texts import timeml
from timegraph.rdf import export, ontology
from timegraph.store import Store, prepare

ERROR = URIRef("http://www.daml.org/2002/03/agents/agent-ont#error")


def inconsistencies(data: Graph, axioms: Graph) -> list[str]:
    closed = Graph() + data + axioms
    DeductiveClosure(OWLRL_Semantics, improved_datatypes=False).expand(closed)
    return sorted(map(str, closed.objects(None, ERROR)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=1, metavar="N")
    every = parser.parse_args().every
    axioms = ontology().parse(CORPORA / "owl-time" / "time.ttl")
    documents = (timeml("tempeval3/timebank") + timeml("tempeval3/aquaint"))[::every]
    inconsistent = 0
    for document in documents:
        with Store() as store:
            store.put([prepare(str(document.id), document)])
            export(store, "turtle", turtle := io.StringIO())
        if errors := inconsistencies(Graph().parse(data=turtle.getvalue()), axioms):
            inconsistent += 1
            print(document.id, errors[0], flush=True)
    print(f"{inconsistent} of {len(documents)} exports are inconsistent")


if __name__ == "__main__":
    main()
