"""What the clause round an expression says about it: its tense, and whether it is an aside.

These are read from the words alone, so that finding times needs no tagger.
"""

from __future__ import annotations

from enum import Enum
from itertools import pairwise, takewhile

from timegraph.analyser.times.quantities import ends_phrase
from timegraph.analyser.times.rules import Around
from timegraph.analyser.times.words import FUNCTION_WORDS, word_set


class Tense(Enum):
    PLUPERFECT = "had left"
    PAST = "left"
    PERFECT = "has left"
    PRESENT = "leaves"
    INTENDED = "agreed to leave"  # a past verb with something still to come
    ABANDONED = "had been due to leave"
    FUTURE = "will leave"
    UNKNOWN = ""


_HEADING_TOKENS = 16
_STOPS = (".", '"', "?", "!")
_FUTURE = word_set("will shall 'll wo gonna")
_PLANNING = word_set(
    """scheduled expected due slated planned plans plan planning expects expect intends hopes
    payable effective upcoming postponed rescheduled adjourned expires expire begins starts opens
    resumes"""
)
_INTENDING = word_set(
    """was were agreed decided promised vowed pledged asked ordered called offered threatened voted
    invited told urged hoped wanted intended proposed prepared chose sought required summoned said
    announced aimed arranged forecast"""
)
_UNCHANGING = word_set("cut put set beat hurt let split read cast spread burst upset")
_MODALS = word_set("would could should might must can may")
_PRESENT = word_set(
    """is are am 're 'm does says ends takes goes comes meet meets faces remains arrives leaves
    closes concludes continues runs finishes"""
)
_BE = word_set("be been being is are was were get")
_IRREGULAR_PAST = word_set(
    """was were did said told took came went gave made met won lost left fell rose began broke
    brought bought built caught chose drew drove fled flew fought found got grew held hit kept knew
    led paid ran sank sat saw sent shot sold spent spoke stood struck swept threw withdrew wrote
    became shook slid stole swore tore woke wore overthrew undertook quit shut born taken given
    seen known gone done begun broken chosen drawn driven fallen grown risen shown spoken stolen
    sworn thrown written sunk flown heard felt sought laid burnt blew froze dealt slain arose been
    sang sung rang rung ate eaten forgot forgotten hid hidden rode ridden hung lain slept taught
    thought understood worn torn beaten borne sprang sprung bent lent meant dug stuck swam wept
    withdrawn overthrown undertaken withheld upheld rebuilt retook retaken overtook oversaw"""
)
_NOT_PAST = word_set("need speed hundred indeed united proceed exceed succeed red bed feed seed")
_DETERMINERS = word_set("the a an its his her their 's")
_BEFORE_ADJECTIVES = _DETERMINERS | word_set("of in for with on from by - million some")
_ADVERBS = word_set(
    "not n't also already just never still only then first now since last once ever yet long"
)
_DEFERRING = word_set("extended delayed deferred put pushed moved set remain stay wait")
_COMPARING = word_set("from compared than versus vs. against up down rose fell % percent $")
_CLAUSE_OPENERS = word_set(", that who which when after because said he she it they")
_LOOKING_AWAY = word_set("back writing speaking interviewed")
_CONTRASTING = word_set("compared opposed unlike originally previously formerly")
_AWAITED = word_set("planned slated scheduled upcoming forthcoming impending")
_RELATIVES = word_set("who which whose as")
_SLIPPED_IN = _RELATIVES | word_set("when after while having although though where")
_AUXILIARIES = word_set("had has have is are")
_REPORTING = word_set("said says told added")


def _is_past_form(word: str) -> bool:
    return (
        word in _IRREGULAR_PAST
        or word in _UNCHANGING
        or (word.endswith("ed") and word not in _NOT_PAST)
    )


def _group_tense(words: list[str], index: int) -> Tense | None:
    """The tense of the verb group that ends at a word, if one does."""
    word = words[index]
    before = words[index - 1] if index else ""
    if word in _PLANNING and "had" in words[max(index - 3, 0) : index]:
        return Tense.ABANDONED
    if word in _PLANNING and before not in _DETERMINERS and before != "to":
        over = word in ("planned", "expected", "slated", "scheduled", "due")
        over = over and not {"was", "were"}.isdisjoint(words[max(index - 2, 0) : index])
        return Tense.INTENDED if over else Tense.FUTURE
    if word in _FUTURE:
        return Tense.FUTURE
    if word == "set" and words[index + 1 : index + 2] in (["to"], ["for"]):
        return Tense.FUTURE
    if word in _UNCHANGING and before == "to":
        return None
    if word in _MODALS:
        return Tense.INTENDED
    if word in _PRESENT or word in ("has", "have"):
        return Tense.PRESENT
    if word == "had":
        return Tense.PAST
    if not _is_past_form(word) or before in _BEFORE_ADJECTIVES:
        return None
    for auxiliary in reversed(words[max(index - 4, 0) : index]):
        if auxiliary == "had":
            return Tense.PLUPERFECT
        if auxiliary in ("has", "have", "having"):
            return Tense.PERFECT
        if auxiliary in _FUTURE:
            return Tense.FUTURE
        if auxiliary in _MODALS or auxiliary == "to":
            return Tense.INTENDED
        if not (auxiliary in _BE or auxiliary in _ADVERBS or auxiliary.endswith("ly")):
            break
    return Tense.PAST


def tense(around: Around) -> Tense:
    """The tense of the nearest verb before the expression or, failing that, of the first after."""
    words = around.words_before(30)
    infinitive = False
    for index in range(len(words) - 1, -1, -1):
        word = words[index]
        if word == "to" and index + 1 < len(words):
            following = words[index + 1]
            plain = around.tokens.words[around.first - len(words) + index + 1].islower()
            verb = following == "be" or (following not in FUNCTION_WORDS and following[-1] != "s")
            infinitive = infinitive or (plain and following.isalpha() and verb)
        elif found := _group_tense(words, index):
            if word in _REPORTING and words[-1] in ("the", "that", "a", "its"):
                break  # the expression opens what is reported
            if (
                found == Tense.PAST
                and (index >= len(words) - 4 or words[-1] == "until")
                and _is_present_passive(words, index)
            ):
                return Tense.PRESENT
            if found == Tense.PAST and _is_under_will(words, index):
                return Tense.FUTURE
            if infinitive and found == Tense.PRESENT:
                return Tense.FUTURE
            if infinitive and found in (Tense.PAST, Tense.PERFECT) and word in _INTENDING:
                return Tense.INTENDED
            return found
        elif word == ";":
            break
    else:
        if "to" in words[1:-1] and in_heading(around) and _announces(words):
            return Tense.FUTURE
    return _tense_to_come(around.words_after(40))


def _tense_to_come(words: list[str]) -> Tense:
    """The tense of the first verb, passing over any clause that is slipped in before it."""
    resumes, relative = 0, False
    for index, word in enumerate(words):
        if index < resumes:
            continue
        if word in _SLIPPED_IN and words[index - 1 : index] == [","] and "," in words[index:]:
            resumes = words.index(",", index)
            continue
        relative = relative or word in ("who", "which", "that")
        found = _group_tense(words, index)
        if not found or (word in _AUXILIARIES and _verb_follows(words, index)):
            continue
        if found == Tense.PAST and _is_present_passive(words, index):
            return Tense.PRESENT
        return Tense.PAST if relative and found == Tense.PLUPERFECT else found
    return Tense.UNKNOWN


def _announces(words: list[str]) -> bool:
    """As in the headline "Mayor to speak Friday", where nothing before "to" looks like a verb."""
    at = words.index("to", 1)
    plain = words[at + 1].isalpha() and words[at + 1] not in FUNCTION_WORDS - {"be"}
    others = [*words[1 : at - 1], words[at + 1]]
    return plain and not any(word.endswith("s") and not word.endswith("ss") for word in others)


def _is_under_will(words: list[str], index: int) -> bool:
    """As in "will redeem its *preferred* shares on 3 May", "will be cut off and *restored* on"."""
    if words[index - 1 : index] == ["and"] and "be" in words[:index]:
        since = words[index - words[index - 1 :: -1].index("be") - 2 : index]
        return bool(since) and since[0] in _FUTURE and _CLAUSE_OPENERS.isdisjoint(since)
    noun = words[index + 1] if index + 1 < len(words) else ""
    if not noun.isalpha() or noun in FUNCTION_WORDS or not words[index].endswith("ed"):
        return False
    clause = takewhile(lambda word: word not in _CLAUSE_OPENERS, reversed(words[:index]))
    return not _FUTURE.isdisjoint(clause)


def _is_present_passive(words: list[str], index: int) -> bool:
    return not {"is", "are"}.isdisjoint(words[max(index - 2, 0) : index])


def _verb_follows(words: list[str], index: int) -> bool:
    return any(_is_past_form(word) or word in _PLANNING for word in words[index + 1 : index + 4])


def in_brackets(around: Around) -> bool:
    if around.after() == "]" and around.opens_item:
        return False  # "[14:05] Disk fills up"
    words = around.words_before(25)
    return words.count("(") + words.count("[") > words.count(")") + words.count("]")


def in_heading(around: Around) -> bool:
    """Whether it stands in a short paragraph that is no sentence."""
    first, stop = around.sentence
    tokens = around.tokens
    alone = first in tokens.paragraph_starts and stop in tokens.paragraph_starts
    return alone and stop - first <= _HEADING_TOKENS and tokens.lower[stop - 1] not in _STOPS


def follows_heading(around: Around, since: int) -> bool:
    """Whether a paragraph short enough for a heading stands between a token and the expression."""
    breaks = sorted(around.tokens.paragraph_starts.intersection(range(since, around.first + 1)))
    return any(
        stop - first <= _HEADING_TOKENS and around.tokens.lower[stop - 1] not in _STOPS
        for first, stop in pairwise(breaks)
    )


def is_in_main_clause(around: Around) -> bool:
    return not is_aside(around, Tense.PAST) and _RELATIVES.isdisjoint(around.words_before(20))


def is_fronted(around: Around) -> bool:
    """Whether it opens its sentence, and so sets the scene."""
    return around.first - around.sentence[0] <= 3


def opens_paragraph(around: Around) -> bool:
    """Whether its sentence starts a new line."""
    return around.tokens.opens_line(around.sentence[0])


def is_aside(around: Around, clause_tense: Tense) -> bool:
    """Whether it dates something off the main line of the story, which then stays where it is."""
    before = around.before()
    if in_brackets(around) or before in ("since", "until", "till", "than", "for"):
        return True
    if clause_tense == Tense.PLUPERFECT:
        return before != "by"  # "by June they had left" says how far the story has come
    words = around.words_before(12)
    if before == "in" and around.before(2) in _LOOKING_AWAY:
        return True
    *earlier, clause = (part.split() for part in f"{' '.join(words)} ".split(" , "))
    if not _CONTRASTING.isdisjoint(clause):
        return True
    if earlier and clause and around.after() in (",", ".", ";"):
        if clause[0] in _RELATIVES:
            return True
        resumes = len(earlier) > 1 and not _RELATIVES.isdisjoint(earlier[-1][:1])
        if _is_past_form(clause[0]) and around.after() == "," and not resumes:
            return True  # "the firm, founded in 1990, ..."
    return is_attribute(around) or (before == "of" and around.before(2) != "as")


def is_attribute(around: Around) -> bool:
    """Whether it describes a noun, as in "the 1905 revolution" or "Monday's vote"."""
    if around.after() == "'s":
        return True
    if not around.before() and _is_past_form(around.after()):
        return False  # "The year 1958 began badly"
    determined = around.before() in _DETERMINERS or around.text[:4].lower() == "the "
    return (
        determined
        and not ends_phrase(around)
        and not around.name_after
        or (around.before() in _DETERMINERS and around.name_after)
    )


def follows_verb(around: Around) -> bool:
    """Whether it plainly dates its clause: "closed the road on 3 May", "On 3 May it closed"."""
    words = around.words_before(9)
    if around.first - around.sentence[0] <= 2:
        return True
    if around.before() not in ("on", "in", "at", "during") and not _is_past_form(around.before()):
        return False
    for index in range(len(words) - 1, -1, -1):
        if _group_tense(words, index):
            return True
        if words[index] in (",", "that", "which", "for", "be"):
            break
    return False


def is_plan(around: Around) -> bool:
    """Whether it dates what is only meant or arranged to happen."""
    words = around.words_before(12)
    if not (_PLANNING | _FUTURE | _DEFERRING | {"would"}).isdisjoint(words):
        return True
    return "to" in words and around.before() in ("by", "until", "before")


def is_of_something_planned(around: Around) -> bool:
    """As in "the planned visit in May"."""
    words = around.words_before(10)
    return any(word in _AWAITED and before in _DETERMINERS for before, word in pairwise(words))


def compares_figures(around: Around) -> bool:
    if "-" in around.text:  # "the year-ago quarter"
        return True
    words = around.words_before(25) + around.words_after(12)
    return not _COMPARING.isdisjoint(words)
