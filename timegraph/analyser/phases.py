"""Words for the phases of a thing: its beginning, its going on and its end."""


def words(text: str) -> frozenset[str]:
    """A word list. An underscore joins the words of one entry."""
    return frozenset(word.replace("_", " ") for word in text.split())


# These say nothing but the phase, so whatever they are said of is an event.
BEGIN = words("""
    begin start commence break_out erupt initiate kick_off get_under_way set_in take_effect
""")
END = words("end finish conclude complete cease terminate expire wrap_up")
# These give a phase only when said of an event: one opens a summit, but also a door.
BEGIN_OF_EVENT = words("""
    launch open spark trigger inaugurate impose unleash ignite mount embark establish found
""")
END_OF_EVENT = words("""
    stop halt lift close discontinue crush suppress quell wind_up subside lapse break_off put_down
    abandon extinguish put_out
""")
CULMINATE = words("finish conclude complete")
CONTINUE = words("continue keep keep_on carry_on persist")
RESUME = words("resume restart renew recommence")
BEGIN_NOUNS = words("beginning start outbreak onset opening launch commencement outset")
END_NOUNS = words(
    "end ending conclusion completion close cessation termination expiry expiration halt"
)

# Their subject is the event itself: "the summit took place", "the trial ran".
HAPPEN = words("""
    occur happen take_place last run come ensue follow rage drag_on go_on stretch span extend
    remain stay hold
""")
UNDER_WAY = words("""
    ongoing underway under_way in_progress afoot in_force in_effect in_place its_height its_peak
""")
# Their object is: "held a summit", "made its first flight".
PERFORM = words("""
    hold make conduct carry_out stage fight wage perform undertake issue give have do play
    file lodge sign host reach deliver score commit suffer
""")

# These hold at a date rather than happen in it.
STATIVE = words("""
    be remain stay live own belong contain consist include serve rule govern reign control exist
    stand employ work head command operate rage continue persist last go_on know believe possess
    reside inhabit teach study dominate
""")
# These go on after the act that they are named for: a town is besieged in May, and the siege lasts.
LASTING = words("""
    siege occupation blockade invasion war revolt rebellion uprising revolution strike ban
    suspension closure imprisonment detention exile campaign offensive marriage boycott embargo
    investigation inquiry construction drought epidemic famine recession
""")
# These take no time to speak of, so "between 1914 and 1918" is doubt and not length.
INSTANT = words("die bear found sign resign marry arrive discover invent vanish disappear occur")

# What brings a thing, a post or a state into being, and what puts an end to it.
OPENERS = (
    BEGIN
    | BEGIN_OF_EVENT
    | BEGIN_NOUNS
    | words("""
    found establish create form set_up become elect appoint name swear swear_in crown install
    assume take_over take_office take_command take_power accede ascend introduce
    debut join enter bear declare proclaim institute hire promote incorporate set_out set_off
    foundation creation formation election appointment accession introduction birth inauguration
    deliver receive roll_out unveil publish enact adopt founding establishment start_up
""")
)
CLOSERS = (
    END
    | END_OF_EVENT
    | END_NOUNS
    | words("""
    die kill assassinate execute murder resign retire abdicate quit step_down stand_down leave
    surrender capitulate fall collapse withdraw pull_out evacuate dissolve disband abolish repeal
    revoke cancel call_off overthrow depose oust topple dismiss fire sack remove relieve
    shut shut_down close_down demolish flee release free death resignation retirement
    withdrawal dissolution abolition closure assassination demise defeat repulse settle
    give_up break_up split_up wind_down phase_out scrap drop
""")
)
# One holder's end is the next one's beginning.
SUCCESSION = words("succeed replace supersede supplant")

REPORTING = words("""
    say tell report announce state add claim declare note confirm explain warn comment reveal
    insist argue testify write admit acknowledge disclose assert allege
""")
ORDINALS = words("first second third fourth fifth sixth seventh last final")
