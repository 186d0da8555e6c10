import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import lxml.html
import pytest

from timegraph import Document, TimeGraph, views
from timegraph.vocabulary.document import Event, Link, Timex, creation_timex

EXAMPLES = Path(__file__).parents[2] / "examples"
MARKUP = """</title></textarea>'><img src=x onerror=alert(1)><script>alert(2)</script>&amp;"""
_FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --disable-dev-shm-usage --window-size=1100,800"""


def annotated(source, links=(), id="story", suffix=""):
    """A document from text in which `[word]` is an event and `[words=>value]` a time.

    Links are `(source, relation, target)`, by those words, and then perhaps a dict of fields.
    Each line is a sentence. `suffix` is added to every id.
    """
    text, things = "", {}
    for n, part in enumerate(re.split(r"\[(.*?)\]", source)):
        words, _, value = part.partition("=>")
        place = len(text), len(text) + len(words), words
        if n % 2 and value:
            things[words] = Timex(f"t{n}{suffix}", *place, "DATE", value)
        elif n % 2:
            things[words] = Event(f"ei{n}{suffix}", f"e{n}", *place, phrase=f"it {words}")
        text += words
    return Document(
        text,
        [it for it in things.values() if isinstance(it, Timex)],
        [it for it in things.values() if isinstance(it, Event)],
        [],
        [
            Link(f"l{n}{suffix}", "TLINK", name, things[a].id, things[b].id, **dict(*more))
            for n, (a, name, b, *more) in enumerate(links, 1)
        ],
        [line.span() for line in re.finditer(".+", text)],
        creation_timex("2020-01-01"),
        id,
    )


@pytest.fixture(scope="session")
def build():
    return annotated


@pytest.fixture(scope="session")
def harbour():
    """Three events in a row, a link that contradicts them, and an event that nothing orders."""
    return annotated(
        "The pier [opened] in [May 1901=>1901-05].\n"
        "It [burned] in [1950=>1950], and was then [rebuilt].\nGulls [nested].",
        [
            ("opened", "IS_INCLUDED", "May 1901"),
            ("burned", "IS_INCLUDED", "1950"),
            ("burned", "BEFORE", "rebuilt"),
            ("rebuilt", "BEFORE", "opened", {"confidence": 0.6}),
        ],
        "harbour",
    )


@pytest.fixture(scope="session")
def markup():
    return MARKUP


@pytest.fixture(scope="session")
def marked_up():
    """Markup in the text, in events, times, ids and origins, and in the document's id."""
    fell, rose, day = (f"{word} {MARKUP}" for word in ("fell", "rose", "day"))
    return annotated(
        f"{MARKUP} It [{fell}] that [{day}=>1999-05-03] and then [{rose}]\x1b\x07.",
        [
            (fell, "IS_INCLUDED", day, {"origin": MARKUP}),
            (fell, "BEFORE", rose),
            (rose, "BEFORE", fell, {"confidence": 0.5, "origin": MARKUP}),
        ],
        MARKUP,
        MARKUP,
    )


@pytest.fixture
def graph(harbour):
    with TimeGraph() as graph:
        graph.add(harbour)
        yield graph


@pytest.fixture(scope="session")
def drawn():
    """The parsed view of a result."""
    return lambda result, **options: lxml.html.fromstring(
        f"<div>{views.render(result, **options)}</div>"
    ).find_class("tg")[0]


@pytest.fixture(scope="session")
def store(tmp_path_factory, harbour, marked_up):
    home = tmp_path_factory.mktemp("views")
    shutil.copytree(EXAMPLES, home / "examples")
    with TimeGraph(home / "stories.tg") as graph:
        graph.ingest(home / "examples", workers=1)
        graph.add(harbour)
        graph.add(marked_up)
        graph.add(" ".join(f"Lock {n} opened in {1600 + n}." for n in range(150)), id="locks")
    return home / "stories.tg"


@pytest.fixture(scope="session")
def url(store):
    command = [sys.executable, "-m", "timegraph", "serve", "--db", str(store), "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stderr.readline())[0]
        finally:
            server.terminate()
        assert "Traceback" not in server.communicate()[1]


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    driver = shutil.which("chromedriver")
    if not (chromium and driver):
        pytest.skip("chromium and chromedriver are not on PATH")
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in _FLAGS.split() + ["--no-sandbox"] * is_root:
        options.add_argument(flag)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("no_proxy", "localhost,127.0.0.1")
        with webdriver.Chrome(options, webdriver.ChromeService(driver)) as browser:
            browser.implicitly_wait(30)
            yield browser
