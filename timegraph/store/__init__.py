"""One SQLite file that holds each text, its analysis and its bounds."""

from timegraph.store.corrections import Correction
from timegraph.store.names import event_iri
from timegraph.store.preparing import prepare
from timegraph.store.records import Entry, EventRow, Facts, Hit, Prepared
from timegraph.store.store import Store

__all__ = [
    "Correction",
    "Entry",
    "EventRow",
    "Facts",
    "Hit",
    "Prepared",
    "Store",
    "event_iri",
    "prepare",
]
