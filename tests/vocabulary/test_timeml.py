from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from analysis.corpora.texts import timeml
from timegraph.errors import InputError
from timegraph.vocabulary.document import Document, Event, Link, Signal, Timex, creation_timex
from timegraph.vocabulary.relations import TLINK_TYPES
from timegraph.vocabulary.timeml import parse_timeml, read_timeml

SCHEMA = etree.XMLSchema(etree.XML((files("timegraph.vocabulary") / "timeml.xsd").read_bytes()))
characters = st.sampled_from("ab <>&\"'\r\n\t\0\x0c\x85é\u2028\ud800\uffff𝄞]")


def assert_valid_and_reads_back(document):
    data = document.to_timeml().encode()
    SCHEMA.assertValid(etree.XML(data))
    assert parse_timeml(data) == document


@st.composite
def documents(draw):
    text, timexes, events, signals = "", [], [], []
    for number in range(draw(st.integers(0, 8))):
        word = "".join(draw(st.lists(characters, min_size=1, max_size=4)))
        place = (len(text), len(text) + len(word), word)
        text += word
        if draw(st.booleans()):
            timexes.append(Timex(f"t{number + 1}", *place, "DATE", "1998", guessed=number > 3))
        for instance in range(draw(st.integers(0, 2))):
            given = {"phrase": "<a>\n\t\r&", "confidence": draw(st.floats(0, 1))}
            events.append(Event(f"ei{number}_{instance}", f"e{number}", *place, **given))
        signals += [Signal(f"s{number}_{it}", *place) for it in range(draw(st.integers(0, 2)))]
    ids = st.sampled_from(["t0", *(thing.id for thing in timexes + events)])
    links = [
        Link(
            f"l{number}", "TLINK", draw(st.sampled_from(TLINK_TYPES)), draw(ids), draw(ids), **extra
        )
        for number, extra in enumerate(
            [{}, {"sense": "HOLDS_AT", "widen": "YEAR", "offset": "P1D"}]
        )
    ]
    return Document(text, timexes, events, signals, links, [(0, len(text))], creation_timex("1998"))


@given(documents())
def test_any_document_is_valid_and_reads_back_equal(document):
    assert_valid_and_reads_back(document)


@pytest.mark.parametrize("corpus", ["timebank-1.1", "tempeval3/timebank", "tempeval3/aquaint"])
def test_gold_documents_are_valid_and_read_back_equal(corpora, corpus):
    for document in timeml(corpus):
        assert_valid_and_reads_back(document)


def test_marks_that_cross_keep_the_text():
    event = Event("ei1", "e1", 4, 11, "two day")
    document = Document("one two days", [Timex("t1", 0, 7, "one two", "DURATION", "P1D")], [event])
    assert parse_timeml(document.to_timeml().encode()).text == document.text


def test_the_schema_refuses_a_link_to_nothing():
    link = '<TLINK lid="l1" relType="BEFORE" timeID="t1" relatedToTime="t2"/>'
    assert not SCHEMA.validate(etree.XML(f"<TimeML><DOCID/><TEXT/>{link}</TimeML>"))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "malformed"),
        (b"<TimeML><TEXT>", "malformed"),
        (b"<html/>", "not TimeML"),
        (b"<TimeML><TEXT><TIMEX3>May</TIMEX3></TEXT></TimeML>", "bad TimeML"),
        (b"<TimeML><TEXT><EVENT>ran</EVENT></TEXT></TimeML>", "bad TimeML"),
        (b"<TimeML><TEXT><CHAR code='99999999999999999999'/></TEXT></TimeML>", "bad TimeML"),
        (b"<TimeML><TEXT/><SENTENCES>1</SENTENCES></TimeML>", "bad TimeML"),
        *(
            (
                b"<TimeML><EVENT eid='e'>a</EVENT><MAKEINSTANCE eiid='i' eventID='e' %s/></TimeML>"
                % it,
                "bad",
            )
            for it in (b"confidence='nan'", b"confidence='2'", b"factuality='maybe'")
        ),
    ],
)
def test_bad_files_are_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        parse_timeml(data)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match="gone.tml"):
        read_timeml(tmp_path / "gone.tml")


def test_an_entity_does_not_read_a_file(tmp_path):
    (other := tmp_path / "other.txt").write_text("private")
    doctype = f'<!DOCTYPE TimeML [<!ENTITY it SYSTEM "{other.as_uri()}">]>'
    document = parse_timeml(f"{doctype}<TimeML><TEXT>a &it; b<?pi c?></TEXT></TimeML>".encode())
    assert document.text == "a &it; b"


def test_a_text_of_the_greatest_length_reads_back():
    document = Document("é" * 10_000_000)
    assert parse_timeml(document.to_timeml().encode()).text == document.text
