from cardlib import highcard
from cardlib.lessons.start.pictures import pruned_trees


def test_the_last_tree_is_one_branch_that_ends_at_a_best_answer():
    text = repr(pruned_trees(highcard.LADDER, [3, 1, 6, 8]))
    assert text.startswith("every pairing rung 0: 65 nodes")
    assert text.endswith("win if you can rung 2: 5 nodes ★ 4 2 7 5")


def test_a_rung_with_other_points_has_its_own_best_games():
    plain = highcard.LADDER[0]
    losing = plain.but("most losses", points=lambda state, card: int(card < state[0][0]))
    stars = [repr(pruned_trees([plain, rung], [1, 3])).count("★") for rung in (plain, losing)]
    flat = plain.but("no points", points=lambda state, card: 0)
    assert (*stars, repr(pruned_trees([plain, flat], [1, 3])).count("★")) == (2, 2, 3)
