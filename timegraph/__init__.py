"""Temporal reasoning over English text.

Names load on first use, so that importing the package costs next to nothing.
"""

from importlib import import_module

from timegraph.errors import InputError, QueryError, StoreError, TimegraphError, UnknownDocument

TYPE_CHECKING = False  # spares the import of `typing`
if TYPE_CHECKING:
    from timegraph.analyser.pipeline import analyse as analyse
    from timegraph.analyser.times import find_times as find_times
    from timegraph.answers.answer import Answer as Answer
    from timegraph.graph import TimeGraph as TimeGraph
    from timegraph.vocabulary.document import Document as Document
    from timegraph.vocabulary.timeml import read_timeml as read_timeml

__version__ = "0.1.0"

_HOMES = {
    "Answer": "timegraph.answers.answer",
    "Document": "timegraph.vocabulary.document",
    "TimeGraph": "timegraph.graph",
    "analyse": "timegraph.analyser.pipeline",
    "find_times": "timegraph.analyser.times",
    "read_timeml": "timegraph.vocabulary.timeml",
}

__all__ = ["InputError", "QueryError", "StoreError", "TimegraphError", "UnknownDocument"]
__all__ += _HOMES


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'timegraph' has no attribute {name!r}")
    found = globals()[name] = getattr(import_module(_HOMES[name]), name)
    return found


def __dir__() -> list[str]:
    return sorted(__all__)
