"""Every provable pair of a document at once, with a set of points as the bits of one integer.

The result is quadratic in the document. `Reasoning.related` answers for one interval.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress

from timegraph.mapper.network import UNREAL, Point, Tick
from timegraph.reasoner.reasoning import PROPERTIES, Inferred, Reasoning
from timegraph.vocabulary.memory import without_cycle_collection

Step = tuple[Point, Point]
_BITS = bytes.maketrans(b"01", b"\0\1")


@without_cycle_collection()
def closure(reasoning: Reasoning) -> dict[Inferred, dict[str, list[str]]]:
    """For each property, each `x` that has it with every `y` for which `x name y` is provable."""
    tables = reasoning.tables
    ids, count, ranks = tables.ids, len(tables.ids), tables.ranks
    # Starts take the low half of the bits, and ends the high half.
    bits = [1 << (number + end) for number in range(count) for end in (0, count)]
    unreal = [status in UNREAL for status in tables.factuality for _ in "se"]
    firsts = [*range(0, 2 * count, 2), *tables.edges[0::4]]
    seconds = [*range(1, 2 * count, 2), *tables.edges[1::4]]
    later = _reach(firsts, seconds, [-rank for rank in ranks], bits, unreal)
    earlier = _reach(seconds, firsts, ranks, bits, unreal)
    later = _with_calendar(later, tables.highs, tables.lows, 1, bits)
    earlier = _with_calendar(earlier, tables.lows, tables.highs, -1, bits)

    named = sum(bits[2 * number] for number in reasoning.index.values())
    others = [named & ~bit for bit in bits[::2]]
    found: dict[Inferred, dict[str, list[str]]] = {}
    for name, comparisons in PROPERTIES.items():
        masks = others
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
    sources: list[Point],
    targets: list[Point],
    ranks: list[int],
    bits: list[int],
    unreal: list[bool],
) -> list[int]:
    """What each point leads to. As in `Paths`, a path that leaves real things never returns."""
    steps = sorted(zip([ranks[point] for point in sources], sources, targets, strict=True))
    reach = bits[:]
    _spread(reach, [it for it in steps if unreal[it[2]] or not unreal[it[1]]], ranks)
    _spread(reach, [it for it in steps if unreal[it[1]]], ranks)
    return reach


def _spread(reach: list[int], steps: list[tuple[int, Point, Point]], ranks: list[int]) -> None:
    """Steps come by the rank of their source. Those within a rank lie on cycles, and repeat."""
    circling: list[Step] = []
    for rank, source, target in steps:
        if circling and ranks[circling[0][0]] != rank:
            _settle(reach, circling)
        if ranks[target] == rank:
            circling.append((source, target))
        else:
            reach[source] |= reach[target]
    _settle(reach, circling)


def _settle(reach: list[int], circling: list[Step]) -> None:
    changed = True
    while changed:
        changed = False
        for source, target in circling:
            if reach[target] & ~reach[source]:
                reach[source] |= reach[target]
                changed = True
    circling.clear()


def _with_calendar(
    reach: list[int], near: list[Tick | None], far: list[Tick | None], sign: int, bits: list[int]
) -> list[int]:
    """Adds to each point all those whose `far` bound lies beyond its `near` one."""
    at: dict[Tick | None, int] = dict.fromkeys(far, 0)
    for tick, bit in zip(far, bits, strict=True):
        at[tick] |= bit
    beyond: dict[Tick | None, int] = {None: 0}
    passed = 0
    for tick in sorted((it for it in {*near, *far} if it is not None), reverse=sign > 0):
        here = passed | at.get(tick, 0)
        beyond[tick] = passed if tick & 1 else here  # an odd tick is no one moment
        passed = here
    return [points | beyond[tick] for points, tick in zip(reach, near, strict=True)]
