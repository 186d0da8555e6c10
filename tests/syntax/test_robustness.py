"""Whatever the words, tags and times, the parser gives a well-formed forest."""

from hypothesis import given, settings
from hypothesis import strategies as st

from timegraph.analyser.syntax import parse
from timegraph.analyser.tokens import tokenise
from timegraph.vocabulary.document import Timex

VOCABULARY = [
    tuple(pair.rsplit("/", 1))
    for pair in """
    the/DT no/DT war/NN attack/NN news/NN plans/NNS troops/NNS Lyon/NNP Moreau/NNP she/PRP it/PRP
    there/EX all/DT 300/CD 's/POS old/JJ later/RB not/RB out/RP said/VBD told/VBD took/VBD sent/VBD
    built/VBN was/VBD had/VBD did/VBD will/MD sell/VB leaving/VBG to/TO of/IN in/IN from/IN by/IN
    after/IN between/IN for/IN that/IN because/IN which/WDT who/WP when/WRB and/CC and/CC but/CC
    ,/, ,/, ,/, ;/: --/: -/HYPH (/( )/) ?/. ./. "/`` 1990/DATE Monday/DATE months/DURATION
    """.split()
]
TAGS = sorted({tag for _, tag in VOCABULARY})


def check(tokens, tags, timexes):
    result = parse(tokens, tags, timexes)
    edges = [0, *(chunk.stop for chunk in result.chunks)]
    assert [chunk.first for chunk in result.chunks] == edges[:-1]
    assert edges[-1] == len(tokens) == len(result.chunk_at) == len(result.lemmas)
    assert [chunk for sentence in result.sentences for chunk in sentence] == result.chunks
    for chunk in result.chunks:
        assert chunk.first <= chunk.head < chunk.stop
        assert chunk.kind != "TIME" or chunk.times
        assert all(child.parent is chunk for child in chunk.children)
        if chunk.kind == "VG":
            assert chunk.clause[0] <= chunk.first < chunk.stop <= chunk.clause[1]
        ancestors = set()
        while chunk.parent is not None:
            assert chunk not in ancestors
            assert chunk.parent.sentence == chunk.sentence
            assert {chunk.kind, chunk.parent.kind} <= {"NP", "VG", "TIME", "ADJ", "ADV"}
            ancestors.add(chunk)
            chunk = chunk.parent
    return result


def check_tagged(pairs):
    tokens = tokenise(" ".join(word for word, _ in pairs))
    tag_of = dict(pairs)
    tags = [tag_of.get(word, "NN") for word in tokens.words]
    timexes = [
        Timex(f"t{at}", tokens.starts[at], tokens.ends[at], tokens.words[at], tag, "")
        for at, tag in enumerate(tags)
        if tag in ("DATE", "DURATION")
    ]
    result = check(tokens, tags, timexes)
    assert [timex for chunk in result.chunks for timex in chunk.times] == timexes


@settings(max_examples=600)
@given(st.lists(st.sampled_from(VOCABULARY), min_size=5, max_size=40))
def test_any_order_of_words(pairs):
    check_tagged(pairs)


@given(st.text(alphabet="ab1 -'.,(\n?", max_size=60), st.data())
def test_any_tags_and_overlapping_times(text, data):
    tokens = tokenise(text)
    tags = [data.draw(st.sampled_from(TAGS)) for _ in tokens.words]
    offsets = st.integers(0, len(text))
    spans = data.draw(st.lists(st.tuples(offsets, offsets), max_size=4))
    check(tokens, tags, [Timex("t1", start, end, "", "DATE", "") for start, end in spans])


def test_long_repetitions():
    for pair in VOCABULARY:
        check_tagged([pair, ("Lyon", "NNP")] * 150)
