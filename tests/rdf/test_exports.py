import io
import json
import os
import shutil
import socket
import subprocess
import sysconfig
from http.client import HTTPConnection

import pyoxigraph
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rdflib import Graph

from tests.rdf.support import TERMS, facts
from tests.store.samples import DOCUMENTS, annotated, filled, random_documents
from timegraph import InputError
from timegraph.rdf import as_graph, export, run_query
from timegraph.rdf.named import bundled
from timegraph.store import prepare

PORTABLE = (bundled("queries") / "portable" / "before.rq").read_text()
SYNTAXES = {
    "turtle": pyoxigraph.RdfFormat.TURTLE,
    "nquads": pyoxigraph.RdfFormat.N_QUADS,
    "json-ld": pyoxigraph.RdfFormat.JSON_LD,
}


def exported(store, format):
    stream = io.BytesIO()
    export(store, format, stream)
    return stream.getvalue()


def pairs_before(store):
    result = run_query(store, "SELECT * { ?a a tg:Event ; tg:before ?b . ?b a tg:Event }")
    return {(str(a), str(b)) for a, b in result}


@pytest.mark.parametrize("format", SYNTAXES)
def test_a_strict_parser_reads_back_the_stored_triples(store, format):
    awkward = annotated('It [said "\\u0041"\r\n\0\u2028 \U0001f600 \ud800|x/<y>] so.')
    store.put([facts(TERMS), prepare("<odd> \\ é\0#?", awkward)])
    quads = list(pyoxigraph.parse(exported(store, format), SYNTAXES[format]))
    read = sorted((it.subject.value, it.predicate.value, it.object.value) for it in quads)
    assert read == sorted(tuple(map(str, triple)) for triple in as_graph(store))
    graphs = len(DOCUMENTS) + 3 if format == "nquads" else 1
    assert len({it.graph_name for it in quads}) == graphs


@pytest.mark.parametrize("format", SYNTAXES)
def test_an_empty_store_and_a_text_stream(format):
    stream = io.StringIO()
    export(filled({}), format, stream)
    assert list(pyoxigraph.parse(stream.getvalue(), SYNTAXES[format])) == []


def test_the_order_of_writing_shows_nowhere(store):
    assert exported(filled(dict(reversed(DOCUMENTS.items()))), "turtle") == exported(
        store, "turtle"
    )


def test_an_export_grows_with_the_text_and_not_with_the_pairs():
    def triples(count):
        links = ",".join(f"w{n} BEFORE w{n + 1}" for n in range(count - 1))
        chain = annotated(" ".join(f"[w|w{n}]." for n in range(count)), links)
        return len(Graph().parse(data=exported(filled({"chain": chain}), "turtle")))

    assert triples(60) < 2.1 * triples(30)


def test_an_unknown_format(store):
    with pytest.raises(InputError, match="choose from turtle"):
        exported(store, "xml")


@settings(max_examples=50)
@given(st.lists(random_documents(), min_size=1, max_size=3))
def test_the_portable_query_gives_the_same_pairs(documents):
    store = filled({f"d{n}": document for n, document in enumerate(documents)})
    peer = pyoxigraph.Store()
    peer.load(exported(store, "turtle"), SYNTAXES["turtle"])
    assert {(a.value, b.value) for a, b in peer.query(PORTABLE)} == pairs_before(store)


@pytest.fixture
def server():
    """Sends a request to an Oxigraph server of the test's own."""
    folders = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", "")])
    program = shutil.which("oxigraph", path=folders)
    if program is None:
        pytest.skip("the Oxigraph server is not installed: pip install oxigraph")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]

    def post(path, kind, body):
        connection = HTTPConnection("127.0.0.1", port, timeout=30)
        connection.request("POST", path, body, {"Content-Type": kind})
        with connection.getresponse() as response:
            assert response.status < 300
            return response.read()

    command = [program, "serve", "--bind", f"127.0.0.1:{port}"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert "Listening" in process.stderr.readline()  # so it is ours that has the port
            yield post
        finally:
            process.kill()


def test_before_in_a_separate_server(store, server):
    store.put([facts(TERMS)])
    server("/store?default", "text/turtle", exported(store, "turtle"))
    answer = json.loads(server("/query", "application/sparql-query", PORTABLE))
    rows = answer["results"]["bindings"]
    assert {(row["earlier"]["value"], row["later"]["value"]) for row in rows} == pairs_before(store)
    assert len(rows) > 50
