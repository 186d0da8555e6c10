import pytest

from timegraph.mapper import map_document
from timegraph.reasoner import reason
from timegraph.vocabulary.document import Document, Event, Link, Timex, creation_timex
from timegraph.vocabulary.relations import ALINK_TYPES, RELATIONS

SLINKS = ("MODAL", "EVIDENTIAL", "NEG_EVIDENTIAL", "FACTIVE", "COUNTER_FACTIVE", "CONDITIONAL")


def build_document(*statements, date=None, **attributes):
    """A document of one sentence for each `"source RELATION target"`, linked as l1, l2...

    A name in lower case is an event, `t0` is the date, and anything else is a timex with that value
    (up to a `#`). A statement may be paired with attributes for its link, and a keyword gives the
    attributes of the event or timex of that name.
    """
    text, things, links, sentences = "", {}, [], []
    for number, statement in enumerate(statements, 1):
        words, extra = (statement, {}) if isinstance(statement, str) else statement
        source, name, target = words.split()
        for id, start in ((source, len(text)), (target, len(text) + len(words) - len(target))):
            place, given = (start, start + len(id), id), attributes.get(id, {})
            if id in things or id == "t0":
                continue
            if id[0].islower() and "value" not in given:
                things[id] = Event(id, f"e_{id}", *place, **{"pos": "VERB", **given})
            else:
                value = given.get("value", id.partition("#")[0])
                kind = "DURATION" if value[:1] == "P" and "_" not in value else "DATE"
                things[id] = Timex(id, *place, **{"type": kind, "value": value, **given})
        kind = "SLINK" if name in SLINKS else "ALINK" if name in ALINK_TYPES else "TLINK"
        timeml = RELATIONS[name].timeml or name if kind == "TLINK" else name
        sense = None if timeml == name else name
        links.append(Link(f"l{number}", kind, timeml, source, target, sense=sense, **extra))
        sentences.append((len(text), len(text) + len(words) + 1))
        text += f"{words}. "
    return Document(
        text,
        [thing for thing in things.values() if isinstance(thing, Timex)],
        [thing for thing in things.values() if isinstance(thing, Event)],
        links=links,
        sentences=sentences,
        creation_time=creation_timex(date) if date else None,
    )


@pytest.fixture(scope="session")
def document():
    return build_document


@pytest.fixture(scope="session")
def solve():
    return lambda *statements, **given: reason(map_document(build_document(*statements, **given)))
