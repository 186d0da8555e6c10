"""Reuters stores, shared by the benchmarks through `.cache/`.

The ingest benchmark renews the one of its own size. Delete the others after the analyser changes.
"""

import json
import shutil
import tempfile
from collections.abc import Iterable
from dataclasses import asdict
from itertools import accumulate
from pathlib import Path

from analysis.benchmarks.commands import run
from analysis.corpora.texts import Text, reuters

CACHE = Path(__file__).parents[2] / ".cache"
MILLION = 1_000_000


def first_texts(words: int | None) -> list[Text]:
    """The stories that make up so many words, or all of them."""
    texts = list(reuters())
    totals = accumulate(len(text.text.split()) for text in texts)
    return [text for text, total in zip(texts, totals, strict=True) if total <= (words or total)]


def write_records(texts: Iterable[Text], path: Path) -> Path:
    path.write_text("".join(json.dumps(asdict(text)) + "\n" for text in texts), "utf-8")
    return path


def keep(store: Path, words: int | None) -> None:
    CACHE.mkdir(exist_ok=True)
    shutil.move(store, _place(words))


def built(words: int | None) -> Path:
    """Copy it before writing to it."""
    if not _place(words).exists():
        print(f"Building {_place(words).name}, once", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            records = write_records(first_texts(words), Path(folder, "reuters.jsonl"))
            run("ingest", records, "--db", draft := Path(folder, "draft.tg"))
            keep(draft, words)
    return _place(words)


def _place(words: int | None) -> Path:
    return CACHE / f"reuters-{words or 'all'}.tg"
