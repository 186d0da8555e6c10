"""`TimeGraph`: one face over all the stages. Each stage loads when it is first needed."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, Self

from timegraph.corrections import Stated
from timegraph.errors import InputError, UnknownDocument
from timegraph.store import Correction, Entry, Store
from timegraph.store.corrections import Aspect, reject_link, state_date, state_relation
from timegraph.vocabulary.calendar import DateLike, document_date
from timegraph.vocabulary.document import Document, Link
from timegraph.vocabulary.memory import without_cycle_collection
from timegraph.vocabulary.viewable import Viewable

if TYPE_CHECKING:
    import networkx
    import rdflib
    from rdflib.query import Result

    from timegraph.answers.answer import Answer
    from timegraph.answers.conflicts import Conflicts
    from timegraph.answers.order import Order
    from timegraph.answers.results import EventRef
    from timegraph.answers.timeline import Timeline
    from timegraph.ingest import Summary

PathLike = str | os.PathLike[str]


class TimeGraph(Viewable):
    """Documents, and what follows from them about time: in a file, or in memory without one.

    Every change is on disk when its call returns. With `create=False` the file must exist.
    """

    def __init__(self, path: PathLike | None = None, *, create: bool = True) -> None:
        self.store = Store(path and Path(path).expanduser(), create)
        # Files are known by their path from here, wherever the process goes afterwards.
        self.home = self.store.path.resolve().parent if self.store.path else Path.cwd()

    def add(
        self,
        text_or_document: str | Document | rdflib.Graph,
        date: DateLike = None,
        id: str | None = None,
    ) -> str:
        """Store a text, a document with its own annotation, or a graph of OWL-Time facts.

        Returns the id, and replaces what had it. Without one given, the same text and date always
        get the same id. With no `date`, a text's own dateline serves, as it does in `ingest`.
        """
        from timegraph import ingest
        from timegraph.reading.dates import dateline
        from timegraph.reading.files import checked, text_id
        from timegraph.reading.records import Record

        given, written = text_or_document, _iso(date)
        if isinstance(given, Document):
            if written and given.date and not given.date.startswith(written):
                raise InputError(f"the document was analysed as of {given.date}, not {written}")
            record = Record(given.text, given.date or written, annotated=given)
            id = given.id if id is None else id
        elif isinstance(given, str):
            record = Record(given, written or dateline(given))
        else:
            record = Record(_triples(given), syntax="turtle")
        if not isinstance(id, str | None):
            raise InputError(f"bad document id {id!r}: give a string")
        record = checked(replace(record, id=text_id(record) if id is None else id))
        if self.store.digest(record.id) != ingest.digest(record):
            summary = ingest.Summary()
            ingest.write(self.store, [ingest.prepared(record)], summary)
            _warn_of_detached(summary)
        return record.id

    def ingest(
        self,
        paths: PathLike | Iterable[PathLike],
        date: DateLike = None,
        *,
        check: bool = True,
        workers: int | None = None,
        scheduler: str | None = None,
        progress: bool | None = None,
        **reading: Any,
    ) -> Summary:
        """Store files and folders, on all cores or on the Dask cluster at `scheduler`.

        `date` is for documents that carry none. `reading` takes `format`, `text_column`,
        `date_column`, `id_column` and `day_first`. A bad file does not stop the rest: with `check`
        an `IngestError` is raised at the end, and without it the summary lists the failures.
        """
        from timegraph.ingest import ingest
        from timegraph.reading.files import read_paths
        from timegraph.reading.records import Options

        listed = [paths] if isinstance(paths, str | os.PathLike) else paths
        items = read_paths(listed, self.home, Options(_iso(date), **reading))
        return _reported(ingest(self.store, items, workers, scheduler, progress), check)

    def reanalyse(
        self,
        *,
        check: bool = True,
        workers: int | None = None,
        scheduler: str | None = None,
        progress: bool | None = None,
    ) -> Summary:
        """Analyse the stored texts with today's models. Corrections and given annotation stay."""
        from timegraph.ingest import ingest, stored_texts

        texts = stored_texts(self.store)
        return _reported(ingest(self.store, texts, workers, scheduler, progress, again=True), check)

    def remove(self, id: str) -> None:
        """Forget a document and its corrections."""
        self.store.remove(id)

    def documents(self) -> list[str]:
        return self.store.ids()

    def document(self, doc: str) -> Document:
        """The analysis of one document, with its corrections applied."""
        return self.store.load(self.resolve(doc)).document

    def resolve(self, doc: PathLike, by_name: bool = True) -> str:
        """The id meant by an id, a file's path, or a file's name that only one document has."""
        from timegraph.reading.files import file_id, id_named

        name = os.fspath(doc) if isinstance(doc, os.PathLike) else doc
        if name in self.store:
            return name
        if isinstance(name, str) and name.isprintable():
            if (id := file_id(Path(name), self.home)) in self.store:
                return id
            if by_name and (found := id_named(name, self.store.ids())):
                return found
        raise UnknownDocument(f"no document has the id {name!r}")

    def ask(self, question: str, doc: str | None = None) -> Answer:
        from timegraph.answers.asking import ask

        return ask(self.store, question, self._scope(doc))

    def events(self, matching: str | None = None, doc: str | None = None) -> list[EventRef]:
        """By document and then in reading order. `matching` holds words of the event's phrase."""
        from timegraph.answers.results import row_ref

        with without_cycle_collection():
            return list(map(row_ref, self.store.events(self._scope(doc), matching)))

    def when(self, event: EventRef) -> Answer:
        from timegraph.answers.asking import when

        self._entry_of(event)
        return when(self.store, event)

    def relation(self, a: EventRef, b: EventRef) -> Order:
        """The relations that remain possible between two events, and why."""
        from timegraph.answers.order import relation

        self._entry_of(a)
        self._entry_of(b)
        return relation(self.store, a, b)

    def timeline(self, doc: str | None = None) -> Timeline:
        from timegraph.answers.timeline import timeline

        return timeline(self.store, self._scope(doc))

    def conflicts(self, doc: str | None = None) -> Conflicts:
        from timegraph.answers.conflicts import conflicts

        return conflicts(self.store, self._scope(doc))

    def sparql(self, query_or_name: str, /, **bindings: object) -> Result:
        from timegraph.rdf import named_queries, run_query

        doc = bindings.get("doc")
        if isinstance(doc, str | os.PathLike) and query_or_name in named_queries():
            bindings["doc"] = self.resolve(doc)
        return run_query(self.store, query_or_name, bindings)

    @property
    def rdf(self) -> rdflib.Graph:
        """A live, read-only view, with the inferred triples."""
        from timegraph.rdf import as_graph

        return as_graph(self.store)

    def network(self, doc: str | None = None) -> networkx.DiGraph[Any]:
        """Points named `(document, id, "start" or "end")`. An edge says "no later than"."""
        from timegraph.reasoner.graphs import network

        with self.store.reading():
            return network({id: self.store.reasoning(id) for id in self._ids(doc)})

    def export(
        self, target: PathLike | IO[bytes], format: str | None = None, doc: str | None = None
    ) -> None:
        """Write `turtle`, `nquads`, `json-ld`, `timeml` or the timeline as `csv`.

        The format follows from a file's name if it is not given. TimeML is a file a document, so
        its target is a folder unless there is only one document to write.
        """
        from timegraph.exports import export

        export(self.store, target, format, self._scope(doc))

    def state_date(self, event: EventRef, date: DateLike, aspect: Aspect = "when") -> Stated:
        """Say that an event happened within `date`, or with `aspect` that it had its `begin` or
        `end` there. A correction outranks the analyser, and later answers follow from it."""
        document = self._entry_of(event).document
        return self._correct(event.doc, state_date(document, event.id, date, aspect))

    def state_relation(self, a: EventRef, relation: str, b: EventRef) -> Stated:
        """Say that `a` is `before`, `during`, `meets`... `b`, an event of the same document."""
        document = self._entry_of(a).document
        self._entry_of(b)
        if a.doc != b.doc:
            raise InputError(
                "documents meet only through the calendar: state a date for each event"
            )
        return self._correct(a.doc, state_relation(document, a.id, relation, b.id))

    def reject_link(self, doc: str, link: Link | str) -> Stated:
        """Say that a link, from `document(doc).links` or from a step of a proof, is wrong."""
        entry = self.store.load(self.resolve(doc))
        if isinstance(link, Link) and link not in entry.document.links:
            raise InputError(f"document {entry.id!r} has no such link")
        name = link.id if isinstance(link, Link) else link
        return self._correct(entry.id, reject_link(entry.document, name))

    def corrections(self, doc: str | None = None) -> list[Stated]:
        """By document, oldest first."""
        with self.store.reading():
            return [Stated(id, it) for id in self._ids(doc) for it in self.store.corrections(id)]

    def undo(self, correction: Stated) -> None:
        if correction not in self.corrections(correction.doc):
            raise InputError(f"document {correction.doc!r} has no correction {correction}")
        self.store.withdraw(correction.doc, correction.correction)

    def close(self) -> None:
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        count = len(self.documents())
        place = self.store.path.name if self.store.path else "in memory"
        return f"<TimeGraph {place}: {count:,} document{'s' * (count != 1)}>"

    def _scope(self, doc: str | None) -> str | None:
        return None if doc is None else self.resolve(doc)

    def _ids(self, doc: str | None) -> list[str]:
        return self.store.ids() if doc is None else [self.resolve(doc)]

    def _correct(self, doc: str, correction: Correction) -> Stated:
        self.store.correct(doc, correction)
        return Stated(doc, correction)

    def _entry_of(self, event: EventRef) -> Entry:
        """Once a document is replaced, an old event's id may belong to other words."""
        from timegraph.answers.results import EventRef, event_ref

        if not isinstance(event, EventRef):
            raise InputError(f"{event!r} is not an event: take one from events() or an answer")
        entry = self.store.load(event.doc)
        now = event_ref(entry, event.id)
        if (now.start, now.text, now.phrase) != (event.start, event.text, event.phrase):
            raise InputError(f"document {event.doc!r} has changed: look the event up again")
        return entry


def _triples(facts: object) -> str:
    import rdflib

    if not isinstance(facts, rdflib.Graph):
        kind = type(facts).__name__
        raise InputError(f"cannot add a {kind}: give a string, a Document or an rdflib Graph")
    return "\n".join(sorted(facts.serialize(format="nt").split("\n")))


def _iso(date: DateLike) -> str | None:
    return None if date is None else str(document_date(date))


def _reported(summary: Summary, check: bool) -> Summary:
    from timegraph.ingest import IngestError

    if check:
        _warn_of_detached(summary)
        if summary.failures:
            raise IngestError(summary)
    return summary


def _warn_of_detached(summary: Summary) -> None:
    for message in summary.warnings():
        warnings.warn(message, stacklevel=3)
