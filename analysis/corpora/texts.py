"""The corpora as whole documents: TimeML with its annotation, the rest as dated text."""

import html
import json
import re
import tarfile
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import groupby
from pathlib import Path
from typing import Any

from lxml import etree

from analysis.corpora import CORPORA, SHARED
from timegraph.vocabulary.document import Document
from timegraph.vocabulary.timeml import parse_timeml


@dataclass(frozen=True)
class Text:
    id: str
    date: str | None
    text: str


def members(name: str, suffix: str) -> Iterator[tuple[str, bytes]]:
    """The files of a folder or tar archive under the corpora, in name order."""
    path = CORPORA / name
    if path.is_dir():
        files = {file.name: file.read_bytes() for file in path.iterdir() if file.is_file()}
    else:
        with tarfile.open(path) as archive:
            streams = ((member.name, archive.extractfile(member)) for member in archive)
            files = {Path(member).name: stream.read() for member, stream in streams if stream}
    for file in sorted(files):
        if suffix in file and not file.startswith("._"):
            yield file, files[file]


def timeml(name: str) -> list[Document]:
    """A TimeML corpus, such as `tempeval3/aquaint` or `tweets.tar.xz`. Ids are the file names."""
    return [
        replace(parse_timeml(data, file), id=file.partition(".tml")[0].removesuffix("_orig"))
        for file, data in members(name, ".tml")
    ]


def reuters() -> Iterator[Text]:
    for _, data in members("unannotated/reuters-21578.tar.xz", ".sgm"):
        for story in data.decode("latin-1").split("</REUTERS>"):
            body = re.search(r"<BODY>(.*)</BODY>", story, re.DOTALL)
            header = re.search(r'NEWID="(\d+)">\s*<DATE>\s*(\d+-\w+-\d{4})', story)
            if body and header:
                title = "".join(re.findall(r"<TITLE>(.*)</TITLE>", story, re.DOTALL))
                date = datetime.strptime(header[2], "%d-%b-%Y").date().isoformat()
                yield Text(f"reuters-{header[1]}", date, html.unescape(f"{title}\n\n{body[1]}"))


def _detokenise(words: list[str]) -> str:
    text = " ".join(words).replace("`` ", '"').replace(" ''", '"')
    text = re.sub(r"([?!;]) \1", r"\1", text)
    return re.sub(r" (?=[,.;:?!)%]|['’]s\b|n't)|(?<=[($]) ", "", text)


def brown() -> Iterator[Text]:
    """Its samples carry no dates. Ids start `brown-cg` for biography and `brown-cf` for lore."""
    with zipfile.ZipFile(CORPORA / "unannotated/brown.zip") as archive:
        for name in sorted(archive.namelist()):
            if re.fullmatch(r"brown/c[a-r]\d\d", name):
                paragraphs = re.split(r"\n\n+\t", archive.read(name).decode("latin-1"))
                words = ([pair.rpartition("/")[0] for pair in part.split()] for part in paragraphs)
                yield Text(
                    name.replace("/", "-"), None, "\n\n".join(map(_detokenise, words)).strip()
                )


def storyline() -> Iterator[Text]:
    """Event-storyline articles, a sentence a paragraph. Their dates stand only in their text."""
    for file, data in members("event-storyline.tar.xz", ".xml"):
        tokens = etree.fromstring(data).iter("token")
        sentences = [
            _detokenise([token.text or "" for token in sentence]).replace(" - ", "-")
            for _, sentence in groupby(tokens, lambda token: token.get("sentence"))
        ]
        text = "\n\n".join(sentence for sentence in sentences if not sentence.startswith("http"))
        yield Text(f"storyline-{file.partition('ecb')[0]}", None, text)


def json_lines(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines() if line]


def question_documents(file: str = "documents.jsonl") -> list[Text]:
    return [Text(**record) for record in json_lines(SHARED / "questions" / file)]


def held_out(file: str = "documents.jsonl") -> set[str]:
    """The third of the question documents that nobody reads, trains on or tunes on.

    The war histories among them (5, 11, 17 and 21) are held out of WikiWars too.
    """
    return {text.id for text in question_documents(file)[2::3]} | {"war-21"}


def meantime() -> Iterator[Text]:
    """The Wikinews articles of MEANTIME that are not among the question documents."""
    asked = {text.id for text in question_documents()}
    for file, data in members("meantime.tar.xz", ".xml"):
        id = f"news-{file.partition('_')[0]}"
        if id not in asked:
            tokens = etree.fromstring(data).iter("token")
            title, date, *body = (
                _detokenise([token.text or "" for token in sentence])
                for _, sentence in groupby(tokens, lambda token: token.get("sentence"))
            )
            written = datetime.strptime(date, "%B %d, %Y").date().isoformat()
            text = re.sub(r" ([-']) (?=\w)", r"\1", f"{title}\n\n{' '.join(body)}")
            yield Text(id, written, text)
