"""The closed classes of words that steer attachment. Verbs and nouns are lemmas."""


def _words(text: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in text.split())


BE = _words("be am is are was were been being 'm 're")
HAVE = _words("have has had having 've")
DO = _words("do does did")
NEGATIONS = _words("not n't never neither")
NEGATIVE_SUBJECTS = _words("no nobody none nothing neither")
SUBJECT_PRONOUNS = _words("i he she we they")
OBJECT_PRONOUNS = _words("me him her us them")
# They only add to the noun before them: "the ships all sank", "the king himself".
FLOATING = _words("all both each himself herself itself themselves myself ourselves")
PRO_ADVERBS = _words("then there here long far abroad recently now ever")  # "since then"
NEGATIVE_MARKERS = _words("without nor instead_of rather_than")
CONDITIONAL_AUXILIARIES = _words("had should were")  # "had the dam failed"
RELATIVE_WORDS = _words("which that who whom whose where whereby wherein")
PARTICLES = _words("out up down off away back apart aside")
VERB_PREFIXES = _words("re co de pre un over out counter")

SUBORDINATORS = _words("that because although though if unless whether while whilst whereas lest")
# Prepositions that may also open a clause.
CLAUSE_PREPOSITIONS = _words("after before since until till as once until_after like than")
# Those that place one thing in time by another.
ORDERING = _words(
    """after before since until till during following prior_to throughout amid upon ahead_of
    in_the_wake_of in_the_aftermath_of in_the_course_of in_the_midst_of on_the_eve_of
    at_the_time_of subsequent_to pending up_until until_after"""
)
# Those that a length of time can measure: "three days after".
MEASURED = _words("after before following prior_to ahead_of into")
# Those that bring in a figure to compare with, which has a time of its own.
COMPARING = _words("from compared_with compared_to against versus vs vs. than")
# Those that name what an event noun is aimed at: "the attack on the port".
NOUN_PREPOSITIONS = _words("on against between over into about among with")
UNITS = _words("day night morning evening week weekend month year summer winter spring autumn")

REPORTING = _words(
    """say tell report announce add state claim write note explain warn declare insist argue recall
    confirm admit acknowledge ask reply predict estimate suggest believe think conclude testify
    exclaim shout chant remark observe comment continue contend assert allege complain stress"""
)
CLAUSE_TAKING = (REPORTING - {"continue", "write"}) | _words(
    """know hope fear feel find show mean deny agree expect indicate realize realise learn hear
    decide doubt suspect assume reveal disclose promise ensure discover guess suppose wish rule
    maintain concede prove seem appear understand imagine figure bet charge determine demand vow
    pledge convince assure inform notice remember recommend propose worry"""
)
ADDRESSING = _words("tell inform assure convince warn remind notify persuade promise advise")
LINKING = _words("be become remain seem appear prove stay")
NAMING = _words(
    "name elect appoint crown call declare proclaim make consider dub rename re-elect style deem"
)
GIVING = _words(
    "give send offer grant award pay tell show hand lend owe teach cost bring deny sell"
)
OBJECT_CONTROL = _words(
    """ask order force allow urge tell persuade convince enable cause require permit invite expect
    want compel encourage lead get help let make see hear watch have instruct command authorize
    authorise prompt send appoint advise press oblige direct inspire warn need believe hire"""
)
SCHEDULING = _words("schedule set plan slate postpone call arrange fix reschedule")
INFINITIVE_NOUNS = _words(
    """plan attempt effort decision agreement proposal offer order right ability intention promise
    bid failure refusal permission authority power chance opportunity way need desire campaign
    request threat pledge option move deal willingness commitment obligation approval"""
)
CLAUSE_NOUNS = _words(
    """fact report news claim belief idea evidence statement announcement rumor rumour fear hope
    sign concern allegation view ground possibility warning word suggestion speculation doubt
    assurance indication charge argument condition
    agreement understanding declaration ruling finding discovery
    proof impression conclusion notion promise"""
)
# Verbs with no passive, so that "was wounded and died" cannot share its auxiliary.
INTRANSITIVE = _words(
    """die fall rise go come arrive become remain happen occur emerge appear disappear live stay
    flee escape retire resign surrender collapse exist last erupt be have say work serve stand"""
)
UNCHANGED_IN_PAST = _words("burst cut hit hurt put quit set shut split spread")
ASPECTUAL = _words("begin start commence resume continue stop cease end finish")
PRESENTING = _words("be come follow exist remain stand lie begin arise occur emerge")
# Verbs that are about an earlier deed: "charged with the theft in 1990".
JUDGING = _words(
    """charge convict arrest blame sentence indict accuse jail want seek sue apologize apologise
    suspect implicate prosecute commemorate mark mourn recall remember investigate"""
)
