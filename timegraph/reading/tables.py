"""Files of many records: JSON Lines, JSON, CSV and TSV."""

from __future__ import annotations

import csv
import json
import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path

from timegraph.errors import InputError
from timegraph.reading.dates import AmbiguousDate, order_shown, read_date
from timegraph.reading.decoding import MAX_FILE_BYTES, read_lines, read_text
from timegraph.reading.records import Failure, Options, Record

# A row's place in its file, and its fields or what is wrong with it.
Rows = Iterator[tuple[str, dict[str, object] | str]]

_NAMES = {
    "text": "body content contents article story fulltext articletext bodytext document message "
    "narrative description report notes".split(),
    "date": "published publishedat publishedon publishdate publisheddate publicationdate pubdate "
    "datepublished documentdate docdate reportdate dct created createdat written sent datetime "
    "timestamp".split(),
    "id": "docid documentid articleid recordid storyid reportid identifier uid uuid".split(),
}
_LINES_ABOVE_HEADER = 30
_DATA = re.compile(r"^\d|\w+ \w+ \w+[.?!]$")  # a number or a sentence is no column's name


def read_json(path: Path, options: Options) -> Iterator[Record | Failure]:
    """A record a line, a list of records or one record, as the first line shows."""
    first = next((line.strip() for line in read_lines(path) if line.strip()), "")
    runs_on = path.suffix.lower() == ".json" and first.rstrip(",")[-1:] not in "}"
    whole = first == "{" or first.startswith("[") or runs_on

    def listed() -> Rows:
        try:
            content = json.loads(read_text(path), strict=False)
        except json.JSONDecodeError as error:
            raise InputError(f"malformed JSON: {error}") from error
        for number, row in enumerate(content if isinstance(content, list) else [content], 1):
            yield f"record {number}", _fields(row)

    def lines() -> Rows:
        for number, line in enumerate(read_lines(path), 1):
            # Files that were joined keep their byte-order marks.
            line = line.strip().lstrip("\ufeff").removesuffix(",")
            if line and not line.startswith(("#", "//", "```")):
                try:
                    yield f"line {number}", _fields(json.loads(line, strict=False))
                except (ValueError, RecursionError) as error:
                    yield f"line {number}", f"malformed JSON: {getattr(error, 'msg', error)}"

    return _records(listed if whole else lines, options)


def _fields(row: object) -> dict[str, object] | str:
    return row if isinstance(row, dict) else 'not a record such as {"id", "date", "text"}'


def read_table(path: Path, options: Options) -> Iterator[Record | Failure]:
    csv.field_size_limit(MAX_FILE_BYTES)
    skip, delimiter, header = _header(list(islice(read_lines(path), _LINES_ABOVE_HEADER)), options)
    _columns(tuple(header), options)  # a fault in the header is the file's, not every row's

    def rows() -> Rows:
        lines = islice(read_lines(path), skip, None)
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
        if delimiter == "\t" and _has_bare_quotes(path, skip):
            reader = csv.reader(lines, delimiter=delimiter, quoting=csv.QUOTE_NONE)
        while True:
            first = skip + reader.line_num + 1
            place = f"line {first}"
            try:
                cells = next(reader)
            except StopIteration:
                return
            except csv.Error as error:
                last = skip + reader.line_num  # an open quote swallows the rows below it
                yield place + f" to {last}" * (last > first), f"malformed quoting: {error}"
                continue
            if any(map(str.strip, cells[len(header) :])):
                yield place, f"{len(cells)} cells under {len(header)} columns: quote the text"
            elif any(map(str.strip, cells)) and cells != header:
                yield place, dict(zip(header, cells + [""] * len(header), strict=False))

    return _records(rows, options)


def _has_bare_quotes(path: Path, skip: int) -> bool:
    """Spreadsheets quote the cells of a TSV file; databases leave quotation marks as text."""
    try:
        for _ in csv.reader(islice(read_lines(path), skip, None), delimiter="\t", strict=True):
            pass
    except csv.Error:
        return True
    return False


def _header(lines: list[str], options: Options) -> tuple[int, str, list[str]]:
    """The line and the delimiter that name most of our columns. What stands above is a title."""
    candidates = [
        (number, delimiter, cells)
        for number, line in enumerate(lines, 1)
        for delimiter in ",;\t|"
        for cells in csv.reader([line], delimiter=delimiter, skipinitialspace=True)
        if number == 1 or not any(map(_DATA.search, cells))
    ]
    if not any(cells for _, _, cells in candidates):
        raise InputError("no text")
    return max(
        candidates,
        key=lambda line: (
            (sum(bool(_matches(role, line[2], options)) for role in _NAMES), -line[0])
            + (len(line[2]),)
        ),
    )


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


def _matches(role: str, names: list[str], options: Options) -> list[str]:
    given = getattr(options, f"{role}_column")
    if given == "":
        return []
    if names.count(given or role) == 1:
        return [given or role]
    exact = [name for name in names if _plain(name) == _plain(given or role)]
    return exact if exact or given else [name for name in names if _plain(name) in _NAMES[role]]


@lru_cache(maxsize=64)
def _columns(names: tuple[str, ...], options: Options) -> dict[str, str]:
    """Which column holds the text, the date and the id."""
    columns = {}
    for role in _NAMES:
        found = _matches(role, list(names), options)
        given = getattr(options, f"{role}_column")
        if len(found) > 1:
            either = " or ".join(map(repr, found))
            raise InputError(f"the {role} could be {either}: name one with --{role}-column")
        if found:
            columns[role] = found[0]
        elif given or role == "text":
            among = ", ".join(repr(name[:30]) for name in names[:12])
            raise InputError(f"no {given or role!r} among {among}: name it with --{role}-column")
    return columns


def _records(rows: Callable[[], Rows], options: Options) -> Iterator[Record | Failure]:
    @cache
    def day_first(column: str) -> bool | None:
        return order_shown(row.get(column) for _, row in rows() if isinstance(row, dict))

    for number, (place, row) in enumerate(rows(), 1):
        try:
            if isinstance(row, str):
                raise InputError(row)
            columns = _columns(tuple(row), options)
            text, written, id_ = (
                row[columns[role]] if role in columns else None for role in _NAMES
            )
            if not isinstance(text, str | None):
                raise InputError(f"the text is a {type(text).__name__}, not a string")
            if not isinstance(id_, str | int | float | None):
                raise InputError(f"the id is a {type(id_).__name__}, not a string")
            try:
                date = read_date(written, options.day_first)
            except AmbiguousDate:
                date = read_date(written, day_first(columns["date"]))
            yield Record(
                text or "", date, "" if id_ is None else str(id_).strip(), f"{number}", place
            )
        except InputError as error:
            yield Failure(place, str(error))
