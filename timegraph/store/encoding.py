"""A document's record as it is stored: deflated JSON, with a table for each kind of annotation.

A table maps a field's name to its values, or to one value if every row has the same. A reader gives
a field that the table lacks its default, so the classes can gain fields and old stores still open.
"""

from __future__ import annotations

import json
import zlib
from collections.abc import Sequence
from dataclasses import MISSING, asdict, fields
from itertools import repeat
from operator import attrgetter
from typing import Any, TypeVar

from timegraph.reasoner.reasoning import Reasoning, Tables
from timegraph.store.corrections import Correction, Mention
from timegraph.store.records import Facts
from timegraph.vocabulary.document import Document, Event, Link, Signal, Timex

Row = TypeVar("Row", Timex, Event, Signal, Link)
Record = tuple[Document, tuple[Correction, ...], Facts | None]

_KINDS = (Timex, Event, Signal, Link)
# A field that does not count for equality is working state, and is not stored.
_STORED = {kind: [field.name for field in fields(kind) if field.compare] for kind in _KINDS}
_FIELDS = {kind: fields(kind) for kind in _KINDS}
_LAYOUT = zlib.crc32(" ".join(Tables._fields).encode()).to_bytes(4)
_UNCORRECTED = b',"corrections":[],"facts":null}'
_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


def encode(document: Document, corrections: Sequence[Correction], facts: Facts | None) -> bytes:
    created = document.creation_time
    record = {
        "text": document.text,
        "timexes": _table(document.timexes),
        "events": _table(document.events),
        "signals": _table(document.signals),
        "links": _table(document.links),
        "sentences": document.sentences,
        "created": _table([created] if created else []),
        "corrections": [asdict(correction) for correction in corrections],
        "facts": facts and asdict(facts),
    }
    return zlib.compress(_to_json(record).encode("utf-8", "surrogatepass"), 1)


def decode(id: str, data: bytes) -> Record:
    record = _from_json(zlib.decompress(data))
    document = Document(
        record["text"],
        _rows(Timex, record["timexes"]),
        _rows(Event, record["events"]),
        _rows(Signal, record["signals"]),
        _rows(Link, record["links"]),
        list(map(tuple, record["sentences"])),
        next(iter(_rows(Timex, record["created"])), None),
        id,
    )
    facts = record["facts"]
    return document, _corrections(record), facts and Facts(**facts)


def decode_corrections(data: bytes) -> tuple[Correction, ...]:
    """Most records have none, which shows without parsing them."""
    written = zlib.decompress(data)
    return () if written.endswith(_UNCORRECTED) else _corrections(_from_json(written))


def encode_reasoning(reasoning: Reasoning) -> bytes:
    return _LAYOUT + zlib.compress(reasoning.to_bytes(), 1)


def decode_reasoning(data: bytes) -> Reasoning | None:
    """None if a release with other tables wrote it. It can be worked out again from the record."""
    if not data.startswith(_LAYOUT):
        return None
    return Reasoning.from_bytes(zlib.decompress(data[len(_LAYOUT) :]))


def _from_json(written: bytes) -> Any:
    return json.loads(written.decode("utf-8", "surrogatepass"))


def _corrections(record: dict[str, Any]) -> tuple[Correction, ...]:
    return tuple(
        Correction(
            stored["kind"],
            stored["value"],
            Mention(**stored["source"]),
            stored["target"] and Mention(**stored["target"]),
        )
        for stored in record["corrections"]
    )


def _table(rows: list[Row]) -> dict[str, Any]:
    if not rows:
        return {}
    names = _STORED[type(rows[0])]
    columns = zip(*map(attrgetter(*names), rows), strict=True)
    return {
        name: values[0] if name != "id" and values.count(values[0]) == len(values) else values
        for name, values in zip(names, columns, strict=True)
    }


def _rows(kind: type[Row], table: dict[str, Any]) -> list[Row]:
    if not table:
        return []
    columns = []
    for field in _FIELDS[kind]:
        values = table.get(field.name, field.default)
        if values is MISSING:
            raise KeyError(field.name)
        columns.append(values if isinstance(values, list) else repeat(values))
    return list(map(kind, *columns))
