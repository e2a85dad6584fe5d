"""Wrong ideas about Card Game Cheater."""

from bisect import bisect
from itertools import combinations
from operator import gt

from cardlib.problems.cheater import strength
from tests.check.ideas import bound, rule, solver

RANKS, SUITS = "23456789TJQKA", "CDSH"


def matched(adam, eve):
    """The most points that these strengths can win."""
    his, wins = sorted(adam), 0
    for card in sorted(eve):
        if wins < len(his) and card > his[wins]:
            wins += 1
    return wins


def valued(adam, eve, value):
    return matched(map(value, adam), map(value, eve))


def ordered(adam, eve, ranks=RANKS, suits=SUITS):
    return valued(adam, eve, lambda card: (ranks.find(card[0]), suits.find(card[1])))


def strengths(cards):
    return sorted(map(strength, cards))


def by_position(adam, eve):
    return sum(map(gt, eve, adam))


def played(adam, eve, choose):
    """Her points when choose(his, hers) picks a place in each sorted hand."""
    his, hers, wins = strengths(adam), strengths(eve), 0
    while his:
        i, j = choose(his, hers)
        wins += hers.pop(j) > his.pop(i)
    return wins


def ranks_of(cards):
    return [card // 4 for card in cards]


@solver("JC TH / TS JD")
def bridge_suits(adam, eve):
    """Spades are the highest suit, as in bridge."""
    return ordered(adam, eve, suits="CDHS")


@solver("6D 2S / 3H 6C")
def diamonds_lowest(adam, eve):
    """Diamonds are the lowest suit, as in Big Two."""
    return ordered(adam, eve, suits="DCSH")


@solver("JS TH / AC 7D")
def ace_low(adam, eve):
    """The ace is the lowest rank."""
    return ordered(adam, eve, ranks="A23456789TJQK")


@solver("QS 8H / KH QC")
def king_below_queen(adam, eve):
    """Only the ten and the ace are out of place in alphabetical order."""
    return ordered(adam, eve, ranks="23456789TJKQA")


@solver("TH 6D / 4H 9H")
def ten_is_two_digits(adam, eve):
    """The ten is written 10, so the letter T needs no value."""
    return ordered(adam, eve, ranks="23456789JQKA")


@solver("8C 8H / 8D 7D")
def ties_score_nothing(adam, eve):
    """Equal ranks are a draw."""
    return ordered(adam, eve, suits="")


@solver("4D 3H / 4C 4H")
def three_steps_a_rank(adam, eve):
    """Suits go up to three, so 3 * rank + suit orders the cards."""
    return valued(adam, eve, lambda card: 3 * RANKS.index(card[0]) + SUITS.index(card[1]))


@solver("7D 6S 6H 7H 6C / 5H 8D 5D 6D 5C")
def sorts_by_rank_alone(adam, eve):
    """Suits matter when two cards meet, but not when a hand is sorted."""
    his, hers = (sorted(map(strength, hand), key=lambda s: s // 4) for hand in (adam, eve))
    left = iter(hers)
    return sum(any(mine > card for mine in left) for card in his)


@solver("7C TS / 5C 9D")
def sorted_pairs(adam, eve):
    """Sort both hands and pair them by position."""
    return by_position(strengths(adam), strengths(eve))


@solver("8H QS / 8C JH")
def loses_worst_to_worst(adam, eve):
    """If her best cannot beat his best, the two worst cards meet."""
    return played(adam, eve, lambda his, hers: (-1, -1) if hers[-1] > his[-1] else (0, 0))


@solver("4S QS / AD 6D")
def whatever_adam_cannot_win(adam, eve):
    """Eve gets the points that Adam could not get if he were the cheat."""
    return len(adam) - valued(eve, adam, strength)


@solver("2H 8H 9S 7S 3D 4S 2S 9C 4C 6C 4H 5S 8S 7D / 5D 4D 7C 2D 6S 7H 3S 8C 9D 2C 5C 9H 6H 5H")
def thirteen_cards(adam, eve):
    """A hand has at most thirteen cards."""
    return ordered(adam[:13], eve[:13])


@rule("KS 3H / 2D JC")
def always_her_best(state, move):
    """His best card should be met by her best."""
    adam, eve = state
    return move[0] != adam[-1] or move[1] == eve[-1]


@rule("JC JH / QD JD")
def always_her_worst(state, move):
    """Whichever card he shows, her worst will do."""
    return move[1] == state[1][0]


@rule("KD QC / QD KS")
def wins_by_rank_only(state, move):
    """A win that needs the suit is not worth more than throwing her worst."""
    his, hers = move
    return hers // 4 > his // 4 or hers == state[1][0]


@rule("6S 9D 7D / 9C 2D 7S")
def loses_narrowly(state, move):
    """A lost point should be lost with a card of the same rank, if she has one."""
    his, hers = move
    return hers > his or hers // 4 == his // 4 or his // 4 not in ranks_of(state[1])


@rule("JS 4S 7H AS 6H / KS TC QS 5H 5C")
def follows_suit(state, move):
    """If she can win in his suit, she should."""
    his, hers = move
    winners = [card for card in state[1] if card > his and card % 4 == his % 4]
    return not winners or hers in winners


@rule("AD QS AC KS / KH KD AS QH")
def concedes_aces(state, move):
    """An ace of his should draw her worst card."""
    his, hers = move
    return his < strength("AC") or hers == state[1][0]


@rule("7C 5D 6H / 4C 6S 3D")
def wins_with_the_same_rank(state, move):
    """A card of his rank and a later suit in the alphabet is the cheapest winner."""
    his, hers = move
    same = [card for card in state[1] if card // 4 == his // 4 and SUITS[card % 4] > SUITS[his % 4]]
    return not same or hers == same[0]


@bound("3C 7C / 2D 4S")
def pairs_by_position(state):
    """No pairing beats the two sorted hands laid side by side."""
    return by_position(*state)


@bound("5S 4C 4S 3S / 3D 4D 2D 5D")
def one_sacrifice(state):
    """Sacrifices gain at most one point over the sorted hands laid side by side."""
    return by_position(*state) + 1


@bound("5S 5C / 5D 6D")
def higher_ranks_only(state):
    """Only a card of higher rank than his worst can score."""
    adam, eve = map(ranks_of, state)
    return sum(rank > adam[0] for rank in eve)


@bound("3S 3C 4C / 3H 2C 3D")
def suits_add_one(state):
    """Suits add at most one point to what the ranks alone can win."""
    return matched(*map(ranks_of, state)) + 1


@bound("AD AS / AH AC")
def aces_never_lose(state):
    """Each ace of his costs her a point."""
    return sum(card < strength("AC") for card in state[0])


@bound("2H 2C / 2D 2S")
def twos_never_win(state):
    """Each two of hers costs her a point."""
    return sum(card > strength("2H") for card in state[1])


@bound("6D 3S / 2D 3H")
def losses_add_up(state):
    """His unbeatable cards and her hopeless cards each cost a point of their own."""
    adam, eve = state
    return max(0, bisect(adam, eve[-1]) - bisect(eve, adam[0])) if adam else 0


@bound("TS 2D 3H 3S 8C 9C / KS 2H 4C 6C KC 2S")
def lower_total_wins_half(state):
    """With the lower total she wins at most half the points, rounded up."""
    adam, eve = state
    return len(eve) if sum(eve) >= sum(adam) else (len(eve) + 1) // 2


@solver("4H 2D 4S 3H 2C / 2S 4C 5D 5S 2H")
def swaps_until_stuck(adam, eve):
    """A row that no swap of two cards improves is the best row."""
    his, hers = list(map(strength, adam)), list(map(strength, eve))
    improved = True
    while improved:
        improved = False
        for i, j in combinations(range(len(his)), 2):
            if (hers[j] > his[i]) + (hers[i] > his[j]) > (hers[i] > his[i]) + (hers[j] > his[j]):
                hers[i], hers[j], improved = hers[j], hers[i], True
    return sum(mine > card for mine, card in zip(hers, his))


@solver("2C 5D 5H 3S 4C 4D / 6S 6D 6C 9C 3H 3D")
def visited_marks_stay(adam, eve):
    """In augmenting-path matching, a card that was once moved need never be visited again."""
    owner, visited = {}, set()

    def augment(mine):
        beaten = [card for card in adam if strength(card) < strength(mine)]
        for card in sorted(beaten, key=owner.__contains__):
            if card in visited:
                continue
            if card in owner:
                visited.add(card)
            if card not in owner or augment(owner[card]):
                owner[card] = mine
                return True
        return False

    return sum(map(augment, eve))


@rule("AC KC QC KD AH JD / KS JS AD JH JC KH")
def one_card_of_each_rank(state, move):
    """Her cards of one rank are alike unless he shows that rank, so only the highest is tried."""
    his, hers = move
    return hers // 4 == his // 4 or hers == max(c for c in state[1] if c // 4 == hers // 4)


@bound("3S 2C 3H 2D 4D 4C / 2S 3C 4S 3D 2H 4H")
def one_tie_break_a_rank(state):
    """Suits add at most one point for each rank that both hold to what the ranks alone win."""
    his, hers = ([card // 4 for card in hand] for hand in state)
    wins = 0
    for rank in hers:
        wins += rank > his[wins]
    return wins + len(set(his) & set(hers))
