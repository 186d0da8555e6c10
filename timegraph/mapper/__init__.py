"""From a TimeML document to points, intervals and claims about them."""

from timegraph.mapper.mapping import MIN_CONFIDENCE, map_document
from timegraph.mapper.network import Network

__all__ = ["MIN_CONFIDENCE", "Network", "map_document"]
