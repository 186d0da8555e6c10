"""How well each event fits a description: the numbers that the ranker weighs."""

from __future__ import annotations

from collections.abc import Sequence
from math import log

import numpy as np
from numpy.typing import NDArray

from timegraph.analyser import phases
from timegraph.analyser.lexicon import lemmatise, names_event
from timegraph.analyser.vectors import frequency_rank
from timegraph.answers.descriptions import Description
from timegraph.answers.index import FIELDS, EventIndex
from timegraph.answers.matching import (
    ALIKE,
    CUE,
    OTHER_ORDINAL,
    STRANGER,
    SUBJECT,
    TOPIC,
    VERB,
    Arrays,
    match,
)
from timegraph.answers.words import forms, means_again
from timegraph.vocabulary.calendar import Unit

FACETS = ("begins", "ends", "when", "length")
_ONLY_A_PHASE = phases.BEGIN_OF_EVENT | phases.END_OF_EVENT
_LIGHT = phases.words("take make give hold conduct carry_out stage suffer undergo")
_SURROUNDINGS = """
    phrase near group sentence context recent thread heading paragraph document
""".split()


def features(
    indexes: Sequence[EventIndex], asked: Description, unit: Unit | None, wants_length: bool
) -> tuple[Arrays, NDArray[np.intp]]:
    """A column for each feature, and which of FACETS answers the question for each event."""
    found = match(indexes, asked)
    columns = _predicate(found, asked) | _coverage(found, asked) | _roles(found, asked)
    facets = _facets(columns, found, asked, wants_length)
    columns |= _phase(columns, found, asked) | _dating(found, facets, asked, unit)
    columns |= _naming(columns, found)
    columns |= _against_the_best(columns, found, asked, [len(one.events) for one in indexes])
    fit, cover = columns["predicate"], columns["cover sentence"]
    wrong = np.max(
        [columns[f"another named {role}"] for role in ("agent", "patient", "subject")], 0
    )
    columns["another name"] = wrong
    columns["predicate × another name"] = fit * wrong
    columns["predicate × sentence"] = fit * cover
    columns["predicate × phrase"] = fit * columns["cover phrase"]
    columns["predicate × names"] = fit * columns["names context"]
    columns["predicate × dated"] = fit * columns["dated"]
    columns["sentence × dated"] = cover * columns["date confidence"]
    columns["predicate × denied"] = fit * cover * found["denied"]
    return columns, facets


def _predicate(found: Arrays, asked: Description) -> Arrays:
    head = VERB if asked.verb else TOPIC
    word, exact, anywhere = found["word"], found["exact"], found["anywhere"]
    again = means_again(asked.verb) or "again" in asked.terms
    if asked.verb in _LIGHT and names_event(lemmatise(asked.topic, "NNS")):
        # "Took delivery" is "was delivered", and is not any other taking.
        for fits in (word, exact):
            fits[VERB] = np.maximum(fits[VERB] * found["phrase"][TOPIC], fits[TOPIC])
    if asked.leans and not asked.side:
        # A summit opens when it begins, and "Tesla (1856-1943)" died when he ended.
        itself = 1 if asked.verb in _ONLY_A_PHASE else found["ranged"] * found["noun"]
        for fits in (word, exact):
            fits[VERB] = np.maximum(fits[VERB], fits[TOPIC] * itself)
        anywhere[VERB] = np.maximum(anywhere[VERB], exact[VERB])
    return {
        "predicate": word[head],
        "predicate same": exact[head] >= 0.9,
        "predicate lexicon": exact[head],
        "predicate vector": found["vector"][head],
        **{f"predicate in {field}": found[field][head] for field in (*FIELDS[1:], "sentence")},
        "predicate anywhere": anywhere[head],
        "topic": word[TOPIC],
        "topic as participant": np.maximum(found["patient"][TOPIC], found["agent"][TOPIC]),
        "topic in phrase": found["phrase"][TOPIC],
        "topic in sentence": found["sentence"][TOPIC],
        "topic anywhere": anywhere[TOPIC],
        "cue": word[CUE],
        "topic as head": found["heads"][TOPIC],
        "subject as head": found["heads"][SUBJECT],
        "gist phrase": found["gist phrase"],
        "gist sentence": found["gist sentence"],
        "subject in phrase": np.maximum(found["phrase"][SUBJECT], word[SUBJECT]),
        "subject in sentence": found["sentence"][SUBJECT],
        "subject anywhere": anywhere[SUBJECT],
        # The verb is not this one, and this is a verb that says something else.
        "another verb": (1 - exact[VERB]) * (1 - found["noun"]) * bool(asked.verb),
        # To retake a town is not to take it, and a common verb is like too many others.
        "again unasked": found["again"] * (not again) * word[head],
        "not again": (1 - found["again"]) * again * word[head],
        "everyday likeness": found["everyday"] * exact[head] * (exact[head] < 0.9),
        "any term": word[:VERB].max(0),
        "any term same": exact[:VERB].max(0) >= 0.9,
    }


def _coverage(found: Arrays, asked: Description) -> Arrays:
    """The share of the question that each field accounts for, rare words counting for more."""
    ranks = [min(frequency_rank(form) for form in forms(term)) for term in asked.terms]
    weight = np.array([[log(rank + 30) - 3] for rank in ranks], np.float32)
    both = weight * found["rarity"]
    both /= both.sum(0) + 1e-6
    names = found["is_name"] * both
    fits = np.stack([found[field][:VERB] for field in _SURROUNDINGS])
    fits[:2] = np.maximum(fits[:2], found["word"][:VERB])
    absent = fits < ALIKE
    measures = {
        "cover": (fits * both).sum(1),
        "cover same": ((fits >= 0.85) * weight).sum(1) / weight.sum(),
        "names": 1 - (absent * names).sum(1) / (names.sum(0) + 1e-6),
        "name missing": (absent & found["is_name"]).max(1),
        "worst": ((1 - fits) * weight).max(1) / 7,
    }
    ordinals = [row for row, term in enumerate(asked.terms) if term in phases.ORDINALS]
    return {
        **{
            f"{measure} {field}": column
            for measure, columns in measures.items()
            for field, column in zip(_SURROUNDINGS, columns, strict=True)
        },
        "pairs": found["pairs"],
        "other ordinal": found["phrase"][OTHER_ORDINAL] * (0.3 + 0.7 * bool(ordinals)),
        "ordinal": found["phrase"][ordinals].sum(0),
    }


def _roles(found: Arrays, asked: Description) -> Arrays:
    """Who did it to whom: the question's participants against the event's."""
    columns = {name: found[name] for name in found if name.endswith("unexplained")}
    # With no object in the question, its subject may be either: "the city fell", "took the city".
    either = np.maximum(found["agent"], found["patient"])
    slots = {"agent": found["agent"], "patient": found["patient"], "subject": either}
    for role, slot in slots.items():
        rows = [row for row, own in enumerate(asked.roles) if own == role]
        for field in FIELDS[1:4]:
            columns[f"{role} as {field}"] = found[field][rows].sum(0) / max(len(rows), 1)
        # Someone else stands where the question's participant should.
        absent = (slot[rows].max(0, initial=0) < ALIKE) * bool(rows)
        columns[f"another {role}"] = slot[STRANGER] * absent
        columns[f"another named {role}"] = slot[STRANGER] * absent * found["is_name"][rows].any(0)
    # A word of the question is nowhere in the text, and another stands in its place.
    doer = "patient" if "patient" in asked.roles[:1] else "agent"
    for name, word, row, field in (
        ("verb", asked.verb, VERB, "word"),
        ("object", asked.topic, TOPIC, "patient"),
        ("subject", asked.subject, SUBJECT, doer),
    ):
        absent = (found["anywhere"][row] < 0.6) * bool(word) * (1 - found["typical"])
        columns[f"{name} clash"] = absent * found[f"{field} unexplained"]
    # "Isaude of Marenne" is not "Leopold of Marenne", nor "version 3" "version 2".
    if asked.subject in asked.terms:
        row = asked.terms.index(asked.subject)
        absent = (found["phrase"][row] < ALIKE) * found["is_name"][row]
    else:
        absent = np.zeros_like(found["noun"])
    columns["another head"] = absent * found["heads"][STRANGER]
    columns["head is elsewhere"] = columns["another head"] * found["anywhere"][SUBJECT]
    lacking = (found["sentence"][:VERB] < ALIKE) * found["is_name"] * found["anywhere"][:VERB]
    columns["a name is elsewhere"] = lacking.max(0) * found["heads"][STRANGER]
    columns["roles swapped"] = columns["agent as patient"] * columns["patient as agent"]
    columns["strangers in phrase"] = found["phrase"][STRANGER]
    return columns


def _facets(
    columns: Arrays, found: Arrays, asked: Description, wants_length: bool
) -> NDArray[np.intp]:
    """The end that is asked for; but an event that itself opens or closes the thing, as a whole."""
    side = asked.side or asked.leans
    if wants_length or side is None:
        return np.full(len(found["noun"]), FACETS.index("length" if wants_length else "when"))
    itself = columns["predicate"] >= ALIKE
    marks_it = found["opener" if side == "begin" else "closer"] + found["succession"] > 0
    lasts = (found["ranged"] > 0) & ~marks_it & (columns["predicate"] < 0.85)
    whole = marks_it & ~itself if asked.side else (columns["topic"] < ALIKE) & ~lasts
    return np.where(whole, FACETS.index("when"), FACETS.index(f"{side}s"))


def _phase(columns: Arrays, found: Arrays, asked: Description) -> Arrays:
    side = asked.side or asked.leans
    opens, closes = (side == "begin") * 1.0, (side == "end") * 1.0
    other = 1 - columns["predicate"] * bool(asked.side)
    same = np.maximum(opens * found["opener"] + closes * found["closer"], found["typical"])
    opposite = (closes * found["opener"] + opens * found["closer"]) * other * (1 - found["typical"])
    involved = np.maximum(columns["cover phrase"], columns["topic as participant"])
    holder = found["agent" if opens else "patient"][:VERB].max(0)
    rival = found["patient" if opens else "agent"][:VERB].max(0)
    axis = found["axis"]
    has_side = found["begins" if opens else "ends"] > 0
    inside = np.maximum(columns["cover phrase"], columns["any term"])
    about = np.maximum(columns["topic as participant"], columns["subject in phrase"])
    return {
        "no phase": bool(asked.side) * (1 - same) * (1 - columns["predicate"]),
        "end of a moment": closes * bool(asked.side) * (1 - same) * (1 - found["ranged"]),
        # "Was released" is the end of "was detained from 1975 to 1977".
        "side of a range": bool(side) * has_side * found["ranged"] * inside,
        "end of a range": closes * found["ranged"] * (found["ends"] > 0),
        "opposite phase × about": opposite * about,
        "same phase × about": same * about,
        "typical": found["typical"],
        # Whose reign or siege it opens or closes is not the one that is asked about.
        "phase of another": same * (1 - columns["names phrase"]) * columns["strangers in phrase"],
        "wrong successor": found["succession"] * bool(side) * (rival > holder),
        "typical × involved": found["typical"] * np.maximum(involved, columns["cover near"]),
        "typical × recent": found["typical"] * columns["cover recent"],
        "same phase": same,
        "same phase × involved": same * involved,
        "same phase × names": same * columns["names phrase"],
        "same phase × topic": same * columns["topic as participant"],
        "opposite phase": opposite,
        "opposite phase × involved": opposite * involved,
        "succession": found["succession"] * bool(side) * (holder - rival),
        "like the phase": 3 * (opens * axis[0] + closes * axis[1]),
        "like the opposite": 3 * (closes * axis[0] + opens * axis[1]) * other,
    }


def _naming(columns: Arrays, found: Arrays) -> Arrays:
    """It is the very thing that was asked about: by its full name, or as "the war" after that."""
    same_word = np.maximum(columns["predicate"] - 0.6, 0) * 2.5
    named, short = same_word * columns["cover phrase"] ** 2, same_word * found["short"]
    earlier = ("thread", "recent", "document")
    return {
        **{f"short × {field}": short * columns[f"cover {field}"] ** 2 for field in earlier},
        "short": short,
        "short × stated": short * columns["date stated"],
        "named": named,
        "named × stated": named * columns["date stated"],
    }


def _against_the_best(
    columns: Arrays, found: Arrays, asked: Description, sizes: list[int]
) -> Arrays:
    """Each event beside the one of its document that the words alone fit best.

    That one may only name the thing, while a neighbour dates it or tells how it ended.
    """
    fit = columns["predicate"] * 0.6 + columns["cover phrase"] * 0.5 + columns["cover sentence"]
    firsts = np.cumsum([0, *sizes[:-1]])
    best = np.repeat(
        [a + fit[a : a + n].argmax() for a, n in zip(firsts, sizes, strict=True)], sizes
    )
    distance = found["at"] - found["at"][best]
    days = found["day"] - found["day"][best]
    undated = columns["dated"][best] == 0
    other = found["group_of"] != found["group_of"][best]
    closes = (asked.side or asked.leans) == "end"
    # The date of one end is no date for the other, unless a word says that it ends then too.
    far_end = found["begins_day" if closes else "ends_day"][best]
    beyond = found["day"] <= far_end if closes else found["day"] >= far_end
    other_end = beyond * (columns["predicate"][best] >= ALIKE) * found["ranged"][best]
    unnamed = (columns["predicate"] < ALIKE) * (columns["same phase × about"] < 0.6)
    wrong_way = np.maximum(other_end, columns["opposite phase × about"] >= 0.6)
    # Nothing in its sentence is about the thing, and it is no beginning or end of anything.
    beside_the_point = (columns["cover sentence"] < 0.1) * (columns["same phase"] == 0)
    wrong_way = np.maximum(wrong_way, beside_the_point * found["statement"])
    stated = np.repeat(np.maximum.reduceat(columns["named × stated"], firsts), sizes)
    ruled_out = wrong_way * unnamed * (1 - found["succession"])
    # "Broke out" is like an outbreak, but is never its end.
    ruled_out += found["phase"] * found["opener" if closes else "closer"] * (1 - found["noun"])
    return {
        "another is stated": stated - columns["named × stated"],
        "ruled out": ruled_out * bool(asked.side),
        "short of best": fit[best] - fit,
        "best fit": fit[best] / 2,
        "best is named": columns["predicate"][best],
        "best is undated": undated * columns["predicate"][best] * other,
        "best is denied": found["denied"][best] * columns["predicate"][best] * other,
        "one with best": ~other,
        "word of best": (found["lemma"] == found["lemma"][best]) & undated,
        "beside best": other & (distance == 0),
        "after best": (distance > 0) / np.sqrt(np.maximum(distance, 1)),
        "before best": (distance < 0) / np.sqrt(np.maximum(-distance, 1)),
        "ends after best": closes * (days > 0) * (days < 2000),
        "ends before best": closes * other * (days <= 0),
    }


def _dating(
    found: Arrays, facets: NDArray[np.intp], asked: Description, unit: Unit | None
) -> Arrays:
    confidence = np.choose(facets, [found[facet] for facet in FACETS])
    finest = np.choose(np.minimum(facets, 2), [found[f"{facet}_unit"] for facet in FACETS[:3]])
    plain = "noun reporting state phase denied hedged perfect first_sentence early size".split()
    plain += ["statement", "only_an_end", "repeated"]
    years = [int(term) for term in asked.terms if len(term) == 4 and term.isdecimal()]
    in_year = np.isin(found["year"], years)
    return {name: found[name] for name in plain} | {
        "in the year asked": in_year,
        "in another year": ~in_year & (found["year"] != 0) & bool(years),
        "dated": confidence > 0,
        "date confidence": confidence,
        "date stated": confidence >= 0.88,
        "to the day": finest <= Unit.DAY,
        "to the month": finest <= Unit.MONTH,
        "too coarse": (finest > (unit or Unit.MILLENNIUM)) & (confidence > 0),
        "plan as asked": found["planned"] * asked.planned,
        "plan unasked": found["planned"] * (not asked.planned),
    }
