"""Plausible exchange arguments that are wrong, each with a hand on which an obligation fails."""

from cardlib import cheater, deal
from tests.check.arguments import swap


def length(state, plan):
    return len(plan)


def traded(plan, i, j):
    new = list(plan)
    new[i], new[j] = new[j], new[i]
    return new


def to_front(plan, i):
    return [plan[i], *plan[:i], *plan[i + 1 :]]


# deal


def run_below(hand, card):
    below = []
    while card - 1 in hand and deal.follows(card, card - 1):
        card -= 1
        below.insert(0, card)
    return below


@swap("deal", "never start inside a run", "2C 3C 4C")
def add_the_card_before(state, plan):
    """With the card before it added, the window starts where its run does."""
    return [plan[0] - 1, *plan]


@swap("deal", "never start inside a run", "5S 6S 7S 8S 9S TS")
def slide_to_the_start(state, plan):
    """Sliding the window to the start of its run changes only its two ends."""
    return (run_below(state[0], plan[0]) + plan)[: len(plan)]


@swap("deal", "never start inside a run", "AH 2D 3D", changes=12)
def extend_while_codes_are_consecutive(state, plan):
    """The window can grow downwards for as long as the hand holds the code before it."""
    while plan[0] - 1 in state[0]:
        plan = [plan[0] - 1, *plan]
    return plan


@swap("deal", "never start inside a run", "2C 3C 4C", measure=lambda state, plan: 13 - len(plan))
def slide_down_by_one(state, plan):
    """Each slide by one card leaves less room for the window to grow."""
    return [card - 1 for card in plan]


# increasing: a plan lists the new values from the right


def ceiling(state):
    old, new = state
    value = old[-1 - len(new)]
    return min(value, new[0] - 1) if new else value


@swap("increasing", "as high as it may stay", "1 3 3")
def restore_the_old_value(state, plan):
    """Giving the place its old value back costs less and leaves more room on its left."""
    old, new = state
    return [old[-1 - len(new)], *plan[1:]]


@swap("increasing", "as high as it may stay", "1 3")
def raise_by_one(state, plan):
    """A value that is too low becomes the greedy one when raised by one."""
    return [plan[0] + 1, *plan[1:]]


@swap("increasing", "as high as it may stay", "1 3")
def raise_the_neighbour_too(state, plan):
    """Once the value is raised, its left neighbour has room to rise by one."""
    return [ceiling(state), *(value + 1 for value in plan[1:2]), *plan[2:]]


@swap("increasing", "as high as it may stay", "1 2 4")
def raise_all_that_can_follow(state, plan):
    """Raising one value frees at most its neighbour to rise as well."""
    new = [ceiling(state)]
    for i in reversed(range(len(plan) - 1)):
        new.append(min(state[0][i], new[-1] - 1))
    return new


# merge


def joined(plan):
    return [plan[0] + plan[1] - 1, *plan[2:]] if len(plan) > 1 else []


def gaining(cards):
    return [k for k in range(2, len(cards) + 1) if sum(cards[:k]) > 0]


def split(plan, k):
    return [k, plan[0] - k + 1, *plan[1:]]


@swap("merge", "take only gains", "1 -1 1", measure=length)
def drop_the_losing_merge(cards, plan):
    """A merge that gains nothing can be left out, and the others played as before."""
    return plan[1:]


@swap(
    "merge", "take only gains", "1 -1 -1 1", measure=lambda cards, plan: len(cards) - sum(plan[:1])
)
def put_off_by_one_card(cards, plan):
    """A merge that gains nothing can take one card from the next merge instead."""
    if len(plan) == 1 or plan[1] == 2:
        return joined(plan)
    return [plan[0] + 1, plan[1] - 1, *plan[2:]]


@swap(
    "merge",
    "take only gains",
    "1 -1 -1",
    measure=lambda cards, plan: max(0, -sum(cards[: plan[0]])),
)
def join_to_shrink_the_loss(cards, plan):
    """Joining the first two merges makes the opening loss smaller."""
    return joined(plan)


@swap("merge", "skip no gain", "1 1 1 1", measure=length)
def split_at_the_last_gain(cards, plan):
    """Splitting off the longest gain that was skipped leaves none skipped."""
    skipped = [k for k in gaining(cards) if k < plan[0]]
    return split(plan, skipped[-1]) if skipped else joined(plan)


@swap("merge", "skip no gain", "1 1 1 1", measure=length)
def split_at_the_best_gain(cards, plan):
    """The skipped merge that gains most is the one to play first."""
    skipped = [k for k in gaining(cards) if k < plan[0]]
    return split(plan, max(skipped, key=lambda k: sum(cards[:k]))) if skipped else joined(plan)


@swap("merge", "skip no gain", "1 1 1", measure=length)
def shorten_and_pass_the_cards_on(cards, plan):
    """Cut the first merge short at the first gain, and let the second take the cards left over."""
    skipped = [k for k in gaining(cards) if k < plan[0]]
    if not skipped:
        return joined(plan)
    new = split(plan, skipped[0])
    return [new[0], *joined(new[1:])]


# highcard


def winners(state):
    bob, alice = state
    return [card for card in alice if card > bob[0]]


def greedy_card(state):
    return min(winners(state) or state[1])


@swap("highcard", "spend the least", "1 2 3")
def trade_for_the_next_card_down(state, plan):
    """If a lower card gives the same result, the next card down is the least that does."""
    lower = max(card for card in plan if card < plan[0])
    return traded(plan, 0, plan.index(lower))


@swap("highcard", "spend the least", "2 3 6")
def trade_for_the_lowest_card(state, plan):
    """Her lowest card spends least, and the round that had it gets a better one."""
    return traded(plan, 0, plan.index(min(plan)))


@swap("highcard", "win if you can", "1 2 3")
def trade_for_the_first_better_card(state, plan):
    """The first later card that wins more cheaply, or is a cheaper loss, is the greedy card."""
    options = winners(state) or state[1]
    cheaper = [card for card in options if card < plan[0] or plan[0] not in options]
    return traded(plan, 0, min(map(plan.index, cheaper)))


@swap(
    "highcard",
    "win if you can",
    "1 3 5",
    measure=lambda state, plan: plan.index(greedy_card(state)),
)
def bubble_the_greedy_card(state, plan):
    """Playing the greedy card one round earlier never costs a win."""
    i = plan.index(greedy_card(state))
    return traded(plan, i - 1, i)


@swap("highcard", "win if you can", "2 3 6", measure=lambda state, plan: plan[0])
def trade_for_a_spare_winner(state, plan):
    """Take a winner from a round that it loses, if there is one: the first card keeps falling."""
    spare = [card for his, card in zip(state[0], plan) if state[0][0] < card < his]
    card = min(spare) if spare and plan[0] < state[0][0] else greedy_card(state)
    return traded(plan, 0, plan.index(card))


@swap("highcard", "win if you can", "1 4 6", changes=3)
def trade_then_sort_the_rest(state, plan):
    """After the trade, her other cards can meet Bob's in order of size, lowest on lowest."""
    first = greedy_card(state)
    reply = dict(zip(sorted(state[0][1:]), sorted(set(plan) - {first})))
    return [first, *(reply[card] for card in state[0][1:])]


@swap("highcard", "win if you can", "3 4 5 6 9 10")
def trade_then_dump_the_lowest(state, plan):
    """If the displaced card loses its new round, her lowest card can lose it at no extra change."""
    i = plan.index(greedy_card(state))
    new = traded(plan, 0, i)
    return traded(new, i, new.index(min(new[1:]))) if new[i] < state[0][i] else new


# cheater: a plan is a set of (his, hers) pairs


def paired(plan, his, hers):
    displaced = dict(plan)[his]
    return [(a, hers if a == his else displaced if e == hers else e) for a, e in plan]


def greedy_pair(state):
    adam, eve = state
    case = cheater.case(state)
    return adam[0 if case == 2 else -1], eve[-1 if case == 1 else 0]


@swap("cheater", "best beats best", "2C 3C / 4C 5C")
def give_his_best_the_cheapest_winner(state, plan):
    """A plan that beats his best card as cheaply as it can already follows the rule."""
    adam, eve = state
    return paired(plan, adam[-1], min(card for card in eve if card > adam[-1]))


@swap("cheater", "best beats best", "2C 3C 4C 5C / 6C 7C 8C 9C", changes=3)
def best_on_best_then_shift(state, plan):
    """Give his best her best, and pass each displaced card down to his next card."""
    his, hers = zip(*sorted(plan, reverse=True))
    return list(zip(his, to_front(hers, hers.index(max(hers)))))


@swap("cheater", "worst beats worst", "2C 3C 4C / 5C 6C 7C")
def worst_on_worst_whenever_it_wins(state, plan):
    """When both ends win, pairing the two worst cards serves as well as pairing the two best."""
    adam, eve = state
    end = 0 if eve[0] > adam[0] else -1
    return paired(plan, adam[end], eve[end])


@swap("cheater", "sacrifice the worst", "3C 5C 7C / 2C 4C 6C")
def sacrifice_a_card_that_loses(state, plan):
    """To sacrifice, use the highest of her other cards that was losing anyway."""
    his, hers = greedy_pair(state)
    if cheater.case(state) == 3:
        hers = max(e for a, e in plan if e < a != his)
    return paired(plan, his, hers)


@swap("cheater", "sacrifice the worst", "2C 3C / 2D 3D")
def compare_the_ends_by_rank(state, plan):
    """The ranks of the end cards tell which pair to make; a tie is no win."""
    adam, eve = state
    if eve[-1] // 4 > adam[-1] // 4:
        return paired(plan, adam[-1], eve[-1])
    return paired(plan, adam[0 if eve[0] // 4 > adam[0] // 4 else -1], eve[0])


@swap("cheater", "sacrifice the worst", "2C 5C 7C / 3C 4C 6C", changes=3)
def trade_then_uncross(state, plan):
    """After the trade, uncrossing one pair of the other pairs cannot lose a point."""
    first = greedy_pair(state)
    rest = sorted(pair for pair in paired(plan, *first) if pair != first)
    for (a, e), (_, lower) in zip(rest, rest[1:]):
        if lower < e:
            return [first, *paired(rest, a, lower)]
    return [first, *rest]


@swap(
    "cheater",
    "sacrifice the worst",
    "2C 3C 4C / 5C 6C 7C",
    measure=lambda state, plan: sum(e < a for a, e in plan),
)
def trade_one_step_nearer(state, plan):
    """Each trade for the next card towards the greedy one removes a lost pair."""
    his, hers = greedy_pair(state)
    eve, held = state[1], dict(plan)[his]
    return paired(plan, his, eve[eve.index(held) + (1 if hers > held else -1)])


# doudizhu


def with_lowest(hand, plan):
    return [i for i, play in enumerate(plan) if hand[0] in play]


@swap("doudizhu", "lowest card first", "345")
def trade_with_the_second_play(hand, plan):
    """If the first play lacks the lowest card, playing the second before it puts that right."""
    return traded(plan, 0, 1)


@swap("doudizhu", "lowest card first", "78QA2")
def sort_the_plays(hand, plan):
    """Order does not matter, so sorting the plays by their lowest cards is a small change."""
    return sorted(plan, key=lambda play: min(map(hand.index, play)))


@swap("doudizhu", "lowest card first", "34555")
def lowest_main_card_to_the_front(hand, plan):
    """The play whose main cards are lowest holds the lowest card."""
    mains = [hand.index(max(play, key=play.count)) for play in plan]
    return to_front(plan, mains.index(min(mains)))


@swap("doudizhu", "lowest card first", "334")
def play_the_lowest_card_alone(hand, plan):
    """The lowest card can leave its play and go first by itself."""
    i = with_lowest(hand, plan)[0]
    rest = plan[i].replace(hand[0], "", 1)
    return [hand[0], *plan[:i], *filter(None, [rest]), *plan[i + 1 :]]


@swap("doudizhu", "lowest card first", "34445", changes=4)
def gather_the_lowest_rank(hand, plan):
    """The plays that hold the lowest rank can be joined into one opening play."""
    first = "".join(play for play in plan if hand[0] in play)
    return ["".join(sorted(first, key=hand.index)), *(p for p in plan if hand[0] not in p)]


@swap(
    "doudizhu", "lowest card first", "3345", measure=lambda hand, plan: with_lowest(hand, plan)[-1]
)
def bubble_the_lowest_play(hand, plan):
    """Moving the first play with the lowest rank up one place ends that rank sooner."""
    i = with_lowest(hand, plan)[0]
    return traded(plan, i - 1, i)


@swap("doudizhu", "lowest card first", "334")
def remove_and_replay(hand, plan):
    """The play with the lowest card goes first, and every other play stays as it was."""
    first = plan[with_lowest(hand, plan)[0]]
    return [first, *(play for play in plan if play != first)]
