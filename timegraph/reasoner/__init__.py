"""Propagation over a network of points: bounds, values, order and conflicts, with proofs."""

from timegraph.reasoner.closure import closure
from timegraph.reasoner.graphs import network
from timegraph.reasoner.placements import Bounds, Conflict, Dated, Lasting, Placement, Possible
from timegraph.reasoner.reasoning import Reasoning, relation_across
from timegraph.reasoner.solving import reason

__all__ = [
    "Bounds",
    "Conflict",
    "Dated",
    "Lasting",
    "Placement",
    "Possible",
    "Reasoning",
    "closure",
    "network",
    "reason",
    "relation_across",
]
