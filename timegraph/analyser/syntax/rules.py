"""The chunk grammar. The longest match wins, then the earliest rule.

Patterns name Penn tags, lower-case words and the labels that `units` adds. In an example, the
chunk stands in square brackets; one under `rejects` is a chunk that the rule must not build.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from timegraph.analyser.automata import Automaton, Pattern, label, many, one_of, optional, some
from timegraph.analyser.syntax import words


@dataclass(frozen=True, slots=True)
class Rule:
    """The last unit is the head unless one is captured as `head`. `next` is only looked at."""

    name: str
    kind: str
    pattern: Pattern
    accepts: Sequence[str]
    rejects: Sequence[str]
    entity: str = ""


ADVERB = label("RB", "RBR", "RBS")
ADJECTIVE = label("JJ", "JJR", "JJS")
PARTICIPLE = label("VBN", "VBG", without=["BE", "HAVE"])
NUMBER = label("CD")
PROPER = label("NNP", "NNPS")
COMMON = label("NN", "NNS", "FW")
DETERMINER = optional(label("PDT", "all", "both", "such", "half")) + label("DT", "PRP$")
QUOTE = label("OPENING_QUOTE")
NOUN_START = label("DT", "PRP$", "JJ", "NN", "NNS", "NNP", "NNPS", "CD", "TIMEX", "PRP", "CURRENCY")

ROUGHLY = one_of(
    optional("no") + "more|less|fewer than",
    "at least|most",
    "as many|much|few|little as",
    "nearly|almost|roughly|approximately|only|just|some",
)
ABOUT = ROUGHLY | "about|around|over" | "up to"
FIGURE = optional(ABOUT) + optional(label("CURRENCY")) + some(NUMBER) + optional("or" + NUMBER)
DEGREE = optional(label("RB", "RBR", "RBS", without=words.NEGATIONS))
QUALITY = DEGREE + (ADJECTIVE | PARTICIPLE)
# Without a determiner, a participle or an adverb more likely belongs to the clause.
BARE_MODIFIER = one_of(
    optional("very|more|most|less|much|so|too|relatively|fairly|extremely")
    + ADJECTIVE
    + optional("and|or" + ADJECTIVE),
    FIGURE,
    label("DATING"),
)
MODIFIER = one_of(
    DEGREE + ADJECTIVE + optional(",|and|or|but" + DEGREE + ADJECTIVE | "and" + PARTICIPLE),
    FIGURE,
    label("TIMEX") + optional("and|to|-" + label("TIMEX")),
    QUOTE,
    label("RBS"),
)
# A name follows a common noun only as a title's bearer: "after the war | Germany paid".
NAME_PART = one_of(
    label("TITLE"),
    PROPER + optional("&" | QUOTE),
    PROPER + some(ADJECTIVE),
)
ROLE = optional(many(label("NN")) + label("TITLE"))
NAME = ROLE + many(NAME_PART) + optional(PROPER + NUMBER) + PROPER("head")
COMPOUND_NOUN = (
    many(label("NN") + optional(ADJECTIVE | label("VBG")) + label("NN") | label("NN", "FW"))
    + optional(label("NNS") + many(label("NN")))
    + COMMON("head")
)
THING = one_of(
    optional(ROLE + some(NAME_PART)) + COMPOUND_NOUN,
    some(PROPER) + NUMBER + many(PROPER) + some(label("NN")("head")),  # before a plural, it counts
)
# A participle goes on to a common noun only: "the Chinese | captured | Myitkyina".
MODIFIERS = optional(DEGREE + PARTICIPLE) + many(MODIFIER)
BARE_OPENING = one_of(DETERMINER + MODIFIERS, optional(some(BARE_MODIFIER) + optional(QUOTE)))
OWNER = BARE_OPENING + (NAME | THING | label("TIMEX")) + label("POS") + MODIFIERS
BEFORE_NOUN = some(OWNER) | BARE_OPENING
BEFORE_PARTICIPLE = some(OWNER) | DETERMINER + MODIFIERS | some(BARE_MODIFIER)

ADVERBS = many(ADVERB | "all|both|each")
DONE = label("VBN", "VBD", without=["was", "were", "did"])("head")
BE_FORM = label("BE") + ADVERBS + one_of(optional("being" + ADVERBS) + DONE, label("VBG")("head"))
PERFECT = label("HAVE") + ADVERBS + (DONE | BE_FORM)
BASE = one_of(label("VB", "VBP")("head"), BE_FORM, PERFECT)
NEGATION = optional(label(*words.NEGATIONS) | "no longer")
PARTICLE = optional(label("RP")("particle"))

RULES = [
    Rule(
        "complex preposition",
        "PREP",
        one_of(
            "prior|subsequent|according|due|owing|thanks to",
            "as|ahead|because|instead|out|outside of",
            "as early|late|recently as",
            "as far back as",
            "no|not later|earlier than",
            "up until|till",
            "until|till after",
            "in the wake|aftermath|course|midst of",
            "on the eve of",
            "at|by the time of",
            "in spite|front|favour|favor of",
            "in response|addition to",
            "in connection with",
            "as a result of",
            "such as",
            "rather than",
            "along|together|compared with",
            "compared to",
        )
        + label("DT", "PRP$", "JJ", "NN", "NNS", "NNP", "NNPS", "CD", "TIMEX", "PRP", "CURRENCY",
                "VBG", "VBN", "IN", "WDT", "WP", "RB", "JJR", '"')("next"),
        accepts=["He left [prior to] the vote.", "It fell [in the wake of] the war."],
        rejects=["It was [due to] open."],
    ),
    Rule(
        "limit in time",
        "PREP",
        one_of("up to", "as soon as") + label("TIME")("next"),
        accepts=["She ruled [up to] 1914."],
        rejects=["It holds [up to] 300 people."],
    ),
    Rule(
        "participle as preposition",
        "PREP",
        "following|including|regarding|concerning|excluding|pending" + NOUN_START("next"),
        accepts=["He resigned [following] the crash."],
        rejects=["They read the [following] pages."],
    ),
    Rule(
        "complex subordinator",
        "SUB",
        one_of(
            "as soon|long as", "even though|if|as", "so|now|provided that", "as if|though",
            "in order that", "by the time",
        ),
        accepts=["They left [as soon as] it ended."],
        rejects=["They left [as soon] as possible."],
    ),
    Rule(
        "complex conjunction",
        "CC",
        one_of("as well as"),
        accepts=["They took the port [as well as] the fort."],
        rejects=["They took the port [as well]."],
    ),
    Rule(
        "time",
        "TIME",
        one_of(
            "",
            ROUGHLY,
            (DETERMINER | OWNER) + many(ADJECTIVE | NUMBER),
            "the" + optional(ADJECTIVE) + "end|start|beginning|middle|close|turn|rest of",
        )
        + label("TIME")
        | "about|around" + label("DURATION", without=["DATING"]),
        accepts=["In [1998] troops left.", "It ended [three days] after the vote."],
        rejects=["They recall the [1998] crash."],
    ),
    Rule(
        "vague time",
        "ADV",
        "some time"
        + one_of("after|before|between", "in|on|during|around" + label("TIME"))("next"),
        accepts=["It failed [some time] after 12 March."],
        rejects=["She spent [some time] in Lyon."],
    ),
    Rule(
        "going to",
        "VG",
        label("BE") + ADVERBS + "going to" + ADVERBS + one_of(label("VB")("head"), BE_FORM)
        + PARTICLE,
        accepts=["She [is going to resign]."],
        rejects=["She [is going to Paris]."],
    ),
    Rule(
        "infinitive",
        "VG",
        optional("in order" | one_of("so as")) + NEGATION + "to" + ADVERBS + BASE + PARTICLE,
        accepts=["They began [to withdraw].", "It was due [to be opened]."],
        rejects=["They [began to withdraw]."],
    ),
    Rule(
        "verb with auxiliaries",
        "VG",
        NEGATION + one_of(label("MD", "DO") + ADVERBS + BASE, BE_FORM, PERFECT) + PARTICLE,
        accepts=["It [had not been sold].", "They [will never give up]."],
        rejects=["It [was due] to open."],
    ),
    Rule(
        "verb",
        "VG",
        NEGATION + label("VERB", "MD")("head") + PARTICLE
        | label("BE", "HAVE", "DO", "MD")("head") + ("not|n't|never" | one_of("no longer")),
        accepts=["War [broke out] in May.", "She [is no longer] the mayor."],
        rejects=["They [plan to buy] it."],
    ),
    Rule(
        "name",
        "NP",
        BEFORE_NOUN + NAME + optional(NUMBER + label("PUNCT", "IN", "VERB", "CC", "TO")("next")),
        accepts=["They met [President Ada Moreau].", "After the war [Germany] paid."],
        rejects=["After [the war Germany] paid."],
        entity="name",
    ),
    Rule(
        "amount",
        "NP",
        optional(DETERMINER + many(QUALITY))
        + optional(ABOUT)
        + optional(label("CURRENCY"))
        + many(NUMBER)
        + (NUMBER | NUMBER + "%|percent|pct|cents|dollars|dlrs|euros|pounds|yen"),
        accepts=["It cost [more than $4 million]."],
        rejects=["It killed [300] people."],
        entity="amount",
    ),
    Rule(
        "noun group",
        "NP",
        BEFORE_NOUN + THING | BEFORE_PARTICIPLE + PARTICIPLE + many(MODIFIER) + COMPOUND_NOUN,
        accepts=[
            "They recall [the 1998 crash].",
            "It ended [Moreau's presidency].",
            "They fought [an eight-year war].",
            "He lost [Monday's vote].",
        ],
        rejects=["In [1998 troops] left."],
    ),
    Rule(
        "pronoun",
        "NP",
        label("PRP", "EX", "DT", "PRP$", "PDT") | "each other",
        accepts=["[She] left."],
        rejects=["[The] war ended."],
        entity="pronoun",
    ),
    Rule(
        "headless noun group",
        "NP",
        (DETERMINER | OWNER) + (QUALITY | many(MODIFIER) + (ADJECTIVE | label("DATING")))
        | label("DATING")
        | BARE_OPENING + (NAME | THING) + label("POS")
        | "many|most|few|several|much|more" + label("of", "VERB", "MD")("next"),
        accepts=["She was [the first] to leave."],
        rejects=["She was [the first] mayor."],
    ),
    Rule(
        "question word",
        "WH",
        label("WDT", "WP", "WP$", "WRB") | "how long|many|much|often|soon",
        accepts=["[How long] did it last?"],
        rejects=["He said [that] it fell."],
    ),
    Rule(
        "subordinator",
        "SUB",
        label(*words.SUBORDINATORS),
        accepts=["He left [because] it rained."],
        rejects=["He left [because] of the rain."],
    ),
    Rule(
        "preposition",
        "PREP",
        label("IN", "TO"),
        accepts=["It fell [in] May."],
        rejects=["They want [to] leave."],
    ),
    Rule(
        "adjective",
        "ADJ",
        optional("very|more|most|less|much|too|so|as|MANNER") + ADJECTIVE,
        accepts=["The city was [very old]."],
        rejects=["The [old] city fell."],
    ),
    Rule(
        "adverb",
        "ADV",
        one_of(optional("very|more|most|much|too") + ADVERB, "RP", "at least|last", "as well"),
        accepts=["He [later] resigned."],
        rejects=["He was [later] arrested."],
    ),
    Rule(
        "conjunction",
        "CC",
        label("CC"),
        accepts=["It rose [and] fell."],
        rejects=["It was a long [and] bitter war."],
    ),
    Rule(
        "punctuation",
        "PUNCT",
        label("PUNCT"),
        accepts=["It fell[,] he said."],
        rejects=["It was a well[-]known fact."],
    ),
]  # fmt: skip


AUTOMATON = Automaton([rule.pattern for rule in RULES])
