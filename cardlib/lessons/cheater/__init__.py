"""Lesson 5, Card Game Cheater: a reduction, and an exchange with three cases."""

from cardlib._engine.catalogue import Lesson

LESSON = Lesson("05_cheater", "A reduction, and a swap with ties", label="more practice")
