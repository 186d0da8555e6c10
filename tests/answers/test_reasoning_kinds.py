"""One story for each kind of reasoning. None of them is in the training data."""

import pytest

from timegraph import TimeGraph

# text, date written, question, value or status
KINDS = {
    "begins with a dated event": (
        "On 4 March Tarvia expels two envoys. The quarrel began with that expulsion.",
        "2004-04-20", "When did the Tarvian quarrel begin?", "2004-03-04"),
    "ends with a dated event": (
        "The rebels surrendered on 9 July 1871. The uprising ended with that surrender.",
        None, "When did the uprising end?", "1871-07-09"),
    "begin and end are not swapped": (
        "The exhibition ran from 2 May to 30 August 1999.",
        None, "When did the exhibition end?", "1999-08-30"),
    "a range shares its month and year": (
        "The regatta was held on 5-8 June 2011 in Cork.",
        None, "When did the regatta open?", "2011-06-05"),
    "since gives a beginning": (
        "The pass has been blocked since January.",
        "2013-04-02", "When did the blocking of the pass begin?", "2013-01"),
    "until gives an end": (
        "The embargo stayed in place until 12 April 1962.",
        None, "When did the embargo end?", "1962-04-12"),
    "an offset after an event": (
        "The mill exploded on 30 December 1899. Four days after the explosion, the owner fled.",
        None, "When did the owner flee?", "1900-01-03"),
    "an offset before an event": (
        "The liner sank on 2 March 1912. Its captain had retired three days before the sinking.",
        None, "When did the captain retire?", "1912-02-28"),
    "a beginning plus a length": (
        "The regency began in 1811 and lasted nine years.",
        None, "When did the regency end?", "1820"),
    "an end minus a length": (
        "The twelve-year truce ended in 1621.", None, "When did the truce begin?", "1609"),
    "a length from two dates": (
        "Restoration of the abbey began in 1951. It was completed in 1964.",
        None, "How long did restoration of the abbey take?", "P13Y"),
    "the year is carried through a story": (
        "In March 1704 the fleet left port. It reached the cape on 9 May. "
        "The next day the admiral landed.",
        "2019-01-01", "When did the admiral land?", "1704-05-10"),
    "a story crosses a new year": (
        "The miners struck on 12 October 1926. They marched in December. "
        "On 3 February they occupied the pit.",
        None, "When did the miners occupy the pit?", "1927-02-03"),
    "a flashback does not move the story": (
        "On 6 June 1982 the club sold its ground, which had been built in 1904. "
        "On 19 June the chairman resigned.",
        None, "When did the chairman resign?", "1982-06-19"),
    "the year comes from a heading": (
        "1961\n\nThe clinic opened on 3 May.\n\n1962\n\nThe laboratory burned on 8 April.",
        None, "When did the laboratory burn?", "1962-04-08"),
    "saying is not what is said": (
        "Keepers said on Friday that the otter was found on Tuesday.",
        "2021-09-11", "When was the otter found?", "2021-09-07"),
    "a plan lies ahead": (
        "The port said on Monday that dredging will start on Thursday.",
        "2020-02-03", "When will the dredging begin?", "2020-02-06"),
    "what happened beats what was planned": (
        "The stadium was due to open in April 2005. It finally opened on 9 March 2007.",
        None, "When did the stadium open?", "2007-03-09"),
    "a noun asks for a verb": (
        "The senate appointed a new auditor on 5 May 2008.",
        None, "When was the appointment of the auditor?", "2008-05-05"),
    "a synonym": (
        "The town built a pier in 1880 and demolished the tollhouse in 1902.",
        None, "When did the town construct its pier?", "1880"),
    "participants tell like events apart": (
        "Norway adopted the code in 1972. Denmark adopted it in 1975, and Iceland in 1981.",
        None, "When did Iceland adopt the code?", "1981"),
    "who did it to whom": (
        "Marlow defeated Quill in 1988. Quill defeated Marlow in 1991.",
        None, "When did Quill defeat Marlow?", "1991"),
    "a succession is an end": (
        "Okafor became director of the museum in 1982. He was succeeded by Brandt in 1990.",
        None, "When did Okafor's directorship end?", "1990"),
    "no invented precision": (
        "The guild was established in 1412.",
        "2018-03-03", "On what day was the guild established?", "1412"),
    "before Christ": (
        "The revolt broke out in 73 BC and ended two years later.",
        None, "When did the revolt end?", "BC0071"),
    "order follows from dates": (
        "The bypass was finished in May 1996. The mayor had resigned in 1993.",
        None, "Did the mayor resign after the bypass was finished?", "no"),
    "order follows from a chain": (
        "The lights failed before the band played. After the band played, the crowd left.",
        None, "Did the lights fail before the crowd left?", "yes"),
    "during passes a date down": (
        "The parade took place on 14 July 2009. During the parade a horse bolted.",
        None, "When did the horse bolt?", "2009-07-14"),
    "only a bound follows": (
        "The keeper emigrated at some point after the storm of 8 January 1921.",
        None, "When did the keeper emigrate?", "bounded"),
    "a denied event": (
        "The jury did not convene on 3 April 2015.",
        None, "When did the jury convene?", "did-not-happen"),
    "an event that is not there": (
        "The observatory opened on 2 May 1931.",
        None, "When did the observatory collapse?", "not-found"),
    "no date written, and no clock": (
        "The bakery reopened yesterday.", None, "When did the bakery reopen?", "undated"),
    "holding at a date is not beginning then": (
        "In 1847 the famine was still spreading.", None, "When did the famine begin?", "bounded"),
    "a shared start says nothing of the end": (
        "The goalkeeper retired on 5 May 1977. The slump began with that retirement.",
        None, "When did the slump end?", "bounded"),
    "one year does not order two events": (
        "The foundry closed in 1931. The chapel flooded in 1931.",
        None, "Did the foundry close before the chapel flooded?", "undated"),
    "more than gives only a bound": (
        "The wall fell in 1820. More than thirty years later the gate was rebuilt.",
        None, "When was the gate rebuilt?", "bounded"),
    "weeks count from the day": (
        "The vote was held on 3 May 1998. Two weeks after the vote, the envoy resigned.",
        None, "When did the envoy resign?", "1998-05-17"),
    "a long event only starts on its day": (
        "The storm came on 4 October 1911 and lasted for five days.",
        None, "When did the storm begin?", "1911-10-04"),
    "not until": (
        "The ferry did not sail until 6 June 1950.",
        None, "When did the ferry sail?", "1950-06-06"),
    "a near thing": (
        "The pilot almost crashed in May 1961.",
        None, "When did the pilot crash?", "did-not-happen"),
}  # fmt: skip


@pytest.mark.parametrize("kind", KINDS)
def test_kind(kind):
    text, date, question, expected = KINDS[kind]
    graph = TimeGraph()
    graph.add(text, date)
    answer = graph.ask(question)
    assert (answer.value or answer.status) == expected
    assert (answer.status == "answered") == (answer.value is not None)
    assert all(text[quote.start : quote.end] == quote.text for quote in answer.evidence)


def test_sparql_shows_the_inference_behind_an_answer():
    text, date, question, _ = KINDS["begins with a dated event"]
    graph = TimeGraph()
    graph.add(text, date)
    rows = graph.sparql(
        """SELECT ?label WHERE { ?quarrel rdfs:label "quarrel" ; tg:costarts ?event .
           ?event tg:during cal:2004-03-04 ; rdfs:label ?label }"""
    )
    assert {"expels", "expulsion"} <= {str(row.label) for row in rows}
    assert '"quarrel" begins with "expulsion"' in graph.ask(question).explain()
