import csv
import datetime
import io
import os
import textwrap
from pathlib import Path

import pytest
import rdflib

import timegraph
from timegraph import InputError, StoreError, TimeGraph, UnknownDocument
from timegraph.ingest import IngestError

STORY = "Mill news\n\nThe mill closed on 3 May 1998. The owner’s café burned down two days later."


def write(name, text, encoding="utf-8"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(text.encode(encoding))


def test_add_gives_a_stable_id_and_replaces_by_id():
    graph = TimeGraph()
    id = graph.add(STORY, "1998-06-01")
    assert id == graph.add(STORY, datetime.date(1998, 6, 1)) == TimeGraph().add(STORY, "1998-06-01")
    assert graph.add(STORY) != id
    assert graph.add("The mill closed in 2001.", id=id) == id
    assert graph.ask("When did the mill close?", doc=id).value == "2001"
    graph.remove(id)
    assert len(graph.documents()) == 1


def test_the_whole_interface_on_one_story():
    with TimeGraph("a.tg") as graph:
        graph.add(timegraph.analyse(STORY), id="mill")
    with TimeGraph("a.tg") as graph:
        closed, burned = graph.events("mill closed")[0], graph.events("burned", doc="mill")[0]
        assert STORY[closed.start : closed.end] == "closed"
        assert graph.when(burned).value == "1998-05-05"
        assert graph.relation(closed, burned).before
        assert [item.event for item in graph.timeline()] == [closed, burned]
        assert not graph.conflicts()
        found = graph.sparql("SELECT ?e { ?e tg:during cal:1998 ; rdfs:label ?w }", w="closed")
        assert [str(row.e) for row in found] == [closed.iri]
        assert str(graph.rdf.value(rdflib.URIRef(closed.iri), rdflib.RDFS.label)) == "closed"
        assert graph.network().has_edge(("mill", closed.id, "start"), ("mill", closed.id, "end"))


@pytest.mark.parametrize(
    ("error", "call"),
    [
        (InputError, lambda graph: graph.add(b"bytes")),
        (InputError, lambda graph: graph.add("Text.", date="soon")),
        (InputError, lambda graph: graph.add("Text.", id=7)),
        (InputError, lambda graph: graph.add("Text.", id="")),
        (InputError, lambda graph: graph.add(timegraph.analyse("Text.", "2001"), "2002")),
        (InputError, lambda graph: graph.ingest("missing.txt")),
        (InputError, lambda graph: graph.when("the strike")),
        (InputError, lambda graph: graph.export("a.ttl", "pdf")),
        (UnknownDocument, lambda graph: graph.ask("When did it end?", doc="nobody")),
        (UnknownDocument, lambda graph: graph.remove("nobody")),
        (UnknownDocument, lambda graph: graph.timeline("nobody")),
        (timegraph.QueryError, lambda graph: graph.sparql("SELECT {")),
        (StoreError, lambda graph: TimeGraph("missing.tg", create=False)),
    ],
)
def test_bad_input_raises_our_own_errors(error, call):
    with pytest.raises(error) as raised:
        call(TimeGraph())
    assert "\n" not in str(raised.value)


def test_ingesting_again_skips_and_replaces():
    write("in/a/news.txt", STORY)
    write("in/b/news.txt", "The bridge opened in 1920.")
    with TimeGraph("a.tg") as graph:
        assert graph.ingest("in/a").added == ["in/a/news.txt"]
        os.chdir("in/b")
        assert graph.ingest("news.txt").added == ["in/b/news.txt"]
        write("news.txt", "The bridge opened in 1921.")
        summary = graph.ingest([Path("..")])
        assert (summary.unchanged, summary.replaced) == (["in/a/news.txt"], ["in/b/news.txt"])
        assert str(summary) == "0 added, 1 replaced, 1 unchanged, 2 without a date"
        assert graph.ask("When did the bridge open?", doc="news.txt").value == "1921"
        assert len(graph.ingest("..", date="1999-01-01").replaced) == 2
        with pytest.raises(UnknownDocument, match="could be"):
            graph.resolve("news")


def test_failures_are_raised_only_after_the_rest_is_stored():
    write("in/a.jsonl", '{"id": "x", "text": "It rained."}\n{"id": "x", "text": "It snowed."}')
    write("in/b.tml", "<TimeML>")
    write("in/c.txt", STORY)
    graph = TimeGraph()
    with pytest.raises(IngestError, match="line 2: the id 'x' is already used") as raised:
        graph.ingest("in")
    assert len(raised.value.summary.failures) == 2
    assert graph.documents() == ["in/c.txt", "x"]
    assert graph.document("x").text == "It rained."


WRAPPED = "\n\n".join(textwrap.fill(part, 17) for part in STORY.split("\n\n"))
SAVED = {
    "bom.txt": (STORY, "utf-8-sig"),
    "wide.TXT": (STORY.replace("\n", "\r\n"), "utf-16"),
    "windows.txt": (WRAPPED.replace("\n", "\r\n"), "cp1252"),
    "spaces.txt": (STORY.replace(" ", "\xa0"), "utf-8"),
    "a.md": (f"# {WRAPPED}".replace("\n\n", "\n"), "utf-8"),
    "a.html": ("<nav>May 2020</nav><h1>{}</h1><p>{}".format(*WRAPPED.split("\n\n")), "cp1252"),
    "a.csv": (f'Export\n\nID;TEXT\n;\n1;"{STORY}"\n', "cp1252"),
    "a.eml": (f"Subject: {WRAPPED}", "utf-8"),
}


@pytest.mark.parametrize("name", SAVED)
def test_each_saved_form_gives_the_same_answers(name):
    def results(graph):
        events = [(event.phrase, graph.when(event).value) for event in graph.events()]
        return events, graph.ask("When did the café burn down?").value

    write(name, *SAVED[name])
    clean, saved = TimeGraph(), TimeGraph()
    clean.add(STORY)
    saved.ingest(name)
    assert results(saved) == results(clean)
    assert results(saved)[1] == "1998-05-05"


TIMEML = """<TimeML><TEXT>The mill <EVENT eid="e1" class="OCCURRENCE">closed</EVENT> on
<TIMEX3 tid="t1" type="DATE" value="1871-02-03">founder's day</TIMEX3>.</TEXT>
<MAKEINSTANCE eiid="ei1" eventID="e1" tense="PAST"/>
<TLINK lid="l1" eventInstanceID="ei1" relatedToTime="t1" relType="IS_INCLUDED"/></TimeML>"""


def test_given_annotation_is_kept_even_by_reanalysis():
    write("a.tml", TIMEML)
    graph = TimeGraph()
    graph.ingest("a.tml")
    graph.add(STORY, id="plain")
    assert graph.reanalyse().replaced == ["plain"]
    assert graph.ask("When did the mill close?", doc="a.tml").value == "1871-02-03"


def test_owl_time_facts_are_ingested():
    write(
        "a.ttl",
        """@prefix time: <http://www.w3.org/2006/time#> .
        <urn:x:a> time:intervalBefore <urn:x:b> . <urn:x:b> time:intervalBefore <urn:x:c> .""",
    )
    write("b.ttl", "<urn:x:a> cut")
    graph = TimeGraph()
    [failure] = graph.ingest(".", check=False).failures
    assert "malformed turtle" in failure.cause
    added = TimeGraph()
    added.add(rdflib.Graph().parse("a.ttl"))
    for each in (graph, added):
        assert each.sparql("ASK { <urn:x:a> tg:before <urn:x:c> }").askAnswer


def test_timeml_export_stays_in_its_folder_and_reads_back():
    graph = TimeGraph()
    ids = ["../up", "/root", "a", "A", "x" * 400]
    for id in ids:
        graph.add(STORY, id=id)
    graph.export("out", "timeml")
    assert list(Path().iterdir()) == [Path("out")]
    documents = [timegraph.read_timeml(path) for path in Path("out").iterdir()]
    assert sorted(document.id for document in documents) == sorted(ids)
    assert all(document == graph.document(document.id) for document in documents)


@pytest.mark.parametrize("id", ["=1+1", "+1", "-1", "@A1", "\t=1", " =1", "a;=1"])
def test_no_csv_cell_is_a_formula(id):
    graph, stream = TimeGraph(), io.BytesIO()
    graph.add(STORY, id=id)
    graph.export(stream, "csv")
    first, _ = csv.DictReader(io.StringIO(stream.getvalue().decode()))
    assert first["when"] == "1998-05-03" and first["doc"].replace("'", "") == id
    assert not any(part.lstrip().startswith(tuple("=+-@")) for part in first["doc"].split(";"))


def test_an_export_never_overwrites_a_store_or_leaves_half_a_file():
    with TimeGraph("a.tg") as graph:
        graph.add(STORY)
        graph.add(STORY, id="twin")
        write("old.tml", "kept")
        with pytest.raises(InputError, match="is a database"):
            graph.export("a.tg", "turtle")
        with pytest.raises(InputError, match="a file a document"):
            graph.export("old.tml")
    assert Path("old.tml").read_text() == "kept"
    assert sorted(map(str, Path().iterdir())) == ["a.tg", "old.tml"]


def test_a_files_name_serves_in_a_cut_and_in_a_named_query(examples):
    with TimeGraph("timegraph.tg") as graph:
        assert graph.timeline().cut(doc="halden-canal") == graph.timeline("halden-canal") != ()
        assert len(graph.sparql("during", period=1802, doc="halden-canal")) == 1
        with pytest.raises(UnknownDocument):
            graph.sparql("timeline", doc="nowhere")


def test_a_dateline_dates_an_added_text():
    graph = TimeGraph()
    id = graph.add("LEITH, March 4, 2018 (Agency) - The port shut on Friday.")
    assert graph.document(id).date == "2018-03-04"
