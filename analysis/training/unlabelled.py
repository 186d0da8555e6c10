"""Self-training: histories, biographies and reports, labelled by a first model and by grammar.

News teaches few of the nouns of history. But what began, lasted or came before something is an
event in any genre, so grammar labels those, and the model labels whatever else it is sure of.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from analysis.corpora.texts import brown
from analysis.corpora.treebanks import abc
from timegraph.analyser import phases
from timegraph.analyser.events.decoding import OUTSIDE
from timegraph.analyser.events.features import View
from timegraph.analyser.events.model import EventTagger
from timegraph.analyser.learning.rrm import distribution
from timegraph.analyser.lexicon import event_share
from timegraph.analyser.syntax.structure import Parse
from timegraph.analyser.syntax.words import ORDERING

SURE = 0.75
_PHASES = phases.BEGIN | phases.END | phases.RESUME
_OF_SUBJECTS = _PHASES | phases.CONTINUE | (phases.HAPPEN - {"run", "come"})


def unlabelled_texts() -> list[str]:
    """Brown's reportage, lore, biography and government reports, and a sample of ABC."""
    genres = tuple(f"brown-c{letter}" for letter in "afgh")
    return [text.text for text in brown() if text.id.startswith(genres)] + abc()[::6]


def evident_events(parse: Parse) -> Iterator[int]:
    """Nouns that can name an event, where the grammar calls for one."""
    for chunk in parse.chunks:
        if chunk.kind == "NP" and event_share(parse.lemmas[chunk.head]) >= 0.25:
            verb = parse.lemmas[chunk.parent.head] if chunk.parent else ""
            if (
                chunk.marker in ORDERING - {"throughout"}
                or (chunk.role == "subject" and verb in _OF_SUBJECTS)
                or (chunk.role == "object" and verb in _PHASES)
            ):
                yield chunk.head


def label(tagger: EventTagger, parse: Parse, view: View) -> tuple[View, dict[tuple[int, int], str]]:
    """The events, and the view with only those candidates whose label can be trusted."""
    events = {span[:2]: span.event_class for span in tagger.find(view)}
    scores = tagger.extents.scores(tagger.templates, view, view.candidates)
    outside = distribution(scores)[:, OUTSIDE]
    eventive = np.array([event_share(parse.lemmas[token]) >= 0.5 for token in view.candidates])
    trusted = set(view.candidates[(outside < 1 - SURE) | ((outside > SURE) & ~eventive)].tolist())
    for token in set(evident_events(parse)).intersection(view.candidates.tolist()):
        trusted.add(token)
        events.setdefault((token, token + 1), "OCCURRENCE")
    events = {span: name for span, name in events.items() if span[1] - 1 in trusted}
    return replace(view, candidates=np.array(sorted(trusted), np.intp)), events
