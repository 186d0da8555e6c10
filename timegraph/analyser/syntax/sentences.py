"""One sentence's tree: brackets and semicolons part it into rows, which are then joined."""

from __future__ import annotations

from timegraph.analyser.syntax import words
from timegraph.analyser.syntax.auxiliaries import (
    join_interrupted,
    undo_inversion,
    undo_stated_inversion,
)
from timegraph.analyser.syntax.clauses import attach_row
from timegraph.analyser.syntax.phrases import attach, build_row
from timegraph.analyser.syntax.repairs import is_question
from timegraph.analyser.syntax.structure import Chunk, Parse
from timegraph.analyser.syntax.verbs import is_auxiliary

_DASHES = ("--", "—", "_", "-", ":")
_BREAKS = frozenset(("(", ")", "[", "]", ";", *_DASHES))
_COMPLEMENTS = ("object", "complement", "that", "infinitive")
_FINITE = ("PAST", "PRESENT", "FUTURE")
_INTRODUCERS = ("PREP", "SUB", "WH")


def build_tree(chunks: list[Chunk], parse: Parse, label_stop: int | None) -> None:
    first, stop, lower = chunks[0].first, chunks[-1].stop, parse.tokens.lower
    asks = is_question(lower, first, stop)
    if label_stop is not None:
        _attach_labelled(chunks, parse, label_stop)
    elif _BREAKS.isdisjoint(lower[first:stop]):
        _attach_stretch(chunks, parse, asks)
    else:
        _attach_parts(_without_brackets(chunks, parse), parse, asks)
    verbs = []
    for chunk in chunks:
        if chunk.parent is not None:
            chunk.parent.children.append(chunk)
        if chunk.kind == "VG":
            verbs.append(chunk)
    for verb in verbs:
        if verb.subject is None and verb.role in (
            "infinitive",
            "participle",
            "gerund",
            "conjunct",
            "adverbial",
        ):
            verb.subject = _understood_subject(verb)
        if verb.role == "relative" and _lacks_object(verb, parse):
            verb.object = verb.parent
        verb.clause = _clause_span(verb, parse, first)


def _attach_stretch(chunks: list[Chunk], parse: Parse, asks: bool = False) -> Chunk | None:
    row = build_row(chunks, parse)
    if asks:
        undo_inversion(row, parse)
    else:
        undo_stated_inversion(row, parse)
    join_interrupted(row, "".join(row.codes), parse)
    return attach_row(row, parse)


def _attach_labelled(chunks: list[Chunk], parse: Parse, label_stop: int) -> None:
    """The line is parsed by itself, and its label dates its main verb or else its first noun."""
    label = [chunk for chunk in chunks if chunk.first < label_stop]
    root = _attach_parts(_without_brackets(chunks[len(label) :], parse), parse, False)
    if (time := _attach_stretch(label, parse)) and root:
        attach(time, root, "adjunct")


def _without_brackets(chunks: list[Chunk], parse: Parse) -> list[Chunk]:
    """Parse what stands in brackets by itself, and hang it on the phrase before."""
    levels: list[list[Chunk]] = [[]]
    for chunk in chunks:
        word = parse.tokens.lower[chunk.head] if chunk.kind == "PUNCT" else ""
        if word in ("(", "["):
            levels.append([])
        elif word in (")", "]") and len(levels) > 1:
            inside = levels.pop()
            host = next((c for c in reversed(levels[-1]) if _can_host(c, parse)), None)
            for part in _split(inside, parse):
                if (root := _attach_stretch(part, parse)) and host is not None:
                    _hang_bracket(root, host)
        else:
            levels[-1].append(chunk)
    return [chunk for level in levels for chunk in level]


def _can_host(chunk: Chunk, parse: Parse) -> bool:
    if chunk.kind == "VG":  # an auxiliary may yet be joined to a later verb
        return not is_auxiliary(parse.tokens.lower[chunk.head])
    return chunk.kind in ("NP", "TIME")


def _hang_bracket(root: Chunk, host: Chunk) -> None:
    if root.kind != "VG":
        attach(root, host, "bracket")
        return
    attach(root, host, "relative" if root.role in ("main", "that") else root.role)
    if root.subject is None and host.kind == "NP":
        root.subject = host  # "Moreau (born 1950)"


def _split(chunks: list[Chunk], parse: Parse) -> list[list[Chunk]]:
    """Cut at semicolons, and after a dateline or label: "LYON -- The mayor resigned"."""
    lower = parse.tokens.lower
    parts: list[list[Chunk]] = [[]]
    dashes = [chunk for chunk in chunks if chunk.kind == "PUNCT" and lower[chunk.head] in _DASHES]
    for chunk in chunks:
        if lower[chunk.head] == ";" or (
            dashes and chunk is dashes[0] and _ends_dateline(parts[-1], chunk, len(dashes), parse)
        ):
            parts.append([])
        else:
            parts[-1].append(chunk)
    return parts


def _ends_dateline(before: list[Chunk], dash: Chunk, dashes: int, parse: Parse) -> bool:
    if dash.stop >= len(parse.tokens) or any(chunk.tense in _FINITE for chunk in before):
        return False
    if before and before[-1].kind == "TIME":  # a range, or a chronicle's "1914: War breaks out"
        return False
    return dashes % 2 == 1 and not parse.tokens.words[dash.stop].islower()


def _attach_parts(chunks: list[Chunk], parse: Parse, asks: bool) -> Chunk | None:
    first = None
    for part in _split(chunks, parse):
        root = _attach_stretch(part, parse, asks)
        if root is None:
            continue
        if first is None or first.kind != "VG":
            first = root
        elif root.kind == "VG":
            attach(root, first, "conjunct" if root.role == "main" else root.role)
            root.marker = root.marker or ";"
        else:
            attach(
                root, first, "gapped" if root.role == "none" and root.kind == "NP" else "adjunct"
            )
    return first


def _understood_subject(verb: Chunk) -> Chunk | None:
    governor = verb.parent
    while governor is not None and governor.subject is None:
        governor = governor.parent
    if governor is None or governor.subject is verb.parent:
        return None
    return governor.subject


def _lacks_object(verb: Chunk, parse: Parse) -> bool:
    """As in "the ship that they built"."""
    if verb.parent is None or verb.parent.kind != "NP" or verb.subject is verb.parent:
        return False
    if verb.passive or parse.lemmas[verb.head] in words.INTRANSITIVE:
        return False
    is_filled = any(child.role in _COMPLEMENTS for child in verb.children)
    return not is_filled and verb.marker in ("", "which", "that", "whom", "who")


def _clause_span(verb: Chunk, parse: Parse, sentence_start: int) -> tuple[int, int]:
    left = right = verb
    while left.children and left.children[0].first < left.first:
        left = left.children[0]
    while right.children and right.children[-1].first > right.first:
        right = right.children[-1]
    first = left.first
    while first > sentence_start and parse.chunk_at[first - 1].kind in _INTRODUCERS:
        first = parse.chunk_at[first - 1].first
    return first, right.stop
