"""Tagged sentences rewritten in styles of which the treebanks have little, such as questions."""

import re
from random import Random

from analysis.corpora.treebanks import UNKNOWN, Sentence
from analysis.training.profiles import inflections
from timegraph.analyser.lexicon import lemmatise

Pairs = list[tuple[str, str]]
_OPENERS = [
    [(word, tag) for word, _, tag in (pair.partition("/") for pair in opener.split())]
    for opener in """
        When/WRB; When/WRB; When/WRB; When/WRB; When/WRB; How/WRB long/RB; How/WRB long/RB; ; ;
        In/IN what/WDT year/NN; In/IN which/WDT month/NN; On/IN what/WDT date/NN; What/WDT day/NN;
        For/IN how/WRB many/JJ years/NNS; How/WRB many/JJ days/NNS; Until/IN when/WRB; Why/WRB;
        Since/IN when/WRB; At/IN what/WDT time/NN; What/WDT year/NN
    """.split(";")
]
_AUXILIARIES = frozenset("was were is are has have had will would".split())
_SUBJECT_TAG = re.compile(r"NN.*|DT|JJ.?|CD|POS|PRP\$?|HYPH|IN|CC|")


def _sentence(pairs: Pairs) -> Sentence:
    first, *rest = [word for word, _ in pairs]
    return Sentence([first[0].upper() + first[1:], *rest], [tag for _, tag in pairs])


def _clause(sentence: Sentence) -> tuple[Pairs, Pairs] | None:
    """The subject and the predicate, if the sentence opens plainly with them."""
    pairs = list(zip(sentence.words, sentence.tags, strict=True))
    verb = next((at for at, (_, tag) in enumerate(pairs) if not _SUBJECT_TAG.fullmatch(tag)), 0)
    if not 0 < verb < 10 or pairs[verb][1] not in ("VBD", "VBZ", "VBP", "MD"):
        return None
    if pairs[0][1] in ("IN", "CC") or not pairs[verb - 1][1].startswith(("NN", "PRP")):
        return None
    ends = (at for at in range(verb, len(pairs)) if pairs[at][1] in (",", ".", ":", "``", "CC"))
    return pairs[:verb], pairs[verb : next(ends, len(pairs))]


def _shortened(predicate: Pairs, random: Random) -> Pairs:
    cuts = [
        at
        for at, (_, tag) in enumerate(predicate)
        if at and tag in ("IN", "TO", "WDT", "WP", "WRB") and predicate[at - 1][1][:1] in "NVC"
    ]
    return predicate[: random.choice([*cuts[:3], 16])]


def question(sentence: Sentence, random: Random) -> Sentence | None:
    """From "The strike ended in May", "When did the strike end?"."""
    if not (clause := _clause(sentence)):
        return None
    subject, predicate = clause
    (verb, tag), *rest = _shortened(predicate, random)
    if subject[0][1] not in ("NNP", "NNPS", UNKNOWN):
        subject[0] = (subject[0][0].lower(), subject[0][1])
    if verb in _AUXILIARIES and (verb[0] != "h" or "VBN" in [tag for _, tag in rest[:2]]):
        body = [(verb, tag), *subject, *rest]
    elif tag == "VBD" and verb != "said":
        body = [("did", "VBD"), *subject, (lemmatise(verb.lower(), tag), "VB"), *rest]
    else:
        return None
    if verb in ("is", "are") and random.random() < 0.7:
        return None
    return _sentence(random.choice(_OPENERS) + body + [("?", ".")] * (random.random() > 0.15))


def headline(sentence: Sentence, random: Random) -> Sentence | None:
    """From "The union ended a strike", "Union ends strike"."""
    if not (clause := _clause(sentence)) or clause[0][-1][1] == "PRP":
        return None
    subject, predicate = clause
    (verb, tag), *rest = _shortened(predicate, random)
    lemma = lemmatise(verb.lower(), tag)
    if lemma == "be" and rest and rest[0][1] in ("VBN", "TO"):
        verbs = []
    elif tag == "MD" or lemma in ("be", "have", "do") or "VBD" in [tag for _, tag in rest]:
        return None
    elif tag != "VBD":
        verbs = [(verb, tag)]
    else:
        plural = subject[-1][1].endswith("S")
        verbs = [(lemma, "VBP") if plural else (inflections(lemma)[1], "VBZ")]
    pairs = [pair for pair in subject + verbs + rest if pair[0].lower() not in ("a", "an", "the")]
    return _sentence(pairs)


def without_comma(sentence: Sentence, random: Random) -> Sentence | None:
    """From "After the vote failed, he left", the same as many write it, with no comma."""
    if sentence.tags[0] not in ("IN", "WRB") or "," not in sentence.tags or random.random() < 0.5:
        return None
    pairs = list(zip(sentence.words, sentence.tags, strict=True))
    comma = sentence.tags.index(",")
    if "VBD" not in sentence.tags[:comma]:
        return None
    return _sentence(pairs[:comma] + pairs[comma + 1 :])
