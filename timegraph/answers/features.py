"""How well each event fits a description: the numbers that the ranker weighs."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from math import log
from typing import Any

import numpy as np
from numpy.typing import NDArray

from timegraph.analyser import phases
from timegraph.analyser.lexicon import noun_class
from timegraph.analyser.vectors import frequency_rank, word_vectors
from timegraph.answers.descriptions import Description
from timegraph.answers.index import FIELDS, EventIndex, Floats
from timegraph.answers.paraphrases import TYPICAL
from timegraph.answers.words import forms, likeness
from timegraph.vocabulary.calendar import Unit

FACETS = ("begins", "ends", "when", "length")
_UNRELATED = 0.3  # the cosine of two words that have nothing in common
_SAME_EVENT = 0.7  # a likeness from which two words are taken to name one thing
_FADING = 0.2  # a sentence
_ONLY_A_PHASE = phases.BEGIN_OF_EVENT | phases.END_OF_EVENT
_ORDINALS = tuple(sorted(phases.ORDINALS))
Arrays = dict[str, Any]  # an array of numbers or of flags, with an entry an event


def features(
    indexes: Sequence[EventIndex], asked: Description, unit: Unit | None, wants_length: bool
) -> tuple[Arrays, NDArray[np.intp]]:
    """A column for each feature, and which of FACETS answers the question for each event."""
    probes = [*asked.terms, asked.verb, asked.topic, asked.cue, asked.subject]
    vectors = word_vectors(probe.partition(" ")[0] for probe in probes)
    matched = [_match(index, asked, probes, vectors) for index in indexes]
    found = {name: np.concatenate([one[name] for one in matched], -1) for name in matched[0]}
    columns = _predicate(found, asked) | _coverage(found, asked) | _roles(found, asked)
    facets = _facets(columns, found, asked, wants_length)
    columns |= _phase(columns, found, asked) | _dating(found, facets, asked, unit)
    columns |= _against_the_best(columns, found, asked, [len(one.events) for one in indexes])
    fit, cover = columns["predicate"], columns["cover sentence"]
    columns["predicate × sentence"] = fit * cover
    columns["predicate × phrase"] = fit * columns["cover phrase"]
    columns["predicate × names"] = fit * columns["names context"]
    columns["predicate × dated"] = fit * columns["dated"]
    columns["sentence × dated"] = cover * columns["date confidence"]
    columns["predicate × denied"] = fit * cover * found["denied"]
    return columns, facets


@cache
def _phase_axis() -> Floats:
    """The direction in which words for endings differ from words for beginnings."""
    openers, closers = (word_vectors(sorted(side)) for side in (phases.OPENERS, phases.CLOSERS))
    return np.stack([openers.mean(0), closers.mean(0)])


def _match(index: EventIndex, asked: Description, probes: list[str], vectors: Floats) -> Arrays:
    """For each field, how well each probe is matched there: a row a probe, a column an event."""
    count, terms = len(index.events), len(asked.terms)
    exact = np.zeros((len(probes) + 2, len(index.is_name)), np.float32)
    for row, probe in enumerate(probes):
        alike = likeness(probe) if probe else {}
        for key in alike.keys() & index.keys.keys():
            for word in index.keys[key]:
                exact[row, word] = max(exact[row, word], alike[key])
    exact[:-2, index.is_name] *= exact[:-2, index.is_name] >= 0.7  # a name has no loose synonyms
    is_name = ((exact[:terms] >= 0.9) & index.is_name).max(1)
    strangers = exact[:terms].max(0, initial=0) < 0.7
    exact[-2] = index.is_name & strangers  # names that the question does not have
    exact[-2, 0] = 0
    for ordinal in _ORDINALS:
        exact[-1, index.keys.get(ordinal, [])] = ordinal not in asked.terms
    near = np.maximum(vectors @ index.vectors.T - _UNRELATED, 0) / (1 - _UNRELATED)
    either = exact.copy()
    np.maximum(exact[:-2], 0.85 * near, out=either[:-2])
    groups = np.maximum.reduceat(either[:, index.members], index.starts, axis=1)
    found = {name: groups[:, n * count : (n + 1) * count] for n, name in enumerate(FIELDS)}
    own, own_starts = index.members[: index.starts[count]], index.starts[:count]
    found["exact"] = np.maximum.reduceat(exact[:, own], own_starts, axis=1)
    found["vector"] = np.maximum.reduceat(near[:, own], own_starts, axis=1)
    found["axis"] = _phase_axis() @ index.vectors[index.members[own_starts + 1]].T
    found |= _surroundings(index, groups[:terms, len(FIELDS) * count :], asked)
    grouped = np.zeros((count, terms), np.float32)
    np.maximum.at(grouped, index.group_of, np.maximum(found["phrase"], found["word"])[:terms].T)
    found["group"] = grouped[index.group_of].T
    found["group_of"], found["at"] = index.group_of, index.sentence_of
    found["lemma"] = index.members[own_starts + 1]
    typical = np.zeros(len(index.is_name), np.float32)
    for lemma in _typical(asked) & index.keys.keys():
        typical[index.keys[lemma]] = 1
    found["typical"] = typical[found["lemma"]]
    found |= _unexplained(index, either[:terms].max(0))
    found["size"] = np.full(count, min(np.log(count) / 4, 1.5), np.float32)
    found["statement"] = np.full(count, index.starts.size - len(FIELDS) * count < 3 and count < 6)
    found["heads"] = groups[terms : terms + 4, len(FIELDS) * count :][:, index.sentence_of]
    found["heads anywhere"] = np.repeat(exact[terms : terms + 4].max(1, keepdims=True), count, 1)
    found["is_name"] = np.repeat(is_name[:, None].astype(np.float32), count, 1)
    return found | index.traits


def _typical(asked: Description) -> frozenset[str]:
    """The words that usually mark the end that is asked for: a surrender, for a siege."""
    side = asked.side or asked.leans
    table = TYPICAL[side] if side else {}
    heads = (*forms(asked.verb), *forms(asked.topic))
    if noun_class(asked.topic) == "person" or asked.topic.endswith(("ship", "acy")):
        heads += ("tenure",)
    return frozenset().union(*(table.get(head, ()) for head in heads))


def _unexplained(index: EventIndex, fit: Floats) -> Arrays:
    """The other way round: how much of each field the question leaves unsaid."""
    count = len(index.events)
    stop = index.starts[len(FIELDS) * count]
    starts = index.starts[: len(FIELDS) * count]
    sizes = np.diff(starts, append=stop) - 1
    explained = np.add.reduceat(fit[index.members[:stop]], starts)
    share = ((sizes - explained) / np.maximum(sizes, 1)).reshape(len(FIELDS), count)
    return {f"{name} unexplained": row for name, row in zip(FIELDS, share, strict=True)}


def _surroundings(index: EventIndex, sentences: Floats, asked: Description) -> Arrays:
    at = index.sentence_of
    heading = sentences[:, index.heading_of[at]]
    previous = np.maximum(sentences[:, np.maximum(at - 1, 0)], sentences[:, np.maximum(at - 2, 0)])
    paragraphs = np.maximum.reduceat(sentences, index.paragraph_starts, axis=1)
    paragraph = paragraphs[:, index.paragraph_of[at]]
    own = sentences[:, at]
    context = np.maximum(np.maximum(own, previous), heading)
    frequency = (sentences >= 0.7).sum(1, keepdims=True, dtype=np.float32)
    pairs = np.zeros(len(index.sentences), np.float32)
    for first, second in asked.pairs:
        wanted = f" {first} {second}"
        pairs += np.array([wanted in sentence for sentence in index.sentences]) / len(asked.pairs)
    # A word is still in the reader's mind for some sentences, and a little before it comes.
    steps = np.arange(sentences.shape[1], dtype=np.float32) * _FADING
    logs = np.log(sentences + 1e-4)
    fading = np.exp(np.maximum.accumulate(logs + steps, axis=1) - steps)[:, at]
    following = sentences[:, np.minimum(at + 1, sentences.shape[1] - 1)]
    return {
        "recent": np.maximum(fading, 0.5 * following),
        "sentence": own,
        "context": context,
        "heading": heading,
        "paragraph": np.maximum(np.maximum(paragraph, context), sentences[:, :1]),
        "document": np.repeat(sentences.max(1, keepdims=True), len(at), 1),
        "rarity": np.repeat(np.log((len(index.sentences) + 2) / (frequency + 1)), len(at), 1),
        "pairs": pairs[at],
    }


def _predicate(found: Arrays, asked: Description) -> Arrays:
    terms = len(asked.terms)
    verb, topic, cue = terms, terms + 1, terms + 2
    head = verb if asked.verb else topic
    word = found["word"]
    if asked.leans and not asked.side:
        # A summit opens when it begins, and "Tesla (1856-1943)" died when he ended.
        itself = 1 if asked.verb in _ONLY_A_PHASE else found["ranged"] * found["noun"]
        for name in ("word", "exact"):
            found[name][verb] = np.maximum(found[name][verb], found[name][topic] * itself)
        found["heads anywhere"][0] = np.maximum(found["heads anywhere"][0], found["exact"][verb])
    return {
        "predicate": word[head],
        "predicate same": found["exact"][head] >= 0.9,
        "predicate lexicon": found["exact"][head],
        "predicate vector": found["vector"][head],
        "predicate in phrase": found["phrase"][head],
        "predicate near": found["near"][head],
        "predicate as patient": found["patient"][head],
        "predicate as agent": found["agent"][head],
        "topic": word[topic],
        "topic as participant": np.maximum(found["patient"][topic], found["agent"][topic]),
        "topic in phrase": found["phrase"][topic],
        "cue": word[cue],
        "subject in phrase": np.maximum(found["phrase"][cue + 1], word[cue + 1]),
        "predicate in sentence": found["heads"][head - terms],
        "topic in sentence": found["heads"][1],
        "subject in sentence": found["heads"][3],
        "predicate anywhere": found["heads anywhere"][head - terms],
        "topic anywhere": found["heads anywhere"][1],
        "subject anywhere": found["heads anywhere"][3],
        # The verb is not this one, and this is a verb that says something else.
        "another verb": (1 - found["exact"][verb]) * (1 - found["noun"]) * bool(asked.verb),
        "any term": word[:terms].max(0),
        "any term same": found["exact"][:terms].max(0) >= 0.9,
    }


def _coverage(found: Arrays, asked: Description) -> Arrays:
    """The share of the question that each field accounts for, rare words counting for more."""
    terms = len(asked.terms)
    ranks = [min(frequency_rank(form) for form in forms(term)) for term in asked.terms]
    weight = np.array([[log(rank + 30) - 3] for rank in ranks], np.float32)
    both = weight * found["rarity"]
    both /= both.sum(0) + 1e-6
    names = found["is_name"] * both
    name_total = names.sum(0)
    columns = {"pairs": found["pairs"]}
    for field in (*FIELDS[3:], *"group sentence context recent heading paragraph document".split()):
        match = found[field][:terms]
        if field in FIELDS:
            match = np.maximum(match, found["word"][:terms])
        columns[f"cover {field}"] = (match * both).sum(0)
        columns[f"cover same {field}"] = ((match >= 0.85) * weight).sum(0) / weight.sum()
        missing = (names * (match < 0.7)).sum(0)
        columns[f"names {field}"] = 1 - missing / (name_total + 1e-6)
        columns[f"worst {field}"] = ((1 - match) * weight).max(0) / 7
    ordinals = [row for row, term in enumerate(asked.terms) if term in phases.ORDINALS]
    columns["other ordinal"] = found["phrase"][-1] * (0.3 + 0.7 * bool(ordinals))
    columns["ordinal"] = found["phrase"][ordinals].sum(0)
    return columns


def _roles(found: Arrays, asked: Description) -> Arrays:
    """Who did it to whom: the question's participants against the event's."""
    columns = {}
    agent, patient = found["agent"], found["patient"]
    for role in ("agent", "patient", "subject"):
        rows = [row for row, own in enumerate(asked.roles) if own == role]
        for name, field in (("agent", agent), ("patient", patient), ("phrase", found["phrase"])):
            columns[f"{role} as {name}"] = field[rows].sum(0) / max(len(rows), 1)
        # Someone else stands where the question's participant should.
        field = patient if role == "patient" else agent
        absent = (
            np.maximum(agent[rows], patient[rows] * (role == "subject")).max(0, initial=0) < 0.7
        )
        if role == "patient":
            absent = patient[rows].max(0, initial=0) < 0.7
        columns[f"another {role}"] = field[-2] * absent * bool(rows)
    # A word of the question is nowhere in the text, and another stands in its place.
    absent = found["heads anywhere"] < 0.6
    unusual = 1 - found["typical"]
    passive = "patient" in asked.roles[:1]
    for name, row, field in (
        ("verb", 0, "word"),
        ("object", 1, "patient"),
        ("subject", 3, "patient" if passive else "agent"),
    ):
        has = bool((asked.verb, asked.topic, "", asked.subject)[row])
        columns[f"{name} clash"] = absent[row] * found[f"{field} unexplained"] * has * unusual
    columns |= {name: found[name] for name in found if name.endswith("unexplained")}
    columns["roles swapped"] = columns["agent as patient"] * columns["patient as agent"]
    columns["strangers in phrase"] = found["phrase"][-2]
    return columns


def _facets(
    columns: Arrays, found: Arrays, asked: Description, wants_length: bool
) -> NDArray[np.intp]:
    """The end that is asked for; but an event that itself opens or closes the thing, as a whole."""
    side = asked.side or asked.leans
    if wants_length or side is None:
        return np.full(len(found["noun"]), FACETS.index("length" if wants_length else "when"))
    itself = columns["predicate"] >= _SAME_EVENT
    marks_it = found["opener" if side == "begin" else "closer"] + found["succession"] > 0
    whole = marks_it & ~itself if asked.side else columns["topic"] < _SAME_EVENT
    return np.where(whole, FACETS.index("when"), FACETS.index(f"{side}s"))


def _phase(columns: Arrays, found: Arrays, asked: Description) -> Arrays:
    side = asked.side or asked.leans
    opens, closes = (side == "begin") * 1.0, (side == "end") * 1.0
    other = 1 - columns["predicate"] * bool(asked.side)
    same = np.maximum(opens * found["opener"] + closes * found["closer"], found["typical"])
    opposite = (closes * found["opener"] + opens * found["closer"]) * other * (1 - found["typical"])
    involved = np.maximum(columns["cover phrase"], columns["topic as participant"])
    terms = len(asked.terms)
    holder = found["agent" if opens else "patient"][:terms].max(0)
    rival = found["patient" if opens else "agent"][:terms].max(0)
    axis = found["axis"]
    about = np.maximum(columns["topic as participant"], columns["subject in phrase"])
    return {
        "no phase": bool(asked.side) * (1 - same) * (1 - columns["predicate"]),
        "end of a moment": closes * bool(asked.side) * (1 - same) * (1 - found["ranged"]),
        "end of a range": closes * found["ranged"] * (found["ends"] > 0),
        "opposite phase × about": opposite * about,
        "same phase × about": same * about,
        "typical": found["typical"],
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
    other_end = beyond * (columns["predicate"][best] >= _SAME_EVENT) * found["ranged"][best]
    unnamed = (columns["predicate"] < _SAME_EVENT) * (columns["same phase × about"] < 0.6)
    wrong_way = np.maximum(other_end, columns["opposite phase × about"] >= 0.6)
    return {
        "ruled out": wrong_way * unnamed * (1 - found["succession"]) * bool(asked.side),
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
    plain = "noun reporting state phase denied hedged perfect first_sentence early size statement".split()
    return {name: found[name] for name in plain} | {
        "dated": confidence > 0,
        "date confidence": confidence,
        "date stated": confidence >= 0.88,
        "to the day": finest <= Unit.DAY,
        "to the month": finest <= Unit.MONTH,
        "too coarse": (finest > (unit or Unit.MILLENNIUM)) & (confidence > 0),
        "plan as asked": found["planned"] * asked.planned,
        "plan unasked": found["planned"] * (not asked.planned),
    }
