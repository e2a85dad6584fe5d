"""Lesson 8, every hand: from a tree to a graph, and the census."""

from cardlib._engine.catalogue import Lesson

LESSON = Lesson("08_doudizhu_every_hand", "Merging equal positions", label="further")
