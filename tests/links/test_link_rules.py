import pytest
from hypothesis import given
from hypothesis import strategies as st

from timegraph import analyse, find_times
from timegraph.analyser.pipeline import complete
from timegraph.vocabulary.timeml import parse_timeml


def links(text, date=None):
    document = analyse(text, date)
    words = {id: thing.text for id, thing in document.by_id.items()}
    return {
        f"{words[link.source]} {link.sense or link.relation} {words[link.target]}"
        for link in document.links
        if link.origin != "classifier"
    }


def event(text, word, date=None):
    return next(found for found in analyse(text, date).events if found.text == word)


@pytest.mark.parametrize(
    ("text", "link"),
    [
        ("She resigned in 1990.", "resigned IS_INCLUDED 1990"),
        ("She was president in 1990.", "president HOLDS_AT 1990"),
        ("The talks began in 1990.", "began INITIATES talks"),
        ("He has lived there since 1990.", "lived STARTS_IN 1990"),
        ("He served until 1990.", "served ENDS_IN 1990"),
        ("They had left by 1990.", "left ENDS_BY 1990"),
        ("He died between 1914 and 1918.", "died ENDS_BY 1918"),
        ("He taught from 1914 to 1918.", "taught STARTS_IN 1914"),
        ("They won the Battle of Orla (1214).", "Battle IS_INCLUDED 1214"),
        ("The 1998 crash ruined him.", "crash IS_INCLUDED 1998"),
        ("She waited for three hours.", "waited DURING three hours"),
        ("The ship sailed after the storm passed.", "sailed AFTER passed"),
        ("He was injured during the raid.", "injured IS_INCLUDED raid"),
        ("The treaty signing ended the war.", "ended TERMINATES war"),
        ("The war came to an end in 1648.", "came TERMINATES war"),
        ("They stopped digging.", "stopped TERMINATES digging"),
        ("The summit took place in Bern.", "took SIMULTANEOUS summit"),
        ("Ames accused Bell. The accusation shocked us.", "accusation IDENTITY accused"),
        ("They occupied the fort. The occupation was long.", "occupation STARTS_WITH occupied"),
        ("Police said that the van exploded.", "said EVIDENTIAL exploded"),
        ("He failed to escape.", "failed COUNTER_FACTIVE escape"),
        ("Log of 3 May 2020\n\n14:20 - Alarm raised. Ana calls us.", "calls IS_INCLUDED 14:20"),
        ("He fought in the Orlan War of 1919-1920.", "War ENDS_IN 1920"),
        ("The war, which had continued since 1460, ended.", "war SIMULTANEOUS continued"),
        ("They led an assault on Hungary that lasted until 1945.", "lasted SIMULTANEOUS assault"),
        ("The law came into force in March 2005.", "came INITIATES law"),
        ("They signed a ten-year lease on 3 May 2001.", "signed IS_INCLUDED 3 May 2001"),
        ("It announced another vote to be held in 2031.", "held SIMULTANEOUS vote"),
        ("The hurricane struck on 12 May 2004.", "struck SIMULTANEOUS hurricane"),
        ("Their run stretched back to 2015.", "stretched STARTS_IN 2015"),
        ("It had been in talks with Norden since 2008.", "talks STARTS_IN 2008"),
        ("Streff, in the post since 2007, said so.", "post STARTS_IN 2007"),
        ("An edict of 1241 forbade the practice.", "forbade IS_INCLUDED 1241"),
        ("He broke his wrist on that tour.", "broke IS_INCLUDED tour"),
        ("The fort held out for a week before surrendering.", "held ENDS_IN surrendering"),
        ("Crews returned to work on 3 May 2019.", "returned IS_INCLUDED 3 May 2019"),
        ("It was signed in neighbouring Keswa in 2007.", "signed IS_INCLUDED 2007"),
        ("The seizure of the mill hurt. Ames seized the mill in 1879.", "seized IDENTITY seizure"),
        ("Midway through the hearing, he walked out.", "walked IS_INCLUDED hearing"),
        ("Elected mayor in 1999, Tanaka left in 2007.", "Elected IS_INCLUDED 1999"),
        ("The festival opened with a parade.", "opened INITIATES festival"),
        ("It goes on sale in May 2031.", "goes INITIATES sale"),
        ("It ended a run that dated from 2009.", "run STARTS_WITH dated"),
        ("The ban took effect on 3 May 2007.", "took INITIATES ban"),
        ("A strike by cooks, which began and lasted a week, hurt.", "lasted SIMULTANEOUS strike"),
        ("The programme ran for seven months.", "ran SIMULTANEOUS programme"),
        ("He resigned in 2011, having ruled for thirty years.", "ruled ENDS_IN resigned"),
        ("He quit in 2008 after eleven years in office.", "office DURING eleven years"),
        ("They took over the bank. He quit before the takeover.", "takeover IDENTITY took"),
        ("They took Dougou in 1986 and Amadi in 1987.", "took IS_INCLUDED 1987"),
        ("She locked the shop. Then she phoned him.", "phoned AFTER locked"),
    ],
)
def test_link(text, link):
    assert link in links(text)


def test_a_dateline_dates_no_event():
    found = links("OSLO, March 14 (Wire) - Crews returned yesterday.", "2019-03-14")
    assert "returned IS_INCLUDED yesterday" in found
    assert not any("March" in link for link in found)


def test_two_days_make_two_instances():
    taught = [e for e in analyse("Max taught on Monday and Tuesday.").events if e.text == "taught"]
    assert len({e.id for e in taught}) == 2 and len({e.eid for e in taught}) == 1


@pytest.mark.parametrize(
    ("text", "word", "status"),
    [
        ("The firm closed the plant.", "closed", "happened"),
        ("The firm will close the plant.", "close", "planned"),
        ("The firm plans to close the plant.", "close", "planned"),
        ("The firm managed to close the plant.", "close", "happened"),
        ("The firm reportedly closed the plant.", "closed", "hedged"),
        ("The firm never closed the plant.", "closed", "denied"),
        ("The firm denied that it closed the plant.", "closed", "denied"),
        ("The firm would have closed the plant in 1990.", "closed", "counterfactual"),
    ],
)
def test_factuality(text, word, status):
    assert event(text, word).factuality == status


def test_participants_survive_voice_and_pronouns():
    found = event("Moreau led the club. She was replaced by Lind in 1974.", "replaced")
    assert (found.agent, found.patient) == ("Lind", "Moreau")


def test_the_company_is_the_one_last_named():
    assert "Norvik" in event("Norvik lost money. The company closed a plant.", "closed").agent


def test_a_story_dates_its_undated_sentences():
    document = analyse(
        "On 6 April 1812 the army attacked the town. The troops stormed the walls. "
        "They captured the governor. On 9 April the citadel surrendered."
    )
    dated = {
        document.by_id[link.source].text for link in document.links if link.origin == "context"
    }
    assert {"stormed", "captured"} <= dated


def test_annotation_is_completed_and_kept():
    document = parse_timeml(
        b'<TimeML><TEXT>The dam <EVENT eid="e1" class="STATE">failed</EVENT>.</TEXT></TimeML>'
    )
    (found,) = complete(document).events
    assert (found.event_class, found.lemma, found.phrase) == ("STATE", "fail", "The dam failed")


WORDS = """the war began ended with that attack on 3 May 1998 after before three days later he it
    was not until since and , . ( ) - said will to have been from for during \n\n \x03 é"""


@given(st.lists(st.sampled_from(WORDS.split(" ")), max_size=30).map(" ".join) | st.text())
def test_any_text_is_analysed_and_reads_back(text):
    document = analyse(text, "1998-06-01")
    assert document.timexes == find_times(text, "1998-06-01")
    assert all(text[found.start : found.end] == found.text for found in document.events)
    assert parse_timeml(document.to_timeml().encode()) == document


def test_a_dateline_does_not_push_the_real_date_onto_a_noun():
    text = "OSLO, March 14, 2019 (Wire) - Crews returned to work yesterday."
    assert "returned IS_INCLUDED yesterday" in links(text, "2019-03-14")


@pytest.mark.parametrize(
    ("time", "offset"),
    [("yesterday", None), ("last week", None), ("two days ago", None), ("two days", "P2D")],
)
def test_only_a_gap_is_counted_from_the_other_event(time, offset):
    document = analyse(f"She resigned {time} after the strike.", "2019-03-14")
    [link] = [link for link in document.links if link.origin in ("after", "offset")]
    assert link.offset == offset


def test_a_long_history_that_reaches_the_present_is_not_news():
    old = " ".join(f"The army marched in {year}." for year in range(1950, 2000))
    recent = " ".join(f"The army marched on {day} June 2009." for day in range(1, 21))
    document = analyse(f"{old} The general said so. {recent}", "2009-12-19")
    assert not any(link.origin == "context" and link.target == "t0" for link in document.links)
