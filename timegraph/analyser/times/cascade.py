"""Run rules over tokens, level by level, to get the phrases that are time expressions."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from timegraph.analyser.automata import Automaton
from timegraph.analyser.memo import memoised
from timegraph.analyser.times.meanings import Meaning, Period, Point, Shift
from timegraph.analyser.times.rules import Around, Level, Rule
from timegraph.analyser.times.words import FUNCTION_WORDS, labels_of, word_set
from timegraph.analyser.tokens import Tokens
from timegraph.errors import InputError
from timegraph.vocabulary.calendar import Unit

# Only a run of words that some rule names, and that are not all function words, is parsed.
_OTHER, _FILLER, _CONTENT = " ", "f", "C"
_RUN = re.compile(f"(?<![{_FILLER}{_CONTENT}]){_FILLER}*+{_CONTENT}[{_FILLER}{_CONTENT}]*+")
_FILLERS = FUNCTION_WORDS | word_set("- , . : ( ) [ ] ' 's / +")


@dataclass(slots=True)
class Phrase:
    """A node of the parse: a word, or what a rule made of its parts."""

    first: int  # a half-open range of tokens
    stop: int
    meaning: Meaning | str
    symbols: tuple[int, ...] = field(repr=False)  # how each level's automaton sees it
    rule: str | None = None
    parts: Sequence[Phrase] = ()

    def __str__(self) -> str:
        if self.rule is None:
            return str(self.meaning)
        return f"({self.rule} {' '.join(map(str, self.parts))})"


def _phrase_labels(meaning: Meaning) -> frozenset[str]:
    """`@DAY`, `@YEAR` and so on name a point by its granularity; `@OPEN`, one not yet placed."""
    if isinstance(meaning, Period):
        return frozenset({"@PERIOD"})
    if not isinstance(meaning, Point | Shift):
        return frozenset()
    labels = {"@POINT", "@CLOCK" if meaning.unit <= Unit.HOUR else f"@{meaning.unit.name}"}
    if isinstance(meaning, Shift):
        labels.add("@SHIFT")
    elif meaning.time.year is None and meaning.within is None and meaning.direction is None:
        labels.add("@OPEN")
    return frozenset(labels)


class Cascade:
    """A grammar, compiled. Of two matches the longer wins, and then the earlier rule."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self._rules = [[rule for rule in rules if rule.level == level] for level in Level]
        self._automata = [Automaton([rule.pattern for rule in level]) for level in self._rules]
        self._alphabet = frozenset[str]().union(*(each.alphabet for each in self._automata))
        self._wanted = {rule: _parameters(rule) for rule in rules}
        self._word_symbols = memoised(self._symbols_of_word)
        self._phrase_symbols = lru_cache(None)(self._symbols)
        self._next_level = lru_cache(1 << 14)(self._level_after)  # runs repeat in shape
        self._kind = memoised(self._kind_of)

    def phrases(self, tokens: Tokens) -> Iterator[tuple[Meaning, Phrase, Around]]:
        """Every time expression, in the order of the text."""
        lower = tokens.lower
        kinds = "".join(map(self._kind, lower))
        for sentence in tokens.sentences:
            for run in _RUN.finditer(kinds[sentence[0] : sentence[1]]):
                items = [
                    Phrase(at, at + 1, lower[at], self._word_symbols(lower[at]))
                    for at in range(sentence[0] + run.start(), sentence[0] + run.end())
                ]
                for level in self._levels_from(items):
                    self._reduce(items, level, tokens, sentence)
                for item in items:
                    if isinstance(item.meaning, Meaning) and not item.meaning.fragment:
                        yield item.meaning, item, Around(tokens, item.first, item.stop, sentence)

    def _levels_from(self, items: list[Phrase]) -> Iterator[int]:
        """Each level at which something matches the items as they then are."""
        level = -1
        while (level := self._next_level(level, tuple([item.symbols for item in items]))) >= 0:
            yield level

    def _level_after(self, done: int, symbols: tuple[tuple[int, ...], ...]) -> int:
        for level in range(done + 1, len(self._automata)):
            seen = [each[level] for each in symbols]
            matches = self._automata[level].matches
            if any(symbol and matches(seen, start, len(seen)) for start, symbol in enumerate(seen)):
                return level
        return -1

    def _symbols(self, labels: set[str] | frozenset[str]) -> tuple[int, ...]:
        return tuple(automaton.symbol(labels) for automaton in self._automata)

    def _symbols_of_word(self, word: str) -> tuple[int, ...]:
        return self._symbols(labels_of(word))

    def _kind_of(self, word: str) -> str:
        if self._alphabet.isdisjoint(labels_of(word)):
            return _OTHER
        return _FILLER if word != "may" and word in _FILLERS else _CONTENT

    def _reduce(
        self, items: list[Phrase], level: int, tokens: Tokens, sentence: tuple[int, int]
    ) -> None:
        """Replace each match of one level by its phrase, in place."""
        automaton = self._automata[level]
        symbols = [item.symbols[level] for item in items]
        start = 0
        while start < len(items):
            following = start + 1
            matches = automaton.matches(symbols, start, len(items)) if symbols[start] else ()
            for end, number in matches:
                captures = automaton.captures(number, tuple(symbols[start:end]))
                first, stop = captures.get("only", (0, end - start))
                parts = items[start + first : start + stop]
                around = Around(tokens, parts[0].first, parts[-1].stop, sentence)
                captured = {name: items[start + a : start + b] for name, (a, b) in captures.items()}
                if phrase := self._produce(self._rules[level][number], captured, parts, around):
                    items[start + first : start + stop] = [phrase]
                    symbols[start + first : start + stop] = [phrase.symbols[level]]
                    following = start + max(first, 1)  # it may be the context of the next match
                    break
            start = following

    def _produce(
        self, rule: Rule, captured: dict[str, list[Phrase]], parts: list[Phrase], around: Around
    ) -> Phrase | None:
        wanted = self._wanted[rule]
        given: dict[str, object] = {
            name: items[0].meaning
            if len(items) == 1
            else " ".join(str(item.meaning) for item in items)
            for name, items in captured.items()
            if name in wanted
        }
        if "around" in wanted:
            given["around"] = around
        meaning = rule.produce(**given)
        if meaning is None:
            return None
        if isinstance(meaning, str):  # a number in words, now in figures
            symbols = self._phrase_symbols(frozenset(labels_of(meaning) - {meaning} | {"SPELLED"}))
        elif isinstance(meaning, Meaning):
            symbols = self._phrase_symbols(_phrase_labels(meaning))
        else:
            raise InputError(f"rule {rule.name} returned {meaning!r}, not a meaning such as Point")
        return Phrase(around.first, around.stop, meaning, symbols, rule.name, parts)


def _parameters(rule: Rule) -> frozenset[str]:
    code = rule.produce.__code__
    return frozenset(code.co_varnames[: code.co_argcount + code.co_kwonlyargcount])
