"""Lesson 7, the leftovers: a table in place of a wrong greedy rule."""

from cardlib._engine.catalogue import Lesson

LESSON = Lesson("07_doudizhu_leftovers", "A table in place of a wrong greedy rule", label="further")
