"""Join pieces into sticks of one length, which should be as short as possible."""

from string import ascii_letters

import pytest

from cardlib import Problem
from cardlib.check import check, check_exchange, check_rule
from cardlib.search import Rung, search
from tests.textbook.common import each, to_front, trade, without

pytestmark = pytest.mark.thorough


def moves(state):
    left, length, room = state
    if not length:  # the first move chooses the length
        total = sum(size for size, _ in left)
        return [n for n in range(left[0][0], total + 1) if total % n == 0]
    return [piece for piece in left if piece[0] <= room]


def after(state, move):
    left, length, room = state
    return (without(left, move), length, room - move[0] or length) if length else (left, move, move)


any_piece = Rung(
    "any piece",
    # A piece is (size, name). A state is the pieces left, the length, and the room in this stick.
    start=lambda sizes: (tuple(zip(sorted(sizes, reverse=True), ascii_letters)), 0, 0),
    moves=moves,
    after=after,
    points=lambda state, move: 0 if state[1] else move,
    finish=lambda state: None if state[0] else 0,
)
sticks = Problem("sticks", [any_piece], lambda n, rng: rng.choices(range(1, 9), k=n), largest=52)


def first_of_its_size(state, piece):
    return not state[1] or piece == twin(state, piece[0])


def longest_opens_a_stick(state, piece):
    return not state[1] or state[2] < state[1] or piece[0] == state[0][0][0]


def exact_fit_closes_a_stick(state, piece):
    return not state[1] or piece[0] == state[2] or twin(state, state[2]) is None


def twin(state, size):
    return next((piece for piece in state[0] if piece[0] == size), None)


def split(state, plan):
    """The plan as sticks, of which the first may have been begun."""
    parts, room = [[]], state[2]
    for piece in plan:
        parts[-1].append(piece)
        room -= piece[0]
        if not room:
            parts, room = [*parts, []], state[1]
    return parts[:-1]


def sticks_changed(state, old, new):
    return len({*map(frozenset, split(state, new))} - {*map(frozenset, split(state, old))})


def trade_twins(state, plan):
    return trade(plan, 0, plan.index(twin(state, plan[0][0])))


def its_stick_to_the_front(state, plan):
    longest = state[0][0]
    stick = next(stick for stick in split(state, plan) if longest in stick)
    return to_front(stick, longest) + [piece for piece in plan if piece not in stick]


def trade_the_rest_for_the_exact_fit(state, plan):
    rest, place = split(state, plan)[0], plan.index(twin(state, state[2]))
    return [plan[place], *plan[len(rest) : place], *rest, *plan[place + 1 :]]


PRUNINGS = {
    "equal pieces": (first_of_its_size, trade_twins),
    "longest opens": (longest_opens_a_stick, its_stick_to_the_front),
    "exact fit": (exact_fit_closes_a_stick, trade_the_rest_for_the_exact_fit),
}


@each("rule, swap", PRUNINGS)
def test_each_pruning_has_a_swap_that_changes_at_most_two_sticks(rule, swap):
    report = check_exchange(
        sticks, swap, any_piece.with_rule("pruned", rule), distance=sticks_changed
    )
    assert report.verdict == "passed"


def test_a_pruning_given_as_a_greedy_rule_is_told_about_rungs():
    report = check_exchange(sticks, trade_twins, rule=first_of_its_size)
    assert report.verdict == "not greedy"
    assert "rung=" in str(report)


def test_the_classic_search_solves_it():
    classic = any_piece.but(
        "classic",
        rules={
            "equal pieces": first_of_its_size,
            "longest opens": longest_opens_a_stick,
            "exact fit": lambda s, piece: s[2] == s[1] or exact_fit_closes_a_stick(s, piece),
        },
        stop_at_first=True,
    )
    assert check(sticks, classic, max_size=6).verdict == "passed"


def longest_that_fits(state, piece):
    return not state[1] or piece == moves(state)[0]


def test_always_the_longest_piece_that_fits_is_refuted():
    report = check_rule(sticks, longest_that_fits)
    assert report.verdict == "loses the optimum"
    assert (
        search(any_piece.with_rule("longest", longest_that_fits), report.instance).best
        > report.expected
    )


def test_trading_only_the_longest_piece_to_the_front_is_refuted():
    report = check_exchange(
        sticks,
        lambda state, plan: trade(plan, 0, plan.index(state[0][0])),
        any_piece.with_rule("pruned", longest_opens_a_stick),
    )
    assert report.verdict == "not a plan"
