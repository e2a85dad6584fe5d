from cardlib import highcard
from cardlib.show.lessons.start import pruned_trees


def test_the_last_tree_is_one_branch_that_ends_at_a_best_answer():
    text = repr(pruned_trees(highcard.LADDER, [3, 1, 6, 8]))
    assert text.startswith("every pairing rung 0: 65 nodes")
    assert text.endswith("win if you can rung 2: 5 nodes ★ 4 2 7 5")
