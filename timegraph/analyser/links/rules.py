"""The grammar rules for links, in the order in which they build on each other."""

from timegraph.analyser.links.aspect import link_phases
from timegraph.analyser.links.clauses import link_clauses
from timegraph.analyser.links.coreference import link_mentions
from timegraph.analyser.links.dating import link_times
from timegraph.analyser.links.draft import Draft
from timegraph.analyser.links.factuality import judge_factuality
from timegraph.analyser.links.participants import resolve_pronouns
from timegraph.analyser.links.story import link_story


def link_by_rules(draft: Draft) -> None:
    has_headline = _has_headline(draft)
    resolve_pronouns(draft)
    link_phases(draft)
    link_times(draft)
    link_clauses(draft)
    judge_factuality(draft)
    link_mentions(draft, has_headline)
    link_story(draft, has_headline)


def _has_headline(draft: Draft) -> bool:
    """Whether the first sentence stands alone and has no full stop."""
    tokens = draft.parse.tokens
    if len(tokens.sentences) < 2:
        return False
    stop = tokens.sentences[0][1]
    return stop in tokens.paragraph_starts and tokens.lower[stop - 1] not in (".", '"', "''")
