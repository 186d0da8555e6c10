"""Records into a store: analysed in parallel, written a batch at a time."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator, Sized
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import TYPE_CHECKING

from timegraph.corrections import carried_over, is_detached
from timegraph.errors import InputError, TimegraphError
from timegraph.reading.records import Failure, Record, Skipped
from timegraph.store import Prepared, Store, prepare
from timegraph.store.encoding import decode
from timegraph.vocabulary.document import Document, creation_timex

if TYPE_CHECKING:
    from rdflib import Graph

    from timegraph.reading.files import Item

BATCH_CHARACTERS = 40_000
POOL_CHARACTERS = 250_000  # a smaller job is done before workers could start
_GIVEN = "given:"  # marks the digest of what the user annotated, which is never analysed again


@dataclass(repr=False)
class Summary:
    """What an ingest did. All but the last three fields are lists of ids."""

    added: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    undated: list[str] = field(default_factory=list)
    detached: list[str] = field(default_factory=list)  # a correction's sentence is gone
    failures: list[Failure] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # paths that are no kind of document
    words: int = 0

    def warnings(self) -> list[str]:
        return [
            f"{id}: a corrected sentence has changed, so its correction no longer applies"
            for id in self.detached
        ]

    def __str__(self) -> str:
        counts: dict[str, Sized] = {
            "replaced": self.replaced,
            "unchanged": self.unchanged,
            "without a date": self.undated,
            "with detached corrections": self.detached,
            "failed": self.failures,
            "skipped": self.skipped,
        }
        others = (f"{len(items):,} {name}" for name, items in counts.items() if items)
        return ", ".join([f"{len(self.added):,} added", *others])

    def __repr__(self) -> str:
        return f"<Summary: {self}>"


class IngestError(InputError):
    """Some files or records failed. The rest are stored, as `summary` says."""

    def __init__(self, summary: Summary) -> None:
        more = len(summary.failures) - 1
        super().__init__(f"{summary.failures[0]}{f' (and {more:,} more)' if more else ''}")
        self.summary = summary


def ingest(
    store: Store,
    items: Iterable[Item],
    workers: int | None = None,
    scheduler: str | None = None,
    progress: bool | None = None,
    again: bool = False,
) -> Summary:
    """`again` analyses even what has not changed. `progress=None` shows it on a terminal only."""
    from tqdm import tqdm

    if workers is not None and workers < 1:
        raise InputError(f"cannot work with {workers} workers")
    summary = Summary()
    hidden = None if progress is None else not progress
    with tqdm(unit=" documents", disable=hidden, delay=0.5, leave=False) as bar:
        records = _to_analyse(store, items, summary, again, bar.update)
        with closing(_analysed(_batches(records), workers, scheduler)) as results:
            for done in results:
                summary.failures += [item for item in done if isinstance(item, Failure)]
                write(store, [item for item in done if isinstance(item, Prepared)], summary)
                bar.set_postfix_str(f"{summary.words:,} words read", refresh=False)
                bar.update(len(done))
    failed = set(summary.undated).difference(summary.added, summary.replaced, summary.unchanged)
    summary.undated = [id for id in summary.undated if id not in failed]
    return summary


def stored_texts(store: Store) -> Iterator[Record]:
    """The texts that the analyser, not the user, annotated."""
    for id in store.ids():
        if not (store.digest(id) or _GIVEN).startswith(_GIVEN):
            document = store.load(id).analysis
            yield Record(document.text, document.date, id, place=id)


def digest(record: Record) -> str:
    return _GIVEN * bool(record.annotated or record.syntax) + record.digest()


def prepared(record: Record) -> Prepared:
    if record.syntax:
        from timegraph.rdf import prepare_facts

        return prepare_facts(record.id, _parsed_facts(record), digest(record))
    return prepare(record.id, document_of(record), digest=digest(record))


def document_of(record: Record) -> Document:
    from timegraph.analyser.pipeline import analyse, complete

    document = record.annotated
    if document and record.date and not document.creation_time:
        name = "t0" if "t0" not in document.by_id else "t_created"
        document = replace(document, creation_time=replace(creation_timex(record.date), id=name))
    if document is None:
        return replace(analyse(record.text, record.date), id=record.id)
    # What was corrected in another store is annotation here, and can be rejected like any other.
    links = [
        replace(link, origin="annotation") if link.origin == "correction" else link
        for link in document.links
    ]
    return complete(replace(document, links=links, id=record.id))


def write(store: Store, batch: list[Prepared], summary: Summary) -> None:
    replaced = {new.id for new in batch if new.id in store}
    store.put(
        [_with_corrections(store, new, summary) if new.id in replaced else new for new in batch]
    )
    for new in batch:
        (summary.replaced if new.id in replaced else summary.added).append(new.id)


def _with_corrections(store: Store, new: Prepared, summary: Summary) -> Prepared:
    if new.is_facts or not store.corrections(new.id):
        return new
    old = store.load(new.id)
    document = decode(new.id, new.record)[0]
    corrections = carried_over(old.corrections, old.analysis, document)
    if sum(map(is_detached, corrections)) > sum(map(is_detached, old.corrections)):
        summary.detached.append(new.id)
    return prepare(new.id, document, corrections, new.digest)


def _parsed_facts(record: Record) -> Graph:
    from rdflib import Graph

    from timegraph.store.names import document_iri

    try:
        base = f"{document_iri(record.id)}/"  # or relative IRIs would name the working directory
        return Graph().parse(data=record.text, format=record.syntax, publicID=base)
    except Exception as error:  # rdflib's parsers have no common error
        raise InputError(
            f"malformed {record.syntax}: {' '.join(str(error).split())[:200]}"
        ) from error


def _to_analyse(
    store: Store, items: Iterable[Item], summary: Summary, again: bool, count: Callable[[], object]
) -> Iterator[Record]:
    places: dict[str, str] = {}
    for item in items:
        if isinstance(item, Skipped):
            summary.skipped.append(item.place)
        elif isinstance(item, Failure):
            summary.failures.append(item)
        elif item.id in places:
            cause = f"the id {item.id!r} is already used by {places[item.id]}"
            summary.failures.append(Failure(item.place, cause))
        else:
            places[item.id] = item.place
            if not item.date and not item.syntax:
                summary.undated.append(item.id)
            if again or store.digest(item.id) != digest(item):
                summary.words += len(item.text.split())
                yield item
            else:
                summary.unchanged.append(item.id)
                count()


def _batches(records: Iterable[Record]) -> Iterator[list[Record]]:
    batch, size = [], 0
    for record in records:
        batch.append(record)
        size += len(record.text)
        if size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _analysed(
    batches: Iterator[list[Record]], count: int | None, scheduler: str | None
) -> Generator[list[Prepared | Failure]]:
    first, size = [], 0
    for batch in batches:
        first.append(batch)
        size += sum(len(record.text) for record in batch)
        if size >= POOL_CHARACTERS and len(first) > 1:
            break
    if not scheduler and (count == 1 or size < POOL_CHARACTERS or len(first) == 1):
        yield from map(_prepare_batch, chain(first, batches))
        return
    from timegraph.workers import Cluster, Cores, map_batches

    workers = Cluster(scheduler) if scheduler else Cores(count)
    yield from map_batches(workers, _prepare_batch, chain(first, batches), _killed_its_worker)


def _prepare_batch(records: list[Record]) -> list[Prepared | Failure]:
    results: list[Prepared | Failure] = []
    for record in records:
        try:
            results.append(prepared(record))
        except TimegraphError as error:
            results.append(Failure(record.place, str(error)))
        except Exception as error:  # a fault of ours in one text must not cost all the others
            results.append(Failure(record.place, f"the analysis failed: {error!r}"))
    return results


def _killed_its_worker(record: Record) -> Prepared | Failure:
    return Failure(record.place, "the process analysing it died, perhaps for lack of memory")
