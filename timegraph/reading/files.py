"""From paths to records: walks folders, picks each file's reader, and settles ids and dates."""

from __future__ import annotations

import hashlib
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from timegraph.errors import InputError, TimegraphError, UnknownDocument
from timegraph.reading.dates import dateline
from timegraph.reading.decoding import read_text, refuse_long
from timegraph.reading.records import Failure, Options, Record, Skipped

# Format: its reader, named so that it loads only when such a file turns up, and its extensions.
FORMATS = {
    "text": ("files.read_plain", ".txt .text"),
    "markdown": ("markup.read_markdown", ".md .markdown"),
    "html": ("markup.read_html", ".html .htm .xhtml"),
    "timeml": ("annotated.read_annotation", ".tml .timeml .xml"),
    "json": ("tables.read_json", ".jsonl .ndjson .json"),
    "csv": ("tables.read_table", ".csv .tsv .tab"),
    "pdf": ("office.read_pdf", ".pdf"),
    "docx": ("office.read_docx", ".docx"),
    "email": ("mail.read_mail", ".eml"),
    "mbox": ("mail.read_mailbox", ".mbox"),
    "turtle": ("annotated.read_turtle", ".ttl .nt"),
    "json-ld": ("annotated.read_json_ld", ".jsonld"),
}
_FORMAT_OF = {
    suffix: name for name, (_, suffixes) in FORMATS.items() for suffix in suffixes.split()
}
_INSTEAD = {
    **dict.fromkeys((".doc", ".rtf", ".odt", ".pages"), "save it as .docx"),
    **dict.fromkeys((".xls", ".xlsx", ".ods", ".numbers"), "save it as .csv"),
    **dict.fromkeys((".zip", ".gz", ".tgz", ".bz2", ".xz", ".tar", ".7z"), "unpack it first"),
    ".msg": "save it as .eml",
}
_OPENINGS = {  # for what has no name to go by
    "json": rb'[\s\[]*\{\s*"',
    "timeml": rb"(?s)\s*(?:<[?!].*)?<TimeML",
    "html": rb"(?i)\s*<(?:!doctype html|html)",
    "pdf": rb"%PDF-",
}
_OWN_FILES = re.compile(r"^\.|^~\$|^__MACOSX$|\.tg(?:-\w+)?$")  # hidden, locks and stores
_SURROGATE = re.compile("[\ud800-\udfff]")

Item = Record | Failure | Skipped


def read_paths(
    paths: Iterable[str | os.PathLike[str]], home: Path, options: Options
) -> Iterator[Item]:
    """Every record under the paths, in name order. `-` is standard input."""
    if options.format not in (None, *FORMATS):
        raise InputError(f"unknown format {options.format!r}: choose from {', '.join(FORMATS)}")
    seen: set[str] = set()
    for given in paths:
        if given == "-":
            yield from _read_standard_input(options)
            continue
        if given == "":  # an unset shell variable, which Path would take for the working folder
            raise InputError("an empty path names no file")
        for found in _walk(Path(given).expanduser(), options):
            if not isinstance(found, Path):
                yield found
            elif (name := file_id(found, home)) not in seen:
                seen.add(name)
                yield from _read_file(found, name, str(found), options)


def file_id(path: Path, home: Path) -> str:
    """The path from the store's folder, or the full path of a file that lies outside it."""
    real = Path(os.path.realpath(path))
    name = (real.relative_to(home) if real.is_relative_to(home) else real).as_posix()
    return name.encode(errors="surrogateescape").decode(errors="backslashreplace")


def id_named(name: str, ids: Collection[str]) -> str | None:
    """The id itself, or that of the one file that has this name, with or without its extension."""
    if name in ids:
        return name
    files = (id for id in ids if name in id and Path(id).suffix.lower() in _FORMAT_OF)
    found = sorted(id for id in files if name in (Path(id).name, Path(id).stem))
    if len(found) > 1:
        raise UnknownDocument(f"{name!r} could be {' or '.join(map(repr, found[:5]))}")
    return found[0] if found else None


def text_id(record: Record) -> str:
    """For a text that comes with no name: the same text and date always get the same id."""
    content = f"{record.date}\n{record.text}".encode(errors="replace")
    return f"text-{hashlib.sha256(content).hexdigest()[:12]}"


def checked(record: Record) -> Record:
    """Refuse at once what could not be analysed or stored."""
    refuse_long(len(record.text))
    if _SURROGATE.search(record.id):
        raise InputError(f"the id {record.id!r} is not valid Unicode")
    if record.text.isascii():
        return record
    # Half an emoji, left by a cut in JSON, has no UTF-8. Its stand-in keeps every offset.
    return replace(record, text=_SURROGATE.sub("\ufffd", record.text))


def read_plain(path: Path, options: Options) -> Iterator[Record]:
    yield Record(read_text(path))


def _walk(path: Path, options: Options) -> Iterator[Path | Failure | Skipped]:
    if not os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises where access is denied
        yield path
        return
    errors: list[OSError] = []
    for folder, folders, names in os.walk(path, onerror=errors.append):
        folders[:] = sorted(name for name in folders if not _OWN_FILES.search(name))
        yield from (
            Skipped(str(link)) for name in folders if (link := Path(folder, name)).is_symlink()
        )
        for file in (Path(folder, name) for name in sorted(names) if not _OWN_FILES.search(name)):
            suffix = file.suffix.lower()
            known = options.format or suffix in _FORMAT_OF or suffix in _INSTEAD
            yield file if known else Skipped(str(file))
    yield from (Failure(error.filename, _cause(error)) for error in errors)


def _read_standard_input(options: Options) -> Iterator[Item]:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "input")
        with copy.open("wb") as stream:
            shutil.copyfileobj(sys.stdin.buffer, stream)
        yield from _read_file(copy, "", "standard input", options)


def _format(path: Path) -> str:
    suffix = path.suffix.lower()
    if path.exists() and not path.is_file():
        raise InputError("not a regular file: give - to read from a pipe")
    if suffix in _FORMAT_OF:
        return _FORMAT_OF[suffix]
    with path.open("rb") as stream:
        head = stream.read(1000).removeprefix(b"\xef\xbb\xbf")
    if suffix in _INSTEAD:
        raise InputError(f"{suffix} files are not read: {_INSTEAD[suffix]}")
    return next((name for name, opening in _OPENINGS.items() if re.match(opening, head)), "text")


def _read_file(path: Path, name: str, place: str, options: Options) -> Iterator[Record | Failure]:
    kind, empty = options.format, True
    try:
        kind = kind or _format(path)
        module, _, function = FORMATS[kind][0].partition(".")
        for item in getattr(import_module(f"{__package__}.{module}"), function)(path, options):
            empty = False
            item = replace(item, place=f"{place}, {item.place}" if item.place else place)
            yield item if isinstance(item, Failure) else _settled(item, name, options)
        if empty:
            raise InputError("no text")
    except (TimegraphError, OSError) as error:
        yield Failure(place, _cause(error))
    except Exception as error:  # each library has its own errors for a damaged file
        yield Failure(place, f"cannot be read as {kind}: {_cause(error)}")


def _cause(error: Exception) -> str:
    return " ".join(str(getattr(error, "strerror", None) or error).split())


def _settled(record: Record, name: str, options: Options) -> Record | Failure:
    if not record.text or record.text.isspace():
        return Failure(record.place, "no text")
    if not record.syntax and not record.date:
        record = replace(record, date=options.date or dateline(record.text, options.day_first))
    named = f"{name}#{record.part}" if name and record.part else name
    try:
        return checked(replace(record, id=record.id or named or text_id(record)))
    except InputError as error:
        return Failure(record.place, str(error))
