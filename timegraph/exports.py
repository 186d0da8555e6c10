"""A store's contents for other tools: RDF, TimeML and CSV."""

from __future__ import annotations

import csv
import hashlib
import io
import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from numbers import Number
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from timegraph.errors import InputError, QueryError
from timegraph.store import Store

if TYPE_CHECKING:
    from rdflib.query import Result

SUFFIXES = {
    ".ttl": "turtle",
    ".nq": "nquads",
    ".jsonld": "json-ld",
    ".tml": "timeml",
    ".csv": "csv",
}
# Some spreadsheets also start a cell at a semicolon, a tab or a line end.
_FORMULA = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[\s"]*[=+\-@＝＋－＠])|^(?=[\t\r])""")
_NOT_XML = re.compile(rb"[\0-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]")  # not even escaped


def export(
    store: Store, target: str | os.PathLike[str] | IO[bytes], format: str | None, doc: str | None
) -> None:
    path = Path(target).expanduser() if isinstance(target, str | os.PathLike) else None
    suffix = path.suffix.lower() if path else ""
    format = format or SUFFIXES.get(suffix, suffix or "turtle")
    if format not in SUFFIXES.values():
        known = ", ".join(f"{name} ({suffix})" for suffix, name in SUFFIXES.items())
        raise InputError(f"unknown format {format!r}: choose from {known}")
    with store.reading():
        if path is None:
            _write(store, target, format, doc)  # type: ignore[arg-type]
        elif format == "timeml" and suffix not in (".tml", ".xml"):
            for id in _texts(store, doc):
                with replacing(path / _file_name(id), parents=True) as stream:
                    _write(store, stream, format, id)
        else:
            with replacing(path) as stream:
                _write(store, stream, format, doc)


@contextmanager
def replacing(path: Path, parents: bool = False) -> Iterator[IO[bytes]]:
    """The file is replaced only once all of it is written, and a store never is."""
    real = Path(os.path.realpath(path))
    draft = real.with_name(f".{real.name}.{os.getpid()}")
    try:
        if parents:
            real.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and not path.is_file():  # a pipe or a device is written as it is
            with path.open("wb") as stream:
                yield stream
            return
        try:
            with draft.open("wb") as stream:
                if real.exists():
                    _refuse_store(path)
                    draft.chmod(real.stat().st_mode)
                yield stream
            draft.replace(real)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


def _refuse_store(path: Path) -> None:
    with path.open("rb") as stream:
        if stream.read(15) == b"SQLite format 3":
            raise InputError(f"{path} is a database: choose another name for the output")


def write_csv(stream: IO[bytes], rows: Iterable[Iterable[object]]) -> None:
    """A spreadsheet shows every cell as it is, and runs none as a formula."""
    text = io.TextIOWrapper(stream, "utf-8", newline="")
    try:
        csv.writer(text).writerows(
            [_FORMULA.sub("'", cell) if isinstance(cell, str) else cell for cell in row]
            for row in rows
        )
    finally:
        text.detach()


def result_bytes(result: Result, format: str) -> bytes:
    """A SPARQL result as `json`, `xml`, `csv` or `tsv`; a graph also as `turtle` or `nt`."""
    if format not in ("csv", "tsv"):
        name = "json-ld" if format == "json" and result.graph is not None else format
        try:
            data = result.serialize(format=name, encoding="utf-8") or b""
        except ValueError as error:  # RDF/XML has no spelling for some predicates
            raise QueryError(f"the result cannot be written as {name}: {error}") from error
        return _NOT_XML.sub("\ufffd".encode(), data) if format == "xml" else data
    from rdflib import Literal

    rows: list[Any] = [(Literal(found),) if isinstance(found, bool) else found for found in result]
    unnamed = ["boolean"] if result.type == "ASK" else ["subject", "predicate", "object"]
    names = unnamed if result.vars is None else list(map(str, result.vars))
    if format == "tsv":
        lines = [[f"?{name}" for name in names], *(map(_tsv_cell, row) for row in rows)]
        return "".join("\t".join(line) + "\n" for line in lines).encode()
    stream = io.BytesIO()
    write_csv(stream, [names, *(map(_csv_cell, row) for row in rows)])
    return stream.getvalue()


def _csv_cell(term: Any) -> object:
    from rdflib import BNode

    value = getattr(term, "value", None)
    if isinstance(value, Number) and not isinstance(value, bool):
        return value  # a negative number is no formula
    return term.n3() if isinstance(term, BNode) else None if term is None else str(term)


def _tsv_cell(term: Any) -> str:
    from rdflib import Literal

    if not isinstance(term, Literal):
        return "" if term is None else str(term.n3())
    kind = f"^^{term.datatype.n3()}" if term.datatype else ""
    return json.dumps(str(term), ensure_ascii=False) + (
        f"@{term.language}" if term.language else kind
    )


def _write(store: Store, stream: IO[bytes], format: str, doc: str | None) -> None:
    if format == "csv":
        from timegraph.answers.timeline import _COLUMNS, timeline

        write_csv(stream, [_COLUMNS])
        write_csv(stream, (item.to_dict().values() for item in timeline(store, doc)))
    elif format == "timeml":
        ids = _texts(store, doc)
        if len(ids) != 1:
            raise InputError("TimeML is a file a document: name one document, or a folder to fill")
        stream.write(store.load(ids[0]).document.to_timeml().encode())
    else:
        from timegraph import rdf

        if doc is not None:
            raise InputError("RDF is exported whole: N-Quads keeps each document in its own graph")
        rdf.export(store, format, stream)


def _texts(store: Store, doc: str | None) -> list[str]:
    facts = set(store.ids_of_facts())
    if doc in facts:
        raise InputError(f"{doc!r} holds your own facts, which TimeML cannot: export RDF")
    return [id for id in store.ids() if id not in facts] if doc is None else [doc]


def _file_name(id: str) -> str:
    """Inside the folder, short enough, and distinct even where names ignore case.

    >>> _file_name("news-17"), _file_name("../News") # doctest: +ELLIPSIS
    ('news-17.tml', '___News-...tml')
    """
    name = re.sub(r"[^\w-]", "_", id, flags=re.ASCII)[-100:]
    if name != id.lower() or name != id:
        name += "-" + hashlib.sha256(id.encode()).hexdigest()[:8]
    return f"{name}.tml"
