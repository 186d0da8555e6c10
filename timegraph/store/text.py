"""Python strings can hold lone surrogates, which SQLite and RDF cannot."""

import re

_SURROGATE = re.compile("[\ud800-\udfff]")


def is_storable(text: str) -> bool:
    return text.isascii() or not _SURROGATE.search(text)


def storable(text: str) -> str:
    """The text, with U+FFFD for each lone surrogate. Offsets stay as they are."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)
