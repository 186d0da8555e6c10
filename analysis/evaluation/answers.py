"""The figures for `ask`, and each wrong answer with the stage at fault.

By default it uses the documents that we develop on. `--test` scores the held-out ones and shows
none of their errors.
"""

import argparse
from collections import Counter
from collections.abc import Iterable

from analysis.corpora import SHARED
from analysis.corpora.texts import json_lines, question_documents
from analysis.questions import Labelled
from analysis.questions.shared import SETS, evidence_spans, is_right, is_sound, shared_questions
from timegraph import analyse
from timegraph.answers.answer import Answer
from timegraph.answers.asking import ask
from timegraph.store import Store, prepare


def store_of(name: str) -> Store:
    store = Store()
    texts = question_documents(SETS[name][0])
    store.put(prepare(text.id, analyse(text.text, text.date)) for text in texts)
    return store


def stage_at_fault(store: Store, labelled: Labelled, answer: Answer) -> str:
    """The earliest stage that lacks what the right answer needs."""
    if answer.status == "unsupported":
        return "question"
    if labelled.answer is None or any(labelled.answer in note for note in answer.notes):
        return "judge"
    if labelled.kind == "order":
        return "ranker" if answer.status == "not-found" else "links"
    entry = store.load(labelled.doc)
    document = entry.document
    spans = [document.sentence_around(at) for at, _ in evidence_spans(labelled, document.text)]
    near = [e for e in document.events if not spans or any(a <= e.start < b for a, b in spans)]
    for event in near:
        place = entry.reasoning.placements[event.id]
        values = [str(dated.time) for dated in (place.begins, place.ends, place.when) if dated]
        values += [str(place.length.duration)] if place.length else []
        if any(value.startswith(labelled.answer) for value in values):
            return "ranker"
    stated = any(timex.value.startswith(labelled.answer) for timex in document.timexes)
    if not stated and labelled.needs != "inferred":
        return "times"
    return "links" if near else "events"


def share(results: Iterable[bool]) -> str:
    marks = list(results)
    return f"{100 * sum(marks) / max(len(marks), 1):5.1f}%  ({sum(marks)} of {len(marks)})"


def score(name: str, test: bool) -> None:
    store, questions = store_of(name), shared_questions(name, test)
    answered = [(one, ask(store, one.question, one.doc)) for one in questions]
    right = share(is_right(answer.value, one) for one, answer in answered)
    if name == "squad":
        print(f"SQuAD          {right}")
    else:
        widely = [(one, ask(store, one.question)) for one in questions if one.answer]
        print(f"in document    {right}")
        print(f"in collection  {share(is_right(answer.value, one) for one, answer in widely)}")
        print(f"precision      {share(is_sound(a.value, one) for one, a in answered if a.value)}")
    if test:
        return
    faults: Counter[str] = Counter()
    for one, answer in answered:
        if not is_right(answer.value, one):
            faults[stage := stage_at_fault(store, one, answer)] += 1
            print(f"  [{stage}] {one.doc}: {one.question} {one.answer}, not {answer.summary}")
    print("  faults:", ", ".join(f"{stage} {count}" for stage, count in faults.most_common()))


def score_cases() -> None:
    marks = []
    for case in json_lines(SHARED / "cases" / "answers.jsonl"):
        store = Store()
        store.put([prepare("case", analyse(case["text"], case["date"]))])
        answer = ask(store, case["question"])
        marks.append((answer.value, answer.status) == (case["answer"], case["status"]))
        if not marks[-1]:
            print(f"  [case] {case['kind']}: {answer.status} {answer.value}")
    print(f"cases          {share(marks)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--test", action="store_true", help="score the held-out documents")
    test = parser.parse_args().test
    print("Held-out documents" if test else "Documents that we develop and train on")
    for name in SETS:
        score(name, test)
    score_cases()


if __name__ == "__main__":
    main()
