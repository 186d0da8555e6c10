"""What the pictures share. Their text is monospaced, so its width is known without a browser."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal
from unicodedata import east_asian_width

from timegraph.views.markup import Content, Html, tag

_CHARACTER_WIDTH = 0.61  # of the font's size
_HEADS = {"down": "l-3.5 -7h7z", "up": "l-3.5 7h7z", "right": "l-7 -3.5v7z"}


def text_width(text: str, size: int) -> int:
    cells = sum(1 + (east_asian_width(character) in "WF") for character in text)
    return round(cells * size * _CHARACTER_WIDTH)


def lanes(spans: Sequence[tuple[int, int]]) -> list[int]:
    """A lane for each span of nodes, so that spans in one lane share no more than an end.

    >>> lanes([(0, 2), (0, 1), (1, 2)])
    [1, 0, 0]
    """
    taken: list[set[int]] = []
    chosen = [0] * len(spans)
    for number in sorted(range(len(spans)), key=lambda n: abs(spans[n][0] - spans[n][1])):
        gaps = set(range(min(spans[number]), max(spans[number])))
        lane = next((n for n, used in enumerate(taken) if used.isdisjoint(gaps)), len(taken))
        if lane == len(taken):
            taken.append(set())
        taken[lane] |= gaps
        chosen[number] = lane
    return chosen


def arrow(path: str, x: int, y: int, facing: Literal["down", "up", "right"]) -> list[Html]:
    """A line, and its head with the tip at `x`, `y`."""
    return [tag("path.line", d=path), tag("path.tip", d=f"M{x} {y}{_HEADS[facing]}")]


def picture(width: int, height: int, label: str, *parts: Content) -> Html:
    box = f"0 0 {width} {height}"
    drawn = tag(
        "svg.picture",
        parts,
        width=width,
        height=height,
        viewBox=box,
        role="group",
        aria_label=label,
    )
    return tag("div.scroll", drawn)


def legend(**meanings: str) -> Html:
    """A sample of each style of line, by its class, with what it means."""
    return tag(
        "p.legend",
        (
            tag(
                "span",
                tag(f"svg.{style}", tag("path.line", d="M0 5h26"), width=26, height=10),
                said,
            )
            for style, said in meanings.items()
        ),
    )
