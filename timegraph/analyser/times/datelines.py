"""The day of writing that an undated text prints for itself, as news pages and diaries do."""

from __future__ import annotations

from timegraph.analyser.times.arithmetic import coarsened
from timegraph.analyser.times.clauses import Tense
from timegraph.analyser.times.mentions import Mention, stated
from timegraph.analyser.times.passages import sign_of_news
from timegraph.analyser.times.words import word_set
from timegraph.vocabulary.calendar import CalendarTime, Unit

_OPENING = 150  # tokens within which the first dateline stands
_LINE = 20  # tokens
_STAMPS = word_set("published updated posted modified filed date dateline")
_PREPOSITIONS = word_set("on of in by from to until since after before")


def datelines(mentions: list[Mention]) -> dict[int, CalendarTime]:
    """The day of each dateline, by its index. A chronicle's headings are not datelines."""
    days = {
        index: coarsened(point.time, Unit.DAY)
        for index, mention in enumerate(mentions)
        if (point := stated(mention.meaning))
        and point.unit <= Unit.DAY
        and (_is_stamped(mention) or _stands_apart(mention))
        and point.time.span()
    }
    if not days or (first := mentions[min(days)]).around.first > _OPENING:
        return {}
    spoken = any(sign_of_news(mention, None) > 0 for mention in mentions)
    return days if spoken or _is_stamped(first) else {}


def _is_stamped(mention: Mention) -> bool:
    """As in "Last updated: 2 May 2013", but not "Published on 2 May 1813, the book sold well"."""
    around = mention.around
    before = around.words_before(5)
    if _STAMPS.isdisjoint(before[:3]) or around.first - around.sentence[0] > len(before):
        return False
    if not {"was", "is", "were", "he", "she", "they", "it"}.isdisjoint(before):
        return False
    return _PREPOSITIONS.isdisjoint(before) and around.after() != "," or _ends_line(mention)


def _ends_line(mention: Mention) -> bool:
    around = mention.around
    tokens, stop = around.tokens, around.stop
    return stop == len(tokens) or "\n" in tokens.text[tokens.ends[stop - 1] : tokens.starts[stop]]


def _stands_apart(mention: Mention) -> bool:
    """Alone on a short line with no verb, or before the agency's name or a dash."""
    around = mention.around
    first, stop = around.sentence
    if around.first - first > 8 or not _PREPOSITIONS.isdisjoint(around.words_before(8)):
        return False
    if mention.aside and around.first - first > 1:
        return False  # "Ada Ames (3 May 1850 - 2 June 1920)"
    after = around.words_after(6)
    agency = around.after() == "(" and ")" in after
    if around.first > first and (agency or around.after() in ("-", "--", "—")):
        return not any(word[0].isdigit() for word in after[:4])
    if around.first == first and _ends_line(mention):
        return True
    alone = first in around.tokens.paragraph_starts and stop - first <= _LINE
    words = around.words_before(8) + around.words_after(_LINE)
    return alone and (mention.tense == Tense.UNKNOWN or not _STAMPS.isdisjoint(words))
