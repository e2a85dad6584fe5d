import pytest

from cardlib._engine.catalogue import contest_of, judge_of
from cardlib._engine.checking.cases import Cases, Effort
from cardlib.problems import NAMES


@pytest.mark.parametrize("name", NAMES)
def test_cases_are_legal_in_order_and_reach_the_limit(name):
    judge, contest = judge_of(name), contest_of(name)
    cases = list(Cases(judge, judge.hands.limit, Effort(3000, 2, 500)))
    sizes = [judge.size(case) for case in cases]
    assert sizes == sorted(sizes) and (sizes[0], sizes[-1]) == (1, judge.hands.limit)
    assert set(judge.hands.every(1)) <= set(cases)
    for case in cases[::41]:
        assert contest.parse(contest.format([case])) == [case]
