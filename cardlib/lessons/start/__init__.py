"""Lesson 0: the one idea, and how the notebooks work."""

from cardlib._engine.catalogue import Lesson

LESSON = Lesson("00_start_here")
