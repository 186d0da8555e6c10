"""What the link classifiers see of a pair (section 5.2 of the paper)."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from timegraph.analyser.learning.hashed import Codes, Grid, Indices, Templates
from timegraph.analyser.pairs.candidates import Pairs, gaps
from timegraph.analyser.pairs.table import COLUMNS, DEPTH, Table

# `path` runs through the tree from x to y, and `way` is the same with its prepositions and
# conjunctions. `shape` counts its steps up and down. `top` is the segment that covers both, and
# `xtop` and `ytop` are the largest that cover one without the other.
_SHARED = "order gap apart between path way shape top xtop ytop dates same".split()
_OWN = [f"{side}{column}" for side in "xy" for column in COLUMNS]
_GAPS = np.array([1, 2, 3, 5, 8, 12, 17, 25])
_MIXERS = np.array([pow(0x9E3779B1, level + 1, 1 << 32) for level in range(DEPTH)], np.uint32)
_SAME = [COLUMNS.index(column) for column in ("lemma", "subject")]
_MIDDLE = 12  # tokens or chunks of a longer middle: half from each end
Bag = Callable[[Table, Pairs], Codes]


def _paths(table: Table, pairs: Pairs) -> list[Codes | Indices]:
    x, y = table.chains[pairs.x], table.chains[pairs.y]
    meets = (x[:, :, None] == np.where(y < 0, -2, y)[:, None, :]).reshape(len(x), DEPTH * DEPTH)
    joined = meets.any(axis=1)
    up, down = np.divmod(meets.argmax(axis=1), DEPTH)
    plain = table.segments[table.chains]
    marked = plain + table.markers[table.chains] * np.uint32(3)

    def path(steps: Codes) -> Codes:
        walked = (steps * _MIXERS).cumsum(axis=1, dtype=np.uint32) - steps * _MIXERS
        both: Codes = walked[pairs.x, up] + walked[pairs.y, down] * np.uint32(0x85EBCA6B)
        return np.where(joined, both + np.uint32(1), np.uint32(0))

    return [
        path(plain),
        path(marked),
        (np.minimum(up, 3) * 4 + np.minimum(down, 3) + 1) * joined,
        plain[pairs.x, up] * joined,
        marked[pairs.x, up - 1] * (up > 0),
        marked[pairs.y, down - 1] * (down > 0),
    ]


def _shared(table: Table, pairs: Pairs) -> Codes:
    x, y = pairs
    ahead = table.firsts[: table.events].searchsorted(table.firsts)
    first, second = table.spans[x].T, table.spans[y].T
    order = 1 + (first[1] <= second[0]) + 2 * (second[1] <= first[0])
    cells = table.cells[:, _SAME]
    same = (cells[x] == cells[y]) & (cells[x] > 0)
    columns = [
        table.firsts[x] < table.firsts[y],
        _GAPS.searchsorted(gaps(table, pairs), "right"),
        np.minimum(np.abs(table.sentences[x] - table.sentences[y]), 2),
        np.minimum(np.abs(ahead[x] - ahead[y]), 4),
        *_paths(table, pairs),
        order * (first[0] < first[1]) * (second[0] < second[1]),
        same[:, 0] + 2 * same[:, 1],
    ]
    return np.array(columns, np.uint32).T


def _middle(low: Indices, high: Indices) -> Indices:
    """Places from `low` up to `high`, a column a pair. The spare rows hold -1."""
    steps = np.arange(_MIDDLE)[:, None]
    places = low + steps + (steps >= _MIDDLE // 2) * np.maximum(high - low - _MIDDLE, 0)
    return np.where(places < high, places, -1)


def _as_set(codes: Codes, salt: int) -> Codes:
    """Each column's codes once. A zero is no feature."""
    codes.sort(axis=0)
    codes[1:] *= codes[1:] != codes[:-1]
    codes *= np.uint32(salt)
    return codes


def middle_words(table: Table, pairs: Pairs) -> Codes:
    """The tokens and parts of speech between the two."""
    x, y = pairs
    places = _middle(
        np.minimum(table.stops[x], table.stops[y]), np.maximum(table.firsts[x], table.firsts[y])
    )
    return _as_set(np.vstack([table.words[places], table.tags[places]]), 0xC2B2AE35)


def middle_segments(table: Table, pairs: Pairs) -> Codes:
    """Unigrams and bigrams of the types of the segments between the two."""
    x, y = table.chains[pairs.x, 0], table.chains[pairs.y, 0]
    types = table.segments[_middle(np.minimum(x, y) + 1, np.maximum(x, y))]
    return _as_set(np.vstack([types, types[:-1] * np.uint32(31) + types[1:]]), 0x27D4EB2F)


@dataclass(frozen=True, eq=False)
class Features:
    templates: Templates
    bags: tuple[Bag, ...]
    paired: bool

    @classmethod
    def of(cls, templates: str, *bags: Bag, paired: bool = True) -> Features:
        return cls(Templates(_OWN + _SHARED if paired else COLUMNS, templates), bags, paired)

    def codes(self, table: Table, pairs: Pairs) -> Codes:
        """A row a feature, a column a pair. There must be a pair."""
        cells = table.cells[pairs.x]
        if self.paired:
            cells = np.hstack([cells, table.cells[pairs.y], _shared(table, pairs)])
        grid = Grid(cells.shape[1], np.zeros(len(cells), np.intp))
        grid.fill(0, cells)
        codes = self.templates.codes(grid, np.arange(len(cells)))
        return np.vstack([codes, *(bag(table, pairs) for bag in self.bags)])


# The five partitions: the two arguments, two tokens to either side, and the middle (a bag).
PARTITIONS = """
    order, order gap, xword, xtag, order xtag, yword, ytag, yfirst, order yfirst
    order xleft, order xleft2, order xright, order xright2, order xlefttag, order xrighttag
    order xleft2tag, order xright2tag, order yleft, order yleft2, order yright, order yright2
    order ylefttag, order yrighttag, order yleft2tag, order yright2tag, yleft, yleft yleft2
"""
SEGMENTS = """
    order path, way, order shape, shape top, order xtop, order ytop, xtop ytop, order xrole
    order yrole, yrole ymarker, shape ymarker, shape xrole, shape yrole, shape xform, xform
    order between, shape between, order between xrole, shape gap, xmarker, xverb, yverb
    xlemma, shape xlemma, ymarker xlemma, shape xwhenmarker, xwhenmarker ymarker
"""
ATTRIBUTES = """
    xclass, yclass, xsort, ysort, xclass shape, xclass yclass, yclass ymarker, ysort ymarker
    yclass ymarker shape, yclass shape, yclass yleft, xtense ywhen, xclass order between
    xclass ymarker, xtense ywhen shape, yclass order gap, xclass path, xlemma yclass, dates shape
"""
EVENT_TIME = Features.of(PARTITIONS + SEGMENTS + ATTRIBUTES, middle_words, middle_segments)
EVENT_EVENT = Features.of("""
    apart between, apart gap, path, way, shape top, xtop ytop, apart dates, apart same
    apart xlemma, apart ylemma, xlemma ylemma, shape xlemma, shape ylemma, xword, yword
    apart xclass yclass, shape xclass yclass, path xclass, path yclass, apart xsort ysort
    apart xform, apart yform, apart xform yform, apart xtag ytag, shape xtense ytense
    xform yform xclass yclass, apart xform yclass, apart xclass yform, path xform yform
    apart xrole yrole, apart xrole xclass, apart yrole yclass, apart xmarker, apart ymarker
    shape xmarker, shape ymarker, ytop xtense ytense, xtop xtense ytense, apart xtop, apart ytop
    apart xwhen ywhen, apart xwhen yform, apart xform ywhen, xwhen yclass ytense
    ywhen xclass xtense, apart xnear ynear, xwhen xwhenmarker, ywhen ywhenmarker
    apart xverb, apart yverb, xverbform xtense ytense, yverbform xtense ytense, xlemma yform
    xform ylemma, xlemma yrole, xleft, yleft, xleft2, yleft2, xright, yright, xadverb, yadverb
    xopening apart, apart xmain ymain, xclass yclass same, xrole yrole xtense ytense apart
    xform, yform, xlemma, ylemma, xform xclass, yform yclass, xrole xform, yrole yform, xwhen, ywhen
    xnear xtense, ynear ytense, xrole xverb, yrole yverb, xsubject, ysubject, xobject, yobject
""")
EVENT_CREATION = Features.of(
    """
    lemma, word, class, sort, tag, form, role, marker, verb, subject, object, adverb, when, near
    left, left2, right, lefttag, righttag, class form, class role, form role, lemma tense
    sort tense, role marker, role verbform, role verb, class form role, tense when, when whenmarker
    tense near, class tense near, class tense when, class tense opening, role verbrole, tense main
    form mainform, lemma when, tag class, role verbform verbrole, tense adverb, left left2
    tense, mainform, verbform, tense verbform, tense mainform, tag verbform, opening, tense role
    """,
    paired=False,
)
