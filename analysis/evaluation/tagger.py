"""Tag accuracy on UD-EWT's development set, or with `--test` on CoNLL-2000's test set too.

Only words that our tokeniser leaves whole are counted. CoNLL-2000's tags are themselves a
tagger's, so agreement with them understates accuracy.
"""

import argparse
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from analysis.corpora.treebanks import Sentence, conll2000, ewt, project
from timegraph.analyser.tagger import tag

STYLES: dict[str, Callable[[str], str]] = {"as written": str, "lower case": str.lower}


def confusions(sentences: list[Sentence], style: Callable[[str], str]) -> Counter[tuple[str, str]]:
    counts: Counter[tuple[str, str]] = Counter()
    for sentence in sentences:
        tokens, gold, sources = project(sentence)
        found = tag(replace(tokens, words=list(map(style, tokens.words))))
        parts = Counter(sources)
        rows = zip(gold, found, sources, strict=True)
        counts.update((want, got) for want, got, source in rows if want and parts[source] == 1)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--test", action="store_true")
    corpora = {"UD-EWT dev": ewt("dev")}
    if parser.parse_args().test:
        corpora["CoNLL-2000 test"] = conll2000("test")
    for name, sentences in corpora.items():
        for style, restyle in STYLES.items():
            counts = confusions(sentences, restyle)
            wrong = Counter({pair: n for pair, n in counts.items() if pair[0] != pair[1]})
            worst = ", ".join(f"{want} as {got} {n}" for (want, got), n in wrong.most_common(6))
            print(f"{name}, {style}: {100 - 100 * wrong.total() / counts.total():.2f}% ({worst})")


if __name__ == "__main__":
    main()
