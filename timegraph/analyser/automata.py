"""Finite-state patterns over labelled items: the engine under every grammar of the cascade.

An item (a token, or a phrase that an earlier level built) is a set of labels. A pattern names
labels: `label("NUMBER")("count") + label("UNIT")("unit") + "ago"`. The patterns of one level are
compiled together into one automaton, which is made deterministic lazily, as inputs arrive. A match
is at most `longest` items, so scanning is linear in the input.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

Captures = dict[str, tuple[int, int]]  # name: half-open range, counted from the match's start


@dataclass(frozen=True, slots=True)
class Pattern:
    """Combine with `+` (then) and `|` (or); call with a name to capture.

    A string stands for its words in a row, and `|` within a word for a choice: "the last|past".
    """

    kind: str
    parts: tuple[Pattern, ...] = ()
    labels: frozenset[str] = frozenset()
    without: frozenset[str] = frozenset()
    name: str = ""

    def __add__(self, other: Pattern | str) -> Pattern:
        return Pattern("then", (self, as_pattern(other)))

    def __radd__(self, other: str) -> Pattern:
        return as_pattern(other) + self

    def __or__(self, other: Pattern | str) -> Pattern:
        return Pattern("or", (self, as_pattern(other)))

    def __ror__(self, other: str) -> Pattern:
        return as_pattern(other) | self

    def __call__(self, name: str) -> Pattern:
        return Pattern("capture", (self,), name=name)


def label(*labels: str, without: Iterable[str] = ()) -> Pattern:
    """One item that has any of these labels and none of those `without`."""
    return Pattern("item", labels=frozenset(labels), without=frozenset(without))


def as_pattern(pattern: Pattern | str) -> Pattern:
    if isinstance(pattern, Pattern):
        return pattern
    return Pattern("then", tuple(label(*word.split("|")) for word in pattern.split()))


def one_of(*patterns: Pattern | str) -> Pattern:
    return Pattern("or", tuple(map(as_pattern, patterns)))


def optional(pattern: Pattern | str) -> Pattern:
    return one_of(pattern, "")


def some(pattern: Pattern | str) -> Pattern:
    """Once or more."""
    return Pattern("some", (as_pattern(pattern),))


def many(pattern: Pattern | str) -> Pattern:
    """Any number of times."""
    return optional(some(pattern))


class _State(dict[int, "_State | None"]):
    """A deterministic state: its moves by symbol, and the patterns that end here."""

    __slots__ = ("accepts", "nodes")
    accepts: tuple[int, ...]
    nodes: frozenset[int]


class Automaton:
    """All the patterns of one level.

    >>> automaton = Automaton([label("NUMBER")("count") + optional("long") + "days ago"])
    >>> symbols = [automaton.symbol(labels) for labels in ({"3", "NUMBER"}, {"days"}, {"ago"})]
    >>> automaton.matches(symbols, 0, 3), automaton.captures(0, tuple(symbols))
    ([(3, 0)], {'count': (0, 1)})
    """

    def __init__(self, patterns: Sequence[Pattern], longest: int = 40) -> None:
        self.longest = longest
        # Each node is (what it tests or marks, the nodes that follow, in order of preference).
        self._nodes: list[tuple[Pattern | tuple[str, int] | int | None, list[int]]] = []
        self._entries = [
            self._compile(pattern, self._node(number, []))
            for number, pattern in enumerate(patterns)
        ]
        tests = [test for test, _ in self._nodes if isinstance(test, Pattern)]
        self.alphabet = frozenset(name for test in tests for name in test.labels | test.without)
        self._symbols: dict[frozenset[str], int] = {frozenset(): 0}
        self._labels: dict[int, frozenset[str]] = {0: frozenset()}
        self._states: dict[frozenset[int], _State] = {}
        self._start = self._state(self._entries)
        self.captures = lru_cache(maxsize=1 << 15)(self._captures)

    def symbol(self, labels: Iterable[str]) -> int:
        """The number for a set of labels; 0 if no pattern names any. Worth caching per word."""
        known = self.alphabet.intersection(labels)
        if known not in self._symbols:
            self._labels[id(known)] = known  # unique without a lock, as `known` stays alive
            self._symbols.setdefault(known, id(known))
        return self._symbols[known]

    def matches(self, symbols: Sequence[int], start: int, stop: int) -> list[tuple[int, int]]:
        """Each (end, pattern number) that matches from `start`: longest first, then in order."""
        found: list[tuple[int, int]] = []
        state = self._start
        for position in range(start, min(stop, start + self.longest)):
            symbol = symbols[position]
            following = state[symbol] if symbol in state else self._move(state, symbol)
            if following is None:
                break
            state = following
            for number in state.accepts:
                found.append((position + 1, number))
        found.reverse()
        return found

    def _captures(self, number: int, symbols: tuple[int, ...]) -> Captures:
        """The named ranges of a match, with repeats greedy. The result is shared: do not edit."""
        seen = set()
        stack: list[tuple[int, int, tuple[tuple[str, int, int], ...]]]
        stack = [(self._entries[number], 0, ())]
        while stack:
            node, position, marks = stack.pop()
            if (node, position) in seen:
                continue
            seen.add((node, position))
            test, following = self._nodes[node]
            if isinstance(test, int) and position == len(symbols):
                opened = {name: at for name, side, at in marks if side == 0}
                closed = {name: at for name, side, at in marks if side == 1}
                return {
                    name: (opened[name], at) for name, at in closed.items() if at > opened[name]
                }
            if isinstance(test, Pattern):
                if position == len(symbols) or not self._passes(test, symbols[position]):
                    continue
                position += 1
            elif isinstance(test, tuple):
                marks += ((*test, position),)
            stack += [(after, position, marks) for after in reversed(following)]
        raise ValueError("the pattern does not match these symbols")

    def _node(self, test: Pattern | tuple[str, int] | int | None, following: list[int]) -> int:
        self._nodes.append((test, following))
        return len(self._nodes) - 1

    def _compile(self, pattern: Pattern, after: int) -> int:
        """Thompson's construction, back to front."""
        if pattern.kind == "item":
            return self._node(pattern, [after])
        if pattern.kind == "or":
            return self._node(None, [self._compile(part, after) for part in pattern.parts])
        if pattern.kind == "then":
            for part in reversed(pattern.parts):
                after = self._compile(part, after)
            return after
        if pattern.kind == "capture":
            inner = self._compile(pattern.parts[0], self._node((pattern.name, 1), [after]))
            return self._node((pattern.name, 0), [inner])
        again = [after]
        first = self._compile(pattern.parts[0], self._node(None, again))
        again.insert(0, first)
        return first

    def _passes(self, test: Pattern, symbol: int) -> bool:
        labels = self._labels[symbol]
        return not test.labels.isdisjoint(labels) and test.without.isdisjoint(labels)

    def _state(self, entries: list[int]) -> _State:
        reached, stack = set(), list(entries)
        while stack:
            if (node := stack.pop()) not in reached:
                reached.add(node)
                if not isinstance(self._nodes[node][0], Pattern):
                    stack += self._nodes[node][1]
        tests = {node: self._nodes[node][0] for node in reached}
        state = _State()
        state.nodes = frozenset(n for n, test in tests.items() if isinstance(test, Pattern | int))
        ended = (test for test in tests.values() if isinstance(test, int))
        state.accepts = tuple(sorted(ended, reverse=True))
        return self._states.setdefault(state.nodes, state)

    def _move(self, state: _State, symbol: int) -> _State | None:
        entries = [
            following[0]
            for test, following in map(self._nodes.__getitem__, state.nodes)
            if isinstance(test, Pattern) and self._passes(test, symbol)
        ]
        state[symbol] = moved = self._state(entries) if entries else None
        return moved
