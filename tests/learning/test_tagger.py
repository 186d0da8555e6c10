from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.corpora.treebanks import Sentence, ewt, project
from analysis.evaluation.tagger import confusions
from analysis.training.restyle import headline, question
from timegraph.analyser.tagger import TAGS, tag
from timegraph.analyser.tokens import tokenise


def sentence(text):
    words, tags = zip(*(pair.rsplit("/", 1) for pair in text.split()), strict=True)
    return Sentence(list(words), list(tags))


@pytest.mark.parametrize(
    "marked",
    [
        "How long did the blockade/NN last/VB ?",
        "when did the talks/NNS start/VB",
        "When was the charter signed/VBN ?",
        "In what year did the mill close/VB ?",
        "The troops , led/VBN by a colonel , attacked/VBD the fort .",
        "The council has approved/VBN the plan that the mayor proposed/VBD .",
        "the army captured/VBD the town and the rebels fled/VBD",
        "UNION ENDS/VBZ STRIKE/NN AS TALKS/NNS RESUME/VBP",
        "Senate Approves/VBZ Budget",
        "After the truce ended/VBD the garrison left/VBD .",
        "They will march/VB in March/NNP , and the march/NN may/MD last/VB a day .",
        "The zorbles/NNS glimmed/VBD the Vantry/NNP .",
    ],
)
def test_tags_that_matter_for_events(marked):
    pairs = [item.partition("/") for item in marked.split()]
    found = tag(tokenise(" ".join(word for word, _, _ in pairs)))
    wanted = [tag for _, _, tag in pairs]
    assert [got if want else "" for got, want in zip(found, wanted, strict=True)] == wanted


def test_hyphens_dashes_and_curly_marks():
    found = tag(tokenise("The state-owned firm didn’t pay — it “failed” in 1990."))
    assert (found[2], found[6], found[8], found[10], found[12]) == ("HYPH", "RB", ":", "``", "''")


def test_a_long_text_is_tagged_like_its_sentences():
    text = "The fleet sailed in May, and the port was taken. "
    assert tag(tokenise(text * 400)) == tag(tokenise(text)) * 400


@given(st.text(max_size=80))
def test_any_text_gets_one_known_tag_a_token(text):
    tokens = tokenise(text)
    found = tag(tokens)
    assert len(found) == len(tokens)
    assert set(found) <= set(TAGS)


def test_treebank_tags_are_projected_onto_our_tokens():
    tokens, tags, sources = project(sentence("A/DT state-owned/JJ mill/NN did/VBD n't/RB ./."))
    assert tokens.words == ["A", "state", "-", "owned", "mill", "did", "n't", "."]
    assert tags == ["DT", "", "HYPH", "VBN", "NN", "VBD", "RB", "."]
    assert sources == [0, 1, 1, 1, 2, 3, 4, 5]


def test_a_statement_is_restyled_with_its_tags():
    statement = sentence("The/DT union/NN ended/VBD a/DT strike/NN ./.")
    assert headline(statement, Random(0)) == sentence("Union/NN ends/VBZ strike/NN")
    asked = question(statement, Random(0))
    assert "did the union end a strike" in " ".join(asked.words).lower()
    assert asked.tags[asked.words.index("end")] == "VB"


def test_accuracy_on_web_text(corpora):
    counts = confusions(ewt("dev")[:500], str)
    assert sum(n for (want, got), n in counts.items() if want == got) / counts.total() > 0.94
