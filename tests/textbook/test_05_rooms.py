"""Give every talk (start, end) a room, and open the fewest rooms."""

import pytest

from cardlib import Problem
from cardlib.check import check, check_met
from cardlib.search import Rung
from cardlib.show import timeline

pytestmark = pytest.mark.thorough


def after(state, room):
    talks, free = state
    return talks[1:], (*free[:room], talks[0][1], *free[room + 1 :])


any_room = Rung(
    "any room",
    start=lambda talks: (tuple(sorted(talks)), ()),  # the talks left, and when each room is free
    moves=lambda s: [i for i, free in enumerate([*s[1], 0]) if s[0] and free <= s[0][0][0]],
    after=after,
    points=lambda state, room: int(room == len(state[1])),
    finish=lambda state: None if state[0] else 0,
)
rooms = Problem(
    "rooms",
    [any_room],
    lambda n, rng: [(start, start + rng.randint(1, 5)) for start in rng.choices(range(2 * n), k=n)],
    draw=lambda talks, plan: timeline(
        [(*talk, room) for talk, room in zip(sorted(talks), plan)] + sorted(talks)[len(plan) :]
    ),
)


def depth(talks):
    return max(sum(start <= time < end for start, end in talks) for time, _ in talks)


def first_free(talks):
    free, plan = [0] * len(talks), []
    for start, end in talks:
        plan.append(next(room for room, time in enumerate(free) if time <= start))
        free[plan[-1]] = end
    return plan


def by_start(talks):
    return first_free(sorted(talks))


def test_taking_them_by_their_starts_meets_the_depth():
    assert check_met(rooms, depth, by_start).verdict == "passed"


def test_the_depth_solves_it():
    assert check(rooms, depth, max_size=5).verdict == "passed"


def test_taking_them_by_their_ends_is_refuted():
    report = check(rooms, lambda talks: 1 + max(first_free(sorted(talks, key=lambda t: t[1]))))
    assert report.verdict == "wrong answer"
    assert report.got > report.expected == depth(report.instance)


def test_the_most_clashes_of_one_talk_is_no_bound():
    def clashes(talks):
        return max(sum(a < end and start < b for a, b in talks) for start, end in talks)

    assert check_met(rooms, clashes, by_start).verdict == "not admissible"
