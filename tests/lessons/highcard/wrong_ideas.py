"""Wrong ideas about High Card Wins."""

from bisect import bisect, bisect_left
from operator import gt

from cardlib.problems.highcard import alice_cards
from tests.check.ideas import bound, rule, solver

MOST_ROUNDS = 50_000


def matched(bob, alice):
    """The most rounds that these cards can win."""
    his, wins = sorted(bob), 0
    for card in sorted(alice):
        if wins < len(his) and card > his[wins]:
            wins += 1
    return wins


def by_position(bob, alice):
    return sum(map(gt, sorted(alice), sorted(bob)))


def shifted(bob, alice, most):
    """The best pairing by position after giving up at most so many of her lowest cards."""
    his = sorted(bob)
    return max(sum(map(gt, alice[shift:], his)) for shift in range(most + 1))


def played(bob, choose):
    """Her wins when choose(hand, his card) picks the place of each card that she plays."""
    hand = alice_cards(bob)
    return sum(hand.pop(choose(hand, card)) > card for card in bob)


def cheapest_winner(state):
    bob, alice = state
    return next((card for card in alice if card > bob[0]), None)


@solver("2 4")
def sorted_pairs(bob):
    """Sort both hands and pair them by position."""
    return by_position(bob, alice_cards(bob))


@solver("6 8 7 4")
def shifts_by_two(bob):
    """Sorted hands need shifting against each other by at most two places."""
    return shifted(bob, alice_cards(bob), 2)


@solver("1 3")
def highest_winner(bob):
    """Win with the highest card, and lose with the lowest."""
    return played(bob, lambda hand, card: -1 if hand[-1] > card else 0)


@solver("4 2")
def loses_with_the_nearest(bob):
    """Play the nearest card above his, or else the nearest below."""
    return played(bob, lambda hand, card: min(bisect(hand, card), len(hand) - 1))


@solver("4 5 1")
def counts_both_ends(bob):
    """She wins as often as she has cards that can win and he has cards that can lose."""
    alice = alice_cards(bob)
    return min(len(alice) - bisect(alice, min(bob)), sum(card < alice[-1] for card in bob))


@solver("1")
def forgets_the_top_card(bob):
    """The cards are range(1, 2 * N)."""
    return matched(bob, [card for card in alice_cards(bob) if card < 2 * len(bob)])


@solver("3 1")
def pointer_never_returns(bob):
    """One pointer through her sorted hand serves Bob's cards in the order played."""
    alice = iter(alice_cards(bob))
    return sum(any(hers > his for hers in alice) for his in bob)


@solver("5 6 2")
def longest_stretch(bob):
    """Her losses are her longest stretch of consecutive cards, less his cards below it."""
    his, losses, stretch = set(bob), 0, 0
    below = 0
    for card in range(1, 2 * len(bob) + 1):
        below, stretch = (below + 1, 0) if card in his else (below, stretch + 1)
        losses = max(losses, stretch - below)
    return len(bob) - losses


@solver("2 5 3 1 10")
def sorts_as_text(bob):
    """Bob's cards can be sorted before they are turned into numbers."""
    alice = iter(alice_cards(bob))
    return sum(any(hers > his for hers in alice) for his in sorted(bob, key=str))


@solver(list(range(1, 32_769)))
def short_cards(bob):
    """N fits in 16 unsigned bits, so the cards do."""
    return matched([card % 2**16 for card in bob], [card % 2**16 for card in alice_cards(bob)])


@solver(list(range(1, 25_002)))
def table_of_n_cards(bob):
    """A table as long as the largest N has room for every card."""
    return matched(bob, [card for card in alice_cards(bob) if card <= MOST_ROUNDS])


@rule("2 5 4")
def highest_or_lowest(state, card):
    """Only her highest and her lowest card are worth trying."""
    _, alice = state
    return card in (alice[0], alice[-1])


@rule("3 9 10 6 5 12")
def near_either_end(state, card):
    """Only her two highest and her two lowest cards are worth trying."""
    _, alice = state
    return card in alice[:2] + alice[-2:]


@rule("2 4")
def same_position(state, card):
    """She answers his k-th lowest card with her k-th lowest, or throws her lowest."""
    bob, alice = state
    return card in (alice[0], alice[sorted(bob).index(bob[0])])


@rule("4 2")
def nearest_card(state, card):
    """She plays the nearest card above his, or else the nearest below."""
    return card == (cheapest_winner(state) or state[1][-1])


@rule("3 1")
def gives_up_against_his_best(state, card):
    """His best card should always draw her worst."""
    bob, alice = state
    return bob[0] != max(bob) or card == alice[0]


@rule("2 4")
def saves_her_best(state, card):
    """Unless her best card beats all of his, it is kept for his best."""
    bob, alice = state
    return card != alice[-1] or bob[0] == max(bob) or card > max(bob) or len(alice) == 1


@rule("5 2 3 8")
def wins_narrowly(state, card):
    """A card that wins by more than the number of rounds left is wasted."""
    bob, alice = state
    return card - bob[0] <= len(bob) or card == alice[0]


@rule("2 4")
def lower_half_loses(state, card):
    """A card from the upper half of her hand is never spent on the lower half of his."""
    bob, alice = state
    half = len(bob) // 2
    return sorted(bob).index(bob[0]) >= half or alice.index(card) < len(bob) - half


@bound("4 2")
def pairs_by_position(state):
    """No pairing beats the two sorted hands laid side by side."""
    return by_position(*state)


@bound("6 8 2 4")
def one_sacrifice(state):
    """Sacrifices gain at most one round over the sorted hands laid side by side."""
    return by_position(*state) + 1


@bound("6 12 10 7 9 1")
def two_sacrifices(state):
    """It never pays to give up more than her two lowest cards."""
    return shifted(*state, 2)


@bound("5 2 1")
def above_his_next(state):
    """Only cards that beat his next card can win, with one round to spare."""
    bob, alice = state
    return 1 + sum(card > bob[0] for card in alice) if bob else 0


@bound("3 8 1 7")
def above_his_median(state):
    """She wins at most twice for each card above his median, and once more."""
    bob, alice = state
    return 1 + 2 * (len(alice) - bisect(alice, sorted(bob)[len(bob) // 2])) if bob else 0


@bound("10 1 7 9 4")
def lower_total_wins_half(state):
    """With the lower total she wins at most half the rounds, rounded up."""
    bob, alice = state
    return len(bob) if sum(alice) >= sum(bob) else (len(bob) + 1) // 2


@bound("4 2")
def losses_add_up(state):
    """His unbeatable cards and her hopeless cards each cost a round of their own."""
    bob, alice = state
    if not bob:
        return 0
    return max(0, len(bob) - sum(card > alice[-1] for card in bob) - bisect(alice, min(bob)))


def sweeps_the_board(his, hers, count):
    """Whether her highest cards beat his lowest, so many of each. Both hands are sorted."""
    return all(a < b for a, b in zip(his, hers[len(hers) - count :]))


def most_wins(his, hers):
    """The most rounds that one sorted hand can win against another."""
    counts = range(1, len(his) + 1)
    return bisect_left(counts, True, key=lambda count: not sweeps_the_board(his, hers, count))


@solver("2 1 6")
def high_cards_all_win(bob):
    """Each card of hers above his median is sure of a round, so the answer is at least that."""
    his, hers = sorted(bob), alice_cards(bob)
    low = sum(card > his[len(his) // 2] for card in hers)
    return max(low, most_wins(his, hers))


@solver("11 8 4 3 22 2 14 15 7 6 17 20 13 9")
def cancels_in_log_passes(bob):
    """Cancelling each card of his with a card of hers just above it ends in log2(2N) passes."""
    held = set(bob)
    line = "".join("b" if card in held else "a" for card in range(1, 2 * len(bob) + 1))
    for _ in range(len(line).bit_length()):
        line = line.replace("ba", "")
    return len(bob) - len(line) // 2


@rule("3 1 4")
def kept_for_a_closer_card(state, card):
    """Unless it is her lowest, a card is kept for the highest card of his that it beats."""
    bob, alice = state
    return card == alice[0] or not any(bob[0] < later < card for later in bob[1:])


@bound("4 8 6 10 3")
def halves_play_apart(state):
    """Playing low half against low half, and high against high, costs at most one round."""
    his, hers = map(sorted, state)
    half = len(his) // 2
    return most_wins(his[:half], hers[:half]) + most_wins(his[half:], hers[half:]) + 1
