"""The rules, one module a topic. Where two match the same words, the earlier one wins."""

from timegraph.analyser.times.grammar import (
    clocks,
    compounds,
    dates,
    durations,
    eras,
    figures,
    holidays,
    modifiers,
    numbers,
    ranges,
    references,
    relatives,
    seasons,
    sets,
    years,
)
from timegraph.analyser.times.rules import Rule

_TOPICS = (numbers, figures, holidays, dates, clocks, eras, seasons, sets, durations, years)
_TOPICS_ON_PHRASES = (ranges, references, relatives, compounds, modifiers)
RULES = tuple(
    rule
    for topic in (*_TOPICS, *_TOPICS_ON_PHRASES)
    for rule in vars(topic).values()
    if isinstance(rule, Rule)
)
