"""Trains the tagger on CoNLL-2000, UD-EWT and Brown, with questions and headlines made of them."""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import chain
from random import Random

import numpy as np

from analysis.corpora.treebanks import UNKNOWN, Sentence, conll2000, ewt, project, tagged_brown
from analysis.training.hashed import train_hashed
from analysis.training.restyle import headline, question, without_comma
from timegraph.analyser.learning.hashed import Arrays, HashedModel, Indices, code, sentence_numbers
from timegraph.analyser.learning.rrm import pack_words
from timegraph.analyser.lexicon import lemmatise
from timegraph.analyser.tagger import (
    FIRST_PASS,
    SECOND_PASS,
    TAGGER_FILE,
    TAGS,
    add_guesses,
    word_coder,
    word_grid,
)
from timegraph.analyser.tokens import Tokens

Tagged = tuple[Tokens, list[str]]
CASELESS_SHARE = 0.15
STYLES = (question, headline, without_comma)


def corrected(sentence: Sentence) -> Sentence:
    """CoNLL-2000's machine tags, mended or withdrawn where its true chunks contradict them."""
    tags = list(sentence.tags)
    for at, (tag, chunk) in enumerate(zip(sentence.tags, sentence.chunks, strict=True)):
        kind = chunk[2:]
        if kind == "PRT":
            tags[at] = "RP"
        elif chunk == "I-VP" and tag in ("VBD", "VBP", "NN"):
            before = next(i for i in range(at - 1, -2, -1) if tags[i] != "RB" or i < 0)
            if lemmatise(sentence.words[before].lower(), tags[before]) in ("be", "have"):
                tags[at] = "VBN" if tag == "VBD" else UNKNOWN
            else:
                tags[at] = "VB" if tags[before] in ("TO", "MD") else UNKNOWN
        elif (
            (kind == "VP" and tag[:2] in ("NN", "JJ", "IN", "PO"))
            or (kind == "NP" and tag in ("VB", "VBD", "VBP", "VBZ", "MD"))
            or (kind in ("NP", "ADVP") and tag == "IN")
            or (kind in ("PP", "SBAR") and tag in ("DT", "WDT", "RP"))
        ):
            tags[at] = UNKNOWN
    return replace(sentence, tags=[tag.replace("#", "$") for tag in tags])


def usual_tags(sentences: list[Tagged]) -> dict[str, int]:
    """A code for the tags that each common word takes, the commonest first."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for tokens, tags in sentences:
        for word, tag in zip(tokens.lower, tags, strict=True):
            if tag and not word[0].isdigit():
                counts[word][tag] += 1
    usual = {}
    for word, seen in counts.items():
        if (total := seen.total()) >= 6:
            first, *others = [tag for tag, count in seen.most_common() if count >= total * 0.04]
            usual[word] = code(" ".join([first, *sorted(others)]))
    return usual


def joined(sentences: list[Tagged], random: Random) -> Tokens:
    """All the sentences as one run of tokens, some of them in lower case."""
    whole = Tokens("", [], [], [], [], [], frozenset())
    for tokens, _ in sentences:
        shift = whole.ends[-1] + 1 if whole.ends else 0
        whole.sentences.append((len(whole), len(whole) + len(tokens)))
        whole.words.extend(tokens.lower if random.random() < CASELESS_SHARE else tokens.words)
        whole.starts.extend(start + shift for start in tokens.starts)
        whole.ends.extend(end + shift for end in tokens.ends)
    return whole


def main() -> None:
    random = Random(0)
    real = [*map(corrected, conll2000("train")), *ewt("train"), *ewt("test"), *tagged_brown()]
    groups = [
        [project(made)[:2] for made in (one, *(style(one, random) for style in STYLES)) if made]
        for one in real
    ]
    usual = usual_tags([group[0] for group in groups])
    sentences = list(chain.from_iterable(groups))
    tokens = joined(sentences, random)
    numbers = {tag: number for number, tag in enumerate(TAGS)}
    gold = np.array([numbers.get(tag, -1) for _, tags in sentences for tag in tags])
    sentence = sentence_numbers(tokens.sentences)
    grid = word_grid(tokens, word_coder(usual), sentence)

    def train_first(chosen: Indices) -> HashedModel:
        codes = np.hstack([FIRST_PASS.codes(grid, part) for part in np.array_split(chosen, 100)])
        return train_hashed(
            codes, gold[chosen], len(TAGS), regularisation=10, min_count=3, min_weight=0.06
        )[0]

    # The second pass must learn from mistakes such as the first makes on text it has not seen.
    folds = np.repeat(np.arange(len(groups)) // 200 % 2, list(map(len, groups)))[sentence]
    scores = np.empty((len(gold), len(TAGS)), np.float32)
    for fold in (0, 1):
        model = train_first(np.flatnonzero((folds != fold) & (gold >= 0)))
        unseen = np.flatnonzero(folds == fold)
        scores[unseen] = model.scores(FIRST_PASS, grid, unseen)
    first = train_first(np.flatnonzero(gold >= 0))
    doubtful = add_guesses(grid, scores, sentence)[1]
    doubtful = doubtful[gold[doubtful] >= 0]
    codes = SECOND_PASS.codes(grid, doubtful)
    second = train_hashed(
        codes, gold[doubtful], len(TAGS), regularisation=40, min_count=6, min_weight=0.035
    )[0]
    arrays: Arrays = {
        "words": pack_words(usual),
        "usual": np.array(list(usual.values()), np.uint32),
        **first.to_arrays("first"),
        **second.to_arrays("second"),
    }
    np.savez(TAGGER_FILE, allow_pickle=False, **arrays)
    print(f"{len(gold):,} tokens, {len(doubtful):,} doubtful")
    print(f"{len(first.weights):,} and {len(second.weights):,} features")


if __name__ == "__main__":
    main()
