"""Scores the shallow parser: chunks on CoNLL-2000, attachment on UD-EWT, both on our own tags.

python -m analysis.evaluation.syntax [--test]
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from analysis.corpora.texts import members
from analysis.corpora.treebanks import Sentence, conll2000, ewt, project
from timegraph.analyser.syntax import Chunk, Parse, parse
from timegraph.analyser.tagger import tag
from timegraph.analyser.times import times_in

Span = tuple[str, int, int]  # a chunk type and a half-open range of the corpus's words
_CONLL_TYPES = {"NP": "NP", "VG": "VP", "PREP": "PP", "SUB": "SBAR", "ADJ": "ADJP", "ADV": "ADVP"}
_MODIFIERS = ("obl", "nmod", "advmod")
_DEVELOPMENT_SENTENCES = 2000  # of the training split, which the tagger has seen


@dataclass(frozen=True)
class Arc:
    head: int  # -1 for the root
    relation: str


def parse_sentence(sentence: Sentence) -> tuple[Parse, list[int]]:
    """Our parse, and the corpus word in which each of our tokens starts."""
    tokens, _, sources = project(sentence)
    return parse(tokens, tag(tokens), times_in(tokens, None)), sources


def gold_chunks(labels: Sequence[str]) -> set[Span]:
    """
    >>> sorted(gold_chunks(["B-NP", "I-NP", "B-VP", "O"]))
    [('NP', 0, 2), ('VP', 2, 3)]
    """
    edges = [at for at, label in enumerate(labels) if not label.startswith("I-")] + [len(labels)]
    spans = zip(edges, edges[1:], strict=False)
    return {(labels[first][2:], first, stop) for first, stop in spans if labels[first] != "O"}


def _pieces(chunk: Chunk, parsed: Parse) -> Iterator[Span]:
    """CoNLL cuts at a possessive, at a particle and within "out of", and has no type for times."""
    first, stop, tags = chunk.first, chunk.stop, parsed.tags
    kind = _CONLL_TYPES.get(chunk.kind, "")
    if chunk.kind == "WH":
        kind = "ADVP" if tags[first] == "WRB" else "NP"
    elif chunk.kind == "TIME":
        is_adverb = tags[stop - 1].startswith("RB") or parsed.tokens.lower[stop - 1] == "ago"
        if is_adverb:
            yield "ADVP", stop - 1, stop
            stop -= 1
        kind = "NP"
    elif chunk.kind == "PREP" and stop - first == 2:
        yield kind, first, first + 1
        first += 1
    elif tags[stop - 1] == "RP":
        yield "PRT", stop - 1, stop
        stop -= 1
    if kind == "NP":
        for at in range(first + 1, stop):
            if tags[at] == "POS":
                yield kind, first, at
                first = at
    if kind and stop > first:
        yield kind, first, stop


def our_chunks(parsed: Parse, sources: list[int]) -> set[Span]:
    """Our chunks in CoNLL's conventions, where "began to withdraw" is one verb phrase."""
    spans: list[Span] = []
    for chunk in parsed.chunks:
        for kind, first, stop in _pieces(chunk, parsed):
            first, stop = sources[first], sources[stop - 1] + 1
            continues = kind == "VP" and chunk.role in ("infinitive", "participle")
            if continues and spans and spans[-1][0] == "VP" and spans[-1][2] == first:
                first = spans.pop()[1]
            spans.append((kind, first, stop))
    return set(spans)


def score_chunks(sentences: Sequence[Sentence]) -> Counter[tuple[str, str]]:
    counts: Counter[tuple[str, str]] = Counter()
    for sentence in sentences:
        gold, ours = gold_chunks(sentence.chunks), our_chunks(*parse_sentence(sentence))
        for column, spans in (("gold", gold), ("ours", ours), ("both", gold & ours)):
            counts.update((name, column) for kind, _, _ in spans for name in (kind, "all"))
    return counts


def ewt_arcs(part: str) -> Iterator[list[Arc]]:
    for _, data in members("ud-ewt.tar.xz", f"{part}.conllu"):
        for block in data.decode().strip().split("\n\n"):
            rows = [line.split("\t") for line in block.splitlines() if re.match(r"\d+\t", line)]
            yield [Arc(int(row[6]) - 1, row[7]) for row in rows]


def judge_attachments(sentence: Sentence, arcs: list[Arc]) -> Iterator[tuple[str, int, bool]]:
    """Each subject, object and time of the treebank: its kind, its word, and whether we agree.

    A word counts as found if it lies in our chunk. Relative and question words are not judged.
    """
    parsed, sources = parse_sentence(sentence)
    chunk_of = dict(zip(sources, parsed.chunk_at, strict=True))
    copulas = {arc.head: at for at, arc in enumerate(arcs) if arc.relation == "cop"}
    for at, arc in enumerate(arcs):
        chunk, governor = chunk_of.get(at), chunk_of.get(copulas.get(arc.head, arc.head))
        relation = arc.relation.partition(":")[0]
        if chunk is None or governor is None or sentence.tags[at] in ("WDT", "WP"):
            continue
        has_verb = arc.head in copulas or sentence.tags[arc.head].startswith("VB")
        if relation == "nsubj" and has_verb:
            yield "subject", at, governor.subject is chunk
        elif relation == "obj" and has_verb:
            yield "object", at, governor.object is chunk
        elif chunk.kind == "TIME" and chunk is not governor and relation in _MODIFIERS:
            parent = chunk.parent
            if parent and parent is not governor and chunk.role == "conjunct":
                parent = parent.parent  # the treebank hangs both ends of a range on the verb
            yield "time", at, parent is governor or parent is chunk_of.get(arc.head)


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--test", action="store_true", help="score CoNLL-2000's test split")
    if arguments.parse_args().test:
        title, sentences = "test", conll2000("test")
    else:
        title, sentences = "train, first part", conll2000("train")[:_DEVELOPMENT_SENTENCES]
    counts = score_chunks(sentences)
    print(f"{f'CoNLL-2000 {title}':30}{'chunks':>8}{'P':>7}{'R':>7}{'F1':>7}")
    for kind in ("all", *_CONLL_TYPES.values(), "PRT"):
        gold, ours, both = (counts[kind, column] for column in ("gold", "ours", "both"))
        scores = both / max(ours, 1), both / gold, 2 * both / (gold + ours)
        print(f"{kind:30}{gold:8}" + "".join(f"{100 * score:7.1f}" for score in scores))
    verdicts = Counter(
        (kind, right)
        for sentence, arcs in zip(ewt("dev"), ewt_arcs("dev"), strict=True)
        for kind, _, right in judge_attachments(sentence, arcs)
    )
    print(f"\n{'UD-EWT dev':30}{'arcs':>8}{'right':>7}")
    for kind in ("subject", "object", "time"):
        total = verdicts[kind, True] + verdicts[kind, False]
        print(f"{kind:30}{total:8}{100 * verdicts[kind, True] / total:7.1f}")


if __name__ == "__main__":
    main()
