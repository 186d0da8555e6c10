from rdflib import Graph, URIRef

from timegraph.rdf import PREFIXES, prepare_facts
from timegraph.store import event_iri

PROLOGUE = "".join(f"PREFIX {prefix}: <{name}>\n" for prefix, name in PREFIXES.items())
PROLOGUE += "PREFIX : <http://example.org/>\n"
TERMS = """
:first a time:ProperInterval ; rdfs:label "the first term"@en, "le premier mandat"@fr ;
    time:hasBeginning [ time:inXSDDate "1993-01-20"^^xsd:date ] ; time:intervalMeets :second .
:second rdfs:label "the second term" ; :heldBy :mayor ;
    time:hasBeginning :oath ; time:hasEnd [ time:inXSDgYear "2001"^^xsd:gYear ] .
:oath time:inXSDDate "1997-01-20"^^xsd:date .
:launch a time:Instant ; rdfs:label "the launch" ;
    time:inXSDDateTimeStamp "1999-03-01T10:00:00Z"^^xsd:dateTimeStamp .
"""


def facts(turtle, id="terms"):
    return prepare_facts(id, Graph().parse(data=PROLOGUE + turtle, format="turtle"))


def event(id, doc="harbour"):
    return URIRef(event_iri(doc, id))
