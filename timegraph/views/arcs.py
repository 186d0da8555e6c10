"""The links of one sentence, as arcs over the words that they join."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence

from timegraph.views.drawing import arrow, lanes, picture, text_width
from timegraph.views.markup import Html, clipped, tag
from timegraph.vocabulary.document import Event, Link, Timex

Things = Mapping[str, Event | Timex]
# These rest on where a sentence stands, or on a guess, and on no wording that an arc could show.
_GUESSES = frozenset({"story", "news", "context", "tense", "classifier"})
_MOST_ARCS, _MOST_WORDS = 9, 8
_WORD_SIZE, _LABEL_SIZE, _LANE = 12, 11, 19


def drawable(links: Iterable[Link], things: Things, start: int, end: int) -> list[Link]:
    """The surest links that the words of a sentence state, one for each pair."""
    chosen: dict[frozenset[int], Link] = {}
    for link in sorted(links, key=lambda it: (it.kind == "SLINK", -it.confidence)):
        ends = things[link.source], things[link.target]
        pair = frozenset(it.start for it in ends if start <= it.start < it.end <= end)
        stated = len(pair) == 2 and not link.widen and link.origin not in _GUESSES
        if stated and len(chosen) < _MOST_ARCS and len(pair.union(*chosen)) <= _MOST_WORDS:
            chosen.setdefault(pair, link)
    return list(chosen.values())


def relation_name(link: Link) -> str:
    name = (link.sense or link.relation).lower().replace("_", " ")
    return clipped(f"{link.offset.lstrip('+-')} {name}" if link.offset else name, 20)


def link_text(link: Link, things: Things) -> str:
    """Such as `signed — is included → Tuesday (adjunct, 0.95)`."""
    source, target = (clipped(things[id].text, 40) for id in (link.source, link.target))
    if link.widen:
        target = f"the {link.widen.lower()} of {target}"
    return f"{source} — {relation_name(link)} → {target} ({link.origin}, {link.confidence:.2f})"


def arcs(links: Sequence[Link], things: Things, set_aside: Collection[str]) -> Html:
    by_start = {things[id].start: things[id] for it in links for id in (it.source, it.target)}
    starts = sorted(by_start)
    words = [by_start[start] for start in starts]
    spans = [
        (starts.index(things[it.source].start), starts.index(things[it.target].start))
        for it in links
    ]
    levels = lanes(spans)
    names = [clipped(word.text, 20) for word in words]
    widths = [text_width(name, _WORD_SIZE) + 10 for name in names]
    # A leg leans towards its other end, and a higher arc's leg stays nearer the middle.
    legs: list[dict[int, int]] = [{} for _ in links]
    reach = {(word, side): 0 for word in range(len(words)) for side in (-1, 1)}
    for number in sorted(range(len(links)), key=lambda n: -levels[n]):
        for word, side in zip(sorted(spans[number]), (1, -1), strict=True):
            reach[word, side] += 8
            legs[number][word] = side * (reach[word, side] - 4)
    # A label lies in the first gap under its arc, where no leg can cross it.
    room = [0] * len(words)
    for link, span in zip(links, spans, strict=True):
        room[min(span)] = max(room[min(span)], text_width(relation_name(link), _LABEL_SIZE))
    middles = [widths[0] // 2 + 1]
    for n in range(len(words) - 1):
        for_label = room[n] + reach[n, 1] + reach[n + 1, -1] + 6
        middles.append(middles[n] + max((widths[n] + widths[n + 1]) // 2 + 10, for_label))
    base = _LANE * (max(levels) + 1) + 10
    parts = []
    for link, span, level, leg in zip(links, spans, levels, legs, strict=True):
        source, target = (middles[word] + leg[word] for word in span)
        top, turn, left = base - 14 - _LANE * level, 6 if source < target else -6, min(span)
        path = f"M{source} {base}V{top + 6}q0 -6 {turn} -6H{target - turn}q{turn} 0 {turn} 6V{base}"
        x = (middles[left] + reach[left, 1] + middles[left + 1] - reach[left + 1, -1]) // 2
        style = "rejected" if link.id in set_aside else "slink" if link.kind == "SLINK" else ""
        label = tag("text.relation", relation_name(link), x=x, y=top - 4, text_anchor="middle")
        title = tag("title", link_text(link, things))
        parts.append(tag(f"g.arc.{style}", title, arrow(path, target, base, "down"), label))
    for thing, name, width, x in zip(words, names, widths, middles, strict=True):
        box = tag("rect", x=x - width // 2, y=base, width=width, height=20, rx=4)
        text = tag("text", name, x=x, y=base + 14, text_anchor="middle")
        parts.append(tag("g.node.time" if isinstance(thing, Timex) else "g.node.event", box, text))
    return picture(middles[-1] + widths[-1] // 2 + 2, base + 22, "Links of the sentence", parts)
