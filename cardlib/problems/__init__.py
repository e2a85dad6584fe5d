"""The puzzles, one module each: the algorithm, its ladder, `read` and `verify`."""

NAMES = ("deal", "increasing", "merge", "highcard", "cheater", "doudizhu")
