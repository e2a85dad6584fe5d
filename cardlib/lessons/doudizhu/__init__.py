"""Lesson 6, Dou Dizhu: a whole search, with its pruning."""

from cardlib._engine.catalogue import Lesson

LESSON = Lesson(
    "06_doudizhu_search",
    "When greedy fails: a whole search, with its pruning",
    core=True,
    exercises="branching",
)
