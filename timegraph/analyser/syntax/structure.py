"""What the shallow parser builds: chunks, each attached to the chunk that governs it."""

from __future__ import annotations

from dataclasses import dataclass, field

from timegraph.analyser.tokens import Tokens
from timegraph.vocabulary.document import Timex


@dataclass(slots=True, eq=False)
class Chunk:
    """A half-open range of tokens. Every token lies in exactly one.

    `kind` is NP, VG (verb group), TIME (a timex that stands alone), ADJ, ADV, PREP, SUB (a
    subordinator), WH, CC, PUNCT or OTHER. Only the first five take part in the tree; a preposition
    or subordinator becomes the `marker` of the chunk that it introduces.

    `role`, for a VG, is the type of its clause: main, conjunct, that (a finite complement, with or
    without the word; also a quotation), adverbial (when, after, because...), relative, infinitive,
    participle or gerund (after a preposition). For the others it is subject, object, complement
    (of be, become, remain, be named), pp, adjunct (bare "on Monday" without its "on"), appositive,
    conjunct, bracket, gapped (the "Bolivia" of "and Bolivia in 1996", with its own time) or none.

    The root of "It fell, police said" is "said". A conjunct hangs on the one before it if it is a
    verb, and on the first otherwise. A reduced relative is a participle whose parent is a noun, and
    in "until 1990, when she died" the clause is a relative of the TIME. An auxiliary that stands
    apart from its verb ("When did it fall?") is OTHER, and the verb has its tense.
    """

    kind: str
    first: int
    stop: int
    head: int  # token index; the main verb of a VG
    sentence: int
    role: str = "none"
    marker: str = ""  # lower case: "on", "after", "prior to", "which", "to", "and"
    parent: Chunk | None = field(default=None, repr=False)
    children: list[Chunk] = field(default_factory=list, repr=False)  # in text order
    times: list[Timex] = field(default_factory=list)  # a TIME's own; an NP's "the 1998 crash"
    entity: str = ""  # of an NP: name, amount, pronoun or nothing
    # The rest is for verb groups, in TimeML's terms.
    tense: str = "NONE"
    aspect: str = "NONE"
    polarity: str = "POS"
    modality: str | None = None
    passive: bool = False
    particle: str = ""  # the "out" of "broke out"
    subject: Chunk | None = field(default=None, repr=False)  # stated, shared or understood
    object: Chunk | None = field(default=None, repr=False)
    clause: tuple[int, int] = (0, 0)  # the tokens of its clause, with the clauses under it


@dataclass(frozen=True, slots=True)
class Parse:
    tokens: Tokens
    tags: list[str]  # Penn Treebank
    lemmas: list[str]
    chunks: list[Chunk]  # in text order
    chunk_at: list[Chunk]  # one entry a token
    sentences: list[list[Chunk]]
