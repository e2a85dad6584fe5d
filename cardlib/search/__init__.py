"""Branch and bound in three orders, which counts its nodes and can record its tree."""

from cardlib.search.counting import count_nodes
from cardlib.search.record import Node, Search
from cardlib.search.rung import Rung
from cardlib.search.strategies import search

__all__ = ["Node", "Rung", "Search", "count_nodes", "search"]
