"""Lesson 3, Merge: a bound that is met."""

from cardlib._engine.catalogue import Lesson

LESSON = Lesson("03_merge", "A bound, and a game that meets it", core=True)
