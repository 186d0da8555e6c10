"""The way in: read a question and hand it to the part that answers its kind."""

from __future__ import annotations

from timegraph.answers.answer import Answer
from timegraph.answers.comparing import answer_gap, answer_order
from timegraph.answers.dates import answer_date, answer_length, when
from timegraph.answers.listing import answer_list
from timegraph.answers.questions import read_question
from timegraph.store import Store
from timegraph.vocabulary.memory import without_cycle_collection

__all__ = ["ask", "when"]

_WHAT_CAN_BE_ASKED = (
    "That is not a question about time that I can read. Ask when something happened, began or "
    "ended; how long it lasted; whether it came before, after or during something else; or what "
    "happened before, after or during a date or an event."
)
_ANSWERERS = {
    "date": answer_date,
    "length": answer_length,
    "gap": answer_gap,
    "order": answer_order,
    "first": answer_order,
    "last": answer_order,
    "list": answer_list,
}


@without_cycle_collection()
def ask(store: Store, question: str, doc: str | None = None) -> Answer:
    """With `doc`, only that document and its corrections count."""
    asked = read_question(question)
    with store.reading():
        if doc is not None:
            store.load(doc)  # an unknown id is an error, whatever the question
        if asked is None:
            return Answer(question, "unsupported", notes=[_WHAT_CAN_BE_ASKED])
        return _ANSWERERS[asked.kind](store, question, asked, doc)
