"""Chromium drives the page, and measures what the views draw."""

from urllib.parse import urlencode

import pytest
from selenium.webdriver import ActionChains, Keys

from timegraph import TimeGraph, views
from timegraph.cli import main

# Pairs of texts in one picture that overlap, and texts that stick out of their picture.
CLASHES = """
const clashes = [];
for (const svg of document.querySelectorAll("svg.tg-picture, .tg-axis svg")) {
  const frame = svg.getBoundingClientRect();
  const boxes = [...svg.querySelectorAll("text")]
    .map(t => [t.textContent, t.getBoundingClientRect()]);
  boxes.forEach(([text, a], n) => {
    if (svg.matches(".tg-picture") && (a.left < frame.left || a.right > frame.right))
      clashes.push(text);
    for (const [other, b] of boxes.slice(n + 1))
      if (a.left < b.right && b.left < a.right && a.top < b.bottom - 1 && b.top < a.bottom - 1)
        clashes.push(text + " / " + other);
  });
}
if (document.documentElement.scrollWidth > innerWidth) clashes.push("the page is too wide");
return clashes;
"""


def find(browser, selector):
    return browser.find_element("css selector", selector)


def texts(browser, selector):
    return [element.text for element in browser.find_elements("css selector", selector)]


def press(browser, *keys):
    ActionChains(browser).send_keys(*keys).perform()


def tab_to(browser, selector):
    find(browser, selector)
    for _ in range(40):
        if browser.execute_script("return document.activeElement.matches(arguments[0])", selector):
            return
        press(browser, Keys.TAB)
    raise AssertionError(f"the keyboard does not reach {selector}")


def test_from_a_question_to_the_text_and_its_timeline_by_keyboard(browser, url):
    browser.get(url)
    tab_to(browser, "[name=q]")
    press(browser, "When did the canal open?", Keys.ENTER)
    assert find(browser, ".tg-answer").text == "1802-05-12"
    shared = browser.current_url
    tab_to(browser, "blockquote a")
    press(browser, Keys.ENTER)
    assert texts(browser, "#found mark") == ["opened", "12 May 1802"]
    tab_to(browser, "#found .tg-event a")
    press(browser, Keys.ENTER)
    assert find(browser, ".tg-answer").text == "1802-05-12"
    tab_to(browser, ".tg-within a[href*='view=timeline']")
    press(browser, Keys.ENTER)
    assert "1802-05-12" in texts(browser, ".tg-entry .tg-date")
    browser.get(shared)
    assert find(browser, ".tg-answer").text == "1802-05-12"


def test_evidence_deep_in_a_text_comes_into_sight(browser, url):
    browser.get(f"{url}?view=timeline&doc=locks&first=1740&last=1740")
    find(browser, ".tg-entry a").click()
    find(browser, "blockquote a").click()
    assert "1740" in find(browser, "#found").text
    top = "return document.getElementById('found').getBoundingClientRect().top / innerHeight"
    assert 0 <= browser.execute_script(top) < 1
    browser.find_element("link text", "Earlier").click()
    assert "1700" in find(browser, "main:not(:has(#found))").text


def test_browsing_the_timeline(browser, url):
    browser.get(f"{url}?view=timeline&doc=locks")
    assert "left out" in find(browser, "main").text
    find(browser, ".tg-count").click()
    assert "1600" in texts(browser, "main:not(:has(.tg-count)) .tg-date")
    assert find(browser, "[name=doc]").get_attribute("value") == "locks"
    browser.get(f"{url}?view=timeline")
    find(browser, "[name=words]").send_keys("burned", Keys.ENTER)
    assert texts(browser, "main:not(:has(.tg-count)) .tg-entry b") == ["burned"]


def test_sparql_from_a_named_query(browser, url):
    browser.get(f"{url}?view=sparql")
    browser.find_element("link text", "during").click()
    find(browser, "[name='$period']").send_keys("1901", Keys.ENTER)
    assert "harbour" in texts(browser, "td")
    find(browser, "td a").click()
    assert find(browser, ".tg-answer").text == "1901-05"
    browser.get(f"{url}?view=sparql")
    find(browser, "textarea").send_keys("ASK { ?event tg:during cal:1950 }")
    find(browser, "button").click()
    assert find(browser, ".tg-answer").text == "yes"


def test_markup_stays_text(browser, url, markup):
    for view in ("ask", "document", "order", "timeline", "conflicts"):
        browser.get(f"{url}?{urlencode({'view': view, 'doc': markup, 'q': markup})}")
        assert markup in find(browser, "body").text
        assert (
            browser.execute_script("return document.images.length + document.scripts.length") == 0
        )


@pytest.mark.parametrize(("theme", "paper"), [("light", "255, 255, 255"), ("dark", "22, 24, 28")])
def test_themes_and_nothing_fetched(browser, url, theme, paper):
    features = [{"name": "prefers-color-scheme", "value": theme}]
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
    browser.get_log("browser")
    browser.get(f"{url}?view=document&doc=harbour")
    assert paper in find(browser, "html").value_of_css_property("background-color")
    assert browser.execute_script("return performance.getEntriesByType('resource').length") == 0
    assert browser.get_log("browser") == []


@pytest.mark.parametrize("doc", ["ferry-strike", "halden-canal", "harbour"])
def test_no_labels_clash(browser, url, doc):
    for view in ("document", "order", "timeline", "conflicts"):
        browser.get(f"{url}?view={view}&doc={doc}")
        assert doc in find(browser, "nav bdi").text and browser.execute_script(CLASHES) == []


def test_a_notebook_view_takes_the_colour_of_its_host(browser, store, tmp_path):
    with TimeGraph(store) as graph:
        view = views.render(graph.document("harbour"))
    page = f'<meta charset="utf-8"><body style="background: black; color: rgb(1, 250, 3)">{view}'
    (tmp_path / "host.html").write_text(page, "utf-8")
    browser.get((tmp_path / "host.html").as_uri())
    assert "1, 250, 3" in find(browser, ".tg-words").value_of_css_property("color")
    assert "1, 250, 3" in find(browser, ".tg-node text").value_of_css_property("fill")


def test_the_timeline_command_writes_one_file(browser, store, tmp_path, capsysbinary):
    command = ["timeline", "--db", str(store), "--doc", "locks", "--to", "1699", "--html"]
    assert not main([*command, str(tmp_path / "locks.html")]) and not main(command)
    assert capsysbinary.readouterr().out == (tmp_path / "locks.html").read_bytes()
    browser.get((tmp_path / "locks.html").as_uri())
    assert len(browser.find_elements("css selector", ".tg-entry .tg-bar")) > 90
    assert browser.execute_script("return performance.getEntriesByType('resource').length") == 0
