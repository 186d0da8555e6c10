import csv
import io
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from timegraph.reading import decoding

ROWS = [("a", "2018-03-04", "It rained, café shut."), ("b", "2018-03-25", 'A "dry"\nday; fine.')]


def table(header=("id", "date", "text"), rows=ROWS, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows([header, *rows])
    return out.getvalue()


def fields(items):
    return [(item.id, item.date, item.text) for item in items]


def redated(*dates):
    return [(id, date, text) for (id, _, text), date in zip(ROWS, dates, strict=True)]


FORMS = {
    "clean": table(),
    "semicolons": table(delimiter=";"),
    "tabs in UTF-16": table(delimiter="\t").encode("utf-16"),
    "Windows": table().encode("cp1252"),
    "BOM": table().encode("utf-8-sig"),
    "upper-case header": table((" ID", "DATE ", "TEXT")),
    "other names": table(("Doc ID", "Published at", "Body")),
    "title": "Text of reports, March\r\n,,\r\n" + table(),
    "separator hint": "sep=;\n" + table(delimiter=";"),
    "empty rows": table(rows=[(), ROWS[0], ("", "", ""), ROWS[1], ()]),
    "repeated header": table(rows=[ROWS[0], ("id", "date", "text"), ROWS[1]]),
    "day first": table(rows=redated("04/03/2018", "25/03/2018")),
    "month first": table(rows=redated("3/4/2018", "3/25/2018")),
    "month names": table(rows=redated("4 Mar 2018", "March 25, 2018")),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_table_is_the_same_however_it_was_saved(read, form):
    assert fields(read("T.CSV", FORMS[form])) == ROWS


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=50)
@given(st.lists(st.text('ab ,;\t"\né', max_size=12), min_size=1), st.sampled_from(",;\t"))
def test_any_cells_come_back(read, texts, delimiter):
    rows = [(str(number), "2018-03-04", f"A{text}") for number, text in enumerate(texts)]
    assert fields(read("t.csv", table(rows=rows, delimiter=delimiter))) == rows


def test_quotation_marks_in_an_unquoted_tsv_are_text(read):
    items = read("t.tsv", 'id\ttext\na\t"Stop," he said.\nb\tIt did.\n')
    assert [item.text for item in items] == ['"Stop," he said.', "It did."]


def test_ambiguous_columns_are_named_and_can_be_chosen(read):
    [failure] = read("t.csv", table(("id", "story", "body")))
    assert "'story' or 'body'" in failure.cause and "--text-column" in failure.cause
    assert read("t.csv", text_column="body")[0].text == ROWS[0][2]
    assert "--text-column" in read("t.csv", table(("x", "y", "z")))[0].cause
    assert fields(read("t.csv", id_column="x", date_column="y", text_column="z")) == ROWS


def test_a_row_of_data_is_not_taken_for_the_header(read):
    [failure] = read("t.csv", "no,kind,summary\n1,report,It rained.\n2,note,It dried.\n")
    assert "'summary'" in failure.cause


def test_dates_that_never_show_their_order_need_an_option(read):
    items = read("t.csv", table(rows=redated("04/03/2018", "05/03/2018")))
    assert all("--day-first" in item.cause for item in items)
    assert read("t.csv", day_first=True)[0].date == "2018-03-04"


def test_a_bad_record_does_not_stop_the_rest(read):
    lines = ['{"id": 7, "text": "One."}', "{cut", "", "[1]", '{"text": 3}', '{"text": "Last."}']
    first, *bad, last = read("t.jsonl", "\n".join(lines))
    assert (first.id, last.id) == ("7", "t.jsonl#5")
    assert [failure.place[-6:] for failure in bad] == ["line 2", "line 4", "line 5"]


def test_text_cut_by_an_unquoted_comma_is_refused(read):
    bad, good = read("t.csv", "id,text\na,It rained, then snowed.\nb,It thawed.\n")
    assert "quote the text" in bad.cause and good.text == "It thawed."


def test_json_forms(read):
    records = [dict(zip(("ID", "Date", "Text"), row, strict=True)) for row in ROWS]
    lines = "\r\n".join(json.dumps(record, ensure_ascii=False) for record in records)
    assert fields(read("t.json", json.dumps(records, indent=2))) == ROWS
    assert fields(read("t.json", lines)) == ROWS
    assert fields(read("t.jsonl", json.dumps(records))) == ROWS
    assert fields(read("t.jsonl", lines.encode("utf-16"))) == ROWS


def test_odd_characters_in_a_record_keep_their_offsets(read):
    [record] = read("t.jsonl", '{"text": "a\u2028b \\ud83d c"}')
    assert record.text == "a\u2028b \ufffd c"


def test_records_are_whole_across_blocks(read, monkeypatch):
    monkeypatch.setattr(decoding, "_BLOCK_BYTES", 50)
    rows = [(str(number), "2018-03-04", "The café shut\nat noon.") for number in range(40)]
    assert fields(read("t.csv", table(rows=rows))) == rows


def test_a_json_record_may_run_on_from_its_first_line(read):
    assert fields(read("t.json", '{"id": "a",\n "text": "It shut."}')) == [("a", None, "It shut.")]
    assert len(read("t.json", "Not JSON\nat all")) == 1


def test_an_open_quote_names_every_row_that_it_swallows(read):
    _, failure = read("t.csv", 'id,text\na,One.\nb,"Two.\nc,Three.\nd,Four.\n')
    assert failure.place.endswith("line 3 to 5")
