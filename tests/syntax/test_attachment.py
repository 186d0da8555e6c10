"""Each case is a sentence and its arcs, written `word role[:marker] governor`."""

import pytest

from timegraph.analyser.syntax import parse
from timegraph.analyser.tokens import tokenise

TIMES = {
    "1702: Peace is signed": "1702 adjunct signed",
    "3 May - Rebels march": "May adjunct march; Rebels subject march",
    "- 16:45 - Notice board updated.": "16:45 adjunct updated; board subject updated",
    "[16:45] Boiler stops; the crew leaves": "16:45 adjunct stops",
    "16:45 Fire in the hall": "16:45 adjunct Fire",
    "1702-1704: Siege of the port": "1702 adjunct Siege; 1704 conjunct:- 1702",
    "The pipe burst.": "pipe subject burst",
    "They paid in 1900, and drilling began in 1902.": "drilling subject began; 1902 pp:in began",
    "They built a shop, which goes live on 1 July.": "July pp:on goes",
    "Staff warned them about the fire as early as March.": "March pp:as_early_as warned",
    "They sold the mill some time after 12 March.": "March pp:after sold; time adjunct sold",
    "On 9 August, after a long siege, Arden, which had lost the port, accused Belmont.": (
        "August pp:on accused; siege pp:after accused; lost relative:which Arden"
    ),
    "The attack on 7 December killed ten people.": "December pp:on attack",
    "The firm on Monday closed the mill.": "Monday pp:on closed",
    "They launched an attack on 7 December.": "December pp:on launched",
    "After his death in 1943, the firm was sold.": "1943 pp:in death; death pp:after sold",
    "At a meeting on Monday, the board approved the sale.": "Monday pp:on approved",
    "She resigned after the crash on 3 May.": "May pp:on crash",
    "She died after a long illness on 3 May.": "May pp:on died",
    "Following the crash of 3 May, it closed.": "May pp:of crash; crash pp:following closed",
    "Police said on Thursday that the car was stolen on Monday.": (
        "Thursday pp:on said; Monday pp:on stolen; stolen that:that said"
    ),
    "The car was stolen on Monday, police said on Thursday.": (
        "Thursday pp:on said; Monday pp:on stolen; stolen that said"
    ),
    "The firm, he said on Monday, was sold in 1990.": "Monday pp:on said; 1990 pp:in sold",
    "The firm said Thursday it would close in June.": "Thursday adjunct said; June pp:in close",
    "The city, which had been founded in 1237, fell in May.": "1237 pp:in founded; May pp:in fell",
    "Arden announced in May plans to open in June.": (
        "May pp:in announced; plans object announced; open infinitive:to plans; June pp:in open"
    ),
    "She ruled from 1881 to 1893.": "1881 pp:from ruled; 1893 conjunct:to 1881",
    "She died between 1900 and 1902.": "1900 pp:between died; 1902 conjunct:and 1900",
    "She served as mayor in 1990 and as governor in 1998.": (
        "governor gapped:as served; 1998 pp:in governor"
    ),
    "It opened in 1950 in Lyon and in 1960 in Metz.": "1960 conjunct:and 1950",
    "While she was mayor, from 1990 to 1994, the city grew.": "1990 pp:from was",
    "She taught on Monday and Tuesday.": "Tuesday conjunct:and Monday",
    "Ada Moreau (1881–1950) resigned.": "1881 bracket Moreau; 1950 conjunct:- 1881",
    "She left three days after the battle.": "days adjunct battle; battle pp:after left",
    "She left three days after it fell.": "days adjunct fell; fell adverbial:after left",
    "She left three days after he arrived.": "days adjunct arrived; arrived adverbial:after left",
    "It closed prior to 1990.": "1990 pp:prior_to closed",
    "It opened at the end of 1990.": "1990 pp:at opened",
    "Chile ratified it in 1994, and Bolivia in 1996.": (
        "Bolivia gapped ratified; 1996 pp:in Bolivia"
    ),
    "Sales rose in the quarter ended Sept. 30 to $4 million.": "4 pp:to rose",
    "She stayed until 1990, when it closed.": "1990 pp:until stayed; closed relative:when 1990",
    "It was not until 1921 that she founded the firm.": "1921 pp:in founded",
    "Her presidency, from 1990 to 1998, was calm.": "1990 pp:from presidency",
    "Born in Lyon, France, in 1900, she studied law and in 1925 moved to Paris.": (
        "1900 pp:in Born; France appositive Lyon; 1925 pp:in moved; Born participle studied"
    ),
    "Sales rose to $4 million from $3 million a year earlier.": "year adjunct 3",
    "Police arrested the man suspected of stealing it in 1990 on Monday.": (
        "1990 pp:in stealing; Monday pp:on arrested"
    ),
    "The Battle of Sedan, 1870": "Sedan pp:of Battle; 1870 adjunct Battle",
}
CLAUSES = {
    "The riots after the election left ten dead.": "election pp:after riots; riots subject left",
    "After the war ended the army left.": "ended adverbial:after left; army subject left",
    "It announced the deal after the market closed.": (
        "deal object announced; closed adverbial:after announced"
    ),
    "The troops sent to Lyon in May returned in June.": (
        "sent participle troops; May pp:in sent; troops subject returned"
    ),
    "The museum, closed since 2019, will reopen.": "closed participle museum",
    "Talks ended after Arden rejected the offer made last week.": "made participle offer",
    "The ship they built sank.": "built relative ship; ship subject sank",
    "Arden attacked the port and Belmont surrendered.": (
        "port object attacked; surrendered conjunct:and attacked; Belmont subject surrendered"
    ),
    "She married in 1925; they divorced in 1931.": "divorced conjunct:; married",
    "Had the dam failed, the town would have flooded.": "failed adverbial:if flooded",
    "By the time the army arrived, the city had fallen.": "arrived adverbial:by_the_time fallen",
    "It sank in May, killing ten.": "killing participle sank",
    "She left before joining Arden.": "joining gerund:before left",
    '"We lost," said Moreau.': "lost that said; Moreau subject said",
    "Moreau, though free to leave, stayed.": "Moreau subject stayed",
    "Fighting in the north continued until May.": "Fighting subject continued",
    "Moreau, who as a child fled Lyon, returned.": "child pp:as fled; fled relative:who Moreau",
    "The U.N.-Iraq accord failed.": "U.N. subject failed",
    "She was elected mayor.": "mayor complement elected",
    "LYON -- The mayor resigned.": "mayor subject resigned",
    "Did Moreau resign before the mill was sold?": (
        "Moreau subject resign; sold adverbial:before resign; mill subject sold"
    ),
    "When did the strike that held up the project end?": "strike subject end",
    "When was the Battle of Sedan?": "Battle subject was",
}


@pytest.mark.parametrize(("text", "arcs"), (TIMES | CLAUSES).items())
def test_arcs(chunks_by_word, text, arcs):
    chunks = chunks_by_word(text)
    for arc in arcs.replace(":; ", ":;\t").split("; "):
        word, relation, governor = arc.split()
        role, _, marker = relation.replace("_", " ").partition(":")
        chunk = chunks[word]
        assert (chunk.role, chunk.marker, chunk.parent) == (role, marker, chunks[governor]), arc


@pytest.mark.parametrize(
    ("text", "verb", "subject", "thing"),
    [
        ("When did Belmont sue Arden?", "sue", "Belmont", "Arden"),
        ("Moreau, who founded the firm, retired.", "founded", "Moreau", "firm"),
        ("The firm that Moreau founded has closed.", "founded", "Moreau", "firm"),
        ("Moreau sold the mill and bought a farm.", "bought", "Moreau", "farm"),
        ("Moreau was due to open the bridge.", "open", "Moreau", "bridge"),
        ("Moreau ordered the army to take the port.", "take", "army", "port"),
        ("After leaving the firm, Moreau retired.", "leaving", "Moreau", "firm"),
        ("Moreau gave the museum a painting.", "gave", "Moreau", "painting"),
        ("Moreau co-founded the firm.", "founded", "Moreau", "firm"),
        ("The ships all reached the port.", "reached", "ships", "port"),
        ("There was a fire in May.", "was", "fire", None),
    ],
)
def test_subject_and_object(chunks_by_word, text, verb, subject, thing):
    chunks = chunks_by_word(text)
    assert (chunks[verb].subject, chunks[verb].object) == (chunks[subject], chunks.get(thing))


def test_a_clause_covers_its_marker_and_the_clauses_under_it(parsed):
    result = parsed("Moreau resigned after the bank that she led failed.")
    assert [
        result.tokens.slice(*chunk.clause) for chunk in result.chunks if chunk.kind == "VG"
    ] == [
        "Moreau resigned after the bank that she led failed",
        "that she led",
        "after the bank that she led failed",
    ]


@pytest.mark.parametrize(
    ("text", "tags", "verb", "tense"),
    [
        ("The army captured the port", "DT NN VBN DT NN", 2, "PAST"),
        ("The treaty ends the war .", "DT NN NNS DT NN .", 2, "PRESENT"),
        ("Arden wins contract", "NNP NNS NN", 1, "PRESENT"),
        ("When did the strike end ?", "WRB VBD DT NN NN .", 4, "PAST"),
    ],
)
def test_the_taggers_slips_are_mended(text, tags, verb, tense):
    given = tags.split()
    result = parse(tokenise(text), given, [])
    chunk = result.chunk_at[verb]
    assert (chunk.kind, chunk.role, chunk.tense) == ("VG", "main", tense)
    assert chunk.subject is result.chunk_at[verb - 1]
    assert given == tags.split()
