"""A column of nodes joined by numbered arrows, beside the words that each arrow rests on."""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from timegraph.views.drawing import arrow, lanes, legend, picture, text_width
from timegraph.views.markup import Html, clipped, join, link, tag

Style = Literal["asserted", "inferred", "rejected"]
_MEANINGS = {"asserted": "asserted by a link", "inferred": "inferred", "rejected": "set aside"}
_PITCH, _LINE, _LANE, _STEM = 36, 16, 22, 22


@dataclass(frozen=True, slots=True)
class Node:
    lines: tuple[str, ...]
    kind: Literal["event", "time"]
    href: str | None = None


@dataclass(frozen=True, slots=True)
class Edge:
    """`ends` are places in the list of nodes. Without them the edge is only listed."""

    ends: tuple[int, int] | None
    label: str
    style: Style
    sentence: str
    words: Html | None = None


def diagram(nodes: Sequence[Node], edges: Sequence[Edge]) -> Html:
    # Several diagrams can share a notebook, so the anchors go by what they lead to.
    name = f"tg-{zlib.crc32(join(it.words or it.sentence for it in edges).encode()):x}"
    items = (
        tag(f"li.{edge.style}", tag("span.number", n), edge.sentence, edge.words, id=f"{name}-{n}")
        for n, edge in enumerate(edges, 1)
    )
    styles = {edge.style for edge in edges}
    key = legend(**{style: said for style, said in _MEANINGS.items() if style in styles})
    drawn = tag("div.figure", _picture(nodes, edges, name), key) if nodes else None
    return tag("div.diagram", drawn, tag("ol.steps", items))


def _picture(nodes: Sequence[Node], edges: Sequence[Edge], name: str) -> Html:
    """The first edge between two neighbours runs straight; the others go round on the left."""
    ends = {n: edge.ends for n, edge in enumerate(edges) if edge.ends}
    straight: dict[int, int] = {}
    for n, (source, target) in ends.items():
        if abs(source - target) == 1:
            straight.setdefault(min(source, target), n)
    around = [n for n in ends if n not in straight.values()]
    lane_of = dict(zip(around, lanes([ends[n] for n in around]), strict=True))
    left = _LANE * (max(lane_of.values(), default=-1) + 1) + 12 * bool(around) + 1
    tops, bottoms, parts, widths = [], [], [], []
    y = 1
    for node in nodes:
        lines = [clipped(line, 60) for line in node.lines]
        width = max(44, *(text_width(line, 12) + 16 for line in lines))
        height = _LINE * len(lines) + 10
        box = tag("rect", x=left, y=y, width=width, height=height, rx=5)
        texts = (tag("text", it, x=left + 8, y=y + 17 + _LINE * n) for n, it in enumerate(lines))
        parts.append(link(node.href, tag(f"g.node.{node.kind}", box, texts)))
        tops.append(y)
        bottoms.append(y + height)
        widths.append(width)
        y += height + _PITCH
    for n, (source, target) in ends.items():
        edge, down = edges[n], source < target
        y = bottoms[min(source, target)] + _PITCH // 2
        if n in lane_of:
            x = left - _LANE * (lane_of[n] + 1)
            # Each leaves by the corner that faces its other end, so two in a lane do not touch.
            out = bottoms[source] - 7 if down else tops[source] + 7
            into = tops[target] + 7 if down else bottoms[target] - 7
            drawn = arrow(f"M{left} {out}H{x}V{into}H{left}", left, into, "right")
        else:
            out, into = (bottoms[source], tops[target]) if down else (tops[source], bottoms[target])
            drawn = arrow(f"M{left + 12} {out}V{into}", left + 12, into, "down" if down else "up")
            x, label = left + 12 + _STEM, clipped(edge.label, 40)
            drawn.append(tag("text.relation", label, x=x + 14, y=y + 4))
            widths.append(x - left + 16 + text_width(label, 11))
        drawn.append(tag("circle", cx=x, cy=y, r=9))
        drawn.append(tag("text.badge", n + 1, x=x, y=y + 4, text_anchor="middle"))
        group = tag(f"g.edge.{edge.style}", tag("title", edge.sentence), drawn)
        parts.append(link(f"#{name}-{n + 1}", group))
    return picture(left + max(widths) + 2, bottoms[-1] + 2, "Links between events and times", parts)
