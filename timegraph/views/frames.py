"""What stands round a view: its styles in a notebook, or a whole page."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from timegraph.views.markup import Content, Html, join, tag

# A notebook would otherwise typeset whatever lies between two dollar signs.
_ROOT = Html('<div class="tg tex2jax_ignore mathjax_ignore">')


@cache
def stylesheet(name: str) -> Html:
    return Html(" ".join(Path(__file__).with_name(name).read_text("utf-8").split()))


def fragment(view: Content) -> Html:
    return join(tag("style", stylesheet("views.css")), _ROOT, view, Html("</div>"))


def page_styles() -> Html:
    return join(stylesheet("views.css"), stylesheet("page.css"))


def page(title: str, body: Content, styles: Html) -> Html:
    """A page that needs nothing else."""
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        tag("link", rel="icon", href="data:,"),
        tag("style", styles),
    )
    whole = tag("html", head, tag("body", _ROOT, body, Html("</div>")), lang="en")
    return join(Html("<!doctype html>\n"), whole, "\n")
