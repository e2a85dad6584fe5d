"""Lesson 4, High Card Wins: the exchange argument."""

from cardlib._engine.catalogue import Lesson

LESSON = Lesson("04_highcard", "A swap, for an exchange argument", core=True)
