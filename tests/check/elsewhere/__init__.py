"""Puzzles that are not the course's, with wrong ideas that measure the checker.

Each is a plain rung 0 and a plain dealer, with a right solver. Each idea has a case that proves it
wrong. Models wrote the three sets without sight of the checker; `third` keeps to rare faults.
"""

from cardlib.check import check, check_bound, check_rule
from tests.check.elsewhere import first, pinned, second, third

SETS = {"first": first, "second": second, "third": third, "pinned": pinned}
CHECKS = {"solver": check, "rule": check_rule, "bound": check_bound}
REFUTED = "wrong answer", "loses the optimum", "not admissible"


def ideas(name):
    """Each idea of a set: its puzzle, its kind, its function and its case."""
    return [(problem, *idea) for problem, _, wrong in SETS[name].PUZZLES for idea in wrong]
