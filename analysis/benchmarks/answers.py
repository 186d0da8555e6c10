"""`ask` on a million words of Reuters, and on articles beside what a user would try instead.

The peer is an extractive reader, DistilBERT tuned on SQuAD, whose span HeidelTime normalises. It
needs torch, transformers and HeidelTime. Its time counts the reader alone, on the cores that torch
takes; ours is on one. `--test` uses the held-out articles.
"""

import argparse
import html
import re
import shutil
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from statistics import mean, median, quantiles
from typing import TypeVar

from analysis.benchmarks import heideltime
from analysis.benchmarks.stores import MILLION, built
from analysis.corpora.texts import Text, question_documents, reuters
from analysis.questions import FOLDER, Labelled, read
from analysis.questions.shared import is_right, is_sound, shared_questions
from timegraph import TimeGraph

READER = "distilbert/distilbert-base-cased-distilled-squad"
_WINDOW, _OVERLAP, _LONGEST_SPAN = 384, 128, 15  # in tokens: transformers' defaults for the task
_TIMEX = re.compile(r'<TIMEX3[^>]* value="([^"]*)"[^>]*>(.*?)</TIMEX3>', re.DOTALL)
Span = tuple[int, int]
Result = TypeVar("Result")


def timed(
    job: Callable[[Labelled], Result], questions: Sequence[Labelled]
) -> tuple[list[Result], list[float]]:
    job(questions[0])  # loading models counts for neither side
    results, seconds = [], []
    for one in questions:
        began = time.perf_counter()
        results.append(job(one))
        seconds.append(time.perf_counter() - began)
    return results, seconds


def on_reuters(words: int) -> None:
    questions = [one for one in read(FOLDER / "news.jsonl") if one.doc.startswith("reuters-")]
    asked = {one.doc for one in questions}
    with (
        tempfile.TemporaryDirectory() as folder,
        TimeGraph(shutil.copy(built(words), folder)) as graph,
    ):
        for text in reuters():
            if text.id in asked:
                graph.add(text.text, text.date, text.id)
        print(f"{len(questions)} questions on {len(graph.documents()):,} Reuters stories:")
        for label in ("each asked for the first time", "and again"):
            seconds = timed(lambda one: graph.ask(one.question), questions)[1]
            slow = quantiles(seconds, n=10)[-1]
            print(f"  {label}: median {1e3 * median(seconds):.1f} ms, 90% within {1e3 * slow:.1f}")


class Reader:
    def __init__(self) -> None:
        self._torch, transformers = import_module("torch"), import_module("transformers")
        self._tokenise = transformers.AutoTokenizer.from_pretrained(READER)
        self._model = transformers.AutoModelForQuestionAnswering.from_pretrained(READER).eval()

    def span(self, question: str, text: str) -> Span:
        """The likeliest span of any window."""
        windows = self._tokenise(
            question,
            text,
            truncation="only_second",
            max_length=_WINDOW,
            stride=_OVERLAP,
            return_overflowing_tokens=True,
            return_offsets_mapping=True,
        )
        found = []
        for number, tokens in enumerate(windows["input_ids"]):
            with self._torch.inference_mode():
                output = self._model(input_ids=self._torch.tensor([tokens]))
            places = [n for n, part in enumerate(windows.sequence_ids(number)) if part == 1]
            # The first token stands for "not in this window", and takes its share.
            starts, ends = (
                logits[0, [0, *places]].softmax(0)[1:]
                for logits in (output.start_logits, output.end_logits)
            )
            scores = starts.outer(ends).triu().tril(_LONGEST_SPAN - 1)
            first, last = divmod(int(scores.argmax()), len(places))
            offsets = windows["offset_mapping"][number]
            found.append((float(scores.max()), offsets[places[first]][0], offsets[places[last]][1]))
        return max(found)[1:]


def peer_times(text: Text) -> list[tuple[Span, str]]:
    """HeidelTime reads the whole text, so that a span is normalised in its context."""
    kind: heideltime.Kind = "narratives" if text.id.startswith("war-") else "news"
    marked = heideltime.run(text.text, (text.date or "2000-01-01")[:10], kind).timeml
    body = marked.partition("<TimeML>")[2]
    # It may change white space, so places are counted in the other characters.
    places = [n for n, character in enumerate(text.text) if not character.isspace()]
    times, count, read_to = [], 0, 0
    for timex in _TIMEX.finditer(body):
        first = count + _printed(body[read_to : timex.start()])
        count, read_to = first + _printed(timex[2]), timex.end()
        if first < count <= len(places):
            times.append(((places[first], places[count - 1] + 1), timex[1]))
    return times


def _printed(marked: str) -> int:
    return len("".join(html.unescape(marked).split()))


def normalised(span: Span, times: list[tuple[Span, str]]) -> str | None:
    """The value of the time that shares most with a span."""
    shares = [(min(span[1], end) - max(span[0], start), value) for (start, end), value in times]
    share, value = max(shares, key=lambda pair: pair[0], default=(0, ""))
    return value if share > 0 else None


def report(
    name: str, questions: Sequence[Labelled], values: Sequence[str | None], seconds: list[float]
) -> None:
    pairs = list(zip(values, questions, strict=True))
    sound = [is_sound(value, one) for value, one in pairs if value]
    print(
        f"  {name:10} right {mean(is_right(*pair) for pair in pairs):.1%},"
        f" precision {mean(sound or [False]):.1%} of {len(sound)} values,"
        f" median {median(seconds):.4f} s a question, mean {mean(seconds):.4f}",
        flush=True,
    )


def beside_peer(questions: Sequence[Labelled], with_peer: bool) -> None:
    texts = {text.id: text for text in question_documents()}
    asked = [texts[id] for id in dict.fromkeys(one.doc for one in questions)]
    print(f"{len(questions)} questions on {len(asked)} articles, in document:")
    with TimeGraph() as graph:
        for text in asked:
            graph.add(text.text, text.date, text.id)
        values, ours = timed(lambda one: graph.ask(one.question, one.doc).value, questions)
    report("timegraph", questions, values, ours)
    if not with_peer:
        return
    with ThreadPoolExecutor(2) as threads:
        times = dict(zip((text.id for text in asked), threads.map(peer_times, asked), strict=True))
    reader = Reader()
    spans, theirs = timed(lambda one: reader.span(one.question, texts[one.doc].text), questions)
    values = [normalised(span, times[one.doc]) for span, one in zip(spans, questions, strict=True)]
    report("the peer", questions, values, theirs)
    ratios = median(theirs) / median(ours), sum(theirs) / sum(ours)
    print("  The peer takes {:.0f} times as long by the median, {:.0f} in all".format(*ratios))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--test", action="store_true", help="score the held-out articles")
    parser.add_argument("--questions", type=int, help="use only so many of theirs, evenly spread")
    parser.add_argument("--words", type=int, default=MILLION, help="of Reuters; 0 to skip it")
    parser.add_argument("--no-peer", action="store_true", help="leave the peer out")
    options = parser.parse_args()
    if options.words:
        on_reuters(options.words)
    questions = shared_questions("articles", options.test)
    count = min(options.questions or len(questions), len(questions))
    beside_peer([questions[n * len(questions) // count] for n in range(count)], not options.no_peer)


if __name__ == "__main__":
    main()
