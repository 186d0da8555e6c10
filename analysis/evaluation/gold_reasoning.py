"""What the reasoner makes of gold links: contradictions, and the QA-TempEval questions.

Most of the questions' answers are yes, so the score is given by class of answer. An answer is yes
if the relation is provable, no if it is impossible, and unknown otherwise.
"""

import argparse
from collections import Counter

from analysis.corpora import CORPORA
from analysis.corpora.texts import timeml
from timegraph.mapper import map_document
from timegraph.mapper.readings import comparisons, reading
from timegraph.mapper.times import is_date
from timegraph.reasoner import Reasoning, reason
from timegraph.reasoner.reasoning import allen_relations
from timegraph.vocabulary.document import Document

QUESTIONS = "qa-tempeval/eval-questions"
ANSWERS = ("yes", "no", "unknown")
_POINTS = ("xs", "xe", "ys", "ye")


def answer(document: Document, reasoning: Reasoning, x: str, relation: str, y: str) -> str:
    """The question's relation is read as a link would be."""
    name, swap = reading(relation, is_date(document.by_id[x]), is_date(document.by_id[y]), False)
    asked = allen_relations((_POINTS[a], _POINTS[b], strict) for a, b, strict in comparisons(name))
    possible = reasoning.relation(*((y, x) if swap else (x, y))).relations
    return "yes" if possible <= asked else "unknown" if possible & asked else "no"


def contradictions(corpus: str) -> str:
    documents = timeml(corpus)
    reasonings = [reason(map_document(document)) for document in documents]
    links = sum(link.meaning is not None for document in documents for link in document.links)
    pairs = zip(documents, reasonings, strict=True)
    events = [it.placements[event.id] for document, it in pairs for event in document.events]
    dated = sum(bool(it.when or it.begins or it.ends) for it in events)
    return (
        f"{corpus}: {len(documents)} documents load; "
        f"{sum(len(it.conflicts) for it in reasonings)} of {links} links are set aside, "
        f"in {sum(bool(it.conflicts) for it in reasonings)} documents; "
        f"{dated} of {len(events)} events are dated"
    )


def questions(show_misses: bool) -> Counter[tuple[str, str]]:
    """Counts by right answer and by ours."""
    documents = {document.id: document for document in timeml(f"{QUESTIONS}/question-events")}
    reasonings = {id: reason(map_document(document)) for id, document in documents.items()}
    counts: Counter[tuple[str, str]] = Counter()
    for path in sorted((CORPORA / QUESTIONS).glob("*.txt")):
        for line in filter(str.strip, path.read_text("utf-8").splitlines()):
            _, file, query, words, right = map(str.strip, line.split("|"))
            right = right if right in ANSWERS else "yes"  # one is mistyped, and marked (YES)
            id = file.removesuffix(".tml")
            ours = answer(documents[id], reasonings[id], *query.split()[1:])
            counts[right, ours] += 1
            if show_misses and ours != right:
                print(f"  {id} {query}: {ours}, not {right}. {words}")
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--misses", action="store_true", help="list the questions missed")
    show_misses = parser.parse_args().misses
    for corpus in ("tempeval3/timebank", "tempeval3/aquaint", "timebank-1.1"):
        print(contradictions(corpus))
    counts = questions(show_misses)
    print(f"QA-TempEval: {sum(counts[it, it] for it in ANSWERS)} of {counts.total()} right")
    for right in ANSWERS:
        ours = ", ".join(f"{counts[right, it]} {it}" for it in ANSWERS)
        print(f"  where the answer is {right}: {ours}")


if __name__ == "__main__":
    main()
