"""An analysis in progress: event mentions on the parse, and the links that rules have made."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from timegraph.analyser import phases
from timegraph.analyser.lexicon import names_event, verb_class
from timegraph.analyser.syntax.structure import Chunk, Parse
from timegraph.vocabulary.document import Factuality, Link, Timex
from timegraph.vocabulary.relations import ALINK_TYPES, RELATIONS

# Links through which a date for one end is a date for the other.
_TYING = {"IDENTITY", "SIMULTANEOUS", "STARTS_WITH", "ENDS_WITH", *ALINK_TYPES[:3]}
_INTO_FORCE = phases.words("""
    into_force into_effect into_being into_existence into_operation into_service into_use
""")
_FOUND_BY_RULE = 0.8  # confidence in an event that the classifier passed over and a rule needs


@dataclass(slots=True, eq=False)
class Mention:
    """An event instance. `verb` is the verb group that carries its tense, if it has one."""

    id: str
    first: int
    stop: int
    chunk: Chunk
    verb: Chunk | None
    lemma: str
    event_class: str
    confidence: float
    factuality: Factuality = "happened"
    dates: list[tuple[str, Timex]] = field(default_factory=list)  # its own, each with its sense
    length: Timex | None = None
    dated: bool = False  # also through another event; kept on the leader of those tied together
    leader: Mention | None = None
    within: Mention | None = None  # an event that holds it

    def is_dated(self) -> bool:
        return self.tied().dated or self.within is not None and self.within.tied().dated

    def tied(self) -> Mention:
        leader = self
        while leader.leader:
            leader = leader.leader
        if leader is not self:
            self.leader = leader
        return leader


@dataclass(slots=True, eq=False)
class Draft:
    parse: Parse
    created: Timex | None
    mentions: list[Mention] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    at_token: dict[int, Mention] = field(default_factory=dict)
    timex_tokens: set[int] = field(default_factory=set)
    antecedents: dict[Chunk, Chunk] = field(default_factory=dict)  # of pronouns

    def lemma(self, chunk: Chunk) -> str:
        """The head's lemma, with a verb's particle or idiomatic object: "take place"."""
        lemma = self.parse.lemmas[chunk.head]
        if chunk.kind != "VG":
            return lemma
        if chunk.particle:
            return f"{lemma} {chunk.particle}"
        following = self.parse.tokens.lower[chunk.stop : chunk.stop + 2]
        if lemma == "get" and (following == ["under", "way"] or following[:1] == ["underway"]):
            return "get under way"
        if lemma in ("come", "go", "enter") and " ".join(following) in _INTO_FORCE:
            return "take effect"
        if lemma in ("go", "drag", "set") and following[:1] == ["in" if lemma == "set" else "on"]:
            idiom = f"{lemma} {following[0]}"
            stops = following[-1] in ("for", "until", "with", "in", "on", ".")
            if not chunk.passive and (stops or lemma == "go" and "PROGRESSIVE" in chunk.aspect):
                return idiom
        if lemma == "take" and (thing := chunk.object) and thing.stop - thing.first == 1:
            idiom = f"take {self.parse.tokens.lower[thing.head]}"
            return idiom if verb_class(idiom) or idiom in phases.OPENERS else lemma
        return lemma

    def words(self, chunk: Chunk) -> list[str]:
        return self.parse.tokens.lower[chunk.first : chunk.stop]

    def referent(self, chunk: Chunk | None) -> Chunk | None:
        is_pronoun = chunk is not None and chunk.first == chunk.head
        return self.antecedents.get(chunk, chunk) if chunk and is_pronoun else chunk

    def add(self, first: int, stop: int, event_class: str, confidence: float) -> Mention:
        chunk = self.parse.chunk_at[stop - 1]
        is_head = first <= chunk.head < stop
        verb = chunk if chunk.kind == "VG" else None
        if is_head and (above := chunk.parent) and self._is_copula(above):
            verb = above if chunk.role == "complement" or self._predicate(above) is chunk else verb
        lemma = self.lemma(chunk) if is_head else self.parse.lemmas[stop - 1]
        name = f"ei{len(self.mentions) + 1}"
        mention = Mention(name, first, stop, chunk, verb, lemma, event_class, confidence)
        self.mentions.append(mention)
        for token in range(first, stop):
            self.at_token.setdefault(token, mention)
        return mention

    def known(self, chunk: Chunk | None) -> Mention | None:
        """The event that a chunk names, if one has been found there."""
        return self.at_token.get(self._predicate(chunk).head) if chunk else None

    def event(self, chunk: Chunk | None) -> Mention | None:
        """The event that a chunk names, made now if the classifier passed it over."""
        if chunk is None:
            return None
        named = self._predicate(chunk)
        if named.head in self.at_token:
            return self.at_token[named.head]
        if named.kind not in ("NP", "VG", "ADJ") or named.entity == "pronoun":
            return None
        if named.head in self.timex_tokens:
            return None
        kind = "STATE" if named is not chunk or self._is_copula(chunk) else "OCCURRENCE"
        return self.add(named.head, named.head + 1, kind, _FOUND_BY_RULE)

    def eventive(self, chunk: Chunk | None) -> Mention | None:
        """As `event`, but a noun must be one that can name an event."""
        if chunk is None or chunk.kind == "VG" or names_event(self.lemma(chunk)):
            return self.event(chunk)
        return self.known(chunk)

    def _is_copula(self, chunk: Chunk | None) -> bool:
        return chunk is not None and chunk.kind == "VG" and self.parse.lemmas[chunk.head] == "be"

    def _predicate(self, chunk: Chunk) -> Chunk:
        """In "was president" the event is the complement, and in "was in talks" the talks."""
        if self._is_copula(chunk):
            for child in chunk.children:
                if child.role == "complement" and child.kind in ("NP", "ADJ"):
                    return child
                is_state = child.marker in ("in", "on", "under") and child.first == chunk.stop + 1
                if is_state and child.first == child.head and names_event(self.lemma(child)):
                    return child
        return chunk

    def link(
        self,
        source: Mention | None,
        meaning: str,
        target: Mention | Timex | None,
        origin: str,
        confidence: float,
        offset: str | None = None,
        widen: str | None = None,
    ) -> None:
        """Add a link by its row in the relations table, or its SLINK type."""
        if source is None or target is None or source is target:
            return
        row = RELATIONS.get(meaning)
        kind: Literal["TLINK", "ALINK", "SLINK"]
        kind = "SLINK" if row is None else "ALINK" if meaning in ALINK_TYPES else "TLINK"
        relation = row and row.timeml or meaning
        sense = None if relation == meaning else meaning
        name, rule = f"l{len(self.links) + 1}", origin
        self.links.append(
            Link(
                name,
                kind,
                relation,
                source.id,
                target.id,
                None,
                sense,
                offset,
                widen,
                rule,
                round(confidence, 3),
            )
        )
        if isinstance(target, Mention) and meaning in _TYING:
            leader, follower = target.tied(), source.tied()
            if leader is not follower:
                follower.leader = leader
                leader.dated |= follower.dated
        elif offset:
            if isinstance(target, Mention) and source.dates:  # "in 1937, a year before her death"
                target.tied().dated = True
            source.tied().dated = True
        elif isinstance(target, Mention) and meaning == "IS_INCLUDED":
            source.within = target

    def date(
        self, event: Mention | None, meaning: str, timex: Timex, origin: str, confidence: float
    ) -> None:
        """Link an event to a time that the text gives it."""
        if event is not None:
            self.link(event, meaning, timex, origin, confidence)
            if timex.type == "DURATION" and confidence >= 0.9:
                event.length = timex
            elif timex.type in ("DATE", "TIME") and not timex.value.endswith("REF"):
                event.dates.append((meaning, timex))
                # "1702-05-XX" leaves the event to be placed by its context.
                event.tied().dated |= "X" not in timex.value or timex.value.startswith("X")


def child(chunk: Chunk, role: str, *markers: str) -> Chunk | None:
    """The first child in a role, and with one of the markers if any are given."""
    for found in chunk.children:
        if found.role == role and (not markers or found.marker in markers):
            return found
    return None


def undergoer(verb: Chunk) -> Chunk | None:
    """What a verb such as "begin" is said of: its object, or else its subject."""
    return verb.subject if verb.passive or verb.object is None else verb.object


def governing_verb(chunk: Chunk) -> Chunk | None:
    above = chunk.parent
    while above is not None and above.kind != "VG":
        above = above.parent
    return above
