"""Scores a folder of TimeML against a gold folder, with the official TempEval-3 measures."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from analysis.evaluation.awareness import Awareness, score_awareness
from analysis.evaluation.entities import Score, score_entities
from timegraph.errors import InputError
from timegraph.vocabulary.document import Document
from timegraph.vocabulary.timeml import read_timeml


def measures(pairs: Sequence[tuple[Document, Document]]) -> dict[str, Score | Awareness]:
    """Over (gold, system) pairs."""
    times = score_entities([(a.timexes, b.timexes) for a, b in pairs], ("value", "type"))
    attributes = ("event_class", "tense", "aspect")
    events = score_entities([(a.events, b.events) for a, b in pairs], attributes)
    return {
        **{f"TIMEX3 {name}": score for name, score in times.items()},
        **{f"EVENT {name.removeprefix('event_')}": score for name, score in events.items()},
        "temporal awareness": score_awareness(pairs),
    }


def _files(folder: Path) -> dict[str, Path]:
    paths = [path for path in sorted(folder.glob("[!.]*")) if path.suffix in (".tml", ".xml")]
    if not paths:
        raise InputError(f"{folder}: no .tml or .xml files")
    return {path.stem.removesuffix(".tml"): path for path in paths}


def read_pairs(gold: Path, system: Path) -> list[tuple[Document, Document]]:
    """Files pair by name. Where the system has no file, it has found nothing."""
    found, pairs = _files(system), []
    for name, path in _files(gold).items():
        wanted = read_timeml(path)
        given = read_timeml(found[name]) if name in found else Document(wanted.text)
        if given.text != wanted.text:
            raise InputError(f"{found[name]}: its text differs from that of {path}")
        pairs.append((wanted, given))
    return pairs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path)
    parser.add_argument("system", type=Path)
    arguments = parser.parse_args()
    try:
        pairs = read_pairs(arguments.gold, arguments.system)
    except InputError as error:
        raise SystemExit(str(error)) from None
    for name, score in measures(pairs).items():
        print(f"{name:20}{score}")


if __name__ == "__main__":
    main()
