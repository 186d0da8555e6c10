"""PDF and Word files, whose libraries are the `files` extra."""

from __future__ import annotations

import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from pathlib import Path
from statistics import median_low
from typing import Any

from timegraph.errors import InputError
from timegraph.extras import require
from timegraph.reading.dates import date_or_none
from timegraph.reading.decoding import read_bytes, refuse_large, refuse_long
from timegraph.reading.records import Options, Record, paragraphs, table_row

# Every file that python-docx generates carries the date of its blank template.
_TEMPLATE_DATE = datetime(2013, 12, 23, 23, 15)


def read_docx(path: Path, options: Options) -> Iterator[Record]:
    docx = require("docx", "files", "reading Word files")
    if not zipfile.is_zipfile(path):
        raise InputError("not a Word file, or one that is locked with a password")
    with zipfile.ZipFile(path) as archive:
        refuse_large(sum(member.file_size for member in archive.infolist()), "it unpacks to")
    document = docx.Document(str(path))
    created = document.core_properties.created
    created = created and created.replace(tzinfo=None)
    date = None if created == _TEMPLATE_DATE else date_or_none(created)
    yield Record(paragraphs(*_word_blocks(document.element.body)), date)


def _word_blocks(parent: Any) -> Iterator[str]:
    """The text as it stands with tracked changes accepted, content controls included."""
    for element in parent:
        name = element.tag.rpartition("}")[2]
        if name == "p":
            runs = element.xpath(".//w:r[not(ancestor::w:moveFrom or ancestor::w:txbxContent)]")
            yield "".join(run.text for run in runs)
        elif name == "tr":
            yield table_row([" ".join(_word_blocks(cell)) for cell in element])
        else:
            yield from _word_blocks(element)


@dataclass(frozen=True, slots=True)
class _Line:
    text: str
    baseline: float
    height: float


def read_pdf(path: Path, options: Options) -> Iterator[Record]:
    pdfium = require("pypdfium2", "files", "reading PDF files")
    pages, size = [], 0
    with closing(pdfium.PdfDocument(read_bytes(path))) as pdf:
        created = re.match(r"(?:D:)?(\d{8})", pdf.get_metadata_value("CreationDate"))
        for page in pdf:
            with closing(page):
                pages.append(list(_pdf_lines(page.get_textpage())))
            size += sum(len(line.text) for line in pages[-1])
            refuse_long(size)
    if not size:
        raise InputError("the PDF has no text layer: run OCR on it first")
    yield Record(_flow(_without_running_heads(pages)), date_or_none(created and created[1]))


def _pdf_lines(page: Any) -> Iterator[_Line]:
    last = page.count_chars() - 1
    for match in re.finditer(r"\S[^\r\n]*", page.get_text_range()):
        _, bottom, _, top = page.get_charbox(min(match.start(), last), loose=True)
        # PDFium joins a word that was hyphenated at the end of a line, and marks the place.
        first, *rest = re.split("[\x02\ufffe]", match[0].rstrip())
        if rest:
            _, foot, _, _ = page.get_charbox(min(match.end() - 1, last), loose=True)
            yield _Line(first + "".join(rest), bottom, top - bottom)
            yield from (_Line("", y, top - bottom) for y in _steps(bottom, foot, len(rest)))
        else:
            yield _Line(first, bottom, top - bottom)


def _steps(start: float, stop: float, count: int) -> Iterator[float]:
    return (start + (stop - start) * step / count for step in range(1, count + 1))


def _without_running_heads(pages: list[list[_Line]]) -> list[_Line]:
    """Page numbers and repeated headers would land in the middle of a sentence."""

    def edges(page: list[_Line]) -> dict[_Line, tuple[str, int]]:
        shape = {line: re.sub(r"\d+", "#", line.text) for line in page[:2] + page[-2:]}
        return {line: (text, round(line.baseline)) for line, text in shape.items() if text}

    seen = Counter(shape for page in pages for shape in set(edges(page).values()))

    def is_running(line: _Line, shape: tuple[str, int]) -> bool:
        repeated = seen[shape] >= max(2, len(pages) / 2) and not line.text.endswith(".")
        return repeated or (seen[shape] > 1 and line.text.isdigit())

    return [
        line
        for page, shapes in zip(pages, map(edges, pages), strict=True)
        for line in page
        if line not in shapes or not is_running(line, shapes[line])
    ]


def _flow(lines: list[_Line]) -> str:
    """A paragraph ends at a wider gap than usual, or where the size of type changes."""
    drops = [above.baseline - below.baseline for above, below in pairwise(lines)]
    usual = median_low([drop for drop in drops if drop > 0] or [0.0])
    pieces = [line.text for line in lines[:1]]
    for (above, below), drop in zip(pairwise(lines), drops, strict=True):
        resized = abs(above.height - below.height) > 0.15 * above.height
        spaced = drop > min(1.3 * usual, 2 * below.height)
        if below.text:
            new = (resized or spaced) and not below.text[0].islower()
            pieces += ["\n\n" if new else "\n", below.text]
    return "".join(pieces)
