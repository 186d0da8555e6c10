"""A rule is a pattern, a function that says what a match means, and examples of both."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from timegraph.analyser.automata import Pattern, as_pattern
from timegraph.analyser.times.meanings import Meaning
from timegraph.analyser.tokens import Tokens

Producer = Callable[..., Meaning | str | None]


class Level(IntEnum):
    """Each level of the cascade reads the words and phrases that the levels before it left."""

    NUMBERS = 0  # "twenty-three"
    NAMES = 1  # "23 April", "two weeks", "noon"
    RANGES = 2  # the "21" of "21-23 April"
    RELATIONS = 3  # "two weeks ago", "last April"
    COMPOUNDS = 4  # "April last year"
    DAY_PARTS = 5  # "the night of 23 April last year"
    CLOCKS = 6  # "11 o'clock on the night of 23 April"
    MODIFIERS = 7  # "early April"


@dataclass(frozen=True, eq=False)
class Rule:
    pattern: Pattern = field(repr=False)
    produce: Producer
    level: Level
    anchor: str | None = field(repr=False)
    accepts: Mapping[str, str] = field(repr=False)
    rejects: Sequence[str] = field(repr=False)

    @property
    def name(self) -> str:
        return self.produce.__name__


def rule(
    pattern: Pattern | str,
    level: Level = Level.NAMES,
    *,
    anchor: str | None = "1998-03-06",
    accepts: Mapping[str, str] | None = None,
    rejects: Sequence[str] = (),
) -> Callable[[Producer], Rule]:
    """Make a rule of a function, which returns a meaning, or None to decline the match.

    The function gets the captures that it names: words as lower-case text, and a phrase as its
    meaning. If it names `around`, it gets the match's surroundings. A capture named `only` marks
    the expression itself, and makes the rest of the pattern its context.

    `accepts` maps texts written on the day `anchor` to their values, with a space between two.
    """
    return lambda produce: Rule(as_pattern(pattern), produce, level, anchor, accepts or {}, rejects)


@dataclass(slots=True)
class Around:
    """A range of tokens within its sentence. Beyond the sentence, every word is empty."""

    tokens: Tokens
    first: int
    stop: int
    sentence: tuple[int, int]

    def before(self, distance: int = 1) -> str:
        index = self.first - distance
        return self.tokens.lower[index] if index >= self.sentence[0] else ""

    def after(self, distance: int = 1) -> str:
        index = self.stop + distance - 1
        return self.tokens.lower[index] if index < self.sentence[1] else ""

    def words_before(self, count: int) -> list[str]:
        return self.tokens.lower[max(self.first - count, self.sentence[0]) : self.first]

    def words_after(self, count: int) -> list[str]:
        return self.tokens.lower[self.stop : min(self.stop + count, self.sentence[1])]

    @property
    def text(self) -> str:
        return self.tokens.slice(self.first, self.stop)

    @property
    def name_before(self) -> bool:
        """Whether the word before has a capital that the start of a sentence does not explain."""
        return self.first - 1 > self.sentence[0] and self.tokens.words[self.first - 1].istitle()

    @property
    def name_after(self) -> bool:
        return self.after() not in ("", "i") and self.tokens.words[self.stop].istitle()

    @property
    def opens_item(self) -> bool:
        """Whether it opens a line or an item of a list."""
        return self.tokens.item_opened_by(self.first) >= 0

    @property
    def touches_before(self) -> bool:
        return bool(self.before()) and self._touches(self.first)

    @property
    def touches_after(self) -> bool:
        return bool(self.after()) and self._touches(self.stop)

    def _touches(self, index: int) -> bool:
        return self.tokens.ends[index - 1] == self.tokens.starts[index]
