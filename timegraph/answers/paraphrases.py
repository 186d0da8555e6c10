"""Words that people use for one happening, which a thesaurus does not call synonyms."""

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
"""


def _paraphrases() -> dict[str, frozenset[str]]:
    found: dict[str, frozenset[str]] = defaultdict(frozenset)
    for group in map(words, _GROUPS.splitlines()):
        for word in group:
            found[word] |= group
    return dict(found)


PARAPHRASES = _paraphrases()
