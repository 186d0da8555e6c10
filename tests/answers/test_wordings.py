"""Questions that name an event in other words than its text does."""

import pytest

from timegraph import TimeGraph

LIFE = """Pancho Varga led the northern army. Varga took Torreon in April 1914. His rival Huerta
died in 1916. U.S. forces withdrew from Sonora on 5 February 1917. Federal troops retook Torreon in
1918. The governor resigned in 1920. Varga was assassinated in 1923."""


@pytest.mark.parametrize(
    ("question", "value"),
    [
        ("When did Pancho Varga die?", "1923"),
        ("When did American troops leave Sonora?", "1917-02-05"),
        ("When did the governor step down?", "1920"),
        ("When was Torreon recaptured?", "1918"),
        ("When did Obregon die?", None),
    ],
)
def test_wording(question, value):
    graph = TimeGraph()
    graph.add(LIFE)
    assert graph.ask(question).value == value


@pytest.mark.parametrize(
    ("text", "question", "value"),
    [
        (
            "The state bought the work in 1937, a year before her death. She had painted it in "
            "Paris. It hangs in Lyon.",
            "When was her death?",
            "1938",
        ),
        (
            "A quake struck the town before dawn on 16 February 2013.",
            "When did the quake strike?",
            "2013-02-16",
        ),
        ("They boycotted the ferry until 1991.", "When did the boycott end?", "1991"),
        ("Fever broke out in August 1859.", "When did the fever outbreak end?", None),
        (
            "The jet was delivered to Orla Air in May 2007. It will take off in June 2007.",
            "When did Orla Air take delivery of the jet?",
            "2007-05",
        ),
        ("J Varga left in 1990. Orla left in 1995.", "When did Varga leave?", "1990"),
        (
            "Kemba became a protectorate in 1895 and a crown colony in 1920.",
            "When did Kemba become a crown colony?",
            "1920",
        ),
        ("It sank in 1991.", "When did it sink?", "1991"),
        (
            "The boom began with the discovery of silver. Miners discovered silver in 1879.",
            "When did the boom end?",
            None,
        ),
        (
            "The comet appeared on 4 March 1843. The bishop died in 1843.",
            "Did the comet appear before the bishop died?",
            None,
        ),
        (
            "The lights failed after the pipe burst. The lights failed before the tenants left.",
            "Did the tenants leave before the pipe burst?",
            "no",
        ),
    ],
)
def test_inference(text, question, value):
    graph = TimeGraph()
    graph.add(text)
    assert graph.ask(question).value == value
