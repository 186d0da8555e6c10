"""Where the words of a description are found around each event of some documents."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from timegraph.analyser import phases
from timegraph.analyser.lexicon import noun_class
from timegraph.analyser.vectors import word_vectors
from timegraph.answers.descriptions import Description
from timegraph.answers.index import FIELDS, EventIndex, Floats, Integers
from timegraph.answers.paraphrases import ends_of
from timegraph.answers.words import forms, likeness, looks_like_name

# Each array has a column for each event. A field's has a row for each of the description's terms,
# and then these six, which say how well the field matches...
VERB, TOPIC, CUE, SUBJECT = -6, -5, -4, -3  # ...those parts of the description
STRANGER, OTHER_ORDINAL = -2, -1  # ...a name, or an ordinal, that the description does not have
Arrays = dict[str, Any]

ALIKE = 0.7  # a likeness from which two words are taken to name one thing
_UNRELATED = 0.3  # the cosine of two words that have nothing in common
_STATEMENT = 24  # content words; a text this short says one or two things
_FADING = 0.2  # a sentence


def match(indexes: Sequence[EventIndex], asked: Description) -> Arrays:
    probes = [*asked.terms, asked.verb, asked.topic, asked.cue, asked.subject]
    vectors = word_vectors(probe.partition(" ")[0] for probe in [*probes, "", ""])
    alike = [likeness(probe) if probe else {} for probe in probes]
    if " " in asked.verb and "verb" in asked.roles:  # the "step" of "step down" means to resign
        row = asked.roles.index("verb")
        alike[row] = alike[row] | alike[len(asked.terms)]
    typical = _typical(asked)
    matched = [_match(index, asked, alike, vectors, typical) for index in indexes]
    if len(matched) == 1:
        return matched[0]
    return {name: np.concatenate([one[name] for one in matched], -1) for name in matched[0]}


def _by_lexicon(index: EventIndex, asked: Description, alike: list[dict[str, float]]) -> Floats:
    """How well each row matches each word of the document."""
    exact = np.zeros((len(alike) + 2, len(index.is_name)), np.float32)
    for row, keys in zip(exact, alike, strict=False):
        for key in keys.keys() & index.keys.keys():
            for word in index.keys[key]:
                row[word] = max(row[word], keys[key])
    exact *= (exact >= ALIKE) | ~index.is_name  # a name has no loose synonyms
    exact[STRANGER, 1:] = (index.is_name & (exact[:VERB].max(0) < ALIKE))[1:]
    for ordinal in phases.ORDINALS.difference(asked.terms) & index.keys.keys():
        exact[OTHER_ORDINAL, index.keys[ordinal]] = 1
    return exact


def _match(
    index: EventIndex,
    asked: Description,
    alike: list[dict[str, float]],
    vectors: Floats,
    typical: frozenset[str],
) -> Arrays:
    count = len(index.events)
    exact = _by_lexicon(index, asked, alike)
    near = np.maximum(vectors @ index.vectors.T - _UNRELATED, 0) / (1 - _UNRELATED)
    either = np.maximum(exact, 0.85 * near)
    groups = _best_of(either, index.members, index.starts)
    found = {name: groups[:, n * count : (n + 1) * count] for n, name in enumerate(FIELDS)}
    sentences = groups[:, len(FIELDS) * count :]
    own, own_starts = index.members[: index.starts[count]], index.starts[:count]
    lemmas = index.members[own_starts + 1]
    grouped = np.zeros((count, len(exact)), np.float32)
    np.maximum.at(grouped, index.group_of, np.maximum(found["phrase"], found["word"]).T)
    is_typical = np.zeros(len(index.is_name), np.float32)
    is_typical[[word for lemma in typical & index.keys.keys() for word in index.keys[lemma]]] = 1
    anywhere = exact.max(1, keepdims=True)
    names = ((exact[:VERB] >= 0.9) & index.is_name).max(1, keepdims=True)
    names |= (anywhere[:VERB] < 0.9) & [[looks_like_name(term)] for term in asked.terms]
    return {
        **found,
        **_surroundings(index, sentences, asked),
        **_unexplained(index, either[:VERB].max(0)),
        **_gist(index, vectors[:VERB].sum(0)),
        **index.traits,
        "exact": _best_of(exact, own, own_starts),
        "vector": _best_of(near, own, own_starts),
        "group": grouped[index.group_of].T,
        "anywhere": np.repeat(anywhere, count, 1),
        "is_name": np.repeat(names, count, 1),
        "axis": _phase_axis() @ index.vectors[lemmas].T,
        "typical": is_typical[lemmas],
        "lemma": lemmas,
        "group_of": index.group_of,
        "at": index.sentence_of,
        "size": np.full(count, min(np.log(count) / 4, 1.5), np.float32),
        "statement": np.full(
            count, len(index.members) - index.starts[len(FIELDS) * count] <= _STATEMENT
        ),
    }


def _best_of(fits: Any, members: Integers, starts: Integers) -> Floats:
    """Each row's best fit within each group of words."""
    best: Floats = np.maximum.reduceat(fits.take(members, axis=1), starts, axis=1)
    return best


@cache
def _phase_axis() -> Floats:
    """The direction in which words for endings differ from words for beginnings."""
    openers, closers = (word_vectors(sorted(side)) for side in (phases.OPENERS, phases.CLOSERS))
    return np.stack([openers.mean(0), closers.mean(0)])


def _typical(asked: Description) -> frozenset[str]:
    """The words that usually mark the end that is asked for: a surrender, for a siege."""
    side = asked.side or asked.leans
    table = ends_of(side) if side else {}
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


def _gist(index: EventIndex, asked: Floats) -> Arrays:
    """How alike the question and each phrase or sentence are, each taken as a bag of vectors."""
    count = len(index.events)
    fit = index.vectors @ asked / max(float(np.linalg.norm(asked)), 1)
    sizes = np.diff(index.starts, append=len(index.members))
    bags = np.add.reduceat(fit[index.members], index.starts) / np.sqrt(sizes)
    return {
        "gist phrase": bags[FIELDS.index("phrase") * count :][:count],
        "gist sentence": bags[len(FIELDS) * count :][index.sentence_of],
    }


def _faded(sentences: Floats, lengths: Any) -> Floats:
    """Each row's best fit so far, fading with the length of the sentences since."""
    steps = np.cumsum(lengths, dtype=np.float32) * _FADING
    return np.asarray(np.exp(np.maximum.accumulate(np.log(sentences + 1e-4) + steps, 1) - steps))


def _surroundings(index: EventIndex, sentences: Floats, asked: Description) -> Arrays:
    at = index.sentence_of
    heading = sentences[:, index.heading_of[at]]
    previous = np.maximum(sentences[:, np.maximum(at - 1, 0)], sentences[:, np.maximum(at - 2, 0)])
    paragraphs = np.maximum.reduceat(sentences, index.paragraph_starts, axis=1)
    paragraph = paragraphs[:, index.paragraph_of[at]]
    own = sentences[:, at]
    context = np.maximum(np.maximum(own, previous), heading)
    frequency = (sentences[:VERB] >= ALIKE).sum(1, keepdims=True, dtype=np.float32)
    pairs = np.zeros(len(index.sentences), np.float32)
    for first, second in asked.pairs:
        wanted = f" {first} {second}"
        pairs += np.array([wanted in sentence for sentence in index.sentences]) / len(asked.pairs)
    # A word is still in the reader's mind for some sentences, and a little before it comes.
    fading = _faded(sentences, np.ones_like(sentences[0]))[:, at]
    # "The siege" is the one that the last sentences about a siege have named.
    on_topic = sentences[TOPIC] >= ALIKE
    thread = _faded(sentences * on_topic, on_topic * 0.5)[:, at]
    following = sentences[:, np.minimum(at + 1, sentences.shape[1] - 1)]
    return {
        "recent": np.maximum(fading, 0.5 * following),
        "thread": np.maximum(thread, own),
        "sentence": own,
        "context": context,
        "heading": heading,
        "paragraph": np.maximum(np.maximum(paragraph, context), sentences[:, :1]),
        "document": np.repeat(sentences.max(1, keepdims=True), len(at), 1),
        "rarity": np.repeat(np.log((len(index.sentences) + 2) / (frequency + 1)), len(at), 1),
        "pairs": pairs[at],
    }
