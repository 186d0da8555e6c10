"""The named queries: the files of `queries/`. This module loads no RDF library."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from pathlib import Path

from timegraph.errors import QueryError

_PARAMETER = re.compile(r"\?(\w+)( \(optional\))?: (.*)")
_NAME = re.compile(r"[\w-]+")


def bundled(folder: str) -> Path:
    """`ontology` or `queries`: inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / folder if (package / folder).is_dir() else package.parent / folder


@dataclass(frozen=True, slots=True, repr=False)
class NamedQuery:
    name: str
    description: str
    parameters: dict[str, str]  # what each means
    required: tuple[str, ...]
    text: str

    def check(self, bindings: Mapping[str, object]) -> None:
        for name in self.required:
            if bindings.get(name) is None:
                raise QueryError(f"the query {self.name!r} needs {name}: {self.parameters[name]}")
        for name in sorted(bindings.keys() - self.parameters.keys()):
            raise QueryError(
                f"the query {self.name!r} has no parameter {name!r};"
                f" it takes {', '.join(self.parameters)}"
            )

    def __repr__(self) -> str:
        return f"<{self.name}({', '.join(self.parameters)}): {self.description}>"


@cache
def named_queries() -> Mapping[str, NamedQuery]:
    return {file.stem: _read(file) for file in sorted(bundled("queries").glob("*.rq"))}


def named_query(text: str) -> NamedQuery | None:
    """The query that a single word names. None for anything longer, which is SPARQL."""
    name = text.strip()
    if not _NAME.fullmatch(name):
        return None
    if name not in named_queries():
        raise QueryError(f"no query is named {name!r}; choose from {', '.join(named_queries())}")
    return named_queries()[name]


def _read(file: Path) -> NamedQuery:
    text = file.read_text("utf-8")
    header = [line[1:].strip() for line in takewhile(lambda it: it[:1] == "#", text.splitlines())]
    found = list(filter(None, map(_PARAMETER.fullmatch, header)))
    return NamedQuery(
        file.stem,
        " ".join(line for line in header if not _PARAMETER.fullmatch(line)),
        {match[1]: match[3] for match in found},
        tuple(match[1] for match in found if not match[2]),
        text,
    )
