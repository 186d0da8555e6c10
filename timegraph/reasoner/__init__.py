"""Propagation over a network of points: bounds, values, order and conflicts, with proofs."""

from timegraph.reasoner.placements import Bounds, Conflict, Dated, Lasting, Placement, Possible
from timegraph.reasoner.reasoning import Reasoning, relation_across

__all__ = [
    "Bounds",
    "Conflict",
    "Dated",
    "Lasting",
    "Placement",
    "Possible",
    "Reasoning",
    "relation_across",
]
