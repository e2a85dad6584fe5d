"""Lesson 10, a puzzle of your own."""

from cardlib._engine.catalogue import Lesson

LESSON = Lesson(
    "10_your_own_puzzle", "From a statement to a proof, or to a dynamic program", label="workshop"
)
