"""Wrong ideas about merging cards from the left."""

from ctypes import c_float, c_int32
from itertools import accumulate, groupby, takewhile
from math import isqrt

from tests.check.ideas import bound, rule, solver

LARGEST = 100_000


def sums(cards):
    """The prefix sums of two or more cards."""
    return list(accumulate(cards))[1:]


def positive(values):
    return sum(value for value in values if value > 0)


def up_to_the_peak(cards):
    totals = sums(cards)
    return positive(totals[: totals.index(max(totals)) + 1]) if totals else 0


def first_stretch(cards):
    """The score from the first positive prefix up to the next negative one."""
    totals = sums(cards)
    start = next((i for i, total in enumerate(totals) if total > 0), len(totals))
    return sum(takewhile(lambda total: total >= 0, totals[start:]))


@solver("2")
def scores_the_first_card(cards):
    """Every positive prefix scores, even the first card alone."""
    return positive(accumulate(cards))


@solver("-3")
def takes_off_the_first_card(cards):
    """The first card was counted as a prefix, so it must be taken off again."""
    return max(0, positive(accumulate(cards)) - cards[0])


@solver("-1 4 -4 2")
def stops_at_a_loss(cards):
    """Once the prefix turns negative after a gain, the game is over."""
    return first_stretch(cards)


@solver("3 1 -3")
def stops_at_the_peak(cards):
    """Nothing is gained after the largest prefix."""
    return up_to_the_peak(cards)


@solver("-4 1")
def restarts_after_a_loss(cards):
    """A negative prefix can be dropped, as in the maximum subarray problem."""
    return positive(list(accumulate(cards, lambda total, card: max(total, 0) + card))[1:])


@solver("-1 4 -4")
def must_merge_everything(cards):
    """A player who has started must go on until one card is left."""
    totals = sums(cards)
    return max(0, positive(totals[:-1]) + sum(totals[-1:]))


@solver("1 2 0")
def each_sum_once(cards):
    """The prefix sums can be kept in a set."""
    return positive(set(sums(cards)))


@solver("1 0")
def drops_closing_zeros(cards):
    """Zeros at the end of the row add nothing."""
    end = max((i + 1 for i, card in enumerate(cards) if card), default=0)
    return positive(sums(cards[:end]))


@solver([LARGEST] * 207)
def int_score(cards):
    """The score fits in 32 bits."""
    return c_int32(positive(sums(cards))).value


@solver([LARGEST] * 21_475)
def int_prefixes(cards):
    """Only the score needs 64 bits, and the prefix sums fit in 32."""
    return positive(c_int32(total).value for total in sums(cards))


@solver([LARGEST - 1] * 20)
def float_score(cards):
    """A single-precision float holds the score exactly."""
    return int(c_float(positive(sums(cards))).value)


@solver([LARGEST] * 141)
def modular_score(cards):
    """Large answers are given modulo 1,000,000,007, as usual."""
    return positive(sums(cards)) % (10**9 + 7)


@rule("-1 -4 4 2")
def two_at_a_time(row, k):
    """Merging two cards at a time makes the most moves, and so the most points."""
    return k == 2


@rule("-3 -1 3 4")
def two_or_three(row, k):
    """Any long merge can be made of merges of two and three cards."""
    return k <= 3


@rule("-4 2 3 4")
def ends_at_a_descent(row, k):
    """A merge of more than two cards should not end on a card that is smaller than the next."""
    return k in (2, len(row)) or row[k - 1] >= row[k]


@rule("2 -1")
def never_shrinks(row, k):
    """A merge should never make the first card smaller."""
    return sum(row[:k]) >= row[0]


@rule("-3 2 4 -4")
def only_if_the_row_is_positive(row, k):
    """A long merge pays only if the whole row has a positive sum."""
    return k == 2 or sum(row) > 0


@rule("1 -3 3 1")
def pair_or_peak(row, k):
    """Either merge two cards, or jump to the largest prefix."""
    return k == 2 or sum(row[:k]) == max(sums(row))


@rule("-2 4 -3 2")
def long_merges_only_from_debt(row, k):
    """With a positive first card there is no reason to merge more than two."""
    return k == 2 or row[0] <= 0


@rule("1 -2 3 2")
def leaves_no_lone_card(row, k):
    """A long merge that leaves one positive card behind might as well take it."""
    return k == 2 or k != len(row) - 1 or row[-1] <= 0


@rule("-2 -3 -4 4 4 3")
def two_dips_at_most(row, k):
    """No merge need pass over more than two negative cards."""
    return sum(card < 0 for card in row[:k]) <= 2


@bound("3 4 3")
def each_card_once(row):
    """The score is at most the sum of the positive cards."""
    return positive(row)


@bound("2 -1 -1")
def moves_times_total(row):
    """No move scores more than the whole row."""
    return (len(row) - 1) * max(0, sum(row))


@bound("3 4 4")
def moves_times_two_cards(row):
    """No move scores more than twice the largest card."""
    return (len(row) - 1) * 2 * max(0, *row)


@bound("4 3")
def triangle_of_the_largest(row):
    """The moves count n(n - 1)/2 cards in all, none above the largest."""
    return len(row) * (len(row) - 1) // 2 * max(0, *row)


@bound("4 -1 -1")
def one_move_a_positive_card(row):
    """There are no more scoring moves than positive cards."""
    return sum(card > 0 for card in row) * positive(row)


@bound("4 1 0")
def nothing_after_the_peak(row):
    """Only prefixes up to the largest can score."""
    return up_to_the_peak(row)


@bound("0 1 -2 4")
def nothing_after_a_loss(row):
    """Only the first stretch of positive prefixes can score."""
    return first_stretch(row)


@bound("4 -2 -4")
def largest_first(row):
    """No game beats merging two at a time with the cards sorted from high to low."""
    return max(0, sum(sums(sorted(row, reverse=True))))


@solver("-4 1 1 -2 3 3 -4 2 3")
def skips_blocks_in_debt(cards):
    """In a square-root decomposition, a block that starts and ends in debt scores nothing."""
    totals, width, score = list(accumulate(cards))[1:], isqrt(len(cards)), 0
    for start in range(0, len(totals), width):
        block = totals[start : start + width]
        if block[0] >= 0 or block[-1] >= 0:
            score += sum(total for total in block if total > 0)
    return score


@solver("-4 3 3")
def quits_in_hopeless_debt(cards):
    """Stop once the debt is more than all the later rises, each counted by its highest card."""
    hope, peak = [0] * (len(cards) + 1), 0
    for i in reversed(range(len(cards))):
        hope[i] = hope[i + 1] + max(0, cards[i] - peak)
        peak = max(peak, cards[i]) if cards[i] > 0 else 0
    score = 0
    for i, total in enumerate(accumulate(cards)):
        if total + hope[i + 1] < 0:
            break
        if i:
            score += max(0, total)
    return score


@rule("-2 -1 4 -4")
def no_leap_before_a_relapse(row, k):
    """A long merge is wasted if the next card takes its sum below where the row began."""
    return k in (2, len(row)) or sum(row[: k + 1]) >= min(0, row[0])


@bound("4 4 -1 3")
def first_card_and_one_streak(row):
    """No move scores more than the first card and the richest streak of cards with no minus."""
    streaks = (sum(streak) for _, streak in groupby(row[1:], key=lambda card: card >= 0))
    return (len(row) - 1) * (max(0, row[0]) + max([0, *streaks]))
