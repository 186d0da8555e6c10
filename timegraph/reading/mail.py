"""E-mail. A quoted or forwarded message is a document of its own, because "yesterday" in it
counts from its own date."""

from __future__ import annotations

import email
import email.policy
import mailbox
import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from timegraph.reading.dates import FULL_DATE, date_or_none
from timegraph.reading.decoding import decode, read_bytes
from timegraph.reading.records import Failure, Options, Record, paragraphs

_FORWARDED = re.compile(
    r"""^(?: (?: [-_ ]{4,80} (?:(?:Original|Forwarded)[ ]message[- ]*)?
               | Begin[ ]forwarded[ ]message: ) \n{1,3} )?
        From:.*\n (?:(?:Sent|Date|To|Cc|Subject|Reply-To):.*\n){2,}""",
    re.MULTILINE | re.VERBOSE | re.IGNORECASE,
)
_ATTRIBUTION = re.compile(r"^On .{1,150}\n?.{0,100}\bwrote: *$", re.MULTILINE)
_QUOTED_LINE = re.compile(r"^>(?!From ) ?(.*)", re.MULTILINE)  # a mailbox escapes "From" so
_MAX_THREAD = 100
_MESSAGE = "message/rfc822"


def read_mail(path: Path, options: Options) -> Iterator[Record]:
    return _message(read_bytes(path), options)


def read_mailbox(path: Path, options: Options) -> Iterator[Record | Failure]:
    with closing(mailbox.mbox(path, create=False)) as box:
        for number, key in enumerate(box.iterkeys(), 1):
            place = f"message {number}"
            try:
                for record in _message(box.get_bytes(key), options):
                    yield replace(record, part=f"{number}-{record.part}".rstrip("-"), place=place)
            except (ValueError, LookupError) as error:  # binary, or an unknown character set
                yield Failure(place, str(error))


def _message(data: bytes, options: Options) -> Iterator[Record]:
    if not data[:4].isascii() or b"\0" in data[:4]:  # an editor saved it, with a byte-order mark
        data = decode(data).encode()
    return _with_attached(
        email.message_from_bytes(data.lstrip(), policy=email.policy.default), options
    )


def _with_attached(message: Any, options: Options) -> Iterator[Record]:
    yield from _thread(message, options)
    attached = (it for it in message.iter_attachments() if it.get_content_type() == _MESSAGE)
    for number, part in enumerate(attached, 1):
        for record in _with_attached(part.get_content(), options):
            yield replace(record, part=f"attached-{number}-{record.part}".rstrip("-"))


def _bodies(part: Any) -> Iterator[str]:
    """A picture in the middle of a message cuts its text in two."""
    if part.get_content_type() == "multipart/mixed":
        for each in part.iter_parts():
            yield from () if each.get_filename() else _bodies(each)
    elif (body := part.get_body(("plain", "html"))) is not None:
        encoded = body.get_content_charset() not in (None, "us-ascii")
        text = body.get_content() if encoded else decode(body.get_payload(decode=True))
        if body.get_content_subtype() == "html":
            from timegraph.reading.markup import html_text

            text = html_text(text)
        yield text


def _thread(message: Any, options: Options) -> Iterator[Record]:
    body = "\n\n".join(_bodies(message))
    sent = getattr(message["date"], "datetime", None) or message["date"]
    date = date_or_none(sent, options.day_first)
    own, label, rest = _split(re.sub(r"\r\n?", "\n", body))
    yield Record(paragraphs(str(message.get("subject", "")), own), date)
    for depth in range(1, _MAX_THREAD):
        found = re.search(FULL_DATE, label, re.VERBOSE)
        own, label, rest = _split(rest)
        if own.strip():
            date = date_or_none(found and found["date"], options.day_first)
            yield Record(own.strip(), date, part=f"quoted-{depth}")
        if not rest:
            return


def _split(body: str) -> tuple[str, str, str]:
    """The sender's own words, the lines that introduce an earlier message, and that message."""
    forwarded, attribution = _FORWARDED.search(body), _ATTRIBUTION.search(body)
    label = min(filter(None, (forwarded, attribution)), key=re.Match.start, default=None)
    before, after = (body[: label.start()], body[label.end() :]) if label else ("", body)
    if label and not after.lstrip().startswith(">"):
        return before, label[0], after
    # A reply can stand below or between the quoted lines.
    own = paragraphs(before, *_QUOTED_LINE.sub("", after).split("\n\n"))
    return (
        own,
        label[0] if label else "",
        "".join(f"{line}\n" for line in _QUOTED_LINE.findall(after)),
    )
