"""The lessons' own proofs, as functions."""

from cardlib import cheater, deal, doudizhu, highcard, increasing, merge


def greedy_card(state):
    bob, alice = state
    return next((card for card in alice if card > bob[0]), alice[0])


def trade(plan, card):
    place = plan.index(card)
    plan[0], plan[place] = plan[place], plan[0]
    return plan


def trade_with_the_greedy_card(state, plan):
    return trade(plan, greedy_card(state))


def spend_the_least(state, plan):
    bob, alice = state
    return trade(plan, min(c for c in alice if (c > bob[0]) == (plan[0] > bob[0])))


def pair_up(state, plan):
    adam, eve = state
    his, hers = {1: (adam[-1], eve[-1]), 2: (adam[0], eve[0]), 3: (adam[-1], eve[0])}[
        cheater.case(state)
    ]
    partner = dict(plan)
    other = next(card for card in partner if partner[card] == hers)
    partner[other], partner[his] = partner[his], hers
    return list(partner.items())


def join_the_first_two(cards, plan):
    return [plan[0] + plan[1] - 1, *plan[2:]] if len(plan) > 1 else []


def join_up_to_the_first_gain(cards, plan):
    k = 1
    for i, size in enumerate(plan):
        k += size - 1
        if sum(cards[:k]) > 0:
            return [k, *plan[i + 1 :]]
    return []


def length(state, plan):
    return len(plan)


def join_or_split(cards, plan):
    if not merge.gains(cards, plan[0]):
        return join_the_first_two(cards, plan)
    k = next(k for k in range(2, plan[0]) if merge.gains(cards, k))
    return [k, plan[0] - k + 1, *plan[1:]]


def lowest_to_the_front(hand, plan):
    place = next(i for i, play in enumerate(plan) if hand[0] in play)
    return [plan.pop(place), *plan]


def start_one_card_lower(state, plan):
    return [plan[0] - 1, *plan]


def rank_of_the_start(state, plan):
    return plan[0] % 13


def raise_to_the_ceiling(state, plan):
    old, new = state
    return [increasing.lower([old[-1 - len(new)], *new[:1]])[0], *plan[1:]]


def every_value_as_high(ours, theirs):
    return all(a >= b for a, b in zip(ours.state[1], theirs.state[1]))


def last_value_and_cost(ours, theirs):
    return ours.state[1][:1] >= theirs.state[1][:1] and ours.score <= theirs.score


SWAPS = {
    "highcard": (highcard, trade_with_the_greedy_card, {}),
    "highcard, rung 1": (highcard, spend_the_least, {"rung": "spend the least"}),
    "cheater": (cheater, pair_up, {}),
    "merge": (merge, join_or_split, {"measure": length}),
    "merge, rung 1": (merge, join_the_first_two, {"rung": "take only gains", "measure": length}),
    "merge, at once": (merge, join_up_to_the_first_gain, {"rung": "take only gains"}),
    "doudizhu": (doudizhu, lowest_to_the_front, {"rung": "lowest card first"}),
    "deal": (deal, start_one_card_lower, {"changes": 1, "measure": rank_of_the_start}),
    "increasing": (increasing, raise_to_the_ceiling, {"changes": 1}),
}
CLAIMS = [every_value_as_high, last_value_and_cost]
