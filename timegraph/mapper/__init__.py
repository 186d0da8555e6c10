"""From a TimeML document to points, intervals and claims about them."""

from timegraph.mapper.network import Network

__all__ = ["Network"]
