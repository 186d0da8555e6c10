"""Trains the signal tagger on AQUAINT and TimeBank.

AQUAINT's annotators marked a signal only where they drew a link from it, and TempEval-3's TimeBank
has none. So the labels are filled out by the TimeML guidelines, from the gold times and events.
"""

from collections.abc import Iterator

from analysis.corpora.texts import timeml
from analysis.training.events import parse_text
from analysis.training.rrm import train
from timegraph.analyser.events import SIGNALS_FILE
from timegraph.analyser.events.decoding import encode_spans
from timegraph.analyser.events.features import token_span
from timegraph.analyser.events.signals import connectives, signal_examples
from timegraph.analyser.syntax.structure import Parse
from timegraph.analyser.syntax.words import COMPARING, ORDERING
from timegraph.vocabulary.document import Document

_OF_CLAUSES = ORDERING | {"when", "while", "whilst", "once", "as soon as", "whenever"}
_NOT_OF_TIMES = (COMPARING - {"from"}) | {"of", "with", "that", "like", "as", "if", "because"}


def signal_spans(document: Document, parsed: Parse) -> Iterator[tuple[int, int]]:
    tokens = parsed.tokens
    yield from (token_span(tokens, signal.start, signal.end) for signal in document.signals)
    times = {token_span(tokens, timex.start, timex.end)[1] for timex in document.timexes}
    for chunk, following, words in connectives(parsed):
        before_time = chunk.kind == "PREP" and following.kind == "TIME" and following.stop in times
        if words in _OF_CLAUSES or (before_time and words not in _NOT_OF_TIMES):
            yield chunk.first, chunk.stop


def main() -> None:
    features: list[tuple[str, ...]] = []
    labels: list[str] = []
    for document in timeml("tempeval3/aquaint") + timeml("tempeval3/timebank"):
        parsed, _ = parse_text(document.text)
        tags = encode_spans(signal_spans(document, parsed), len(parsed.tags))
        tokens, examples = signal_examples(parsed)
        features += examples
        labels += map(str, tags[tokens])
    train(features, labels, regularisation=0.5).save(SIGNALS_FILE)


if __name__ == "__main__":
    main()
