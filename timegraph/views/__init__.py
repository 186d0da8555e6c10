"""Results as plain HTML and SVG, with no script and nothing to fetch."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from timegraph.answers.answer import Answer
from timegraph.answers.conflicts import Conflicts, Contradiction
from timegraph.answers.order import Order
from timegraph.answers.timeline import Timeline
from timegraph.errors import InputError
from timegraph.exports import replacing
from timegraph.graph import PathLike, TimeGraph
from timegraph.views import frames
from timegraph.views.answer import answer_view
from timegraph.views.chains import conflicts_view, contradiction_view, relation_view
from timegraph.views.document import document_view
from timegraph.views.markup import Html, nowhere
from timegraph.views.ordering import EVENTS, Ordering, ordering, ordering_view
from timegraph.views.overview import extents, overview
from timegraph.views.timeline import timeline_view
from timegraph.vocabulary.document import Document

__all__ = ["View", "order", "render", "save", "show"]
MOST_SHOWN = 2000


@dataclass(frozen=True, repr=False)
class View:
    """A rendered result, which shows itself in a notebook."""

    html: str
    of: str

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return f"<View of {self.of}>"


def render(result: object, *, start: int = 0, limit: int | None = None) -> str:
    """A piece of HTML with its styles.

    `limit` is the most sentences, events, conflicts, documents or rows to show. `start` is the
    character of a document to begin at.
    """
    return str(frames.fragment(_view(result, start, limit)))


def show(result: object, *, start: int = 0, limit: int | None = None) -> View:
    """`render`, for the last line of a notebook's cell."""
    return View(render(result, start=start, limit=limit), repr(result))


def save(
    result: object, target: PathLike | IO[bytes], *, start: int = 0, limit: int = MOST_SHOWN
) -> None:
    """Write one self-contained page."""
    title = f"{type(result).__name__} · timegraph"
    page = frames.page(title, _view(result, start, limit), frames.page_styles()).encode()
    if isinstance(target, str | os.PathLike):
        with replacing(Path(target).expanduser()) as stream:
            stream.write(page)
    else:
        target.write(page)


def order(
    graph: TimeGraph, doc: str, *, start: int = 0, end: int | None = None, limit: int = EVENTS
) -> Ordering:
    """What comes before what, among up to `limit` events between two characters of a document."""
    _check(start, end, limit)
    return ordering(graph.store.load(graph.resolve(doc)), start, end, limit)


def _check(start: object, end: object, limit: object) -> None:
    for offset in (start, 0 if end is None else end):
        if not isinstance(offset, int) or offset < 0:
            raise InputError(f"bad offset {offset!r}: give a character's place in the text")
    if limit is not None and (not isinstance(limit, int) or limit < 1):
        raise InputError(f"bad limit {limit!r}: give a number from 1 up")


def _view(result: object, start: int, limit: int | None) -> Html:
    _check(start, None, limit)
    most = () if limit is None else (limit,)
    match result:
        case Document():
            return document_view(result, nowhere, start, *most)
        case Answer():
            return answer_view(result, nowhere, *most)
        case Timeline():
            return timeline_view(result, nowhere, *most)
        case Order():
            return relation_view(result, nowhere)
        case Ordering():
            return ordering_view(result, nowhere)
        case Conflicts():
            return conflicts_view(result, nowhere, *most)
        case Contradiction():
            return contradiction_view(result, nowhere)
        case TimeGraph(store=store):
            title = store.path.name if store.path else "A graph in memory"
            return overview(title, store.derived(extents), nowhere, *most)
    from rdflib.query import Result

    from timegraph.views.solutions import solutions_view

    if isinstance(result, Result):
        return solutions_view(result, nowhere, *most)
    raise InputError(f"there is no view of a {type(result).__name__}")
