"""TLINK classifiers over pairs of events and times (section 5.2 of the paper)."""

from timegraph.analyser.pairs.linking import add_classified_links
from timegraph.analyser.pairs.sparse import sparse_links

__all__ = ["add_classified_links", "sparse_links"]
