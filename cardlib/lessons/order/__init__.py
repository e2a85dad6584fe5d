"""Lesson 9, which node next: depth first, best first and deepening."""

from cardlib._engine.catalogue import Lesson

LESSON = Lesson("09_search_order", "Best-first search (A*), and a bound for it", label="after 6")
