from analysis.corpora.treebanks import Sentence
from analysis.evaluation.syntax import Arc, judge_attachments, score_chunks


def test_chunks_are_scored_in_the_corpus_conventions():
    sentence = Sentence(
        "Moreau 's firm began to withdraw in May .".split(),
        "NNP POS NN VBD TO VB IN NNP .".split(),
        "B-NP B-NP I-NP B-VP I-VP I-VP B-PP B-NP O".split(),
    )
    counts = score_chunks([sentence])
    assert [counts["all", column] for column in ("gold", "ours", "both")] == [5, 5, 5]


def test_a_time_that_the_treebank_hangs_elsewhere_is_wrong():
    sentence = Sentence("She sold it in May".split(), "PRP VBD PRP IN NNP".split())
    arcs = [Arc(1, "nsubj"), Arc(-1, "root"), Arc(1, "obj"), Arc(4, "case"), Arc(2, "nmod")]
    verdicts = [("subject", 0, True), ("object", 2, True), ("time", 4, False)]
    assert list(judge_attachments(sentence, arcs)) == verdicts
