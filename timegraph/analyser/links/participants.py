"""Who did it and to whom: pronouns resolved, and each event's phrase."""

from __future__ import annotations

from timegraph.analyser.lexicon import noun_class
from timegraph.analyser.links.draft import Draft, Mention, child
from timegraph.analyser.phases import LASTING, words
from timegraph.analyser.syntax.structure import Chunk

_PRONOUNS = {
    **dict.fromkeys(words("he she him her his himself herself"), "person"),
    **dict.fromkeys(words("it its itself"), "thing"),
    **dict.fromkeys(words("they them their themselves"), "many"),
}
_PART_OF_NAME = words("of in at between for against")
_FIRMS = words("company firm airline carmaker automaker manufacturer maker retailer corporation")
_REACH = 4  # sentences back to an antecedent; a person may be further
_LONGEST_PHRASE = 32  # tokens


def resolve_pronouns(draft: Draft) -> None:
    """A pronoun takes the latest fitting chunk in its own role; subjects of main clauses lead."""
    lower = draft.parse.tokens.lower
    latest: dict[tuple[str, bool], Chunk] = {}
    displaced: dict[str, Chunk] = {}
    firm: Chunk | None = None  # what "the company" stands for
    for chunk in draft.parse.chunks:
        if chunk.kind != "NP":
            continue
        if sort := _PRONOUNS.get(lower[chunk.first]):
            as_object = chunk.role != "subject" and chunk.first == chunk.head
            found = latest.get((sort, not as_object)) or latest.get((sort, True))
            if as_object and found and chunk.parent and found is chunk.parent.subject:
                found = displaced.get(sort) or found  # "the yard delivered it": not the yard
            if found and (sort == "person" or chunk.sentence - found.sentence <= _REACH):
                draft.antecedents[chunk] = found
            if chunk.first == chunk.head:
                continue
        if lower[chunk.first] == "the" and lower[chunk.head] in _FIRMS and not chunk.entity:
            if firm and not child(chunk, "appositive") and not child(chunk, "pp", "of"):
                draft.antecedents[chunk] = firm
        elif chunk.entity == "name" and chunk.role == "subject" and _may_be_firm(draft, chunk):
            firm = chunk
        if chunk.role in ("subject", "object") and chunk.entity not in ("pronoun", "amount"):
            leads = chunk.parent is not None and chunk.parent.role in ("main", "conjunct")
            for sort in _sorts(draft, chunk):
                key = (sort, chunk.role == "subject")
                if leads or key not in latest or latest[key].sentence < chunk.sentence - 1:
                    if key[1] and key in latest:
                        displaced[sort] = latest[key]
                    latest[key] = chunk


def _may_be_firm(draft: Draft, name: Chunk) -> bool:
    """Not a place, nor a person, who has a title before the name or a role after it."""
    role = child(name, "appositive")
    words = [*draft.parse.lemmas[name.first : name.head], *([draft.lemma(role)] if role else [])]
    is_person = any(noun_class(word) == "person" or word.endswith(".") for word in words)
    return not is_person and noun_class(draft.lemma(name)) != "location"


def _sorts(draft: Draft, chunk: Chunk) -> tuple[str, ...]:
    kind = noun_class(draft.parse.lemmas[chunk.head])
    if draft.parse.tags[chunk.head] in ("NNS", "NNPS"):
        return ("many",)
    if draft.known(chunk) or draft.lemma(chunk) in LASTING:
        return ("thing",)
    if chunk.entity == "name":
        bare = draft.parse.tags[chunk.first] != "DT" and kind not in ("location", "group")
        return ("person", "thing") if bare else ("thing",)
    return ("person",) if kind == "person" else ("thing", "many") if kind == "group" else ("thing",)


def name_of(draft: Draft, chunk: Chunk | None) -> str:
    """A participant in full: "the Duke of Alba, the governor", or who a pronoun stands for."""
    if chunk is None:
        return ""
    owner = draft.antecedents.get(chunk)
    if owner and chunk.first == chunk.head:
        chunk, owner = owner, None
    stop = chunk.stop
    last: Chunk | None = chunk
    while last and stop - chunk.first < 12:
        stop = last.stop
        last = next((c for c in last.children if _extends(c) and 0 <= c.first - stop <= 2), None)
    tokens = draft.parse.tokens
    if owner and tokens.lower[chunk.first] == "the":
        return f"{tokens.slice(chunk.first, stop)} ({tokens.slice(owner.first, owner.stop)})"
    if owner:
        return f"{tokens.slice(owner.first, owner.stop)}'s {tokens.slice(chunk.first + 1, stop)}"
    return tokens.slice(chunk.first, stop)


def _extends(chunk: Chunk) -> bool:
    return chunk.kind == "NP" and (
        chunk.role in ("appositive", "conjunct") or chunk.marker in _PART_OF_NAME
    )


def describe(draft: Draft, event: Mention) -> tuple[str, str, str]:
    """The phrase, agent and patient of an event."""
    verb, chunk, tokens = event.verb, event.chunk, draft.parse.tokens
    if verb is None:
        owner = ""
        if "POS" in (tags := draft.parse.tags[chunk.first : event.first]):
            owner = tokens.slice(chunk.first, chunk.first + tags.index("POS"))
        elif chunk in draft.antecedents and tokens.lower[chunk.first] != "the":
            owner = name_of(draft, draft.antecedents[chunk])
        agent = owner or name_of(draft, child(chunk, "pp", "by"))
        patient = name_of(draft, child(chunk, "pp", "of", "on", "against"))
        phrase = tokens.slice(chunk.first, _reach(chunk))
        if chunk in draft.antecedents and owner and chunk.first < chunk.head:
            phrase = f"{owner}'s {tokens.slice(chunk.first + 1, _reach(chunk))}"
        return _one_line(phrase), _one_line(agent), _one_line(patient)
    subject = name_of(draft, verb.subject)
    if verb.passive:
        agent, patient = name_of(draft, child(verb, "pp", "by")), subject
    else:
        agent, patient = subject, name_of(draft, verb.object or child(verb, "complement"))
    if chunk.role == "gapped":
        return _with_stand_in(draft, verb, chunk, agent, patient)
    stop = _reach(verb)
    phrase = f"{subject} {tokens.slice(verb.first, max(stop, verb.stop))}"
    return _one_line(phrase), _one_line(agent), _one_line(patient)


def _with_stand_in(
    draft: Draft, verb: Chunk, chunk: Chunk, agent: str, patient: str
) -> tuple[str, str, str]:
    """ "...and Bolivia in 1996": the verb again, with its most like participant replaced."""
    tokens = draft.parse.tokens
    name, said = tokens.slice(chunk.first, _reach(chunk)), tokens.slice(verb.first, verb.stop)
    subject = draft.referent(verb.subject)
    thing = draft.referent(verb.object or child(verb, "complement"))
    if chunk.marker not in ("", "and", "but", ","):
        agent = name if chunk.marker == "by" else agent
        phrase = f"{name_of(draft, verb.subject)} {said} {chunk.marker} {name}"
    elif verb.passive:
        patient, phrase = name, f"{name} {said}"
    elif (
        thing is None
        or subject
        and _likeness(draft, chunk, subject) > _likeness(draft, chunk, thing)
    ):
        agent, phrase = name, f"{name} {said} {patient}"
    else:
        patient, phrase = name, f"{agent} {said} {name}"
    return _one_line(phrase), _one_line(agent), _one_line(patient)


def _likeness(draft: Draft, one: Chunk, other: Chunk) -> int:
    classes = {noun_class(draft.lemma(one)), noun_class(draft.lemma(other))}
    return 2 * ((one.entity == "name") == (other.entity == "name")) + (len(classes) == 1)


def _reach(chunk: Chunk) -> int:
    """Where a chunk's phrase stops: after its objects and prepositional phrases, not clauses."""
    limit = chunk.first + _LONGEST_PHRASE
    while True:
        following = [
            found
            for found in chunk.children
            if chunk.stop <= found.first and found.stop <= limit and _belongs(found)
        ]
        if not following:
            return chunk.stop
        chunk = following[-1]


def _belongs(chunk: Chunk) -> bool:
    if chunk.kind == "VG":
        return chunk.role == "infinitive" or chunk.marker in ("of", "") and chunk.role == "gerund"
    return chunk.kind != "TIME" and chunk.role not in ("subject", "gapped", "bracket")


def _one_line(text: str) -> str:
    return " ".join(text.split())
