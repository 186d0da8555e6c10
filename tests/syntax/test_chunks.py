import pytest

from timegraph.analyser.syntax import chunker, repairs, units
from timegraph.analyser.syntax.rules import RULES
from timegraph.analyser.tagger import tag
from timegraph.analyser.times import times_in
from timegraph.analyser.tokens import tokenise


def builds(rule, example):
    """Whether the bracketed words are one chunk of the rule's kind."""
    tokens = tokenise(example.replace("[", "").replace("]", ""))
    tags = repairs.repair_tags(tokens, tag(tokens), {})
    found = units.find_units(tokens, tags, times_in(tokens, None), {})
    wanted = (rule.kind, rule.entity, example.index("["), example.index("]") - 1)
    return wanted in [
        (chunk.kind, chunk.entity, tokens.starts[chunk.first], tokens.ends[chunk.stop - 1])
        for sentence in chunker.chunk_sentences(tokens, tags, found)
        for chunk in sentence
    ]


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_rule_examples(rule):
    assert rule.accepts
    assert rule.rejects
    assert [example for example in rule.accepts if not builds(rule, example)] == []
    assert [example for example in rule.rejects if builds(rule, example)] == []


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("They recall the 1998 crash.", "1998"),
        ("He lost Monday's vote.", "Monday"),
        ("They fought an eight-year war.", "eight-year"),
    ],
)
def test_a_time_inside_a_noun_group(parsed, text, time):
    noun = parsed(text).chunks[2]
    assert (noun.kind, noun.role) == ("NP", "object")
    assert [time in timex.text for timex in noun.times] == [True]


@pytest.mark.parametrize(
    ("text", "word", "features"),
    [
        ("It fell.", "fell", "PAST NONE POS None active"),
        ("It had not been sold.", "sold", "PAST PERFECTIVE NEG None passive"),
        ("It is being rebuilt.", "rebuilt", "PRESENT PROGRESSIVE POS None passive"),
        ("She has been working.", "working", "PRESENT PERFECTIVE_PROGRESSIVE POS None active"),
        ("She won't resign.", "resign", "FUTURE NONE NEG None active"),
        ("She is going to resign.", "resign", "FUTURE NONE POS None active"),
        ("She would have resigned.", "resigned", "NONE PERFECTIVE POS would active"),
        ("She never returned.", "returned", "PAST NONE NEG None active"),
        ("She no longer works there.", "works", "PRESENT NONE NEG None active"),
        ("She plans to resign.", "resign", "INFINITIVE NONE POS None active"),
        ("Neither Arden nor Belmont signed it.", "signed", "PAST NONE NEG None active"),
        ("No one was hurt.", "hurt", "PAST NONE NEG None passive"),
        ("No fewer than ten ships sank.", "sank", "PAST NONE POS None active"),
        ("She left without paying.", "paying", "PRESPART NONE NEG None active"),
        ("He was captured and executed.", "executed", "PAST NONE POS None passive"),
        ("He was captured and died in prison.", "died", "PAST NONE POS None active"),
        ("She will sell it and retire.", "retire", "FUTURE NONE POS None active"),
        ("It has recently won a prize.", "won", "PRESENT PERFECTIVE POS None active"),
        ("She was elected in 1990 and re-elected in 1994.", "re", "PAST NONE POS None passive"),
        ("When did Belmont sue Arden?", "sue", "PAST NONE POS None active"),
        ("When was the treaty signed?", "signed", "PAST NONE POS None passive"),
        ("It did not sign, nor did it pay the fine.", "pay", "PAST NONE NEG None active"),
    ],
)
def test_verb_features(chunks_by_word, text, word, features):
    verb = chunks_by_word(text)[word]
    voice = "passive" if verb.passive else "active"
    assert f"{verb.tense} {verb.aspect} {verb.polarity} {verb.modality} {voice}" == features


def test_particles(chunks_by_word):
    assert chunks_by_word("War broke out in May.")["broke"].particle == "out"
    assert chunks_by_word("They gave it up in May.")["gave"].particle == "up"
