import io
import os
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from timegraph.reading import decoding
from timegraph.reading.decoding import decode
from timegraph.reading.files import read_paths
from timegraph.reading.records import Failure, Options, Record, Skipped

STORY = "Café shut\n\nThe café’s owner left on 3 May 1998 – for £5.\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_text_is_the_same_however_it_was_saved(read, encoding, newline):
    [record] = read("STORY.TXT", STORY.replace("\n", newline).encode(encoding))
    assert record.text == STORY


WORDS = "the strike began 1998 café Zoë naïve £5 €3 “so” it’s – … São Müller Ørsted ½ 20°C".split()
FOREIGN = ["Москва", "東京", "🙂", "Łódź", "Αθήνα", "→", "½"]


@given(st.lists(st.sampled_from(WORDS), min_size=1), st.sampled_from(["cp1252", "utf-16"]))
def test_western_text_decodes_exactly(words, encoding):
    text = "It was " + " ".join(words) + "."
    assert decode(text.encode(encoding)) == text


@given(st.lists(st.sampled_from(WORDS + FOREIGN), min_size=1))
def test_utf8_is_never_taken_for_another_encoding(words):
    assert decode(" ".join(words).encode()) == " ".join(words)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", None, "No such file"),
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "binary"),
        ("a.txt", " \n", "no text"),
        ("a.jsonl", "", "no text"),
        ("a.tml", "<TimeML><TEXT>cut", "malformed XML"),
        ("a.xml", "<feed/>", "not TimeML"),
        ("a.tml", "<TimeML>" + "<a>" * 5000 + "</a>" * 5000 + "</TimeML>", "depth"),
        ("a.html", "<div>" * 5000 + "It ended in 1990.", "depth"),
        ("a.json", "[{", "malformed JSON"),
        ("a.pdf", "%PDF-1.4 cut", "cannot be read as pdf"),
        ("a.docx", "plain words", "not a Word file"),
        ("a.xlsx", "PK", "save it as .csv"),
        ("a.txt", "word " * 2_000_001, "the limit is 10,000,000"),
        ("a.jsonld", '{"@graph": [{"@context": ["context.jsonld"]}]}', "never fetched"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_file_is_named_with_its_cause(read, name, content, cause):
    [failure] = read(name, content)
    assert failure.place.endswith(name)
    assert cause in failure.cause and "\n" not in failure.cause


def test_a_huge_file_is_refused_unread(read, tmp_path):
    with (tmp_path / "a.txt").open("wb") as file:
        file.truncate(decoding.MAX_FILE_BYTES + 1)
    assert "the limit is" in read("a.txt")[0].cause


def test_xml_entities_are_not_fetched(read, tmp_path):
    (tmp_path / "private").write_text("classified")
    declaration = f'<!DOCTYPE TimeML [<!ENTITY x SYSTEM "{(tmp_path / "private").as_uri()}">]>'
    [item] = read("a.tml", f"{declaration}<TimeML><TEXT>It said &x; once.</TEXT></TimeML>")
    assert "classified" not in item.text


def test_a_folder_gives_its_documents_and_says_what_it_left(read, tmp_path):
    for name in ("in/a/n.txt", "in/b/n.txt", "in/.git/x.txt", "in/~$x.docx", "in/p.png", "in/s.tg"):
        read(name, "Some words.")
    os.mkfifo(tmp_path / "in/pipe.txt")
    items = read("in")
    assert [item.id for item in items if isinstance(item, Record)] == ["in/a/n.txt", "in/b/n.txt"]
    assert [item.place[-5:] for item in items if isinstance(item, Skipped)] == ["p.png"]
    assert [item.place[-8:] for item in items if isinstance(item, Failure)] == ["pipe.txt"]


def test_an_id_does_not_depend_on_how_the_file_was_named(read, tmp_path, monkeypatch):
    read("in/a.txt", "Some words.")
    (tmp_path / "link").symlink_to(tmp_path / "in")
    monkeypatch.chdir(tmp_path / "in")
    spellings = [".", "a.txt", "../in", "../link/a.txt", tmp_path / "in/a.txt"]
    for paths in [*([path] for path in spellings), spellings]:
        assert [item.id for item in read_paths(paths, tmp_path, Options())] == ["in/a.txt"]


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (b"It rained.", "It rained."),
        (b'{"id": "a", "text": "It rained."}\n', "It rained."),
        (b'<?xml version="1.0"?>\n<TimeML><TEXT>It rained.</TEXT></TimeML>', "It rained."),
    ],
)
def test_standard_input_shows_its_own_format(monkeypatch, tmp_path, content, text):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    [record] = read_paths(["-"], tmp_path, Options())
    assert record.text == text and record.id


def test_the_date_is_the_records_then_the_callers_then_the_datelines(read):
    text = "Date: 4 March 2018\\n\\nIt rained."
    dated, bare = f'{{"date": "2001-01-02", "text": "{text}"}}', f'{{"text": "{text}"}}'
    assert read("a.jsonl", dated, date="1999-09-09")[0].date == "2001-01-02"
    assert read("a.jsonl", bare, date="1999-09-09")[0].date == "1999-09-09"
    assert read("a.jsonl", bare)[0].date == "2018-03-04"
    assert read("a.txt", "It rained yesterday.")[0].date is None
