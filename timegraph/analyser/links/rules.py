"""The grammar rules for links, in the order in which they build on each other."""

from timegraph.analyser.links.aspect import link_phases
from timegraph.analyser.links.clauses import link_clauses
from timegraph.analyser.links.coreference import link_mentions
from timegraph.analyser.links.dating import link_times
from timegraph.analyser.links.draft import Draft
from timegraph.analyser.links.factuality import judge_factuality
from timegraph.analyser.links.participants import resolve_pronouns
from timegraph.analyser.links.story import Story, is_heading, link_story, read_story


def link_by_rules(draft: Draft) -> Story:
    sentences = draft.parse.tokens.sentences
    resolve_pronouns(draft)
    link_phases(draft)
    link_times(draft)
    link_clauses(draft)
    judge_factuality(draft)
    link_mentions(draft, has_headline=bool(sentences) and is_heading(draft, *sentences[0]))
    story = read_story(draft)
    link_story(draft, story)
    return story
