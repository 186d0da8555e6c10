"""The IRIs of documents and of what they hold."""

from functools import lru_cache
from urllib.parse import quote, unquote

DOCUMENTS = "urn:timegraph:document:"


@lru_cache(maxsize=1 << 15)
def _segment(name: str) -> str:
    return quote(name, safe="", errors="surrogatepass")


def document_iri(doc: str) -> str:
    return DOCUMENTS + _segment(doc)


def part_iri(doc: str, kind: str, id: str) -> str:
    """The IRI of an `event`, `time`, `link` or `conflict` of a document."""
    return f"{DOCUMENTS}{_segment(doc)}/{kind}/{_segment(id)}"


def own_iri(event_id: str) -> str | None:
    """An interval from a user's facts has its IRI, in angle brackets, for an id."""
    return event_id[1:-1] if event_id[:1] == "<" else None


def event_iri(doc: str, event_id: str) -> str:
    """
    >>> event_iri("news/May 3.txt", "ei1")
    'urn:timegraph:document:news%2FMay%203.txt/event/ei1'
    """
    return own_iri(event_id) or part_iri(doc, "event", event_id)


def segments(iri: str) -> list[str]:
    """What an IRI of ours was made from: document, kind, id and side. Empty for any other."""
    if not iri.startswith(DOCUMENTS):
        return []
    written = iri[len(DOCUMENTS) :].split("/")
    try:
        names = [unquote(segment, errors="surrogatepass") for segment in written]
    except UnicodeError:
        return []
    return names if list(map(_segment, names)) == written else []
