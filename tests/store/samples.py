"""Small documents, annotated here so that no test of the store depends on a model."""

import re

from hypothesis import strategies as st

from timegraph.store import Store, prepare
from timegraph.vocabulary.document import Document, Event, Link, Timex, creation_timex
from timegraph.vocabulary.relations import RELATIONS

_MARK = re.compile(r"\[([^\]|]+)\|([^\]]+)\]")
_STATUSES = ("hedged", "planned", "denied", "counterfactual")


def annotated(marked, links="", date=None):
    """`[struck|strike]` is an event with that id and lemma, `[3 May|t1=1998-05-03]` a time, and
    `[meet|meet planned]` a plan. Links read `strike IS_INCLUDED t1, ...`."""
    text, events, timexes = "", [], []
    pieces = _MARK.split(marked)
    for before, words, note in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=False):
        start = len(text := text + before)
        end = len(text := text + words)
        id, _, value = note.partition("=")
        if value:
            kind = "DURATION" if value[0] == "P" else "DATE"
            timexes.append(Timex(id, start, end, words, kind, value))
        else:
            id, _, status = id.partition(" ")
            fields = {"lemma": id, "phrase": f"the {id}", "factuality": status or "happened"}
            events.append(Event(id, f"e{len(events)}", start, end, words, **fields))
    text += pieces[-1]
    sentences = [match.span() for match in re.finditer(r"\S[^.]*\.?", text)]
    made = [link(f"l{n}", *part.split()) for n, part in enumerate(links.split(","), 1) if part]
    return Document(text, timexes, events, [], made, sentences, date and creation_timex(date))


def link(id, source, name, target):
    timeml = RELATIONS[name].timeml or name
    return Link(id, "TLINK", timeml, source, target, sense=None if timeml == name else name)


DOCUMENTS = {
    "harbour": annotated(
        "Dockers [struck|strike] from [3 May 1998|t1=1998-05-03] to [9 May|t2=1998-05-09]. A "
        "[blockade|blockade] began with it. A crane [fell|fall] meanwhile. Then the owners "
        "[sold|sell] the port. They did not [negotiate|negotiate denied]. They will "
        "[meet|meet planned] in [2001|t3=2001]. A ship may have [sunk|sink hedged] in "
        "[June|t4=1998-06].",
        "strike STARTS_IN t1, strike ENDS_IN t2, blockade STARTS_WITH strike, "
        "fall IS_INCLUDED strike, strike BEFORE sell, negotiate IS_INCLUDED strike, "
        "meet IS_INCLUDED t3, sink IS_INCLUDED t4",
        "1998-07-01",
    ),
    'a mill/its "story"': annotated(
        "The mill [opened|open] in [2003|t1=2003]. It [burned|burn] on "
        "[17 May 2005|t2=2005-05-17].",
        "open IS_INCLUDED t1, burn IS_INCLUDED t2, burn BEFORE open",
    ),
    "fable": annotated(
        "A fox [woke|wake], [hunted|hunt] and [slept|sleep].", "wake BEFORE hunt, hunt BEFORE sleep"
    ),
    "antiquity": annotated(
        "They [landed|land] in [490 BC|t1=BC0490], [returned|return] in [480 BC|t2=BC0480], "
        "[counted|count] in [1 BC|t3=BC0001] and [wrote|write] in [AD 9|t4=0009].",
        "land IS_INCLUDED t1, return IS_INCLUDED t2, count IS_INCLUDED t3, write IS_INCLUDED t4",
    ),
}


def filled(documents=DOCUMENTS, path=None):
    store = Store(path)
    store.put(prepare(id, document) for id, document in documents.items())
    return store


@st.composite
def random_documents(draw):
    """Any links at all between a few events and dates, contradictory ones included."""
    statuses = draw(st.lists(st.sampled_from(("", "", "", "", *_STATUSES)), min_size=2, max_size=5))
    values = ("1999", "2000", "2000-01", "2000-01-01", "2000-01-02", "2000-12", "BC0001", "P2D")
    dates = draw(st.lists(st.sampled_from(values), max_size=3))
    marks = [f"[w|w{n} {status}".rstrip() + "]" for n, status in enumerate(statuses)]
    marks += [f"[d|t{n}={value}]" for n, value in enumerate(dates, 1)]
    events = [f"w{n}" for n in range(len(statuses))]
    ids = events + [f"t{n + 1}" for n in range(len(dates))] * 2
    names = [name for name, relation in RELATIONS.items() if relation.timeml] + ["IS_INCLUDED"] * 8
    links = draw(st.lists(st.tuples(*map(st.sampled_from, (events, names, ids))), max_size=8))
    return annotated(" ".join(marks), ",".join(" ".join(it) for it in links if it[0] != it[2]))
