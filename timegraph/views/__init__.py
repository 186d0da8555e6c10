"""Results as plain HTML and SVG, with no script and nothing to fetch."""

from __future__ import annotations

from dataclasses import dataclass

from timegraph.answers.answer import Answer
from timegraph.answers.conflicts import Conflicts, Contradiction
from timegraph.answers.order import Order
from timegraph.answers.timeline import Timeline
from timegraph.errors import InputError
from timegraph.graph import TimeGraph
from timegraph.views import frames
from timegraph.views.answer import answer_view
from timegraph.views.chains import conflicts_view, contradiction_view, relation_view
from timegraph.views.document import document_view
from timegraph.views.markup import Html, nowhere
from timegraph.views.ordering import EVENTS, Ordering, ordering, ordering_view
from timegraph.views.overview import extents, overview
from timegraph.views.timeline import timeline_view
from timegraph.vocabulary.document import Document

__all__ = ["View", "order", "page", "render", "show"]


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


def page(result: object, *, start: int = 0, limit: int | None = None) -> str:
    """`render`, as a whole page to save as UTF-8."""
    title = f"{type(result).__name__} · timegraph"
    return str(frames.page(title, _view(result, start, limit), frames.page_styles()))


def order(graph: TimeGraph, doc: str, *, start: int = 0, limit: int = EVENTS) -> Ordering:
    """What comes before what, among `limit` events of a document from the character `start`."""
    _check(start, limit)
    return ordering(graph.store.load(graph.resolve(doc)), start, limit)


def _check(start: object, limit: object) -> None:
    if not isinstance(start, int) or start < 0:
        raise InputError(f"bad start {start!r}: give a character's offset")
    if limit is not None and (not isinstance(limit, int) or limit < 1):
        raise InputError(f"bad limit {limit!r}: give a number from 1 up")


def _view(result: object, start: int, limit: int | None) -> Html:
    _check(start, limit)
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
