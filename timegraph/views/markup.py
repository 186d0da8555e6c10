"""HTML and SVG by construction: a string is text, and is escaped, unless it is `Html`."""

from __future__ import annotations

import html
import re
from collections.abc import Callable, Iterable
from typing import TypeAlias

# The address of a view, such as `locate("document", doc=..., start=...)`, where there is a server.
Locate: TypeAlias = Callable[..., str | None]
Content: TypeAlias = "str | int | Iterable[Content] | None"

_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]"
)
_VOID = frozenset({"input", "link", "meta"})


class Html(str):
    """Markup that is ready for a page."""

    __slots__ = ()


def nowhere(view: str, **_: object) -> None:
    """A notebook or a file has no other view to lead to."""


def join(*parts: Content) -> Html:
    """
    >>> join("a < b", None, [Html("<br>"), 2])
    'a &lt; b<br>2'
    """
    return Html("".join(map(_markup, parts)))


def tag(element: str, /, *children: Content, **attributes: str | int | None) -> Html:
    """`element` may carry classes. An attribute that is None or False is left out.

    >>> tag("p.note", "<b>", aria_label='"')
    '<p class="tg-note" aria-label="&quot;">&lt;b&gt;</p>'
    """
    name, *classes = element.split(".")
    opening = name
    if names := " ".join(f"tg-{each}" for each in classes if each):
        opening += f' class="{names}"'
    for key, value in attributes.items():
        if value is not None and value is not False:
            text = "" if value is True else str(value)
            opening += f' {key.replace("_", "-")}="{_escaped(text)}"'
    return Html(f"<{opening}>" if name in _VOID else f"<{opening}>{join(children)}</{name}>")


def link(href: str | None, *children: Content) -> Html:
    return tag("a", children, href=href) if href else join(children)


def table(headings: Iterable[Content], rows: Iterable[Iterable[Content]]) -> Html:
    head = tag("thead", tag("tr", (tag("th", name, scope="col") for name in headings)))
    body = tag("tbody", (tag("tr", (tag("td", cell) for cell in row)) for row in rows))
    return tag("div.scroll", tag("table", head, body))


def heading(title: Content, *remarks: Content) -> Html:
    return tag("div.head", tag("strong.title", title), (join(" ", it) for it in remarks if it))


def note(*children: Content) -> Html:
    return tag("p.note", children)


def left_out(total: int, shown: int, noun: str, advice: Content = None) -> Html | None:
    if total <= shown:
        return None
    return note(f"{shown:,} of {counted(total, noun)} shown. ", advice)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def clipped(text: str, most: int = 160) -> str:
    """On one line, and no longer than `most`.

    >>> clipped("the  ferry crews", 10)
    'the ferry…'
    """
    line = " ".join(text[: most * 8].split())
    return line if len(line) <= most else line[: most - 1].rstrip() + "…"


def _escaped(text: str) -> str:
    return html.escape(_UNPRINTABLE.sub("\ufffd", text))


def _markup(part: Content) -> str:
    if isinstance(part, str):
        return part if isinstance(part, Html) else _escaped(part)
    if isinstance(part, int):
        return f"{part:,}"
    return "" if part is None else "".join(map(_markup, part))
