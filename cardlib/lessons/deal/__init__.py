"""Lesson 1, Deal: dominance and invariants."""

from cardlib._engine.catalogue import Lesson

LESSON = Lesson("01_deal", "Small proofs about a search and a loop", label="warm-up")
