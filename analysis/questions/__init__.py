"""Model-labelled questions on the public corpora. See README.md beside this file."""

from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

from analysis.corpora import texts
from analysis.corpora.texts import Text, json_lines

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Labelled:
    doc: str
    question: str
    answer: str | None
    kind: str = "when"
    events: tuple[tuple[int, int], ...] = ()  # the words that name what is asked about
    needs: str = ""
    evidence: str = ""
    status: str = ""


def _labelled(record: dict[str, Any]) -> Labelled:
    record["events"] = tuple(map(tuple, record.get("events", ())))
    return Labelled(**record)


def read(path: Path) -> list[Labelled]:
    return [_labelled(record) for record in json_lines(path)]


@cache
def source_texts() -> dict[str, Text]:
    """Every text that a question here may be about, by id."""
    annotated = chain(texts.timeml("tempeval3/timebank"), texts.timeml("tempeval3/aquaint"))
    every = chain(
        (Text(document.id or "", document.date, document.text) for document in annotated),
        texts.reuters(),
        texts.brown(),
        texts.storyline(),
        texts.meantime(),
        texts.question_documents(),
        texts.question_documents("squad-documents.jsonl"),
    )
    return {text.id: text for text in every}


@cache
def own_texts() -> tuple[dict[str, Text], list[Labelled]]:
    """Invented texts that we wrote, with the questions on them."""
    written = [
        record
        for name in ("cases", "encyclopedia", "stories")
        for record in json_lines(FOLDER / f"{name}.jsonl")
    ]
    questions = [
        _labelled(one | {"doc": text["id"]}) for text in written for one in text["questions"]
    ]
    return {text["id"]: Text(text["id"], text["date"], text["text"]) for text in written}, questions


def own_questions() -> list[Labelled]:
    on_corpora = [read(FOLDER / f"{name}.jsonl") for name in ("news", "wikinews", "histories")]
    return [*chain(*on_corpora), *own_texts()[1]]
