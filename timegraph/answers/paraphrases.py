"""What a thesaurus does not know: the words for one happening, and what begins or ends what."""

from collections import defaultdict

from timegraph.analyser.phases import words

_GROUPS = """
    die death dead kill killing slay perish assassinate murder execute suicide drown pass_away
    execute hang behead guillotine execution
    shoot gun_down shooting kill
    exist form create found establish
    send dispatch deploy order
    bear birth born
    marry marriage wed wedding
    found establish create form set_up organize organise incorporate institute charter constitute
    build construct erect construction complete finish
    write compose draft author publish publication
    publish release issue appear print come_out bring_out
    announce unveil reveal introduce present disclose show debut declare
    launch release ship sell sale available market introduce roll_out bring_out debut
    deliver delivery receive hand hand_over get arrive supply ship
    buy purchase acquire acquisition takeover take_over order
    merge merger combine unite join
    say state announce tell report declare comment confirm claim write speech statement
    sign agree conclude agreement deal contract treaty accord pact ratify settle
    pass enact adopt approve ratify vote authorize promulgate endorse
    reject refuse turn_down deny decline veto defeat
    choose pick select name award appoint nominate elect designate
    become appoint elect name swear swear_in crown inaugurate take_office assume succeed install
    resign step_down quit retire leave abdicate stand_down depart resignation
    dismiss fire sack remove relieve replace oust depose overthrow topple
    cut lay_off eliminate slash reduce shed layoff
    rise increase climb gain jump surge soar rally grow raise
    fall drop decline plunge slide tumble sink lose plummet slump dip
    bankrupt bankruptcy insolvency collapse fail
    sue lawsuit suit file litigation
    arrest detain capture apprehend catch seize
    charge indict accuse prosecute
    convict guilty sentence condemn
    release free liberate discharge pardon
    ban bar prohibit suspend outlaw forbid embargo
    lift repeal revoke abolish rescind cancel scrap end
    delay postpone defer put_off hold_up
    close shut shut_down close_down closure shutdown
    dissolve disband break_up abolish extinguish liquidate
    attack assault offensive strike raid storm invade invasion incursion advance campaign operation
    battle fight engage clash engagement combat fighting
    war conflict hostility fighting
    bomb bombard shell bombing bombardment explosion blast explode detonate
    siege besiege blockade encircle surround
    capture take seize fall occupy conquer recapture retake liberate enter overrun storm
    defeat beat win victory lose rout crush overcome
    surrender capitulate give_up lay_down yield armistice
    withdraw retreat pull_out evacuate leave pull_back withdrawal
    flee escape exile emigrate
    expel banish exile deport ostracize drive_out
    revolt rebellion uprising rise rebel insurrection mutiny revolution coup
    rule reign regime government presidency dictatorship administration term tenure power govern
    command lead head direct run chair
    destroy raze demolish burn burn_down sack wreck tear_down
    sink scuttle torpedo
    crash accident collide hit strike
    injure wound hurt
    arrive reach land come enter
    leave depart sail set_out set_off embark
    go move travel visit journey relocate
    return come_back go_back
    fly flight take_off
    meet meeting talk summit conference negotiate negotiation convene
    strike stoppage walkout walk_out protest demonstration
    discover find uncover detect identify spot sight
    invent develop devise design patent
    rename become name call change
    give donate bequeath grant present contribute
    receive win get obtain earn gain award
    join enter enlist enrol enroll admit
    restore rebuild renovate repair reopen revive
    hire recruit employ engage appoint take_on
    cancel call_off abandon scrap drop give_up shelve
    disclose reveal report announce post publish put_out proclaim issue inform tell warn
    promise pledge vow say undertake
    urge call ask appeal invite request demand summon
    approve clear allow permit grant sign_off consent authorize
    decide rule uphold judge verdict ruling decision
    save rescue bail_out bailout
    search raid inspect
    investigate investigation inquiry probe look_into
    own buy acquire belong hold
    see meet visit tour receive
    kidnap abduct capture seize hostage
    recover retake recapture regain win_back
    mature due expire
    sever cut break_off suspend halt stop
    demonstrate demonstration march rally protest
    truce ceasefire armistice
    recession slump downturn decline contraction crisis
    unearth dig_up excavate discover find
    arrive pull_in dock berth land
    move transfer relocate shift
    separate divorce split part
    graduate degree study
    produce production build make manufacture
    perform stage premiere play show screen broadcast air
"""

# What usually begins (before the bar) and ends (after it) each kind of thing.
_LIVES = {
    "presidency premiership reign rule term tenure leadership command chairmanship time spell stint"
    " career dictatorship regime government administration president minister king queen governor"
    " mayor chairman head chief leader lead govern run serve": """
        become elect appoint name swear swear_in crown inaugurate take_office take_over take_command
        take_power succeed replace accede ascend install assume seize | resign die retire abdicate
        step_down stand_down quit leave succeed replace follow dismiss fire sack remove relieve oust
        depose overthrow kill assassinate flee take_over death resignation replacement""",
    "siege besiege blockade": """
        besiege surround encircle invest lay blockade | surrender capitulate fall take capture storm
        relieve lift raise abandon break""",
    "war conflict hostility fighting revolt rebellion uprising revolution insurrection": """
        declare attack invade rise revolt rebel fire | surrender capitulate sign treaty armistice
        ceasefire peace crush suppress defeat""",
    "battle offensive campaign operation invasion assault attack incursion": """
        attack launch invade land cross advance assault | surrender withdraw retreat capture fall
        defeat repulse halt call_off reach""",
    "occupation occupy": "occupy seize capture invade enter | withdraw liberate leave evacuate",
    "strike stoppage walkout": "walk_out strike down | return settle call_off resume agree",
    "ban suspension embargo sanction restriction curfew halt": """
        ban bar suspend impose prohibit | lift allow repeal revoke expire resume reinstate""",
    "shutdown closure outage blackout": "shut close fail lose | reopen resume restore restart",
    "captivity imprisonment detention sentence exile": """
        arrest capture imprison jail kidnap seize exile flee | release free escape pardon return""",
    "voyage journey expedition march trip tour visit stay": """
        sail leave depart set_out set_off embark arrive | reach arrive return land""",
    "talk negotiation negotiate": "meet open negotiate | agree sign collapse break_down break_off",
    "membership": "join admit accede enter | leave withdraw expel quit",
    "ownership own": "buy acquire purchase take_over | sell",
    "marriage": "marry wed | divorce separate die",
    "bankruptcy protection": "file enter declare | emerge exit",
    "sale sell delivery deliver shipment ship service": """
        available release launch ship deliver receive debut | discontinue last""",
    "contract lease offer agreement term": "sign take_effect effective | expire extend run lapse",
    "exist existence": "found establish create form set_up | dissolve disband abolish merge close",
    "construction build": "build lay | complete finish open",
}


def _paraphrases() -> dict[str, frozenset[str]]:
    found: dict[str, frozenset[str]] = defaultdict(frozenset)
    for group in map(words, _GROUPS.splitlines()):
        for word in group:
            found[word] |= group
    return dict(found)


PARAPHRASES = _paraphrases()


def _typical(side: int) -> dict[str, frozenset[str]]:
    found: dict[str, frozenset[str]] = defaultdict(frozenset)
    for things, verbs in _LIVES.items():
        for thing in words(things):
            found[thing] |= words(verbs.split("|")[side])
    return dict(found)


TYPICAL = {"begin": _typical(0), "end": _typical(1)}
