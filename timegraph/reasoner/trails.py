"""Proofs that share their beginnings, so that all of them together stay linear in size."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from timegraph.mapper.network import Claim
from timegraph.vocabulary.calendar import CalendarTime

NO_TRAIL = 0  # the calendar itself, which needs no proof
NO_CLAIM = -1  # that an interval starts before it ends
_SHARED_STEPS = 8


class Trails:
    """Each trail is a claim, up to two trails that it continues, and whether tense began it."""

    def __init__(self, claims: Sequence[Claim]) -> None:
        self._claims = claims
        self.rows = [(NO_CLAIM, NO_TRAIL, NO_TRAIL, 0)]
        self.confidence = [1.0]
        self.stated: list[CalendarTime | None] = [None]  # the unit that a trail set out from

    def begin(
        self, claim: int, stated: CalendarTime | None, first: int = NO_TRAIL, second: int = NO_TRAIL
    ) -> int:
        """A trail from a unit that a claim states, or works out from two other trails."""
        source = self._claims[claim]
        self.rows.append((claim, first, second, int(source.by_tense)))
        self.confidence.append(
            source.confidence * (self.joint(first, second) if first or second else 1.0)
        )
        self.stated.append(stated)
        return len(self.rows) - 1

    def extend(self, trail: int, claim: int) -> int:
        if claim == NO_CLAIM or claim == self.rows[trail][0]:
            return trail
        source = self._claims[claim]
        self.rows.append((claim, trail, NO_TRAIL, self.rows[trail][3] or int(source.by_tense)))
        self.confidence.append(self.confidence[trail] * source.confidence)
        self.stated.append(self.stated[trail])
        return len(self.rows) - 1

    def is_better(self, trail: int, claim: int, other: int) -> bool:
        """Whether a trail extended by a claim is a better proof of the same bound than another."""
        confidence, by_tense = self.confidence[trail], self.rows[trail][3]
        if claim != NO_CLAIM and claim != self.rows[trail][0]:
            confidence *= self._claims[claim].confidence
            by_tense |= self._claims[claim].by_tense
        return (-by_tense, confidence) > (-self.rows[other][3], self.confidence[other])

    def joint(self, first: int, second: int) -> float:
        """The confidence in two trails together. A link that both use counts once."""
        if first == second or not (first and second):
            return self.confidence[first or second]
        rows, confidence = self.rows, self.confidence[first]
        # Long trails are not walked to their ends: beyond a few steps they count as independent.
        counted = set()
        for _ in range(_SHARED_STEPS):
            claim, first, other, _ = rows[first]
            counted.add(claim)
            if other:
                counted.add(rows[other][0])
            if not first:
                break
        for _ in range(_SHARED_STEPS):
            claim, earlier, other, _ = rows[second]
            if claim in counted:
                if other:
                    return confidence
            elif other:
                break
            else:
                confidence *= self._claims[claim].confidence
            second = earlier
            if not second:
                return confidence
        return confidence if rows[second][0] in counted else confidence * self.confidence[second]


def claims_behind(rows: Sequence[Sequence[int]], trails: Iterable[int]) -> list[int]:
    """The claims on some trails, each after those that it builds on."""
    claims = []
    seen = {NO_TRAIL}
    stack = list(trails)[::-1]
    while stack:
        trail = stack.pop()
        if trail < 0:
            claims.append(rows[~trail][0])
        elif trail not in seen:
            seen.add(trail)
            stack += (~trail, rows[trail][2], rows[trail][1])
    return claims
