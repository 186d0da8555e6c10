"""The text index: passages of whole sentences, ranked by BM25."""

from __future__ import annotations

import heapq
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import log
from sqlite3 import Connection

from timegraph.store.records import Hit
from timegraph.store.text import storable
from timegraph.vocabulary.document import Document

PASSAGE_CHARACTERS = 900  # about 150 words
HEADING_CHARACTERS = 120
ALTERNATIVE_WEIGHT = 0.7
_SHORTLIST = 3  # times the limit: how many passages get a full score
_COMMON = 0.1  # of a word in more of the passages, only its presence counts
_HEADING = re.compile(rf"\s*[^\r\n]{{0,{HEADING_CHARACTERS}}}(?!\S)")
_PIECE = re.compile(r"\S.{0,400}?(?:[.?!](?=\s)|\Z)|\S.{0,400}(?!\S)|\S{1,400}", re.DOTALL)


def passages(document: Document) -> list[tuple[int, int, int, str]]:
    text = document.text
    heading = _HEADING.match(text, 0, 4 * HEADING_CHARACTERS)
    heading_end = heading.end() if heading else 0
    sentences = document.sentences or [piece.span() for piece in _PIECE.finditer(text)]
    return [
        (heading_end, start, end, indexed_words(text, heading_end, start, end))
        for start, end in _packed(sentences)
    ]


def indexed_words(text: str, heading_end: int, start: int, end: int) -> str:
    """Part of the format: the index keeps no text, and forgets a passage by being told it again."""
    return storable(f"{text[: min(heading_end, start)]}\n{text[start:end]}").replace("\0", " ")


def _packed(sentences: Sequence[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    first = None
    for start, end in sentences:
        first = start if first is None else first
        left = sentences[-1][1] - end
        if left <= 0 or (end - first >= PASSAGE_CHARACTERS and left > PASSAGE_CHARACTERS // 3):
            yield first, end
            first = None


def search(
    connection: Connection, groups: Iterable[Sequence[str]], limit: int, within: range, total: int
) -> list[Hit]:
    """Rank the passages whose keys are `within`, out of `total` in the store.

    A group counts once however many of its words a passage has, and is as rare as all of them
    together, so that an odd synonym cannot outweigh the word that was asked.
    """
    shortlist_scores: dict[int, float] = defaultdict(float)
    found = []
    for group in dict.fromkeys(tuple(group) for group in groups if group):
        exact = _matches(connection, _any_of(group[:1]), within)
        either = _matches(connection, _any_of(group), within) if group[1:] else exact
        weight, lesser = _rarity(len(exact), total), _rarity(len(either), total)
        alternatives = set(either).difference(exact) if group[1:] else ()
        for key in exact:
            shortlist_scores[key] += weight
        for key in alternatives:
            shortlist_scores[key] += ALTERNATIVE_WEIGHT * lesser
        if len(exact) < max(_COMMON * total, _SHORTLIST * limit):
            found.append((group[:1], exact, weight))
    if not shortlist_scores or limit < 1:
        return []
    cut = heapq.nlargest(_SHORTLIST * limit, shortlist_scores.values())[-1]
    scores = {key: score for key, score in shortlist_scores.items() if score >= cut}
    for word, exact, weight in found:
        if keys := list(scores.keys() & exact):
            for key, frequency in _frequencies(connection, _any_of(word), keys, total):
                scores[key] += weight * (frequency - 1)
    cut = heapq.nlargest(limit, scores.values())[-1]
    rows = connection.execute(
        """SELECT passages.key, id, start, end FROM passages
           JOIN documents ON documents.key = document
           WHERE passages.key IN (SELECT value FROM json_each(?))""",
        [json.dumps([key for key, score in scores.items() if score >= cut])],
    )
    hits = [Hit(doc, start, end, scores[key]) for key, doc, start, end in rows]
    return sorted(hits, key=lambda hit: (-hit.score, hit.doc, hit.start))[:limit]


def _any_of(words: Iterable[str]) -> str:
    quoted = (storable(word).replace("\0", " ").replace('"', '""') for word in words)
    return " OR ".join(f'"{word}"' for word in quoted)


def _rarity(count: int, total: int) -> float:
    return log(1 + (total - count + 0.5) / (count + 0.5))


def _matches(connection: Connection, query: str, within: range) -> list[int]:
    (keys,) = connection.execute(
        "SELECT json_group_array(rowid) FROM words(?) WHERE rowid >= ? AND rowid < ?",
        (query, within.start, within.stop),
    ).fetchone()
    return list(json.loads(keys))


def _frequencies(
    connection: Connection, query: str, keys: list[int], total: int
) -> Iterator[tuple[int, float]]:
    """BM25's term for how often a word occurs: 1 for once in a passage of the usual length.

    FTS5 multiplies it by a rarity of its own, which is next to 0 for a word in half the passages.
    That would flatten every score in a small store, so it is divided out.
    """
    (count,) = connection.execute("SELECT count(*) FROM words(?)", [query]).fetchone()
    rarity = log((total - count + 0.5) / (count + 0.5))
    rows = connection.execute(
        "SELECT rowid, bm25(words) FROM words(?) WHERE +rowid IN (SELECT value FROM json_each(?))",
        (query, json.dumps(keys)),
    )
    return ((key, -score / (rarity if rarity > 0 else 1e-6)) for key, score in rows)
