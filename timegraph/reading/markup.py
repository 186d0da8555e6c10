"""HTML and Markdown: the article, with a blank line between its blocks."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lxml import etree, html

from timegraph.errors import InputError
from timegraph.reading.dates import date_or_none, read_date
from timegraph.reading.decoding import read_text, refuse_long
from timegraph.reading.records import Options, Record, paragraphs, table_row

Element = Any  # lxml.html's elements have no type stubs

_BLOCKS = frozenset(
    """address article blockquote caption dd details div dl dt figcaption figure h1 h2 h3 h4 h5 h6
    header hr li main ol p pre section summary table td th tr ul""".split()
)
_NOT_PROSE = frozenset(
    """head script style noscript template svg canvas iframe object nav aside footer button select
    textarea dialog menu del s strike""".split()
)
_FURNITURE_ROLES = frozenset("navigation banner contentinfo complementary search dialog".split())
_FURNITURE_NAMES = frozenset(
    """nav navbar navbox navigation menu sidebar footer breadcrumb breadcrumbs cookie cookies share
    comments related promo ad ads advert advertisement newsletter editsection""".split()
)
_HIDING_STYLE = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_DATE_NAMES = """article:published_time datepublished og:published_time citation_publication_date
    dcterms.issued dc.date.issued pubdate publishdate publish-date publish_date publication_date
    dcterms.created dcterms.date dc.date citation_date date""".split()
_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n(?:(?:#[^\n]*)?\n)*([\w-]+\s*[:=].*?\n)(?:\1|\.\.\.)[ \t]*$",
    re.DOTALL | re.MULTILINE,
)
_PAGE_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)


def read_html(path: Path, options: Options) -> Iterator[Record]:
    page = _parse(read_text(path))
    date = next(filter(None, (date_or_none(d, options.day_first) for d in _dates(page))), None)
    title, headings = page.findtext(".//title") or "", page.findall(".//h1")
    article = _article(page)
    if article.find(".//h1") is not None:
        title = ""
    elif headings:
        title = headings[-1].text_content()
    yield Record(paragraphs(" ".join(title.split()), _text(article)), date)


def read_markdown(path: Path, options: Options) -> Iterator[Record]:
    from markdown_it import MarkdownIt

    source, fields = read_text(path).replace("\xa0", " "), {}
    refuse_long(len(source))
    if front := _FRONT_MATTER.match(source):
        source = source[front.end() :]
        pairs = re.findall(r"^(\w+)[ \t]*[:=](.*)", front[2], re.MULTILINE)
        fields = {name.lower(): value.strip().strip("\"'") for name, value in pairs}
    source = re.sub(r"(?m)^(\d{4})\. ", r"\1\\. ", source)  # a year, not the number of a list item
    markup = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(source)
    for name in (*_NOT_PROSE, "title"):  # a tag that is only mentioned would hide all after it
        if f"</{name}" not in markup:
            markup = markup.replace(f"<{name}>", f"&lt;{name}>")
    text, title = html_text(markup), fields.get("title", "")
    date = read_date(fields.get("date", "").partition(" #")[0].strip("\"' "), options.day_first)
    yield Record(text if text.startswith(title) else paragraphs(title, text), date)


def html_text(markup: str) -> str:
    """All the prose of a piece of HTML."""
    return _text(_parse(markup))


def _parse(markup: str) -> Element:
    markup = _PAGE_END.sub("", markup)  # browsers show what follows it, and lxml would not
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    page = etree.fromstring(markup.encode(errors="replace"), parser) if markup.strip() else None
    for error in parser.error_log.filter_from_fatals():
        raise InputError(f"HTML that cannot be read to its end: {error.message.strip()}")
    return html.Element("html") if page is None else page


def _dates(page: Element) -> Iterator[str]:
    """Dates of publication, the most trustworthy first. A later change is not one."""
    named: dict[str, str] = {}
    for element in page.xpath("//meta | //*[@itemprop]"):
        name = element.get("property") or element.get("itemprop") or element.get("name", "")
        value = element.get("content") or element.get("datetime") or element.text
        named.setdefault(name.lower(), value)
    yield from (named[name] for name in _DATE_NAMES if name in named)
    for script in page.xpath("//script[@type='application/ld+json']/text()"):
        yield from re.findall(r'"datePublished"\s*:\s*"([^"]+)"', script)
    yield from page.xpath(
        "//time[@pubdate or contains(@class, 'publish') or ancestor::header[ancestor::article]"
        " or ancestor::*[contains(@class, 'byline')]][not(ancestor::aside)]/@datetime"
    )


def _article(page: Element) -> Element:
    """The part of a page that holds its story, with the furniture taken out."""
    _drop([element for element in page.iter() if element.tag in _NOT_PROSE])
    whole = _size(page)
    refuse_long(whole)
    spine = {part for core in page.iter("h1", "main") for part in (core, *core.iterancestors())}
    _drop([part for part in page.iter() if part not in spine and _is_furniture(part, whole)])
    whole = _size(page)
    for path in ("//article", "//main | //*[@role='main']"):
        parts = page.xpath(path)
        largest = max(parts, key=_size, default=None)
        if largest is not None and _size(largest) > max(whole / 2, 0.8 * sum(map(_size, parts))):
            return largest
    return page


def _is_furniture(element: Element, whole: int) -> bool:
    if element.tag in ("html", "body", "article"):
        return False
    names = f"{element.get('class', '')} {element.get('id', '')}".lower()
    if element.get("role") in _FURNITURE_ROLES or _FURNITURE_NAMES.intersection(names.split()):
        return True
    if element.tag == "header" and not element.xpath("ancestor::article | ancestor::main"):
        return True
    links = element.findall(".//a[@href]") if element.tag in ("ul", "ol", "div") else []
    if len(links) > 1 and sum(map(_size, links)) > 0.8 * _size(element):  # a menu
        return True
    if element.tag == "sup" and element.find("a") is not None:  # the mark of a footnote
        return True
    # A wrapper called "with-sidebar" holds most of the page; a "left-sidebar" does not.
    hinted = _FURNITURE_NAMES.intersection(re.split(r"[\s_-]", names))
    return bool(hinted) and _size(element) < whole / 2


def _size(element: Element) -> int:
    return int(element.xpath("string-length(normalize-space())"))


def _drop(elements: list[Element]) -> None:
    for element in elements:
        element.drop_tree()


def _text(root: Element) -> str:
    pieces: list[str] = []

    def visit(element: Element) -> None:
        hidden = "hidden" in element.attrib or _HIDING_STYLE.search(element.get("style", ""))
        if hidden or element.tag in _NOT_PROSE:
            return
        edge = "\n\n" if element.tag in _BLOCKS else "\n" if element.tag == "br" else ""
        pieces.append(edge)
        if element.tag == "pre":
            pieces.append(element.text_content())
        elif element.tag == "tr" and not element.xpath("*//table | */*[self::p or self::br][2]"):
            pieces.append(table_row([_text(cell) for cell in element]))
        else:
            pieces.append(re.sub(r"\s+", " ", element.text or ""))
            for child in element:
                visit(child)
                pieces.append(re.sub(r"\s+", " ", child.tail or ""))
        pieces.append(edge if element.tag != "br" else "")

    visit(root)
    lines = (" ".join(line.split()) for line in "".join(pieces).split("\n"))
    return paragraphs(*"\n".join(lines).split("\n\n"))
