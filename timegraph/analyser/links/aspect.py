"""Beginnings and ends: ALINKs, "began with", and verbs that only stand for an event noun."""

from __future__ import annotations

from timegraph.analyser import phases
from timegraph.analyser.lexicon import event_share, names_event, noun_class
from timegraph.analyser.links.draft import Draft, Mention, child, governing_verb, undergoer
from timegraph.analyser.syntax.structure import Chunk

_ALINKS = {
    **dict.fromkeys(phases.BEGIN | phases.BEGIN_OF_EVENT, "INITIATES"),
    **dict.fromkeys(phases.END | phases.END_OF_EVENT, "TERMINATES"),
    **dict.fromkeys(phases.CULMINATE, "CULMINATES"),
    **dict.fromkeys(phases.CONTINUE, "CONTINUES"),
    **dict.fromkeys(phases.RESUME, "REINITIATES"),
}
_NOUN_ALINKS = {
    **dict.fromkeys(phases.BEGIN_NOUNS, "INITIATES"),
    **dict.fromkeys(phases.END_NOUNS, "TERMINATES"),
}
_TO_AN_END = ("come", "bring", "draw", "come to", "bring to")
_THROUGHOUT = phases.words("hold host stage conduct carry_out wage fight perform play")
_IN_FORCE = phases.words("agreement contract deal lease lawsuit suit truce warning order treaty")
_DEVELOPS = phases.words("spread worsen escalate intensify deepen")
_STATES = phases.words("""
    sale strike trial display tour leave exile hiding administration receivership liquidation
    production recession
""")
_THAT = ("this", "that", "these", "those")
_BODIES = phases.words("company firm army force troop team group people party bank government")
_SHARED_POINT = {"INITIATES": "STARTS_WITH", "TERMINATES": "ENDS_WITH", "CULMINATES": "ENDS_WITH"}


def link_phases(draft: Draft) -> None:
    for chunk in draft.parse.chunks:
        if chunk.kind == "VG":
            lemma = draft.lemma(chunk)
            if lemma in _ALINKS:
                _phase_verb(draft, chunk, lemma)
            elif lemma == "go" and (entered := _entered(draft, chunk)):
                draft.link(draft.event(chunk), "INITIATES", draft.event(entered), "aspect", 0.95)
            elif lemma in phases.HAPPEN or lemma in phases.PERFORM:
                _light_verb(draft, chunk, lemma)
            elif lemma in ("date", "date back", "reckon") and child(chunk, "pp", "from", "to"):
                subject = _subject_event(draft, chunk)
                draft.link(subject, "STARTS_WITH", draft.event(chunk), "light verb", 0.95)
            elif lemma in _DEVELOPS and "PROGRESSIVE" in chunk.aspect and _has_time(chunk):
                subject = _subject_event(draft, chunk)
                draft.link(draft.event(chunk), "SIMULTANEOUS", subject, "light verb", 0.9)
            elif lemma == "be" and is_under_way(draft, chunk):
                state = draft.event(chunk)
                draft.link(state, "SIMULTANEOUS", _subject_event(draft, chunk), "light verb", 0.95)
        elif chunk.kind == "NP":
            if relation := _NOUN_ALINKS.get(draft.parse.lemmas[chunk.head]):
                _phase_noun(draft, chunk, relation)


def _entered(draft: Draft, verb: Chunk) -> Chunk | None:
    """The state in "went on strike", "goes on sale", "went into exile"."""
    state = child(verb, "pp", "on", "into")
    return state if state and state.first == state.head and draft.lemma(state) in _STATES else None


def is_under_way(draft: Draft, verb: Chunk) -> bool:
    """Whether a "be" says that its subject was going on: "was well under way", "is in force"."""
    following = draft.parse.tokens.lower[verb.stop : verb.stop + 3]
    phrases = {*following[:2], " ".join(following[:2]), " ".join(following[1:])}
    return not phases.UNDER_WAY.isdisjoint(phrases)


def _subject_event(draft: Draft, verb: Chunk) -> Mention | None:
    """The subject of a verb that is only said of events, unless it is plainly someone."""
    thing = _said_of(draft, verb, verb.subject)
    return _unless_agent(draft, thing) if thing else None


def _said_of(draft: Draft, verb: Chunk, thing: Chunk | None) -> Chunk | None:
    """In "an assault on Hungary that lasted until May", what lasted is the assault."""
    verb = verb.parent if verb.role == "conjunct" and verb.parent else verb
    noun = thing if verb.role == "relative" and thing is verb.parent else None
    while noun is not None and noun.kind == "NP":
        if names_event(draft.lemma(noun)):
            return noun
        noun = noun.parent if noun.role == "pp" else None
    return draft.referent(thing)


def _unless_agent(draft: Draft, thing: Chunk) -> Mention | None:
    lemma = draft.lemma(thing)
    is_agent = noun_class(lemma) in ("person", "location") and event_share(lemma) < 0.15
    is_agent = is_agent or lemma in _BODIES
    is_name = thing.entity == "name" and not noun_class(lemma)
    return draft.known(thing) if is_agent or is_name else draft.event(thing)


def _phase_verb(draft: Draft, verb: Chunk, lemma: str) -> None:
    relation = _ALINKS[lemma]
    argument = _argument(draft, verb, lemma)
    if argument is None:
        return
    word = draft.event(verb)
    draft.link(word, relation, argument, "aspect", 0.97)
    if relation == "CONTINUES":
        whole = child(verb, "pp", "from", "for", "since") is not None
        draft.link(argument, "SIMULTANEOUS" if whole else "STARTS_BEFORE", word, "aspect", 0.9)
        draft.link(argument, "ENDS_WITH", word, "aspect", 0.93)
    elif argument.verb and argument.verb.parent is verb:
        _raise_dates(argument.verb, verb)
    if verb.polarity == "POS":
        marks = child(verb, "pp", "with") or child(verb, "adverbial", "when")
        if marks is None and verb.object and not verb.passive and lemma != "take effect":
            marks = verb.subject  # "the treaty ended the war"
        _marked_by(draft, word, relation, argument, marks)


def _marked_by(
    draft: Draft, word: Mention | None, relation: str, thing: Mention, marks: Chunk | None
) -> None:
    """ "The crisis began with that accusation" ties the two starts, and not the ends."""
    points_back = marks is not None and marks.marker == "with" and draft.words(marks)[0] in _THAT
    find = draft.event if points_back else draft.eventive
    if relation in _SHARED_POINT and (mark := find(draft.referent(marks))):
        draft.link(thing, _SHARED_POINT[relation], mark, "began with", 0.93)
        draft.link(word, "IS_INCLUDED", mark, "began with", 0.93)


def _raise_dates(clause: Chunk, verb: Chunk) -> None:
    """In "began building it in May", May is when it began, not when it was built."""
    for time in clause.children:
        if time.kind == "TIME" and time.marker in ("in", "on", "at", "by", ""):
            if time.times[0].type != "DURATION":
                time.parent = verb


def _argument(draft: Draft, verb: Chunk, lemma: str) -> Mention | None:
    for clause in verb.children:
        follows = clause.kind == "VG" and 0 <= clause.first - verb.stop <= 1 and not verb.passive
        if follows and clause.role in ("infinitive", "gerund", "participle"):
            if clause.first == verb.stop or clause.marker == "to":
                return draft.event(clause)
    thing = child(verb, "pp", "on", "upon") if lemma == "embark" else undergoer(verb)
    thing = _said_of(draft, verb, verb.subject if lemma == "take effect" else thing)
    if thing is None or thing.kind != "NP":
        return None
    if lemma in phases.BEGIN or lemma in phases.END or lemma in phases.CONTINUE:
        return _unless_agent(draft, thing)
    if lemma == "open" and not (verb.object or verb.passive) and child(verb, "pp", "with"):
        return _unless_agent(draft, thing)  # "the festival opened with a parade"
    return draft.eventive(thing) if _has_time(verb) else draft.known(thing)


def _light_verb(draft: Draft, verb: Chunk, lemma: str) -> None:
    """A noun that the classifier passed over is an event only if the verb has a time to give it."""
    find = draft.eventive if _has_time(verb) else draft.known
    if lemma in phases.HAPPEN and not verb.passive and (not verb.object or lemma == "take place"):
        if lemma in ("occur", "happen", "take place", "last", "rage", "drag on"):
            find = draft.event
        elif child(verb, "complement") or child(verb, "infinitive") or _goes_to(verb, lemma):
            return
        event = find(_said_of(draft, verb, verb.subject))
        if event is None and lemma in ("run", "go on") and _has_time(verb, "for", "from", "until"):
            event = _subject_event(draft, verb)
    elif lemma == "hold" and verb.passive and _opens_infinitive(draft, verb):
        return  # "is held to have begun"
    elif lemma in phases.PERFORM and (verb.passive or verb.object is not None):
        thing = draft.referent(undergoer(verb))
        is_held = lemma in _THROUGHOUT and verb.passive and _has_time(verb)
        event = _unless_agent(draft, thing) if thing and is_held else find(thing)
    else:
        return
    if event is not None and not _is_only_meant(verb):
        word = draft.event(verb) if _has_time(verb) else draft.known(verb)
        lasts = event.lemma in phases.LASTING or event.lemma in _IN_FORCE
        if lasts and lemma in phases.PERFORM - _THROUGHOUT - {"have"}:
            draft.link(
                event, "STARTS_WITH", word, "light verb", 0.95
            )  # a lease outlasts its signing
        else:
            draft.link(word, "SIMULTANEOUS", event, "light verb", 0.95)


def _has_time(chunk: Chunk, *markers: str) -> bool:
    return any(one.times and (not markers or one.marker in markers) for one in chunk.children)


def _opens_infinitive(draft: Draft, verb: Chunk) -> bool:
    return draft.parse.tokens.lower[verb.stop : verb.stop + 2] in (["to", "have"], ["to", "be"])


def _goes_to(verb: Chunk, lemma: str) -> bool:
    return lemma == "come" and child(verb, "pp", "to", "into") is not None


def _is_only_meant(verb: Chunk) -> bool:
    """In "the vote, which was to have been held in May", the plan is not the vote."""
    above = verb.parent
    return verb.role == "infinitive" and above is not None and above.role == "relative"


def _phase_noun(draft: Draft, noun: Chunk, relation: str) -> None:
    """ "The outbreak of war", "put an end to the siege", "the siege came to an end"."""
    verb = noun.parent if noun.parent is not None and noun.parent.kind == "VG" else None
    lemma = draft.lemma(verb) if verb else ""
    thing = child(noun, "pp", "of", "to")
    above = governing_verb(noun)
    idiom = noun.marker == "to" and above is not None and draft.lemma(above) in _TO_AN_END
    verb = above if idiom else verb
    if verb and idiom:
        thing = undergoer(verb)
    elif verb and thing is None and noun.role == "object":
        thing = child(verb, "pp", "to")
    if thing is None or thing.kind != "NP" or (event := draft.event(draft.referent(thing))) is None:
        return
    if verb and (idiom or noun.role == "object" and lemma in ("put", "bring", "mark", "see")):
        word = draft.event(verb)
        draft.link(word, relation, event, "aspect", 0.95)
        marks = child(verb, "pp", "with") or child(noun, "pp", "with")
        _marked_by(draft, word, relation, event, marks if thing is verb.subject else verb.subject)
    else:
        draft.link(draft.event(noun), relation, event, "aspect", 0.95)
