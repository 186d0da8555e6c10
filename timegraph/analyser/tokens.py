"""Tokens and sentences, as offsets into a text that is never rewritten."""

from __future__ import annotations

import re
from bisect import bisect_left
from dataclasses import dataclass
from itertools import accumulate

from timegraph.errors import InputError
from timegraph.vocabulary.document import MAX_TEXT_CHARACTERS

_ABBREVIATIONS = """
    mr mrs ms dr prof sr jr st mt ft gen maj col lt capt cpl sgt adm cmdr brig gov sen rep rev hon
    pres inc corp co cos ltd bros dept ave blvd vs approx ca jan feb mar apr jun jul aug sep sept
    oct nov dec mon tue tues thu thur thurs fri calif fla conn mich minn tenn ariz colo okla
""".split()
_TITLES = frozenset(f"{word}." for word in _ABBREVIATIONS[: _ABBREVIATIONS.index("inc")])
_LETTER = r"[^\W\d_]"
# Hyphens always split, so "eight-year" and "1881-1893" are three tokens each.
_TOKEN = re.compile(
    rf"""(
      [A-Za-z]++ (?=[ ,\n])                            # most words: settled at once
    | (?:https?://|www\.) [^\s<>"]{{0,500}} [^\s<>".,;:)]
    | \d++ (?: [.,:/] \d++ )*+ (?: (?i:st|nd|rd|th|['’]?s) \b )?
    | (?: [A-Za-z]\. ){{2,8}} | [A-Z]\.(?=\s+[A-Z]) | (?:[cbdr]|est|ed|fl|(?i:no))\.(?=\s?\d)
    | (?= [A-Za-z]{{2,6}}\. ) (?i: {"|".join(_ABBREVIATIONS)} ) \.
    | {_LETTER}{{1,6}}? (?= (?i:n['’]t) \b ) | (?i:n['’]t) \b
    | (?<=\w) ['’] (?i:s|re|ve|ll|d|m) \b | (?<!\w) ['’‘] \d\d s? \b (?!['’])
    | {_LETTER} [\w\u0300-\u036f\u00ad]*+
      (?: (?: & | ['’](?!(?i:s|re|ve|ll|d|m|t)\b) ) {_LETTER}++ )*+
    | \.{{2,}} | -{{2,}} | `` | '' | [^\s\u200b\ufeff\x00-\x1f]
    )""",
    re.VERBOSE,
)
_PLAIN = str.maketrans("’‘“”‐‑‒–−", "''\"\"-----", "\u00ad")
_STOPS = frozenset(".?!")
_CLOSERS = frozenset(('"', "'", "''", ")", "]"))
_OPENERS = frozenset(
    "the a an he she it they we i in on at but however this that these his her its their".split()
)
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\r\r|[\f\u2029]")
# Markdown and wiki headings, and a short line between two sentences that ends with a year.
_HEADING = re.compile(
    r"""\n( (?: \#{1,6}[ ] | ==+[ ]?(?=\w) ) [^\n]{1,120} (?![^\n])
          | (?<=[.?!\n]\n) (?:[A-Z0-9][^\n.]{0,25})? \b[12]\d{3} (?=\r?\n[A-Z]) )""",
    re.VERBOSE,
)
_BULLETS = frozenset("-*+•·—|[(_")
_CLOCK = r"[012]?\d:[0-5]\d"
# A line of a list, a log or a chronology: it opens with a bullet, a clock time or a short date.
_ITEM = re.compile(
    rf"""\n[ \t]*+ (?= [-*+•][ ]++[*\[]*+[A-Z0-9]
        | [*\[|][* ]?\d
        | (?:\d{{4}}-\d\d-\d\d[ T])? {_CLOCK} (?![ ]?[ap]\.?m\b[., ]*+[a-z])
        | (?:[A-Z][a-z]{{2,8}}\.?,?[ ]){{0,2}} \d[\d:./–-]{{0,12}}(?:st|nd|rd|th|s|[ap]m)?
          (?:,?[ ](?:[A-Z][A-Za-z]{{1,8}}|\d[\d:]{{0,7}}|[ap]m)){{0,3}}
          (?::|[ ](?:--?|[–—])) [ ]++[A-Z] )""",
    re.VERBOSE,
)
# After one of these the line was only wrapped.
_UNFINISHED = frozenset(
    ", of in on at by to from and or the a until since about around before after between".split()
)
_FIELD = r"[-* ]{0,4}[A-Z][A-Za-z-]{0,20}(?:[ ][A-Za-z]{1,20}){0,2}\**:\**[ ][^\n]*+"
_FIELDS = re.compile(rf"\n(?:{_FIELD}\n)+{_FIELD}")  # "Date: ..." over "Author: ..."
MAX_SENTENCE_TOKENS = 250  # longer runs are cut, which keeps all per-sentence work linear


@dataclass(frozen=True, slots=True)
class Tokens:
    """Parallel lists, one entry a token."""

    text: str
    words: list[str]  # as written
    lower: list[str]  # in lower case, with plain quotes and hyphens
    starts: list[int]
    ends: list[int]
    sentences: list[tuple[int, int]]  # half-open ranges of token indices
    paragraph_starts: frozenset[int]  # tokens that open a paragraph

    def __len__(self) -> int:
        return len(self.words)

    def slice(self, first: int, stop: int) -> str:
        """The text under a half-open range of tokens."""
        return self.text[self.starts[first] : self.ends[stop - 1]] if stop > first else ""

    def opens_line(self, index: int) -> bool:
        return not index or "\n" in self.text[self.ends[index - 1] : self.starts[index]]

    def item_opened_by(self, index: int) -> int:
        """The sentence that starts a line with this token, bullets apart; -1 if there is none."""
        sentence = bisect_left(self.sentences, (index + 1,)) - 1
        first = self.sentences[sentence][0]
        opens = index - first <= 4 and _BULLETS.issuperset(self.lower[first:index])
        return sentence if opens and self.opens_line(first) else -1


def tokenise(text: str) -> Tokens:
    """
    >>> tokenise("Mr. Li didn't see the eight-year war. It ended.").sentences
    [(0, 11), (11, 14)]
    >>> len(tokenise("The school (est. 1869) grew under Otto (r. 1880-90).").sentences)
    1
    """
    if not isinstance(text, str):
        raise InputError(f"text must be a string, not {type(text).__name__}")
    if len(text) > MAX_TEXT_CHARACTERS:
        raise InputError(f"text has {len(text):,} characters; the limit is {MAX_TEXT_CHARACTERS:,}")
    pieces = _TOKEN.split(text)  # gap, token, gap, ... gap
    offsets = list(accumulate(map(len, pieces)))
    words, gaps = pieces[1::2], pieces[0::2]
    lower = list(map(str.lower, words))
    if not text.isascii():
        lower = [word if word.isascii() else word.translate(_PLAIN) for word in lower]
    starts = offsets[0:-1:2]
    paragraphs = _paragraph_starts(words, gaps) | _heading_edges(text, starts)
    sentences = _sentences(words, lower, gaps, paragraphs | _item_starts(text, lower, starts))
    return Tokens(text, words, lower, starts, offsets[1::2], sentences, paragraphs)


def _paragraph_starts(words: list[str], gaps: list[str]) -> frozenset[int]:
    """A blank line opens a paragraph, and so does an indent after a stop. Hard wraps do not."""
    starts = {0}
    for index, gap in enumerate(gaps[: len(words)]):
        if len(gap) > 1 and index:
            indented = "\n" in gap and gap[-1] in " \t" and words[index - 1][-1] in '.?!"”'
            if indented or _BLANK_LINE.search(gap):
                starts.add(index)
    return frozenset(starts)


def _heading_edges(text: str, starts: list[int]) -> set[int]:
    """A heading is a paragraph even with no blank line round it."""
    headings = _HEADING.finditer(f".\n{text}")
    edges = {bisect_left(starts, edge - 2) for line in headings for edge in line.span(1)}
    return edges - {len(starts)}


def _item_starts(text: str, lower: list[str], starts: list[int]) -> set[int]:
    """Each item of a list, log or block of fields is a sentence, though the last had no stop."""
    items = {bisect_left(starts, line.end()) for line in _ITEM.finditer(text)}
    items = {at for at in items if lower[at - 1] not in _UNFINISHED or lower[at] in _BULLETS}
    for block in _FIELDS.finditer(f"\n{text}") if ": " in text or ":*" in text else ():
        lines = block[0].split("\n")[1:]
        edges = list(accumulate((len(line) + 1 for line in lines), initial=block.start()))
        wrapped = len(lines[-1]) > 60 or not text[edges[-1] : edges[-1] + 1].isupper()
        items.update(bisect_left(starts, edge) for edge in edges[: len(edges) - wrapped])
    return items


def _sentences(
    words: list[str], lower: list[str], gaps: list[str], breaks: frozenset[int]
) -> list[tuple[int, int]]:
    count = len(words)
    cuts = {*breaks, count}
    for index in [index for index, word in enumerate(words) if word[-1] in _STOPS]:
        after = index + 1
        while after < count and lower[after] in _CLOSERS and not gaps[after]:
            after += 1
        if after >= count or not gaps[after]:
            continue
        if len(words[index]) == 1:
            # "Is it?" he asked: a question or a quotation can stop within a sentence.
            ends = not words[after].islower() or (after == index + 1 and words[index] == ".")
        else:  # an abbreviation ends a sentence only before a word that plainly opens one
            ends = (
                lower[index] not in _TITLES and words[after].istitle() and lower[after] in _OPENERS
            )
        if ends:
            cuts.add(after)
    edges = sorted(cuts)
    return [
        (start, min(start + MAX_SENTENCE_TOKENS, stop))
        for first, stop in zip(edges, edges[1:], strict=False)
        for start in range(first, stop, MAX_SENTENCE_TOKENS)
    ]
