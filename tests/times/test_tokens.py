import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from timegraph.analyser.automata import Automaton, label, many, optional, some
from timegraph.analyser.tokens import MAX_SENTENCE_TOKENS, tokenise
from timegraph.errors import InputError
from timegraph.vocabulary.document import MAX_TEXT_CHARACTERS


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Dr. Li didn't go.", "Dr. Li did n't go ."),
        ("an eight-year war (1881–93)", "an eight - year war ( 1881 – 93 )"),
        ("at 9:30 a.m. on 3/4/2001", "at 9:30 a.m. on 3/4/2001"),
        ("the U.S. army's 1,200.5 tons", "the U.S. army 's 1,200.5 tons"),
        ("the 3rd of the '90s", "the 3rd of the '90s"),
    ],
)
def test_token_boundaries(text, words):
    assert tokenise(text).words == words.split()


def test_sentences_end_at_stops_and_blank_lines_but_not_at_wraps():
    tokens = tokenise('A title\n\nMr. Li left the U.S. He said "Go." Then\nhe went.')
    assert [tokens.slice(*sentence) for sentence in tokens.sentences] == [
        "A title",
        "Mr. Li left the U.S.",
        'He said "Go."',
        "Then\nhe went.",
    ]
    assert tokens.paragraph_starts == {0, 2}


def test_an_endless_sentence_is_cut():
    sentences = tokenise("word " * 1000).sentences
    assert max(stop - first for first, stop in sentences) == MAX_SENTENCE_TOKENS


def test_a_text_past_the_limit_is_refused():
    with pytest.raises(InputError, match="limit"):
        tokenise("a" * (MAX_TEXT_CHARACTERS + 1))


@given(st.text())
def test_tokens_slice_back_and_sentences_cover_them(text):
    tokens = tokenise(text)
    assert [text[a:b] for a, b in zip(tokens.starts, tokens.ends, strict=True)] == tokens.words
    assert [at for span in tokens.sentences for at in range(*span)] == list(range(len(tokens)))


PATTERNS = st.recursive(
    st.sampled_from("abc").map(lambda letter: (label(letter), letter)),
    lambda inner: st.one_of(
        st.builds(lambda x, y: (x[0] + y[0], x[1] + y[1]), inner, inner),
        st.builds(lambda x, y: (x[0] | y[0], f"(?:{x[1]}|{y[1]})"), inner, inner),
        inner.map(lambda x: (optional(x[0]), f"(?:{x[1]})?")),
        inner.map(lambda x: (some(x[0]), f"(?:{x[1]})+")),
    ),
    max_leaves=5,
)


@given(PATTERNS, st.text("abcd", max_size=6))
def test_an_automaton_matches_what_a_regular_expression_does(pair, text):
    automaton = Automaton([pair[0]])
    symbols = [automaton.symbol({letter}) for letter in text]
    ends = [end for end in range(len(text), 0, -1) if re.fullmatch(pair[1], text[:end])]
    assert automaton.matches(symbols, 0, len(text)) == [(end, 0) for end in ends]


def test_captures_are_greedy_and_earlier_patterns_come_first():
    automaton = Automaton([many("a")("run") + label("a", without=["b"])("last"), some("a")])
    symbols = [automaton.symbol({"a"})] * 3
    assert automaton.matches(symbols, 0, 3)[:2] == [(3, 0), (3, 1)]
    assert automaton.captures(0, tuple(symbols)) == {"run": (0, 2), "last": (2, 3)}
    assert automaton.matches([automaton.symbol({"a", "b"})], 0, 1) == [(1, 1)]
