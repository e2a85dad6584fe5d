"""Wrong ideas about the best run in a hand."""

from collections import Counter

from cardlib.problems.deal import follows, name, sort_key
from tests.check.ideas import bound, rule, solver

ACE = 12


def place(card):
    """The suit's place in the order clubs, diamonds, hearts, spades."""
    return (2, 1, 0, 3)[card // 13]


def worth(run):
    return 10 * len(run) + place(run[0])


def runs(hand, joins=follows, key=sort_key):
    """The sorted hand, cut wherever a card does not join the one before."""
    found = []
    for card in sorted(hand, key=key):
        if found and joins(card, found[-1][-1]):
            found[-1].append(card)
        else:
            found.append([card])
    return found


def best(found):
    return max(found, key=worth, default=[])


def suit_sizes(hand):
    return Counter(map(place, hand))


def reachable(state):
    """The longest runs that the window can still become."""
    hand, window = state
    if not window:
        return runs(hand)
    grown = runs(hand[hand.index(window[0]) :])[0]
    return [grown] if len(grown) >= len(window) else []


def best_worth(found):
    return max(map(worth, found), default=0)


@solver("AS")
def records_at_a_gap(hand):
    """Every run is closed by a missing rank above it."""
    return best(run for run in runs(hand) if run[-1] % 13 != ACE)


@solver("AH 2D")
def consecutive_codes(hand):
    """Cards with consecutive codes make a run."""
    return best(runs(hand, lambda card, before: card == before + 1, key=None))


@solver("KC AH")
def consecutive_ranks(hand):
    """Once the hand is sorted, only the ranks of neighbours need comparing."""
    return best(runs(hand, lambda card, before: card % 13 == before % 13 + 1))


@solver("2H AD")
def ace_runs_into_next_suit(hand):
    """Suit place times 13 plus rank rises by one only within a run."""
    return best(runs(hand, lambda a, b: 13 * place(a) + a % 13 == 13 * place(b) + b % 13 + 1))


@solver("QH 5D")
def ties_in_code_order(hand):
    """The higher suit has the higher codes."""
    return max(runs(hand), key=lambda run: (len(run), run[0]))


@solver("QC 3H")
def ties_by_rank(hand):
    """Of two equally long runs the higher ranks win, and only then the suit."""
    return max(runs(hand), key=lambda run: (len(run), run[0] % 13, place(run[0])))


@solver("KS QC JC")
def suit_can_match_a_card(hand):
    """Suit places stop at three, so three points a card make length count first."""
    return max(reversed(runs(hand)), key=lambda run: 3 * len(run) + place(run[0]))


@solver("4C 7D")
def last_run_unrecorded(hand):
    """A run is recorded when the next one starts."""
    found = runs(hand)
    return best(found[:-1] or found)


@solver("AD 2D")
def ace_low_too(hand):
    """An ace may also stand below the two."""
    found = runs(hand)
    low = [[run[0] + ACE, *run] for run in found if run[0] % 13 == 0 and run[0] + ACE in hand]
    return best(found + [run for run in low if len(run) <= 13])


@solver("AD 3S 3H JD JH")
def longest_suits_only(hand):
    """The best run lies in one of the two longest suits."""
    sizes = suit_sizes(hand)
    longest = sorted(sizes, key=lambda suit: (sizes[suit], suit))[-2:]
    return best(run for run in runs(hand) if place(run[0]) in longest)


@solver("4D 2C 6H 9C KH AS 3S 3C JS QC TD 4C 7H 5H")
def thirteen_cards(hand):
    """A hand never has more than thirteen cards."""
    return best(runs(hand[:13]))


@solver("TH 2H 3H 7H 5H 4H 9H 8D 6H 8H JH")
def scores_compared_as_text(hand):
    """Length and suit, written side by side, can be compared as text."""
    return max(runs(hand), key=lambda run: f"{len(run)}{place(run[0])}")


@solver("JD TD")
def sorts_names(hand):
    """Within a suit, sorting the names sorts the ranks."""
    return best(runs(hand, key=lambda card: (place(card), name(card))))


@solver("9D 9C 5C TC 7D 6D TD 6C 8C JD 7C QD 8D JC")
def stops_at_seven(hand):
    """A run of seven is more than half the hand, so the scan may stop there."""
    found = runs(hand)
    return next((run for run in found if len(run) >= 7), best(found))


@rule("TD 3D QS")
def opens_in_a_longest_suit(state, card):
    """The best run lies in a longest suit."""
    sizes = suit_sizes(state[0])
    return sizes[place(card)] == max(sizes.values())


@rule("6C KD 3C AC 3H")
def skips_short_suits(state, card):
    """A suit with under a quarter of the cards cannot hold the best run."""
    hand, _ = state
    return 4 * suit_sizes(hand)[place(card)] >= len(hand)


@rule("5C 9C")
def opens_on_two_cards(state, card):
    """A window is worth opening only if a second card can follow."""
    hand, window = state
    return bool(window) or len(hand) == 1 or any(follows(other, card) for other in hand)


@rule("AC 2S")
def code_below_is_missing(state, card):
    """A run starts only where the code below is missing."""
    hand, window = state
    return bool(window) or card - 1 not in hand


@rule("7C 8H")
def rank_below_is_missing(state, card):
    """A run never starts at a card one rank above its left neighbour."""
    hand, window = state
    i = hand.index(card)
    return bool(window) or i == 0 or hand[i - 1] % 13 + 1 != card % 13


@rule("JD AH")
def never_opens_at_an_ace(state, card):
    """Nothing follows an ace, so no window need open there."""
    hand, window = state
    return bool(window) or len(hand) == 1 or card % 13 != ACE


@rule("7C 8C JC 9C 6C TC")
def five_cards_at_most(state, card):
    """A run has at most five cards, as in poker."""
    return len(state[1]) < 5


@rule("2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS AS")
def twelve_cards_at_most(state, card):
    """Ranks run from 0 to 12, so a run has at most twelve cards."""
    return len(state[1]) < ACE


@rule("TC JC KC 3C")
def one_window_a_suit(state, card):
    """In each suit only the first and the last run can be best."""
    hand, window = state
    suit = runs(other for other in hand if place(other) == place(card))
    return bool(window) or card in (suit[0][0], suit[-1][0])


@bound("2D")
def length_alone(state):
    """The score is at most ten for each card that the window can reach."""
    return 10 * max(map(len, reachable(state)), default=0)


@bound("QH")
def suit_from_the_code(state):
    """The suit adds code // 13 to the score."""
    return max((10 * len(run) + run[0] // 13 for run in reachable(state)), default=0)


@bound("AC")
def room_below_the_ace(state):
    """A run from rank r has at most 12 - r cards."""
    hand, window = state
    return max(10 * (ACE - card % 13) + 3 for card in window[:1] or hand)


@bound("3H QS")
def first_longest_suit(state):
    """Nothing scores more than the whole of the first longest suit."""
    suit, size = suit_sizes(state[0]).most_common(1)[0]
    return 10 * size + suit


@bound("2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS AS")
def thirteen_tens(state):
    """A run has at most thirteen cards, so no score passes 130."""
    return min(130, 10 * len(state[0]) + 3)


@bound("6H TH 3S")
def longest_suit_only(state):
    """No run beats the best run of a longest suit."""
    hand, _ = state
    sizes = suit_sizes(hand)
    return best_worth(run for run in runs(hand) if sizes[place(run[0])] == max(sizes.values()))


@bound("4D 5D")
def links_in_the_hand(state):
    """A run is no longer than the number of cards that follow another, or than one."""
    hand, _ = state
    return 10 * max(1, sum(map(follows, hand[1:], hand))) + 3


FIVE, TEN = 3, 8


def run_from(cards, start):
    """The run that starts at this place of a sorted hand."""
    end = start + 1
    while end < len(cards) and follows(cards[end], cards[end - 1]):
        end += 1
    return cards[start:end]


@solver("6C 4S")
def quits_when_none_can_be_longer(hand):
    """The scan may stop once too few cards are left to make a longer run."""
    cards, top, i = sorted(hand, key=sort_key), [], 0
    while len(cards) - i > len(top):
        run = run_from(cards, i)
        top, i = max(run, top, key=len), i + len(run)
    return top


@solver("KS 7D 5D AS QS 7S 6D")
def leaps_past_a_failed_probe(hand):
    """If a window as long as the best run is broken, the scan may go on from its last card."""
    cards, top, i = sorted(hand, key=sort_key), [], 0
    while i < len(cards):
        run = run_from(cards, i)
        if len(run) >= len(top):
            top, i = run, i + len(run)
        else:
            i += len(top) - 1
    return top


@rule("6S 5S 8H 7S 7H 4H 5H 3H")
def opens_where_links_are_most(state, card):
    """The best run lies in a suit with the most pairs of neighbouring ranks."""
    hand, _ = state
    links = [
        sum(c // 13 == suit for c, b in zip(hand[1:], hand) if follows(c, b)) for suit in range(4)
    ]
    return links[card // 13] == max(links)


@bound("KD JD AD QD")
def long_runs_hold_a_five_or_ten(state):
    """A run of more than three cards holds a five or a ten, as every poker straight does."""
    hand, _ = state
    anchored = {card // 13 for card in hand if card % 13 in (FIVE, TEN)}
    return 10 * max(3, sum(card // 13 in anchored for card in hand)) + 3
