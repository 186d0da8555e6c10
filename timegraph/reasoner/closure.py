"""Every provable pair of a document at once, with a set of points as the bits of one integer.

The result is quadratic in the document. `Reasoning.related` answers for one interval.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, compress, groupby
from operator import or_

from timegraph.mapper.network import UNREAL, Point, Tick
from timegraph.reasoner.reasoning import PROPERTIES, Inferred, Reasoning

_BITS = bytes.maketrans(b"01", b"\0\1")


def closure(reasoning: Reasoning) -> dict[Inferred, dict[str, list[str]]]:
    """For each property, each `x` that has it with every `y` for which `x name y` is provable."""
    tables = reasoning.tables
    ids, count = tables.ids, len(tables.ids)
    # Starts take the low half of the bits, and ends the high half.
    bits = [1 << (number + end) for number in range(count) for end in (0, count)]
    unreal = [status in UNREAL for status in tables.factuality for _ in "se"]
    order = sorted(range(len(bits)), key=tables.ranks.__getitem__)
    groups = [list(group) for _, group in groupby(order, tables.ranks.__getitem__)]
    firsts, seconds = tables.edges[0::4], tables.edges[1::4]
    later = _reach(groups[::-1], firsts, seconds, 0, bits, unreal)
    earlier = _reach(groups, seconds, firsts, 1, bits, unreal)
    _add_calendar(later, tables.highs, tables.lows, 1, bits)
    _add_calendar(earlier, tables.lows, tables.highs, -1, bits)

    named = sum(1 << number for number in reasoning.index.values())
    found: dict[Inferred, dict[str, list[str]]] = {}
    for name, comparisons in PROPERTIES.items():
        masks = [named & ~bit for bit in bits[::2]]
        for first, second in comparisons:
            mine, theirs, reach = (
                (first, second, later) if "x" in first else (second, first, earlier)
            )
            shift = count * ("e" in theirs)
            pairs = zip(masks, reach["e" in mine :: 2], strict=True)
            masks = [mask & (points >> shift) for mask, points in pairs]
        lists = {mask: _members(mask, ids) for mask in set(masks)}
        found[name] = {
            id: lists[mask][:] for id, mask in zip(ids, masks, strict=True) if mask and id
        }
    return found


def _members(mask: int, ids: Sequence[str | None]) -> list[str]:
    return list(compress(ids, f"{mask:b}"[::-1].encode().translate(_BITS)))  # type: ignore[arg-type]


def _reach(
    groups: list[list[Point]],
    sources: list[Point],
    targets: list[Point],
    first_end: int,
    bits: list[int],
    unreal: list[bool],
) -> list[int]:
    """What each point leads to. As in `Paths`, a path that leaves real things never returns."""
    steps: dict[Point, list[Point]] = {}
    for source, target in zip(sources, targets, strict=True):
        steps.setdefault(source, []).append(target)
    reach = bits[:]
    from_real = bits[:]  # what is left of that to a path that comes from something real
    for group in groups:
        changed = True
        while changed:
            changed = False
            for point in group:
                mask, rest = reach[point], from_real[point]
                if point & 1 == first_end:
                    mask, rest = mask | reach[point ^ 1], rest | from_real[point ^ 1]
                if unreal[point]:
                    for other in steps.get(point, ()):
                        mask |= reach[other]
                        rest |= from_real[other] if unreal[other] else 0
                else:
                    for other in steps.get(point, ()):
                        mask |= from_real[other]
                    rest = mask
                if len(group) > 1 and (mask, rest) != (reach[point], from_real[point]):
                    changed = True
                reach[point], from_real[point] = mask, rest
    return reach


def _add_calendar(
    reach: list[int], near: list[Tick | None], far: list[Tick | None], sign: int, bits: list[int]
) -> None:
    """Adds to each point all those whose `far` bound lies beyond its `near` one."""
    bounded = sorted((sign * tick, point) for point, tick in enumerate(far) if tick is not None)
    ticks = [tick for tick, _ in bounded]
    beyond = list(accumulate([bits[point] for _, point in reversed(bounded)], or_, initial=0))[::-1]
    for point, tick in enumerate(near):
        if tick is not None:
            reach[point] |= beyond[bisect_left(ticks, sign * tick + (tick & 1))]
