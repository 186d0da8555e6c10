"""TimeML in and out, in the TempEval-3 layout (`timeml.xsd`, beside this file).

What TimeML has no attribute for goes in attributes of our own, so a document reads back equal.
"""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import MISSING, fields, replace
from pathlib import Path
from typing import Any, get_args

from lxml import etree

from timegraph.errors import InputError
from timegraph.vocabulary.document import Document, Event, Factuality, Link, Signal, Timex

Element = etree._Element

# XML attribute: field.
_TIMEX = {
    "tid": "id",
    "type": "type",
    "value": "value",
    "mod": "mod",
    "quant": "quant",
    "freq": "freq",
    "beginPoint": "begin_point",
    "endPoint": "end_point",
    "anchorTimeID": "anchor_id",
    "temporalFunction": "temporal_function",
    "functionInDocument": "function_in_document",
    "offset": "offset",
    "invalid": "invalid",
    "guessed": "guessed",
}
_EVENT = {"eid": "eid", "class": "event_class"}
_INSTANCE = {"eiid": "id", "eventID": "eid"} | {
    name: name
    for name in "tense aspect polarity pos modality".split()
    + "lemma phrase agent patient factuality confidence".split()
}
_LINK = {"lid": "id", "relType": "relation", "signalID": "signal"} | {
    name: name for name in ("sense", "offset", "widen", "origin", "confidence")
}
_WRITTEN_EVEN_IF_DEFAULT = {
    "temporal_function",
    "function_in_document",
    "event_class",
    "tense",
    "aspect",
    "polarity",
    "pos",
}
_DEFAULTS = {
    kind: {field.name: field.default for field in fields(kind)} for kind in (Timex, Event, Link)
}


def _confidence(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise ValueError(f"confidence {text!r} is not between 0 and 1")
    return float(text)


def _factuality(text: str) -> str:
    if text not in get_args(Factuality):
        raise ValueError(f"unknown factuality {text!r}")
    return text


_READERS: dict[str, Callable[[str], Any]] = {
    "confidence": _confidence,
    "factuality": _factuality,
    "relation": str.upper,
    **dict.fromkeys(("temporal_function", "invalid", "guessed"), lambda text: text == "true"),
}
_REQUIRED = {"TIMEX3": "tid", "EVENT": "eid", "MAKEINSTANCE": "eiid"}  # of a link, its relType
_SOURCES = ("eventInstanceID", "timeID")
_TARGETS = ("relatedToEventInstance", "relatedToTime", "subordinatedEventInstance")
_NOT_XML = re.compile("([\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff])")


def read_timeml(path: str | os.PathLike[str]) -> Document:
    """Read a TimeML file. Tags that are not TimeML's are passed over, and their text is kept."""
    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    return parse_timeml(data, str(path))


def parse_timeml(data: bytes, name: str = "TimeML") -> Document:
    # Without `huge_tree`, a stretch of text must be under 10 MB.
    parser = etree.XMLParser(
        resolve_entities=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        huge_tree=True,
    )
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"{name}: malformed XML: {error.msg}") from error
    if root.tag != "TimeML":
        raise InputError(f"{name}: not TimeML: the root element is <{root.tag}>")
    try:
        return _document(root)
    except (TypeError, ValueError, OverflowError, RecursionError) as error:
        raise InputError(f"{name}: bad TimeML: {error}") from error


def _document(root: Element) -> Document:
    body = root.find(".//TEXT")
    text, spans = _text_and_spans(root if body is None else body)
    created = _creation_element(root)
    timexes, signals, words = [], [], {}
    for element, start, end in spans:
        place = {"start": start, "end": end, "text": text[start:end]}
        if element.tag == "TIMEX3" and element is not created:
            timexes.append(_timex(element, place))
        elif element.tag == "SIGNAL":
            signals.append(Signal(element.get("sid", ""), start, end, text[start:end]))
        elif element.tag == "EVENT":
            words[element.get("eid")] = place | _read(element, _EVENT)
    creation_time = None
    if created is not None:
        creation_time = _timex(created, {"start": 0, "end": 0, "text": created.text or ""})
    bounds = [int(number) for number in (root.findtext("SENTENCES") or "").split()]
    document = Document(
        text,
        timexes,
        _instances(root, words),
        signals,
        sentences=list(zip(bounds[::2], bounds[1::2], strict=True)),
        creation_time=creation_time,
        id=(root.findtext(".//DOCID") or root.findtext(".//DOCNO") or "").strip() or None,
    )
    return replace(document, links=list(_links(root, document)))


def _text_and_spans(body: Element) -> tuple[str, list[tuple[Element, int, int]]]:
    pieces: list[str] = []
    spans: list[tuple[Element, int, int]] = []
    length = 0

    def visit(element: Element) -> None:
        nonlocal length
        start, place = length, len(spans)
        spans.append((element, start, start))
        own = chr(int(element.get("code", ""))) if element.tag == "CHAR" else element.text or ""
        pieces.append(own)
        length += len(own)
        for child in element:
            visit(child)
            pieces.append(child.tail or "")
            length += len(pieces[-1])
        spans[place] = (element, start, length)

    visit(body)
    return "".join(pieces), spans


def _creation_element(root: Element) -> Element | None:
    for path in (
        ".//DCT/TIMEX3",
        ".//TIMEX3[@functionInDocument='CREATION_TIME']",
        ".//TIMEX3[@functionInDocument='PUBLICATION_TIME']",
    ):
        if (found := root.find(path)) is not None:
            return found
    return None


def _read(element: Element, attributes: dict[str, str]) -> dict[str, Any]:
    if (required := _REQUIRED.get(element.tag, "relType")) not in element.attrib:
        raise ValueError(f"the {element.tag} on line {element.sourceline} has no {required}")
    return {
        name: _READERS.get(name, str)(str(value))
        for attribute, value in element.items()
        if (name := attributes.get(str(attribute)))
    }


def _timex(element: Element, place: dict[str, Any]) -> Timex:
    return Timex(**dict[str, Any](type="DATE", value="", **place) | _read(element, _TIMEX))


def _instances(root: Element, words: dict[str | None, dict[str, Any]]) -> list[Event]:
    events = [
        Event(**words[element.get("eventID")] | _read(element, _INSTANCE))
        for element in root.iter("MAKEINSTANCE")
        if element.get("eventID") in words
    ]
    made = {event.eid for event in events}
    events += [Event(id=f"ei_{eid}", **word) for eid, word in words.items() if eid not in made]
    return sorted(events, key=lambda event: event.start)


def _links(root: Element, document: Document) -> Iterator[Link]:
    """Links into a header, or to nothing, name nothing in the text and are left out."""
    for number, element in enumerate(root.iter("TLINK", "ALINK", "SLINK"), 1):
        source = next(filter(None, map(element.get, _SOURCES)), "")
        target = next(filter(None, map(element.get, _TARGETS)), "")
        if source in document.by_id and target in document.by_id:
            given = dict[str, Any](id=f"l{number}", kind=element.tag, source=source, target=target)
            yield Link(**given | _read(element, _LINK))


def write_timeml(document: Document) -> str:
    root = etree.Element("TimeML")
    etree.SubElement(root, "DOCID").text = _NOT_XML.sub(" ", document.id or "")
    if created := document.creation_time:
        dct = etree.SubElement(root, "DCT")
        etree.SubElement(dct, "TIMEX3", _written(created, _TIMEX)).text = created.text
    _write_text(etree.SubElement(root, "TEXT"), document)
    for event in document.events:
        etree.SubElement(root, "MAKEINSTANCE", _written(event, _INSTANCE))
    for link in document.links:
        source = _SOURCES[isinstance(document.by_id[link.source], Timex)]
        is_time = isinstance(document.by_id[link.target], Timex)
        target = _TARGETS[2 if link.kind == "SLINK" else is_time]
        ends = {source: link.source, target: link.target}
        etree.SubElement(root, link.kind, _written(link, _LINK) | ends)
    if document.sentences:
        bounds = (f"{start} {end}" for start, end in document.sentences)
        etree.SubElement(root, "SENTENCES").text = " ".join(bounds)
    root.text = "\n"
    for child in root:
        child.tail = "\n"
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{etree.tostring(root, encoding="unicode")}\n'


def _written(thing: Timex | Event | Link, attributes: dict[str, str]) -> dict[str, str]:
    defaults = _DEFAULTS[type(thing)]
    written = {}
    for attribute, name in attributes.items():
        value = getattr(thing, name)
        if name in _WRITTEN_EVEN_IF_DEFAULT or value != defaults.get(name, MISSING):
            text = str(value).lower() if isinstance(value, bool) else str(value)
            written[attribute] = _NOT_XML.sub(" ", text)
    return written


def _write_text(body: Element, document: Document) -> None:
    words = {event.eid: event for event in document.events}.values()
    marks = [
        *(
            (timex.start, timex.end, "TIMEX3", _written(timex, _TIMEX))
            for timex in document.timexes
        ),
        *((event.start, event.end, "EVENT", _written(event, _EVENT)) for event in words),
        *((signal.start, signal.end, "SIGNAL", {"sid": signal.id}) for signal in document.signals),
    ]
    text = document.text
    position = 0
    open_marks = [(body, len(text))]

    def write_up_to(offset: int) -> None:
        nonlocal position
        _append_text(open_marks[-1][0], text[position:offset])
        position = max(position, offset)

    for start, end, tag, attributes in sorted(marks, key=lambda mark: (mark[0], -mark[1])):
        while len(open_marks) > 1 and open_marks[-1][1] <= start:
            write_up_to(open_marks[-1][1])
            open_marks.pop()
        write_up_to(start)
        open_marks.append((etree.SubElement(open_marks[-1][0], tag, attributes), end))
    while open_marks:
        write_up_to(open_marks[-1][1])
        open_marks.pop()


def _append_text(element: Element, text: str) -> None:
    """A character that XML forbids becomes a CHAR element, so that offsets survive."""
    last = next(element.iterchildren(reversed=True), None)
    for index, piece in enumerate(_NOT_XML.split(text)):
        if index % 2:
            last = etree.SubElement(element, "CHAR", code=str(ord(piece)))
        elif last is None:
            element.text = (element.text or "") + piece
        else:
            last.tail = (last.tail or "") + piece
