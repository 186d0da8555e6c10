"""The second level of the cascade: units become chunks."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator

from timegraph.analyser.memo import memoised
from timegraph.analyser.syntax.rules import AUTOMATON, RULES, Rule
from timegraph.analyser.syntax.structure import Chunk
from timegraph.analyser.syntax.units import Units
from timegraph.analyser.syntax.verbs import describe
from timegraph.analyser.tokens import Tokens


@memoised
def _reading(match: tuple[int, tuple[int, ...]]) -> tuple[Rule, int, int, bool]:
    """A match's rule, its length without what was only looked at, its head, and any particle."""
    number, symbols = match
    captures = AUTOMATON.captures(number, symbols)
    length = captures["next"][0] if "next" in captures else len(symbols)
    head = captures["head"][1] if "head" in captures else length
    return RULES[number], length, head, "particle" in captures


def chunk_sentences(tokens: Tokens, tags: list[str], units: Units) -> Iterator[list[Chunk]]:
    matches, lower = AUTOMATON.matches, tokens.lower
    symbols, edges = tuple(units.symbols), units.edges
    timed = [len(symbols), *reversed(units.times)]  # a stack, the next timed unit on top
    at = 0
    for sentence, (_, last_token) in enumerate(tokens.sentences):
        chunks = []
        end = bisect_left(edges, last_token, at)
        while at < end:
            if found := matches(symbols, at, end):
                reach, number = found[0]
                rule, length, head, particle = _reading((number, symbols[at:reach]))
                first, stop, head = edges[at], edges[at + length], edges[at + head] - 1
                chunk = Chunk(rule.kind, first, stop, head, sentence)
                chunk.entity = rule.entity
                if rule.kind == "VG":
                    if tags[head] == "MD":  # its verb is further on, or left out
                        describe(chunk, lower[first:stop], "VB")
                    else:
                        describe(chunk, lower[first:head] + lower[head + 1 : stop], tags[head])
                    if particle:
                        chunk.particle = lower[stop - 1]
                at += length
            else:
                chunk = Chunk("OTHER", edges[at], edges[at + 1], edges[at], sentence)
                at += 1
            while timed[-1] < at:
                chunk.times += units.times[timed.pop()]
            chunks.append(chunk)
        yield chunks
