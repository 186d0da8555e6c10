"""Whether each event happened, and the SLINKs that say why not."""

from __future__ import annotations

from timegraph.analyser import phases
from timegraph.analyser.links.clauses import IMPLICATIVE
from timegraph.analyser.links.draft import Draft, Mention, child, undergoer
from timegraph.analyser.phases import words
from timegraph.analyser.syntax.structure import Chunk
from timegraph.vocabulary.calendar import CalendarTime
from timegraph.vocabulary.document import Factuality

_PREVENTS = words(
    "fail refuse decline prevent avert avoid unable cancel call_off scrap foil thwart"
)
_INTENDS = words("plan propose schedule expect postpone seek threaten consider await demand urge")
_DOUBTS = words("believe think suspect allege fear hope suggest speculate claim seem appear accuse")
_KNOWS = words("know regret realize realise discover learn find reveal confirm admit acknowledge")
_NOT_YET = words("planned proposed scheduled upcoming forthcoming expected pending future possible")
_HEDGES = words("allegedly reportedly supposedly apparently possibly probably perhaps alleged")
_MEANT = words("be due suppose mean schedule")
_NEARLY = words("almost nearly")
_CONDITIONS = words("if unless whether")
_PHASES = phases.BEGIN | phases.END | phases.CONTINUE | phases.RESUME | phases.END_OF_EVENT
_STANDS_FOR = _PHASES | phases.BEGIN_OF_EVENT | phases.HAPPEN | phases.PERFORM


def judge_factuality(draft: Draft) -> None:
    judged: dict[Chunk, Factuality] = {}
    created = draft.created and CalendarTime.parse(draft.created.value)
    written = created.span() if created else None
    for event in draft.mentions:
        verb = event.verb
        status = _of_verb(draft, verb, judged) if verb else _of_noun(draft, event, judged)
        if status != "happened":
            event.factuality = status
        if (
            written
            and event.factuality in ("happened", "hedged")
            and _lies_ahead(event, written[1])
        ):
            event.factuality = "planned"
        elif event.factuality == "planned" and _is_told_past(draft, event):
            event.factuality = "happened"
        _subordinate(draft, event)


def _lies_ahead(event: Mention, now: int) -> bool:
    for sense, timex in event.dates:
        time = CalendarTime.parse(timex.value)
        if sense in ("IS_INCLUDED", "STARTS_IN") and time and (span := time.span()):
            return span[0] >= now
    return False


def _is_told_past(draft: Draft, event: Mention) -> bool:
    """A historian's "would": "the fleet would not arrive until May", "he would later resign"."""
    verb = event.verb
    if verb is None or verb.modality != "would" or verb.role == "that":
        return False
    if verb.parent is not None and verb.parent.role == "that":
        return False
    return bool(event.dates) or "later" in draft.words(verb) or "eventually" in draft.words(verb)


def _of_verb(draft: Draft, verb: Chunk, judged: dict[Chunk, Factuality]) -> Factuality:
    if verb not in judged:
        judged[verb] = _judge_verb(draft, verb, judged)
    return judged[verb]


def _judge_verb(draft: Draft, verb: Chunk, judged: dict[Chunk, Factuality]) -> Factuality:
    modal = (verb.modality or "").lower()
    if modal in ("would", "could", "should") and "PERFECTIVE" in verb.aspect:
        return "counterfactual"
    only_late = any(found.marker in ("until", "till") for found in verb.children)
    no_subject = verb.subject is not None and draft.words(verb.subject)[0] in ("no", "neither")
    never = any(
        draft.words(found)[:1] == ["no"] and found.marker == "at" for found in verb.children
    )
    if (
        verb.polarity == "NEG" or no_subject or never or verb.marker == "without"
    ) and not only_late:
        return "denied"
    if not _NEARLY.isdisjoint(draft.parse.tokens.lower[max(verb.first - 1, 0) : verb.stop]):
        return "hedged" if draft.lemma(verb) in ("double", "triple", "halve") else "counterfactual"
    if verb.marker in _CONDITIONS:
        return "counterfactual" if (verb.tense, verb.aspect) == ("PAST", "PERFECTIVE") else "hedged"
    if verb.tense == "FUTURE" or modal in ("would", "will", "shall", "should", "must"):
        return "planned"
    if modal:
        return "hedged"
    if not _HEDGES.isdisjoint(draft.parse.tokens.lower[max(verb.first - 1, 0) : verb.stop]):
        return "hedged"
    above = verb.parent
    if above is None:
        return "planned" if verb.tense == "INFINITIVE" else "happened"  # a headline's "to buy"
    host = draft.known(above)
    lemma = host.lemma if host else draft.lemma(above)
    inherited = _of_verb(draft, above, judged) if above.kind == "VG" else "happened"
    if verb.role == "that":
        claim = child(above, "complement")
        lemma = draft.lemma(claim) if claim else lemma
        if lemma in (("true", "case") if inherited == "denied" else ("deny", "false", "untrue")):
            return "denied"
        return "hedged" if lemma in _DOUBTS else "happened"
    if verb.role in ("infinitive", "gerund") and verb.marker not in ("after", "before", "since"):
        if lemma in _PREVENTS or lemma == "deny":
            return "denied" if inherited == "happened" else "hedged"
        if lemma in _PHASES or lemma in IMPLICATIVE and lemma != "be":
            return inherited
        if verb.role == "infinitive":
            if "PERFECTIVE" not in verb.aspect:
                return "planned"
            return "counterfactual" if lemma in _MEANT else "hedged"  # "was to have been crowned"
    if verb.role == "participle" or verb.role == "conjunct" and verb.subject is above.subject:
        return inherited if inherited != "denied" else "happened"
    return "happened"


def _of_noun(draft: Draft, event: Mention, judged: dict[Chunk, Factuality]) -> Factuality:
    noun = event.chunk
    before = draft.parse.tokens.lower[noun.first : event.first]
    if before[:1] == ["no"] or noun.marker == "without":
        return "denied"
    verb = noun.parent
    if verb is not None and verb.kind == "VG" and undergoer(verb) is noun:
        lemma, status = draft.lemma(verb), _of_verb(draft, verb, judged)
        if lemma in _PREVENTS and lemma not in ("fail", "decline") and status == "happened":
            return "counterfactual"
        if lemma in _INTENDS and (verb.passive or noun is verb.object):
            return "planned"
        if lemma in _STANDS_FOR and lemma not in phases.END and lemma not in phases.END_OF_EVENT:
            if status != "happened" and lemma not in phases.CONTINUE:
                return status
    if not _NOT_YET.isdisjoint(before):
        return "planned"
    return "hedged" if not _HEDGES.isdisjoint(before) else "happened"


def _subordinate(draft: Draft, event: Mention) -> None:
    verb = event.verb
    if verb is None or verb.role not in ("that", "infinitive", "adverbial"):
        return
    host = draft.known(verb.parent)
    if host is None or host.lemma in _PHASES:
        return
    if verb.role == "adverbial":
        if verb.marker in _CONDITIONS:
            draft.link(event, "CONDITIONAL", host, "condition", 0.9)
    elif host.lemma == "deny":
        draft.link(host, "NEG_EVIDENTIAL", event, "complement", 0.9)
    elif host.lemma in _PREVENTS:
        draft.link(host, "COUNTER_FACTIVE", event, "complement", 0.9)
    elif host.lemma in phases.REPORTING or host.event_class in ("REPORTING", "PERCEPTION"):
        draft.link(host, "EVIDENTIAL", event, "complement", 0.9)
    elif host.lemma in _KNOWS or host.lemma in IMPLICATIVE:
        draft.link(host, "FACTIVE", event, "complement", 0.85)
    else:
        draft.link(host, "MODAL", event, "complement", 0.8)
