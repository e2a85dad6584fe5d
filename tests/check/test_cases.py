import pytest

from cardlib._engine.catalogue import contest_of, puzzle_of
from cardlib._engine.checking.cases import Cases, Effort
from cardlib.problems import NAMES


@pytest.mark.parametrize("name", NAMES)
def test_cases_are_legal_in_order_and_reach_the_limit(name):
    puzzle, contest = puzzle_of(name), contest_of(name)
    cases = list(Cases(puzzle, Effort(3000, 2, 500), None))
    sizes = [puzzle.size_of(case) for case in cases]
    assert sizes == sorted(sizes) and (sizes[0], sizes[-1]) == (1, puzzle.limit)
    assert set(puzzle.every(1)) <= set(cases)
    for case in cases[::41]:
        assert contest.parse(contest.format([case])) == [case]
