"""Finite-state patterns over labelled items: the engine under every grammar of the cascade.

An item (a token, or a phrase that an earlier level built) is a set of labels. A pattern names
labels: `label("NUMBER")("count") + label("UNIT")("unit") + "ago"`. The patterns of one level are
compiled together into one automaton, which is made deterministic lazily, as inputs arrive. A match
is at most `longest` items, so scanning is linear in the input.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, reduce
from operator import or_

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


_Marks = tuple[tuple[str, int], ...]  # the captures that open (0) or close (1) on a path


class _State:
    """A deterministic state: its moves by symbol, and the patterns that end here."""

    __slots__ = ("accepts", "leaves", "moves")

    def __init__(self, leaves: int, accepts: tuple[int, ...]) -> None:
        self.leaves = leaves
        self.accepts = accepts  # the latest pattern first
        self.moves: dict[int, _State | None] = {}


def _bits(mask: int) -> Iterator[int]:
    while mask:
        yield (bit := mask.bit_length() - 1)
        mask ^= 1 << bit


class Automaton:
    """All the patterns of one level.

    A *leaf* is a node that tests an item or ends a pattern. Leaves are numbered, the ends first,
    so that a set of them is the bits of one integer.

    >>> automaton = Automaton([label("NUMBER")("count") + optional("long") + "days ago"])
    >>> symbols = [automaton.symbol(labels) for labels in ({"3", "NUMBER"}, {"days"}, {"ago"})]
    >>> automaton.matches(symbols, 0, 3), automaton.captures(0, tuple(symbols))
    ([(3, 0)], {'count': (0, 1)})
    """

    def __init__(self, patterns: Sequence[Pattern], longest: int = 40) -> None:
        self.longest = longest
        # Other nodes count down from -1: the marks that each makes, and what follows, best first.
        self._forks: list[tuple[_Marks, list[int]]] = []
        self._after = list(range(len(patterns)))  # the node after each leaf
        self._ends = (1 << len(patterns)) - 1
        self._tests: dict[tuple[frozenset[str], frozenset[str]], int] = {}  # the leaves of each
        self._entries = [self._compile(pattern, end) for end, pattern in enumerate(patterns)]
        self._wanting: dict[str, int] = {}
        self._refusing: dict[str, int] = {}
        for test, leaves in self._tests.items():
            for names, table in zip(test, (self._wanting, self._refusing), strict=True):
                for name in names:
                    table[name] = table.get(name, 0) | leaves
        self.alphabet = frozenset((*self._wanting, *self._refusing))
        self._symbols: dict[int, int] = {0: 0}  # by the leaves that it passes
        self._passed: dict[int, int] = {0: 0}
        self._states: dict[int, _State] = {}
        self._paths = cache(self._paths_from)
        self._reach = cache(self._reach_from)
        self._state_after = cache(self._advance)
        self._leading_to = lru_cache(maxsize=1 << 15)(self._leaves_before)
        self._best_path = lru_cache(maxsize=1 << 15)(self._first_path)
        self.captures = lru_cache(maxsize=1 << 15)(self._captures)
        self._start = self._state(self._entries)

    def symbol(self, labels: Iterable[str]) -> int:
        """The number for a set of labels; 0 if no pattern takes it. Worth caching per word."""
        wanted = refused = 0
        for name in self.alphabet.intersection(labels):
            wanted |= self._wanting.get(name, 0)
            refused |= self._refusing.get(name, 0)
        passed = wanted & ~refused if refused else wanted
        if (symbol := self._symbols.get(passed)) is None:
            self._passed[id(passed)] = passed  # unique without a lock, as `passed` stays alive
            symbol = self._symbols.setdefault(passed, id(passed))
        return symbol

    def matches(self, symbols: Sequence[int], start: int, stop: int) -> list[tuple[int, int]]:
        """Each (end, pattern number) that matches from `start`: longest first, then in order."""
        found: list[tuple[int, int]] = []
        state, limit = self._start, start + self.longest
        for symbol in symbols[start : stop if stop < limit else limit]:
            try:
                following = state.moves[symbol]
            except KeyError:
                following = self._move(state, symbol)
            if following is None:
                break
            state = following
            start += 1
            for number in state.accepts:
                found.append((start, number))
        found.reverse()
        return found

    def _captures(self, number: int, symbols: tuple[int, ...]) -> Captures:
        """The named ranges of a match, with repeats greedy. The result is shared: do not edit."""
        state: _State | None = self._start
        taken = []
        for symbol in symbols:
            if state is not None:
                taken.append(state.leaves & self._passed[symbol])
                state = self._state_after(taken[-1])
        if state is None or number not in state.accepts:
            raise ValueError("the pattern does not match these symbols")
        # Going back, keep the leaves that lead to the end. Then the best path never fails.
        alive = [1 << number]
        for leaves in reversed(taken):
            alive.append(self._leading_to(leaves, alive[-1]))
        node = self._entries[number]
        edges: tuple[dict[str, int], dict[str, int]] = ({}, {})
        for position, leaves in enumerate(reversed(alive)):
            leaf, marks = self._best_path(node, leaves)
            for name, side in marks:
                edges[side][name] = position
            node = self._after[leaf]
        opened, closed = edges
        return {name: (opened[name], at) for name, at in closed.items() if at > opened[name]}

    def _leaves_before(self, leaves: int, targets: int) -> int:
        reach, after = self._reach, self._after
        return sum([1 << leaf for leaf in _bits(leaves) if reach(after[leaf]) & targets])

    def _first_path(self, node: int, targets: int) -> tuple[int, _Marks]:
        return next(path for path in self._paths(node) if targets >> path[0] & 1)

    def _paths_from(self, start: int) -> list[tuple[int, _Marks]]:
        """The leaves that a node leads to without reading an item, in order of preference."""
        paths, seen = [], set()
        stack: list[tuple[int, _Marks]] = [(start, ())]
        while stack:
            node, marks = stack.pop()
            if node in seen:
                continue
            seen.add(node)
            if node >= 0:
                paths.append((node, marks))
                continue
            own, following = self._forks[~node]
            marks += own
            for after in reversed(following):
                stack.append((after, marks))
        return paths

    def _reach_from(self, node: int) -> int:
        return sum([1 << leaf for leaf, _ in self._paths(node)])

    def _fork(self, following: list[int], marks: _Marks = ()) -> int:
        self._forks.append((marks, following))
        return -len(self._forks)

    def _compile(self, pattern: Pattern, after: int) -> int:
        """Thompson's construction, back to front."""
        if pattern.kind == "item":
            leaf, test = len(self._after), (pattern.labels, pattern.without)
            self._after.append(after)
            self._tests[test] = self._tests.get(test, 0) | 1 << leaf
            return leaf
        if pattern.kind == "or":
            return self._fork([self._compile(part, after) for part in pattern.parts])
        if pattern.kind == "then":
            for part in reversed(pattern.parts):
                after = self._compile(part, after)
            return after
        if pattern.kind == "capture":
            inner = self._compile(pattern.parts[0], self._fork([after], ((pattern.name, 1),)))
            return self._fork([inner], ((pattern.name, 0),))
        again = [after]
        first = self._compile(pattern.parts[0], self._fork(again))
        again.insert(0, first)
        return first

    def _state(self, nodes: Iterable[int]) -> _State:
        leaves = reduce(or_, map(self._reach, nodes), 0)
        return self._states.setdefault(leaves, _State(leaves, tuple(_bits(leaves & self._ends))))

    def _advance(self, passed: int) -> _State | None:
        return self._state(map(self._after.__getitem__, _bits(passed))) if passed else None

    def _move(self, state: _State, symbol: int) -> _State | None:
        state.moves[symbol] = moved = self._state_after(state.leaves & self._passed[symbol])
        return moved
