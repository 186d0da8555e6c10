"""What the readers take and give."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from timegraph.vocabulary.document import Document


@dataclass(frozen=True, slots=True)
class Options:
    date: str | None = None  # for documents that carry none of their own
    format: str | None = None  # in place of the one that the file's name implies
    text_column: str | None = None
    date_column: str | None = None  # "" for none
    id_column: str | None = None  # "" for none
    day_first: bool | None = None  # how to read 03/04/2018


@dataclass(frozen=True, slots=True)
class Record:
    """One document. A reader gives an `id` only where the record names its own."""

    text: str
    date: str | None = None
    id: str = ""
    part: str = ""  # which one, in a file of several: stands in for a missing id
    place: str = ""  # where it was read, for messages
    annotated: Document | None = None  # TimeML, whose annotation is kept
    syntax: str | None = None  # set when the text is RDF, not English

    def digest(self) -> str:
        """The same for as long as the analysis would be given the same input."""
        body = self.annotated.to_timeml() if self.annotated else self.text
        return hashlib.sha256(f"{self.date}\n{body}".encode(errors="replace")).hexdigest()


@dataclass(frozen=True, slots=True)
class Failure:
    place: str
    cause: str

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}"


@dataclass(frozen=True, slots=True)
class Skipped:
    """A file in a folder that is no kind of document, such as a picture."""

    place: str


def paragraphs(*parts: str) -> str:
    """The analyser takes a blank line as the end of a heading or paragraph."""
    return "\n\n".join(part.strip() for part in parts if part.strip())


def table_row(cells: list[str]) -> str:
    """A row as one sentence, so that a date in one cell can date the event in the next.

    >>> table_row(["3 May 1998", "", "Strike began", "Leith"])
    '3 May 1998: Strike began; Leith'
    """
    first, *rest = [" ".join(cell.split()) for cell in cells if cell.strip()] or [""]
    return f"{first.rstrip(':')}: {'; '.join(rest)}" if rest else first
