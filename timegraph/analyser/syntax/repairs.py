"""Mends the tagger's slips where the words around them show what was meant."""

from __future__ import annotations

from timegraph.analyser import lexicon
from timegraph.analyser.syntax import words
from timegraph.analyser.syntax.verbs import is_auxiliary
from timegraph.analyser.tokens import Tokens

_FINITE_TAGS = frozenset(("VB", "VBD", "VBN", "VBP", "VBZ", "MD"))  # or easily mistaken for one
_TENSED_TAGS = _FINITE_TAGS - {"VB", "VBN"}
_VERB_TAGS = _FINITE_TAGS | {"VBG"}
_NOUN_ENDS = frozenset(("NN", "NNS", "NNP", "NNPS", "PRP", "CD"))
_NEARBY = frozenset(("neighbouring", "neighboring", "adjoining", "outlying"))
_WATCHED = words.PARTICLES | _NEARBY | {"over", "that", "her", "once", "live", "work"}
_OPENS_CLAUSE = frozenset(("that", "which", "who", "when", "while", *words.CLAUSE_PREPOSITIONS))


def repair_tags(tokens: Tokens, tags: list[str], labels: dict[int, int]) -> list[str]:
    tags, lower = list(tags), tokens.lower
    for at in [at for at, word in enumerate(lower[:-1]) if word in _WATCHED and at]:
        tags[at] = _in_context(lower, tags, at)
    for at in [at for at, tag in enumerate(tags[:-1]) if tag in ("VBN", "VBD", "NN") and at]:
        if tags[at] == "NN":
            if tags[at + 1] == "NNP" and tokens.words[at].istitle():
                tags[at] = "NNP"
        elif tags[at - 1] == "VBG" and _is_subject_gerund(lower, tags, at - 1):
            tags[at - 1 : at + 1] = "NN", "VBD"
        elif tags[at + 1] in ("NN", "NNS", "JJ") and _expects_noun(lower, tags, at):
            tags[at] = "JJ"  # "thousands of freed slaves"
        elif tags[at + 1] == "VBG" and lower[at - 1] == "of" and lexicon.noun_class(lower[at + 1]):
            tags[at : at + 2] = "JJ", "NN"  # "a night of confused fighting"
    for first, stop in tokens.sentences:
        if first in labels and ";" in lower[labels[first] + 1 : stop]:
            stop = lower.index(";", labels[first] + 1)  # the label dates the first clause
        if is_question(lower, first, stop):
            _restore_question_verb(tokens, tags, first, stop)
        elif _FINITE_TAGS.isdisjoint(tags[first:stop]):
            _restore_verb(tokens, tags, labels.get(first, first), stop, first in labels)
        elif _TENSED_TAGS.isdisjoint(tags[first:stop]) and lower[stop - 1] == ".":
            _restore_verb_after_comma(tokens, tags, first, stop)
        elif tags[first] in ("VBN", "VBD", "VBG") and not is_auxiliary(lower[first]):
            tags[first] = _opening_participle(lower[first:stop], tags[first:stop])
    return tags


def is_question(lower: list[str], first: int, stop: int) -> bool:
    """People often leave the question mark off."""
    if "?" in lower[max(first, stop - 2) : stop] or lower[first] == "did":
        return True
    return lower[first] in ("when", "how") and not {"did", "was", "does", "is"}.isdisjoint(
        lower[first + 1 : min(stop, first + (2 if lower[first] == "when" else 3))]
    )


def _in_context(lower: list[str], tags: list[str], at: int) -> str:
    word, before, after = lower[at], tags[at - 1], tags[at + 1]
    if word == "that":
        if after == "VBN" and before in _NOUN_ENDS and tags[at + 2 : at + 3] in (["IN"], ["TO"]):
            after = tags[at + 1] = "VBD"  # "a run that dated from May"
        if after in ("VBD", "VBZ", "VBP", "MD") and before in _NOUN_ENDS:
            return "WDT"
        opens_clause = after in ("DT", "PRP", "NNS", "PRP$") or (after == "NNP" and before != "IN")
        return "IN" if tags[at] == "DT" and opens_clause else tags[at]
    if word in _NEARBY:
        return "JJ"
    if word == "work":
        goes_back = at > 1 and lower[at - 2].startswith(("return", "back"))
        return "NN" if goes_back and lower[at - 1] == "to" else tags[at]
    if word == "her":
        return "PRP" if after in ("DT", "IN", "TO") else tags[at]
    if word == "live":
        return "RP" if lexicon.lemmatise(lower[at - 1], "VBD") == "go" else tags[at]
    if word == "once":
        return "IN" if after in ("DT", "PRP") and before not in _VERB_TAGS else tags[at]
    follows_verb = before in _VERB_TAGS and lower[at - 1] not in words.BE
    phrasal = follows_verb and f"{lexicon.lemmatise(lower[at - 1], 'VBD')} {word}"
    is_adverb = tags[at] == "RB" or after == "IN"
    is_adverb |= word in ("up", "out") and lexicon.verb_class(phrasal or "") not in ("", "motion")
    is_adverb |= phrasal in ("take over", "hand over")
    return "RP" if follows_verb and is_adverb and lower[at + 1] not in ("of", "to") else tags[at]


def _is_subject_gerund(lower: list[str], tags: list[str], at: int) -> bool:
    """As in "and digging started"."""
    opens = not at or tags[at - 1] in ("CC", ",", ".", ":", "IN", "WRB", "CD")
    if not opens or is_auxiliary(lower[at]) or lower[at] == "getting":
        return False
    return lexicon.lemmatise(lower[at + 1], "VBD") in words.ASPECTUAL


def _expects_noun(lower: list[str], tags: list[str], at: int) -> bool:
    word, tag = lower[at - 1], tags[at - 1]
    if is_auxiliary(lower[at]) or (tags[at] == "VBD" and word not in ("of", "to", "by", "with")):
        return False
    if tag in ("IN", "TO"):
        return word not in words.SUBORDINATORS and word not in ("as", "once")
    return tag.startswith("VB") and not is_auxiliary(word) and word not in ("got", "get", "became")


def _could_be_verb(tokens: Tokens, at: int, tag: str) -> bool:
    word = tokens.words[at]
    return word.islower() and bool(lexicon.verb_class(lexicon.lemmatise(word, tag)))


def _restore_question_verb(tokens: Tokens, tags: list[str], first: int, stop: int) -> None:
    """The word "did" promises a bare verb after the subject: "When did the strike end?"."""
    lower = tokens.lower
    do = next((at for at in range(first, stop) if lower[at] in words.DO), stop)
    candidates: list[int] = []
    for at in range(do + 2, stop):
        if lower[at] in _OPENS_CLAUSE and candidates:
            break
        after_noun = tags[at - 1] in _NOUN_ENDS or tags[at - 1] in ("RB", "JJ")
        if tags[at] in ("VB", "VBP") and lower[at - 1] != "to":
            if tags[at - 1] not in ("DT", "POS", "PRP$"):
                return
            tags[at] = "NN"
        elif after_noun and lexicon.lemmatise(lower[at], "VBD") == lower[at]:
            is_open_class = tags[at].startswith(("NN", "JJ", "VB"))
            if is_open_class and _could_be_verb(tokens, at, "VB"):
                candidates.append(at)
    if candidates:
        # In "the peace march end" the verb is the last word of the first run.
        verb = next(at for at in candidates if at + 1 not in candidates)
        tags[verb] = "VB"


def _restore_verb(tokens: Tokens, tags: list[str], first: int, stop: int, labelled: bool) -> None:
    """A sentence or headline with no verb: "The treaty ends the war", "Arden wins contract"."""
    is_sentence = labelled or tokens.lower[stop - 1] == "."
    for at in range(first + 1, stop):
        word = tokens.lower[at]
        if tags[at - 1] not in _NOUN_ENDS or tags[at] not in ("NN", "NNS", "JJ"):
            continue
        is_past = lexicon.lemmatise(word, "VBD") != word and not word.endswith(("s", "ing"))
        following = tags[at + 1] if at + 1 < stop else "."
        ends_noun = (
            is_sentence
            and not following.startswith("NN")
            and tokens.lower[at + 1 : at + 2] != ["of"]
        )
        tag = "VBD" if is_past else "VBZ"
        if is_past:
            fits = is_sentence or not lexicon.noun_class(word)
        elif word in words.UNCHANGED_IN_PAST:  # "The dam burst."
            tag, fits = "VBD", ends_noun
        elif labelled and tags[at] == "NN" and tags[at - 1] in ("NNS", "NNPS"):  # "Troops land"
            tag, fits = "VBP", ends_noun
        elif tags[at] == "NNS":
            has_object = following in ("DT", "PRP$", "NNP", "CD", "$") or (
                tags[at - 1] == "NNP" and following in ("NN", "NNS", "JJ")
            )
            is_no_noun = not lexicon.noun_class(lexicon.lemmatise(word, "NNS"))
            fits = has_object or is_no_noun or (is_sentence and following in ("IN", "."))
        else:
            continue
        if fits and _could_be_verb(tokens, at, tag):
            tags[at] = tag
            return


def _restore_verb_after_comma(tokens: Tokens, tags: list[str], first: int, stop: int) -> None:
    """As in "the first phase, finished in May, cost $4 million"."""
    commas = [at for at in range(first, stop - 2) if tokens.lower[at] == ","]
    for at in commas[1:2]:
        tag = {"NN": "VBD", "NNS": "VBZ"}.get(tags[at + 1])
        if (
            tag
            and tags[at + 2] in ("DT", "CD", "$", "PRP$")
            and _could_be_verb(tokens, at + 1, tag)
        ):
            tags[at + 1] = tag


def _opening_participle(lower: list[str], tags: list[str]) -> str:
    """It may belong to the subject: "Continued unrest ended it", "Fighting in Lyon went on"."""
    verb = next((at for at in range(1, len(tags)) if tags[at] in _FINITE_TAGS), None)
    if verb is None:
        return tags[0]
    if tags[0] != "VBG":
        is_title = lower[0] in ("elected", "appointed", "named", "crowned") and "," in lower[:verb]
        return "JJ" if tags[1] in ("NN", "NNS") and not is_title else tags[0]
    has_no_object = verb == 1 or tags[1] in ("IN", "RB")
    is_subject = has_no_object and {",", "he", "she", "they"}.isdisjoint(lower[:verb])
    return "NN" if is_subject and (verb == 1 or lexicon.noun_class(lower[0])) else tags[0]
