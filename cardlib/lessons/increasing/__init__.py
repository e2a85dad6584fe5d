"""Lesson 2, Increasing: greedy stays ahead."""

from cardlib._engine.catalogue import Lesson

LESSON = Lesson("02_increasing", "A claim that greedy stays ahead, for an induction", core=True)
