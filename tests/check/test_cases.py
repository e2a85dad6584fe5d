import pytest

from cardlib.check.cases import Schedule
from cardlib.problems import NAMES, find


@pytest.mark.parametrize("name", NAMES)
def test_cases_are_legal_in_order_and_reach_the_limit(name):
    problem = find(name)
    cases = list(Schedule(problem, problem.contest_size, 3000, 2))
    sizes = [problem.size(case) for case in cases]
    assert sizes == sorted(sizes) and (sizes[0], sizes[-1]) == (1, problem.contest_size)
    assert set(problem.small(1)) <= set(cases)
    for case in cases[::41]:
        assert problem.parse(problem.format([case])) == [case]
