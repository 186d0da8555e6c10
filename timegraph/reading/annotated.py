"""Files that state their own facts: TimeML and OWL-Time."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from timegraph.errors import InputError
from timegraph.reading.decoding import read_bytes, read_text
from timegraph.reading.records import Options, Record
from timegraph.vocabulary.timeml import parse_timeml


def read_annotation(path: Path, options: Options) -> Iterator[Record]:
    try:
        document = parse_timeml(read_bytes(path), "")
    except InputError as error:
        raise InputError(str(error).removeprefix(": ")) from error
    things = (document.creation_time, *document.timexes, *document.events)
    for id, count in Counter(thing.id for thing in things if thing).most_common(1):
        if count > 1:
            raise InputError(f"bad TimeML: the id {id!r} is used {count} times")
    if len(document.links_by_id) < len(document.links):  # nothing refers to a link, so number them
        links = [replace(link, id=f"l{n}") for n, link in enumerate(document.links, 1)]
        document = replace(document, links=links)
    yield Record(document.text, document.date, annotated=document)


def read_turtle(path: Path, options: Options) -> Iterator[Record]:
    yield Record(read_text(path), syntax="turtle")


def read_json_ld(path: Path, options: Options) -> Iterator[Record]:
    text = read_text(path)
    try:
        json.loads(text, object_pairs_hook=_refuse_remote_context)
    except json.JSONDecodeError as error:
        raise InputError(f"malformed JSON: {error}") from error
    yield Record(text, syntax="json-ld")


def _refuse_remote_context(pairs: list[tuple[str, object]]) -> dict[str, object]:
    for key, value in pairs:
        if key in ("@context", "@import") and _is_address(value):
            raise InputError("a remote @context is never fetched: put the context in the file")
    return {}


def _is_address(value: object) -> bool:
    return any(map(_is_address, value)) if isinstance(value, list) else isinstance(value, str)
