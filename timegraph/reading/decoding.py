"""Bytes to text, within the limits on size."""

from __future__ import annotations

import io
from collections.abc import Iterator
from pathlib import Path

from timegraph.errors import InputError
from timegraph.vocabulary.document import MAX_TEXT_CHARACTERS

MAX_FILE_BYTES = 100_000_000  # a file that is read whole, or what it unpacks to
_BLOCK_BYTES = 1 << 25


def decode(data: bytes) -> str:
    """By the byte-order mark, else as UTF-8, else as Windows-1252."""
    from bs4.dammit import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text:
        raise InputError("a binary file, or UTF-16 without a byte-order mark")
    return text


def refuse_large(size: int, what: str = "the file has") -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(f"{what} {size:,} bytes; the limit is {MAX_FILE_BYTES:,}")


def refuse_long(characters: int) -> None:
    if characters > MAX_TEXT_CHARACTERS:
        raise InputError(f"the text is too long; the limit is {MAX_TEXT_CHARACTERS:,} characters")


def read_bytes(path: Path) -> bytes:
    refuse_large(path.stat().st_size)
    return path.read_bytes()


def read_text(path: Path) -> str:
    """With line ends as Python's text mode gives them."""
    return io.StringIO(decode(read_bytes(path)), newline=None).read()


def read_lines(path: Path) -> Iterator[str]:
    """A block at a time, so that a file of records can be of any size."""
    with path.open("rb") as stream:
        while block := stream.read(_BLOCK_BYTES) + stream.readline(MAX_FILE_BYTES):
            yield from io.TextIOWrapper(io.BytesIO(decode(block).encode()), "utf-8")
