"""What a thesaurus does not know: the words for one happening, and what begins or ends what."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from timegraph.analyser.learning.rrm import MODELS
from timegraph.analyser.phases import words

Lists = dict[str, set[str]]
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

# Words that stand for each other almost anywhere.
_SAME_THINGS = """
    us usa america american
    uk britain british
    ussr soviet
    eu european
    ii 2 second
    iii 3 third
    troop force soldier army
    ship vessel warship boat
    aircraft plane airplane aeroplane jet airliner
    company firm business
    film movie
    factory plant
    lawsuit suit
    ceo executive
    premier minister
    quake earthquake tremor
    fire blaze
    blast explosion
    talk negotiation
    ceasefire truce
    treaty accord pact agreement
    revolt rebellion uprising
    die death perish
    execute hang behead
    withdraw withdrawal pullout retreat
    reveal unveil disclose
    found establish
    buy purchase acquire
    kill assassinate murder slay
"""


def _by_word(groups: str) -> dict[str, frozenset[str]]:
    found: dict[str, frozenset[str]] = defaultdict(frozenset)
    for group in map(words, groups.splitlines()):
        for word in group:
            found[word] |= group
    return dict(found)


PARAPHRASES = _by_word(_GROUPS)
SAME_THING = _by_word(_SAME_THINGS)


def _table(name: str) -> Iterator[tuple[frozenset[str], ...]]:
    """The three lists of words in each line: `some words: other words | further words`."""
    for line in (MODELS / name).read_text("utf-8").splitlines():
        yield tuple(map(words, re.split("[:|]", line)))


@cache
def listed() -> tuple[Lists, ...]:
    """For each word: its close paraphrases, its loose ones, and the words that list it as each."""
    tables: list[Lists] = [defaultdict(set) for _ in range(4)]
    for (word,), *lists in _table("paraphrases.txt"):
        for others, forward, back in zip(lists, tables[:2], tables[2:], strict=True):
            forward[word].update(others)
            for other in others:
                back[other].add(word)
    return tuple(tables)


@cache
def ends_of(side: str) -> Lists:
    """What usually begins or ends each kind of thing."""
    found: Lists = defaultdict(set)
    for things, opening, closing in _table("lives.txt"):
        for thing in things:
            found[thing] |= opening if side == "begin" else closing
    return found
