import json
import os
import pty
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
import rdflib

import timegraph
from timegraph import TimeGraph

OPENED = "When did the canal open?"
CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202e]")


def test_help_loads_no_stage():
    script = "import sys, timegraph.cli as c; c.main(['--help']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "rdflib", "networkx", "lxml", "rich", "timegraph.store"} & set(loaded)


def test_ask(cli, examples):
    plain = cli("ask", OPENED)
    assert plain.out.startswith("1802-05-12") and "> The canal opened on 12 May 1802." in plain.out
    assert (plain.status, plain.err) == (0, "") and not CONTROL.search(plain.out)
    answer = json.loads(cli("ask", OPENED, "--json", "--doc", "halden-canal").out)
    assert (answer["value"], answer["status"]) == ("1802-05-12", "answered")
    assert answer["evidence"][0]["doc"] == "examples/halden-canal.md"
    assert cli("ask", "Who is there?").out.startswith("unsupported")


def test_sparql_takes_text_a_file_or_a_name(cli, examples):
    query = "SELECT ?word (-1 AS ?n) { ?e tg:during cal:1802 ; rdfs:label ?word }"
    Path("q.rq").write_text(query, "utf-16")
    assert cli("sparql", query).out == cli("sparql", "q.rq").out == "word\tn\nopened\t-1\n"
    assert cli("sparql", query, "--format", "csv").out == "word,n\r\nopened,-1\r\n"
    rows = json.loads(cli("sparql", query, "--format", "json").out)["results"]["bindings"]
    assert rows[0]["word"]["value"] == "opened"
    assert cli("sparql", "ASK { ?e rdfs:label ?w }", "--bind", "w=nothing").out == "no\n"
    assert cli("sparql", "SELECT ('=1' AS ?x) {}", "--format", "csv").out == "x\r\n'=1\r\n"
    assert "opened" in cli("sparql", "CONSTRUCT WHERE { ?e rdfs:label 'opened' }").out
    name = re.search(r"(?m)^(\S+)\t\t", cli("queries").out)[1]  # one that needs no parameter
    assert cli("sparql", name).out == cli("sparql", cli("queries", name).out).out != ""


def test_listings(cli, examples):
    assert "orchard-offer" in cli("documents").out.splitlines()
    assert "orchard-sale\t2016-09-02" in cli("documents", "--long").out
    [row] = cli("timeline", "--from", "1802", "--to", "1802", "--kind", "exact").out.splitlines()[
        1:
    ]
    assert row.startswith("1802-05-12\texact")
    assert json.loads(cli("events", "opened", "--json").out)[0]["lemma"] == "open"
    assert cli("remove", "orchard-offer", "nobody").status == 1
    assert cli("remove", "orchard-offer", "./examples/halden-canal.md").status == 0
    assert len(cli("documents").out.splitlines()) == 5


def test_corrections(cli, examples):
    canal = ("--doc", "halden-canal")
    assert cli("correct", "date", "canal opened", "1803-01-02").status == 0
    assert cli("reanalyse").status == 0
    assert cli("ask", OPENED).out.startswith("1803-01-02")
    assert "12 May 1802" in cli("conflicts").out
    assert cli("correct", "relation", "resigned", "before", "opened", *canal).status == 0
    link = next(row for row in cli("links", *canal).out.splitlines() if "1846" in row)
    assert cli("correct", "reject", link.split("\t")[0], *canal).status == 0
    assert len(cli("correct", "list").out.splitlines()) == 4
    assert cli("correct", "undo", 1).status == 0
    assert cli("ask", OPENED).out.startswith("1802-05-12")


@pytest.mark.parametrize("name", ["all.ttl", "all.nq", "all.jsonld"])
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_export(cli, examples, name):
    assert cli("export", "-o", name).status == 0
    dataset = rdflib.Dataset(default_union=True)
    dataset.parse(name)
    assert rdflib.Literal("opened") in set(dataset.objects(None, rdflib.RDFS.label))


def test_annotate_and_standard_input(start):
    text = "The mill closed yesterday."
    timeml, _ = start("annotate", "-", "--date", "1998-05-04", stdin=subprocess.PIPE).communicate(
        text
    )
    assert not any(Path().iterdir())
    Path("a.tml").write_text(timeml)
    assert [timex.value for timex in timegraph.read_timeml("a.tml").timexes] == ["1998-05-03"]
    out, err = start("ingest", "-", stdin=subprocess.PIPE).communicate(timeml)
    assert (out, err) == ("", "timegraph.tg: 1 added\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ingest", "missing.txt"], "missing.txt: No such file"),
        (["ingest", "binary.txt"], "binary"),
        (["ingest", "cut.tml"], "malformed XML"),
        (["ingest", "cut.jsonl"], "malformed JSON"),
        (["ingest", "examples", "--date", "soon"], "bad date"),
        (["ingest", "examples", "--format", "doc"], "unknown format"),
        (["ingest", "examples", "--db", "cut.tml"], "not a timegraph store"),
        (["ingest", "examples", "--db", "nowhere/a.tg"], "cannot open"),
        (["annotate", "binary.txt"], "binary"),
        (["annotate", "examples/orchard-news.jsonl"], "several documents"),
        (["ask", OPENED, "--doc", "nobody"], "nobody"),
        (["ask", OPENED, "--db", "examples"], "examples"),
        (["ask", OPENED, "--db", ""], "store"),
        (["ask"], "QUESTION"),
        (["sparql", "SELECT {"], "SPARQL"),
        (["sparql", "missing.rq"], "No such file"),
        (["export", "-o", "nowhere/a.ttl"], "No such file"),
        (["correct", "date", "canal", "1990"], "events match"),
        (["correct", "date", "canal opened", "soon"], "bad date"),
        (["correct", "undo", "1"], "no correction"),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, list) else "",
)
def test_bad_input_gives_one_line_and_a_status(cli, examples, arguments, cause):
    Path("binary.txt").write_bytes(bytes(range(256)))
    Path("cut.tml").write_text("<TimeML><TEXT>")
    Path("cut.jsonl").write_text('{"id": ')
    result = cli(*arguments)
    assert result.status != 0 and result.out == ""
    assert cause in result.err and result.err.count("\n") == 1
    assert Path("cut.tml").read_text() == "<TimeML><TEXT>"


@pytest.mark.parametrize(
    "command",
    ["ask when", "sparql ASK{}", "timeline", "conflicts", "export", "documents", "serve"]
    + ["remove a", "reanalyse", "correct list", "ingest missing.txt"],
)
def test_only_an_ingest_creates_a_store(cli, command):
    assert cli(*command.split()).status == 1
    assert not any(Path().iterdir())


def test_a_bad_file_among_good_ones(cli, examples):
    Path("examples/cut.tml").write_text("<TimeML>")
    Path("examples/new.txt").write_text("It rained.")
    result = cli("ingest", "examples")
    assert result.status == 1 and "cut.tml" in result.err
    assert "1 added, 7 unchanged, 2 without a date, 1 failed" in result.err


def test_a_reader_that_stops_early_is_no_error_message(start, examples):
    process = start("export")
    process.stdout.close()
    assert process.stderr.read() == ""


@pytest.fixture
def on_terminal(start):
    def run(*arguments):
        ours, theirs = pty.openpty()
        environment = os.environ | {"COLUMNS": "48", "TERM": "xterm", "PYTHONUTF8": "1"}
        start(*arguments, stdout=theirs, stderr=theirs, env=environment)
        os.close(theirs)
        shown = b""
        with os.fdopen(ours, "rb", 0) as screen, suppress(OSError):
            while chunk := screen.read(4096):
                shown += chunk
        # Our own styles: plain, bold, dim and underlined.
        return re.sub("\x1b\\[[0124]m", "", shown.decode()).replace("\r\n", "\n")

    return run


@pytest.mark.parametrize(
    "arguments",
    [["ask", "When did the mill close?", "--explain"], ["timeline"], ["export", "--format", "csv"]],
)
def test_a_terminal_gets_no_control_characters_and_nothing_too_wide(on_terminal, arguments):
    with TimeGraph("timegraph.tg") as graph:
        text = "The old [bold]mill\x07 closed on 3 May 1998, \x1b[31m \x9b \u202e to much dismay."
        graph.add(text, id="title\x1b]0;x\x07[red]")
    shown = on_terminal(*arguments)
    assert "1998-05-03" in shown and not CONTROL.search(shown)
    if arguments[0] != "export":
        assert max(map(len, shown.splitlines())) <= 48


def test_messages_carry_no_control_characters(cli):
    assert not CONTROL.search(cli("ingest", "a\x1b[2J\r.txt").err)


FACTS = """@prefix time: <http://www.w3.org/2006/time#> .
<http://example.org/ides> <http://www.w3.org/2000/01/rdf-schema#label> "the Ides" ;
    time:inXSDDate "-0043-03-15"^^<http://www.w3.org/2001/XMLSchema#date> ."""


def test_an_instant_bc_is_read_quietly_and_is_on_the_timeline(cli, start):
    Path("ides.ttl").write_text(FACTS)
    assert start("ingest", "ides.ttl").communicate()[1] == "timegraph.tg: 1 added\n"
    assert "BC0044-03-15\texact\tthe Ides" in cli("timeline").out


def test_every_export_is_what_its_name_says_and_timeml_reads_back(cli, examples):
    Path("ides.ttl").write_text(FACTS)
    cli("ingest", "ides.ttl")
    assert "json-ld (.jsonld)" in cli("export", "-o", "all.json").err
    assert not Path("all.json").exists()
    cli("export", "-o", "all.ttl")
    assert "export of a store" in cli("ingest", "all.ttl").err
    cli("export", "--format", "timeml", "-o", "texts")
    assert cli("ingest", "texts", "--db", "copy.tg").status == 0


def test_an_empty_path_is_not_the_working_folder(cli, examples):
    assert cli("ingest", "", "--db", "new.tg").status == 1 and not Path("new.tg").exists()
    assert "empty path" in cli("ingest", "", "examples").err


def test_a_decade_is_shown_as_it_can_be_typed(cli, examples):
    assert "185X\texact" in cli("timeline", "--from", "185X", "--to", "185X").out
