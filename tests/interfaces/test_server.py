import re
import socket

import httpx
import pytest
import rdflib
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from SPARQLWrapper import CSV, GET, JSON, POST, POSTDIRECTLY, TSV, XML, SPARQLWrapper

from timegraph import TimeGraph

QUERY = "SELECT ?word WHERE { ?e tg:during cal:1998 ; rdfs:label ?word }"
STORY = "The mill closed on 3 May 1998."


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    path = tmp_path_factory.mktemp("served") / "a.tg"
    with TimeGraph(path) as graph:
        graph.add(STORY, id="mill")
        graph.add("The old\x07 bank opened in 1890.", id="bell\x07")
    return path


@pytest.fixture(scope="module")
def url(store, start):
    process = start("serve", "--db", store, "--port", 0, "--timeout", 4, "--allow-host", "desk")
    yield re.search(r"http://127\.0\.0\.1:\d+", process.stderr.readline())[0]
    process.terminate()
    assert "Traceback" not in process.communicate()[1]


@pytest.fixture
def http(url, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
        yield client


@pytest.mark.parametrize(("method", "direct"), [(GET, False), (POST, False), (POST, True)])
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_sparqlwrapper(url, http, method, direct):
    client = SPARQLWrapper(f"{url}/sparql")
    client.setMethod(method)
    if direct:
        client.setRequestMethod(POSTDIRECTLY)
    client.setQuery(QUERY)
    results = {}
    for kind in (JSON, XML, CSV, TSV):
        client.setReturnFormat(kind)
        results[kind] = client.queryAndConvert()
    assert results[JSON]["results"]["bindings"][0]["word"]["value"] == "closed"
    assert results[XML].getElementsByTagName("literal")[0].firstChild.data == "closed"
    assert (results[CSV], results[TSV]) == (b"word\r\nclosed\r\n", b'?word\n"closed"\n')
    client.setReturnFormat(XML)
    client.setQuery("CONSTRUCT WHERE { ?e tg:phrase ?phrase }")
    assert len(client.queryAndConvert()) == 2


def test_rdflibs_sparql_store(url, http, store):
    remote = rdflib.Graph(SPARQLStore(f"{url}/sparql"), identifier="urn:x:any")
    assert [str(row.word) for row in remote.query(QUERY)] == ["closed"]
    with TimeGraph(store) as graph:
        event = rdflib.URIRef(graph.events("closed")[0].iri)
        assert set(remote.triples((event, None, None))) == set(
            graph.rdf.triples((event, None, None))
        )
    assert len(list(remote)) == len(remote) > 10


@pytest.mark.parametrize(
    ("query", "accept", "given"),
    [
        (QUERY, "*/*", "application/sparql-results+json"),
        (QUERY, "text/csv;q=0.9, application/sparql-results+xml;q=0.5", "text/csv"),
        (QUERY, "text/*, text/csv;q=0", "text/tab-separated-values"),
        ("ASK {}", "application/json, */*", "application/json"),
        ("CONSTRUCT WHERE { ?e a tg:Event }", "*/*", "text/turtle"),
        ("CONSTRUCT WHERE { ?e a tg:Event }", "application/ld+json", "application/ld+json"),
    ],
)
def test_content_negotiation(http, query, accept, given):
    response = http.get("/sparql", params={"query": query}, headers={"Accept": accept})
    assert (response.status_code, response.headers["content-type"].split(";")[0]) == (200, given)


def test_ask_sees_documents_added_while_serving(http, store):
    assert (
        http.get("/ask", params={"q": "When did the mill close?"}).json()["value"] == "1998-05-03"
    )
    with TimeGraph(store) as graph:
        graph.add("The bridge opened in 1921.", id="bridge")
        question = {"question": "When did the bridge open?", "doc": "bridge"}
        assert http.post("/ask", json=question).json()["value"] == "1921"
        assert http.get("/sparql", params={"query": "ASK { ?e tg:during cal:1921 }"}).json()[
            "boolean"
        ]
        graph.remove("bridge")
    assert http.post("/ask", json=question).status_code == 404


@pytest.mark.parametrize(
    ("status", "method", "path", "settings"),
    [
        (400, "GET", "/sparql", {}),
        (400, "GET", "/sparql", {"params": {"query": "SELECT {"}}),
        (400, "GET", "/sparql", {"params": {"query": "DELETE WHERE { ?s ?p ?o }"}}),
        (403, "POST", "/sparql", {"data": {"update": "CLEAR ALL"}}),
        (405, "PUT", "/sparql", {}),
        (406, "GET", "/sparql", {"params": {"query": QUERY}, "headers": {"Accept": "image/png"}}),
        (413, "POST", "/sparql", {"data": {"query": "x" * 1_000_001}}),
        (415, "POST", "/sparql", {"json": {}}),
        (400, "GET", "/documents", {"headers": {"Host": "elsewhere.invalid"}}),
        (400, "POST", "/ask", {"content": "{"}),
        (400, "POST", "/ask", {"json": ["when"]}),
        (404, "POST", "/ask", {"json": {"question": "When?", "doc": 3}}),
    ],
)
def test_refusals(http, status, method, path, settings):
    response = http.request(method, path, **settings)
    assert response.status_code == status and response.json()["error"]
    assert response.headers["x-content-type-options"] == "nosniff"


@pytest.mark.parametrize("host", ["localhost:80", "[::1]:8000", "DESK"])
def test_known_hosts(http, host):
    assert "mill" in http.get("/documents", headers={"Host": host}).json()


def test_a_query_cannot_reach_out(http):
    with socket.create_server(("127.0.0.1", 0)) as ours:
        query = f"ASK {{ SERVICE <http://127.0.0.1:{ours.getsockname()[1]}/> {{ ?s ?p ?o }} }}"
        assert http.get("/sparql", params={"query": query}).status_code == 400
        ours.setblocking(False)
        with pytest.raises(BlockingIOError):
            ours.accept()


def test_the_time_limit_ends_even_a_regular_expression(http):
    endless = f'ASK {{ FILTER REGEX("{"a" * 60}!", "^(a|aa)+$") }}'
    response = http.get("/sparql", params={"query": endless})
    assert response.status_code == 503 and "limit of 4 s" in response.json()["error"]
    assert http.get("/sparql", params={"query": "ASK {}"}).json()["boolean"] is True


def test_a_port_in_use_is_one_line(cli, url, store):
    result = cli("serve", "--db", store, "--port", url.rpartition(":")[2])
    assert result.status == 1 and "cannot listen" in result.err


def test_a_graph_that_rdf_xml_cannot_spell_is_refused(http):
    query = {"query": "CONSTRUCT { cal:2003 cal:2004 1 } { }"}
    response = http.get("/sparql", params=query, headers={"Accept": "application/rdf+xml"})
    assert response.status_code == 400 and "cannot be written" in response.json()["error"]
